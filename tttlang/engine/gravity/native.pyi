"""The compiled search for games with gravity. c/search.h says what a score and a cell are."""

from collections.abc import Callable

def fits(width: int, height: int) -> bool:
    """Whether the search can hold a board of this size."""

class Prover:
    """The search under one set of rules, with a table that all its positions and threads share."""

    def __init__(
        self,
        width: int,
        height: int,
        length: int,
        is_misere: bool,
        memory: int,
        portable: bool = False,
    ) -> None:
        """Reserve `memory` bytes for the table. With `portable`, do without AVX2."""

    @property
    def cells(self) -> int:
        """The set of all the board's cells."""

    @property
    def nodes(self) -> int:
        """How many positions have had their moves tried so far."""

    @property
    def slots(self) -> int:
        """How many positions the table holds at its present size."""

    @property
    def can_grow(self) -> bool:
        """Whether some of the table's memory is not yet in use."""

    def grow(self) -> None:
        """Make the table several times as large, and keep what it holds."""

    def set_up(self, mine: int, theirs: int, empty: int) -> None:
        """Get ready for one question about an unfinished position, given as sets of cells."""

    def search(
        self, need: int, nodes: int, is_time_up: Callable[[], bool], has_company: bool = False
    ) -> tuple[int, int] | None:
        """A bound on the mover's score, with a cell that gets it if it is at least `need`.

        It is a lower bound in that case, and otherwise an upper one. Gives None if the nodes or the
        time run out. Several threads may call this at once, and the first proof stops the others.
        """
