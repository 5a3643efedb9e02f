"""The types and the documentation of native.pyx, which binds the C core.

Cells are numbered from 0, and a set of cells is a number with a bit for each.
"""

from collections.abc import Iterable

MAX_CELLS: int
MAX_SETS: int
UNLIMITED: int
"""The limit on a win's moves that stands for none."""

class Sets:
    """A game's winning sets, with their symmetries. It never changes."""

    def __init__(self, cell_count: int, sets: Iterable[int]) -> None: ...
    @property
    def symmetry_count(self) -> int:
        """How many symmetries were found, the identity included."""

class Table:
    """What the searches of one game have found, in at most `size` bytes. Threads may share one."""

    def __init__(self, sets: Sets, size: int) -> None: ...
    @property
    def is_crowded(self) -> bool:
        """Whether it should grow, and can."""
    def grow(self) -> None:
        """Uses more of its bytes, if it is crowded and no search is running."""

class Search:
    """One thread's search."""

    nodes: int
    def __init__(self, table: Table) -> None: ...
    def run(
        self, mover: int, waiter: int, mover_attacks: bool, limit: int, nodes: int
    ) -> tuple[int, int, int]:
        """Works for about so many nodes on whether the attacker wins in `limit` of their moves.

        Gives the least and the most that the fastest win can take, as far as is then known, and
        the cell with which the mover gets their way, or -1. Nobody may hold a whole set.
        """
