"""Writes a match's game so that a resume can tell whether it is whole."""

from collections.abc import Iterator

from tttlang.formats.script_writer import script_lines, script_text, tag_line
from tttlang.game import Record
from tttlang.language.quoting import quoted


def game_text(record: Record, has_bots_notes: bool) -> str:
    """The script of a game that has the referee's tags.

    A bot's note may say anything, and may end the game's text. So in a game that has one, the tag
    `moves` comes last, which shows that no note was cut. The notes are all in quotes, which sets
    them apart from most that a person adds.
    """
    if not has_bots_notes:
        return script_text(record)
    return "".join(f"{line}\n" for line in _lines_with_notes(record))


def _lines_with_notes(record: Record) -> Iterator[str]:
    count = tag_line("moves", record.tags["moves"])
    for line in script_lines(record):
        if line.startswith("NOTE ") and not line.startswith('NOTE "'):
            yield f"NOTE {quoted(line.removeprefix('NOTE '))}"
        elif line != count:
            yield line
    yield count
