"""Lets `python -m tttlang` stand for the `ttt` command."""

import os
import sys
from contextlib import suppress

if __name__ == "__main__":
    # -m puts the current folder first on the path, where a bot named random.py would replace the
    # standard module. A folder that has been deleted is not put there.
    with suppress(FileNotFoundError):
        if not sys.flags.safe_path and sys.path[0] == os.getcwd():
            del sys.path[0]

    from tttlang.cli.main import main

    main()
