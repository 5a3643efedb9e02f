"""What a review found, in the form that every replay shows."""

from typing import NamedTuple


class Marks(NamedTuple):
    """A review as every replay shows it: a symbol and some words for each move."""

    symbols: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    summary: str = ""

    def after(self, count: int) -> str:
        return f": {self.words[count - 1]}" if self.words and count else ""
