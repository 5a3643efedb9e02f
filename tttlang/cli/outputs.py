"""The file in which a command saves games with its findings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tttlang.cli.paths import require_new
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.formats.registry import describe_losses, extension, writer_for
from tttlang.formats.writer import CannotHold
from tttlang.game.record import Record
from tttlang.textio.files import is_same_file, replacing

_HOLD_VARIATIONS = ("ttt", "sgf", "jsonl")


class _NothingToSave(Exception):
    """Leaves the file as it was."""


@contextmanager
def annotated_output(
    reporter: Reporter, target: str | None, sources: list[str], force: bool
) -> Iterator[Callable[[Record, str], None] | None]:
    """If there is a target, it is opened, and this gives a function of a game and its source."""
    if target is None:
        yield None
        return
    kind = extension(target)
    if kind not in _HOLD_VARIATIONS:
        reporter.give_up(f"{target} cannot hold variations; name a .ttt, .sgf or .jsonl file")
    if any(is_same_file(source, target) for source in sources):
        reporter.give_up(f"{target} is an input too; write to another file")
    require_new(reporter, target, force)
    saved = 0

    def save(record: Record, source: str) -> None:
        nonlocal saved
        try:
            writer.add(record)
            saved += 1
        except CannotHold as error:
            where = f"game {record.number} of {source}" if source else "the game"
            reporter.complain(f"cannot write {where} as {kind}: {error}", FAILED)

    with suppress(_NothingToSave), replacing(target) as stream:
        writer = writer_for(kind, stream, target)
        yield save
        if not saved:
            raise _NothingToSave
        writer.finish()
        if writer.lost:
            reporter.tell(f"ttt: {describe_losses(writer.lost)}")
