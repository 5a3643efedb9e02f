"""The `ttt` command."""

import io
import os
import sys

from tttlang.cli.commands import COMMANDS, OTHER_SPELLINGS, load
from tttlang.cli.reporter import Reporter
from tttlang.cli.shortcut import QUICK_COMMANDS, plain_arguments


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped is a file, and our files are UTF-8. A terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def main() -> None:
    _prepare_streams()
    # Even --help and --version can meet a full disk, a closed pipe or Ctrl-C.
    with Reporter():
        _dispatch()


def _dispatch() -> None:
    if len(sys.argv) == 1 and "_TTT_COMPLETE" not in os.environ:
        sys.argv.append("shell")
    sys.argv[1:2] = [OTHER_SPELLINGS.get(word, word) for word in sys.argv[1:2]]
    first = sys.argv[1] if len(sys.argv) > 1 else None
    if first in QUICK_COMMANDS and (arguments := plain_arguments(load(first), sys.argv[2:])):
        load(first)(**arguments)
        return
    from tttlang.cli.app import build_app

    # Loading only the command that was named keeps start-up short.
    build_app(first if first in (*COMMANDS, "--version") else None)(prog_name="ttt")
