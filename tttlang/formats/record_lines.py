"""What the formats that are read line by line have in common."""

from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.transcript import MAX_RECORD_LINE, BadRecord, Place, Transcript
from tttlang.language.diagnostics import Diagnostic, encoding_warning
from tttlang.textio.decoding import LineReader


class RecordLines:
    """Each line that is not blank. One that is too long is refused."""

    def __init__(self, stream: BinaryIO) -> None:
        self._lines = LineReader(stream, MAX_RECORD_LINE)
        self._warnings: list[Diagnostic] = []

    def __iter__(self) -> Iterator[Place]:
        for number, text in enumerate(self._lines, 1):
            if len(text) > MAX_RECORD_LINE:
                message = f"a line of a record has at most {MAX_RECORD_LINE:,} characters"
                raise BadRecord(Place.whole_line(number, ""), message)
            if number == self._lines.first_legacy_line:
                self._warnings.append(encoding_warning(number, text))
            if text.strip():
                yield Place.whole_line(number, text)

    @property
    def ends_mid_line(self) -> bool:
        return self._lines.ends_mid_line

    def finished(self, game: Transcript) -> Transcript:
        """The game, with the warning about an encoding if one is due."""
        game.warnings += self._warnings
        self._warnings = []
        return game
