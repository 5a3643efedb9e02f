"""What a review found, in the form that every replay shows."""

from typing import NamedTuple


class ReviewMarks(NamedTuple):
    """A review as every replay shows it: a symbol and some words for each move."""

    symbols: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    summary: str = ""
    better: tuple[tuple[int, int] | None, ...] = ()
    chances: tuple[float | None, ...] = ()
    """Black's chance of winning after each move, where it is known."""

    def after(self, count: int) -> str:
        """The verdict to append to the description of a move, given its number."""
        return f": {self.words[count - 1]}" if self.words and count else ""
