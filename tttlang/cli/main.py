"""The entry point of `ttt`: finds the command that was asked for, and calls it."""

import io
import os
import sys

from tttlang.cli.commands import COMMANDS, OTHER_SPELLINGS, load
from tttlang.cli.reporter import Reporter
from tttlang.cli.without_typer import BARE_COMMANDS, QUICK_COMMANDS, quick_arguments
from tttlang.game.row_numbers import counting_rows


def main() -> None:
    """Run the command line, and exit with its status. Each command is a module of `commands`."""
    _prepare_streams()
    # Even --help and --version can meet a full disk, a closed pipe or Ctrl-C.
    # The block of counting_rows ends what --flip-rows has set.
    with Reporter(), counting_rows(from_bottom=False):
        if "_TTT_COMPLETE" not in os.environ:  # A shell that asks for completions gives no words.
            sys.argv[1:] = _with_command(_typed_words())
        name, *words = sys.argv[1:] or [""]
        if name in QUICK_COMMANDS and (arguments := quick_arguments(load(name), words)):
            load(name)(**arguments)
        elif name in BARE_COMMANDS and not words:
            load(name)()
        elif not (name == "find" and _ran_with_text(name, words)):
            from tttlang.cli.app import build_app

            build_app(name)(prog_name="ttt", windows_expand_args=False)


def _ran_with_text(name: str, words: list[str]) -> bool:
    from tttlang.cli.text_options import call_with_text

    return call_with_text(load(name), words)


def _typed_words() -> list[str]:
    """The command line's words, with their wildcards expanded where no shell has done it."""
    if os.name != "nt":
        return sys.argv[1:]
    from tttlang.cli.wildcards import expand_wildcards

    return expand_wildcards(sys.argv[1:])


def _with_command(words: list[str]) -> list[str]:
    """The same words, starting with a command even where the user named none."""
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
    """The words that ask for a command's help. Any other topic's is printed here."""
    if not topic or topic[0].lower() == "help" or topic[0].startswith("-"):
        return ["--help"]
    if topic[0] not in COMMANDS:
        from tttlang.terminal.shell.help import help_text

        if text := help_text(topic[0]):
            print(text)
            sys.exit()
    return [*topic, "--help"]


def _prepare_streams() -> None:
    """Make sure that the standard streams exist, and can take any text."""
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
