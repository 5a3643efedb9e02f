"""The types and the documentation of native.pyx, which binds the C core."""

from collections.abc import Callable, Iterable

from tttlang.game import Point

MAX_SIDE: int
WON: int
"""A win in n plies scores WON - n, and a loss the opposite."""
DECISIVE: int
SCORE_PER_LOGIT: int
MOST_PROVERS: int

class Knowledge:
    """A rule's shapes and network, which never change. `rule` is as in the Gomocup protocol."""

    def __init__(self, rule: int, weights: bytes, portable: bool = False) -> None: ...

class Table:
    """What earlier searches found, in `size` bytes. Threads may share one."""

    size: int
    def __init__(self, size: int) -> None: ...
    def grow_older(self) -> None:
        """Lets what is in the table give way to what comes next."""

class Searcher:
    """A board and a search, for one thread. It does not notice that a game is over."""

    def __init__(self, knowledge: Knowledge, width: int, height: int) -> None: ...
    def set_up(self, stones: Iterable[tuple[Point, bool]], white_to_move: bool) -> None:
        """Clears the board and puts down stones, each with whether it is white."""
    def play(self, point: Point) -> None:
        """Puts the mover's stone on a free cell."""
    def undo(self) -> None:
        """Takes the last stone back."""
    def fives(self, of_rival: bool = False) -> list[Point]:
        """Where the mover, or the rival, would win at once."""
    def open_fours(self, of_rival: bool = False) -> list[Point]:
        """Where they would make a five, an open four or two fours."""
    def legal_moves(self) -> list[Point]:
        """The free cells, less fouls."""
    def sensible_moves(self) -> list[Point]:
        """Fives; else blocks; else fours and the answers to a three; else cells near stones."""
    def win_by_fours(self, budget: int) -> tuple[Point, int] | None:
        """A winning move and its plies, if a quick look at `budget` fours finds one."""
    def score(self) -> int:
        """The network's score for the mover, who is taken to have no win by fours."""
    def logits(self, points: Iterable[Point]) -> dict[Point, float]:
        """The network's liking for each move. One more is e times as likely to be the best."""
    @property
    def nodes(self) -> int:
        """Positions searched since `begin`."""
    def begin(self, table: Table, seed: int, fours: int = 0) -> None:
        """Starts on a new position. Its moves' ceilings may try about so many fours in all."""
    def long_win(
        self, points: Iterable[Point], budget: int, is_time_up: Callable[[], bool]
    ) -> tuple[int, list[Point]] | None:
        """The plies and the line of a win by fours that begins with one of these moves.

        It misses none unless `budget` fours, or the time, run out. No move may be a five.
        """
    def ceiling(self, point: Point, is_time_up: Callable[[], bool]) -> int:
        """The most that a legal move can score: a loss if it loses to fours, and otherwise WON."""
    def search(
        self,
        points: Iterable[Point],
        depth: int,
        alpha: int,
        beta: int,
        node_limit: int,
        is_time_up: Callable[[], bool],
    ) -> tuple[int, list[Point], bool]:
        """The score, the line if a move beat alpha, and whether the search finished.

        None of the moves may be a five or a foul. The GIL is let go meanwhile.
        """

class Prover:
    """One thread's search for a proof of a win at freestyle. Cells count row by row, from 0.

    It has a table of `memory` bytes, or else shares the leader's.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        width: int,
        height: int,
        memory: int,
        leader: Prover | None = None,
    ) -> None: ...
    def set_up(self, owners: Iterable[int], attacker: int, attacker_moves: bool) -> None:
        """Sets the board to an unfinished game's, from the seat that has each cell, or -1."""
    def run(self, nodes: int) -> None:
        """Searches about so many more positions, without the GIL. With 0 it only looks it up."""
    def score(self) -> int:
        """The network's score for the attacker."""
    @property
    def nodes(self) -> int:
        """Positions searched in all runs."""
    @property
    def is_proved(self) -> bool:
        """Whether the attacker's win is proved."""
    @property
    def has_given_up(self) -> bool:
        """Whether all the moves that it would try have failed. That proves nothing."""
    @property
    def work(self) -> float:
        """The positions that were searched for this one, as far as the table remembers."""
    @property
    def move(self) -> int:
        """The winning cell, or else the one being tried. -1 if the defender is to move."""
    @property
    def open_defences(self) -> int | None:
        """How many of the defender's next moves were still to be refuted when the run ended."""
    def bears(self, numbers: Iterable[int]) -> bool:
        """Whether the proof's zone bears more stones of the defender on these free cells."""
