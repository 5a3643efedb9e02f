"""The file in which a command saves games with its findings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tttlang.cli.reporter import FAILED, Reporter
from tttlang.files import is_same_file, replacing
from tttlang.formats.registry import extension
from tttlang.formats.saving import lost_words, writer_for
from tttlang.formats.writing import CannotHold
from tttlang.game.record import Record

_HOLD_VARIATIONS = ("ttt", "sgf", "jsonl")


class _NothingToSave(Exception):
    """Leaves the file as it was."""


@contextmanager
def annotated_output(
    reporter: Reporter, target: str | None, sources: list[str]
) -> Iterator[Callable[[Record], None] | None]:
    """Gives a function that adds a game, if there is a target. That is opened before the work."""
    if target is None:
        yield None
        return
    kind = extension(target)
    if kind not in _HOLD_VARIATIONS:
        reporter.give_up(f"{target} cannot hold variations; name a .ttt, .sgf or .jsonl file")
    if any(is_same_file(source, target) for source in sources):
        reporter.give_up(f"{target} is an input too; write to another file")
    saved = 0

    def save(record: Record) -> None:
        nonlocal saved
        try:
            writer.add(record)
            saved += 1
        except CannotHold as error:
            reporter.complain(f"cannot write game {record.number} as {kind}: {error}", FAILED)

    with suppress(_NothingToSave), replacing(target) as stream:
        writer = writer_for(kind, stream, target)
        yield save
        if not saved:
            raise _NothingToSave
        writer.finish()
        if writer.lost:
            reporter.tell(f"ttt: {lost_words(writer.lost)}")
