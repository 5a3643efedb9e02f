"""Turns an uploaded file into the page's script, and the page's games into a download."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from tttlang.engine.interface import Cancelled
from tttlang.formats.detect import is_script
from tttlang.formats.html.page import PageWriter
from tttlang.formats.options import OptionName, ReadOptions, in_words
from tttlang.formats.registry import describe_losses, writer_for
from tttlang.formats.script_writer import script_text
from tttlang.formats.writer import CannotHold
from tttlang.game import Game, Record
from tttlang.game.describe import sentence
from tttlang.game.row_numbers import FROM_BOTTOM
from tttlang.interpreter.results import GameInFile, each_game
from tttlang.language.diagnostics import Diagnostic, first_error
from tttlang.pipeline import run_file
from tttlang.render.review import ReviewMarks
from tttlang.session.document import with_cell_names
from tttlang.textio.decoding import LineReader
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import Unreadable
from tttlang.web.page_errors import Problem

MAX_SCRIPT_LENGTH = 2_000_000
# Room for the user's own moves and notes.
_OPENED_LENGTH = MAX_SCRIPT_LENGTH - 100_000


@dataclass
class OpenedFile:
    """A file as a script, with what the page should say about it in `words`."""

    script: str = ""
    game: int | None = None
    """The one to show. None is the last."""
    is_record: bool = False
    has_every_game: bool = True
    """Whether none is left out for a fault, so that each keeps its number in the file."""
    is_too_long: bool = False
    """Whether the page has no room for all of it."""
    words: list[str] = field(default_factory=list)
    fault: str = ""
    """Why the first game that is cut short or left out is so."""
    suggested: dict[OptionName, Any] = field(default_factory=dict)


def opened_file(data: bytes, name: str, options: ReadOptions, stop: Event) -> OpenedFile:
    """A script as it was written, or the games of a record in another format."""
    try:
        if is_script(data, name, options):
            return _opened_script(data, options)
        return _opened_record(data, name, options, stop)
    except Unreadable as error:
        raise Problem(f"Cannot read {name}: {error}.") from None


def suggested_rules(
    data: bytes, name: str, options: ReadOptions, opened: OpenedFile, stop: Event
) -> Any:
    """The size and rule under which the record is whole, as the form's fields, or None."""
    for _ in ("size", "rule"):
        if opened.suggested:
            options = options._replace(**opened.suggested)
            opened = opened_file(data, name, options, stop)
    if opened.fault:
        return None
    size = {"width": options.board.width, "height": options.board.height} if options.board else {}
    return size | {"win_length": options.win_length, "exact": options.exact, "rule": options.rule}


def exported(
    records: Iterable[Record | None], kind: str, review_of: Callable[[Game], ReviewMarks | None]
) -> dict[str, Any]:
    """The games as the text of a file in this format, with what that format left out."""
    stream = io.StringIO()
    writer = writer_for(kind, stream, "game", ReadOptions(flip_rows=FROM_BOTTOM.get()))
    for number, record in enumerate(records, 1):
        if record is None:
            raise Problem(f"Game {number} has an error or an unplayed bot. Look at it first.")
        try:
            if isinstance(writer, PageWriter):
                writer.add(record._replace(number=number), review_of(record.game))
            else:
                writer.add(record._replace(number=number))
        except CannotHold as error:
            which = f"Game {number}" if number > 1 else "This game"
            raise Problem(f"{which} cannot be saved as .{kind}: {error}.") from None
    writer.finish()
    return {"text": stream.getvalue(), "words": describe_losses(writer.lost) if writer.lost else ""}


def _opened_script(data: bytes, options: ReadOptions) -> OpenedFile:
    lines = LineReader(io.BytesIO(data), code_page=options.encoding)
    opened = OpenedFile("".join(f"{line}\n" for line in lines))
    opened.is_too_long = len(opened.script) > MAX_SCRIPT_LENGTH
    if lines.first_legacy_line:
        opened.words.append(
            f"Line {lines.first_legacy_line} is not UTF-8, and was read as Windows-1252. "
            "A download holds the text as it is shown here, so keep the original."
        )
    return opened


def _opened_record(data: bytes, name: str, options: ReadOptions, stop: Event) -> OpenedFile:
    opened = OpenedFile(game=1, is_record=True)

    def spell(settings: dict[OptionName, object]) -> str:
        opened.suggested = opened.suggested or settings
        return in_words(settings)

    texts: list[str] = []
    length = faults = 0
    omitted: set[str] = set()
    events = run_file(io.BytesIO(data), name, options._replace(spell=spell), None, False)
    for picked in each_game(events):
        if stop.is_set():
            raise Cancelled
        text = _game_text(picked, name)
        length += len(text) + 1
        if length > _OPENED_LENGTH:
            shown = counted(picked.games_seen - 1, "game")
            opened.words.append(f"The page has room for only the first {shown} of {name}.")
            opened.is_too_long = True
            break
        texts.append(text)
        opened.has_every_game &= picked.record is not None
        omitted |= picked.omitted
        if fault := first_error(picked.diagnostics):
            faults += 1
            opened.fault = opened.fault or describe_fault(fault, name)
    if faults:
        opened.words.append(f"{counted(faults, 'game')} could not be read whole. {opened.fault}")
    if omitted:
        opened.words.append(sentence(describe_losses(omitted)))
    opened.script = "\n".join(texts)
    return opened


def _game_text(picked: GameInFile, name: str) -> str:
    """A game as a script, with its faults written in, so one cut short cannot pass as whole."""
    fault = first_error(picked.diagnostics)
    if picked.record is None:
        return f"# A game is left out. {describe_fault(fault, name)}\n" if fault else ""
    record = picked.record
    if fault:
        record = record._replace(tags={**record.tags, "cut_short": describe_fault(fault, name)})
    warnings = [each for each in picked.diagnostics if each.severity == "warning"][:10]
    comments = "".join(f"# {describe_fault(each, name)}\n" for each in warnings)
    return comments + with_cell_names(script_text(record))


def describe_fault(fault: Diagnostic, name: str) -> str:
    """A diagnostic as one short line that names the file."""
    help = f" {sentence(fault.help)}" if fault.help else ""
    return printable(f"{name}, line {fault.line}: {fault.message}.{help}")[:1000]
