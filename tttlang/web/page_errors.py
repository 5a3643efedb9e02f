"""The failures that the page shows to the user in place of an answer."""

import re

from tttlang.game import Board, Point


class Problem(Exception):
    """Something to tell the user. `seat` is the number of the player that it is about."""

    def __init__(self, words: str, seat: int | None = None) -> None:
        super().__init__(words)
        self.seat = seat


def sentence(message: str) -> str:
    """A diagnostic's message as a sentence, with a capital and a full stop."""
    return f"{message[:1].upper()}{message[1:]}."


def with_cell_names(message: str, board: Board) -> str:
    """A message with its cells as the page labels them: "b3" in place of "(2,3)"."""

    def named(found: re.Match[str]) -> str:
        point = Point(int(found[1]), int(found[2]))
        return point.name if point in board else found[0]

    return re.sub(r"\(([0-9]{1,3}),([0-9]{1,3})\)", named, message)
