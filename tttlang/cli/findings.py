"""Prints what a command found about each game, and saves the games with those findings."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tttlang.cli.paths import require_new
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.formats.registry import describe_losses, extension, writer_for
from tttlang.formats.writer import CannotHold
from tttlang.game import Record
from tttlang.render.colour import painter
from tttlang.render.report import heading
from tttlang.textio.files import is_same_file, replacing

_HOLD_VARIATIONS = ("ttt", "sgf", "jsonl")


class _NothingToSave(Exception):
    """Raised inside `replacing`, so that the file stays as it was."""


def print_finding(source: str | None, record: Record, finding: str | dict[str, Any]) -> None:
    """Print what was found about a game: text under its heading, or data as a line of JSON."""
    game, _, number = record
    if isinstance(finding, dict):
        text = json.dumps({"source": source, "game": number, **finding})
    elif source:
        text = f"{heading(source, number, game, painter(sys.stdout))}\n\n{finding}\n"
    else:
        text = f"{game.rules}\n\n{finding}"
    print(text, flush=True)


def prefix(source: str | None, record: Record) -> str:
    """The start of a message that says which game of a file is meant. A position needs none."""
    return f"{source}, game {record.number}: " if source else ""


@contextmanager
def annotated_output(
    reporter: Reporter, target: str | None, sources: list[str], force: bool
) -> Iterator[Callable[[Record, str], None] | None]:
    """Open a file for games with variations, and give the function that adds a game to it.

    The function also takes the name of the game's source. Without a target, this gives None.
    """
    if target is None:
        yield None
        return
    kind = extension(target)
    if kind not in _HOLD_VARIATIONS:
        reporter.fail(f"{target} cannot hold variations; name a .ttt, .sgf or .jsonl file")
    if any(is_same_file(source, target) for source in sources):
        reporter.fail(f"{target} is an input too; write to another file")
    require_new(reporter, target, force)
    saved = 0

    def save(record: Record, source: str) -> None:
        nonlocal saved
        try:
            writer.add(record)
            saved += 1
        except CannotHold as error:
            where = f"game {record.number} of {source}" if source else "the game"
            reporter.error(f"cannot write {where} as {kind}: {error}", FAILED)

    with suppress(_NothingToSave), replacing(target) as stream:
        writer = writer_for(kind, stream, target)
        yield save
        if not saved:
            raise _NothingToSave
        writer.finish()
        if writer.lost:
            reporter.message(f"ttt: {describe_losses(writer.lost)}")
