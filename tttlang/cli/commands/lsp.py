"""`ttt lsp`: starts the language server."""

import os
import signal
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from tttlang.cli.reporter import Reporter


def command(
    # Many editors add this flag to any server's command line.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Serve an editor, over standard input and output."""
    with Reporter() as reporter:
        if not find_spec("pygls"):
            reporter.fail("this needs tttlang[lsp]: in tttlang's folder, pip install '.[lsp]'")
        if sys.stdin.isatty():
            reporter.fail("an editor starts this command; docs/editors.md says how to set one up")
        with open(os.dup(sys.stdin.fileno()), "rb") as reader:
            # With no input the editor is only asking whether the server is installed.
            if not reader.peek():
                return
            from tttlang.lsp.server import serve

            # pygls reads in a thread that Ctrl-C cannot end, and there is nothing to save.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            # It also closes its output, which Python has yet to flush.
            with open(os.dup(sys.stdout.fileno()), "wb") as writer:
                reporter.note_status(serve(reader, writer))
