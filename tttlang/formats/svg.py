"""The last position of a game as an SVG picture."""

from tttlang.formats.writer import OneGameOnly, Writer
from tttlang.game import Record
from tttlang.game.result_tags import describe_full_result
from tttlang.render.board_svg import svg


class PictureWriter(Writer):
    """Writes the last position of one game."""

    def text(self, record: Record) -> str:
        """The game's picture. Raises OneGameOnly for a second game."""
        if self.count:
            raise OneGameOnly("a picture shows one game")
        self.lose_annotations(record)
        return svg(record.game, describe_full_result(record.game, record.tags))
