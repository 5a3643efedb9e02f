"""Lets `python -m tttlang` stand for the `ttt` command."""

from tttlang.cli.main import main

if __name__ == "__main__":
    main()
