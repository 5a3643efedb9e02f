"""The `ttt` command."""

import glob
import io
import os
import sys

from tttlang.cli.commands import COMMANDS, OTHER_SPELLINGS, load
from tttlang.cli.quick_start import BARE_COMMANDS, QUICK_COMMANDS, plain_arguments
from tttlang.cli.reporter import Reporter

_TAKE_NO_PATH = ("--include", "--exclude", "--sign", "--position", "--state")


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped is a file, and our files are UTF-8. A terminal shows what it can.
            stream.reconfigure(errors="replace")
            if not stream.isatty():
                # Windows would add a CR to every line, even to those that end in CR LF.
                stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def main() -> None:
    _prepare_streams()
    # Even --help and --version can meet a full disk, a closed pipe or Ctrl-C.
    with Reporter():
        _dispatch()


def _as_meant(words: list[str]) -> list[str]:
    """Supplies the command where none is named."""
    if not words:
        return ["shell"]
    first = OTHER_SPELLINGS.get(words[0], words[0])
    if first in COMMANDS or first.startswith("-"):
        return [first, *words[1:]]
    if first.lower() == "help":
        return _help_on([OTHER_SPELLINGS.get(word, word) for word in words[1:2]])
    if os.path.isdir(first):
        return ["check", *words]
    # A missing file deserves that answer, not a list of commands.
    return ["run", *words] if os.path.exists(first) or os.path.splitext(first)[1] else words


def _help_on(topic: list[str]) -> list[str]:
    """The words that ask for a command's help. That of a statement is printed here."""
    from tttlang.terminal.shell.help import help_text

    if not topic or topic[0].lower() == "help" or topic[0].startswith("-"):
        return ["--help"]
    if topic[0] not in COMMANDS and (text := help_text(topic[0])):
        print(text)
        sys.exit()
    return [*topic, "--help"]


def _dispatch() -> None:
    if "_TTT_COMPLETE" not in os.environ:
        if os.name == "nt":
            sys.argv[1:] = expanded(sys.argv[1:])
        sys.argv[1:] = _as_meant(sys.argv[1:])
    first = sys.argv[1] if len(sys.argv) > 1 else None
    if first in QUICK_COMMANDS and (arguments := plain_arguments(load(first), sys.argv[2:])):
        load(first)(**arguments)
        return
    if first in BARE_COMMANDS and not sys.argv[2:]:
        load(first)()
        return
    from tttlang.cli.app import build_app

    # Loading only the command that was named keeps start-up short.
    app = build_app(first if first in (*COMMANDS, "--version") else None)
    app(prog_name="ttt", windows_expand_args=False)


def expanded(words: list[str]) -> list[str]:
    """A pattern that matches nothing stays, to be reported as a missing file."""
    result = []
    for before, word in zip(["", *words], words, strict=False):
        result += [word] if before in _TAKE_NO_PATH or word.startswith("-") else _paths(word)
    return result


def _paths(word: str) -> list[str]:
    if word == "~" or word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)
    if "*" not in word and "?" not in word:
        return [word]
    # Brackets are no wildcard on Windows, and browsers put them in the names of downloads.
    return sorted(glob.glob(word.replace("[", "[[]"), recursive=True)) or [word]
