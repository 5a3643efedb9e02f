"""The page's Open and Download."""

import io
from typing import Any

from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.formats.reading import each_game, is_script, read_events
from tttlang.formats.saving import lost_words, writer_for
from tttlang.formats.script import script_text
from tttlang.formats.writing import CannotHold
from tttlang.game.record import Record
from tttlang.language.diagnostics import Unreadable, first_error
from tttlang.language.formatter import Edit, reformat
from tttlang.language.lines import LineReader, text_lines
from tttlang.web.page import Problem


def tidied(script: str) -> str:
    edits = (edit for edit in reformat(text_lines(script)) if isinstance(edit, Edit))
    return "".join(f"{edit.new}\n" for edit in edits if edit.new is not None)


def script_of_file(data: bytes, name: str, number: int) -> dict[str, Any]:
    """A script as it was written, or one game of a record in another format."""
    try:
        if is_script(data, name, NO_ASSUMPTIONS):
            return opened_script(data)
        for count, game in enumerate(each_game(read_events(io.BytesIO(data), name)), 1):
            if count <= number:
                picked = game
    except Unreadable as error:
        raise Problem(f"Cannot read {name}: {error}.") from None
    fault = first_error(picked.diagnostics)
    words = f"{name}, line {fault.line}: {fault.message}. {fault.help or ''}" if fault else ""
    if picked.record is None:
        raise Problem(words)
    return {"script": script_text(picked.record), "games": count, "words": words}


def opened_script(data: bytes) -> dict[str, Any]:
    lines = LineReader(io.BytesIO(data))
    script = "".join(f"{line}\n" for line in lines)
    words = ""
    if lines.first_legacy_line:
        words = (
            f"Line {lines.first_legacy_line} is not UTF-8, and was read as Windows-1252. "
            "A download holds the text as it is shown here, so keep the original."
        )
    return {"script": script, "games": 1, "words": words}


def exported(record: Record, kind: str) -> dict[str, Any]:
    stream = io.StringIO()
    writer = writer_for(kind, stream, "game")
    try:
        writer.add(record)
    except CannotHold as error:
        raise Problem(f"This game cannot be saved as .{kind}: {error}.") from None
    writer.finish()
    return {"text": stream.getvalue(), "words": lost_words(writer.lost) if writer.lost else ""}
