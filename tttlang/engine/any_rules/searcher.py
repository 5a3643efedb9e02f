"""Puts questions about a `Game` to `WinSearch`, on one thread or on several."""

from array import array
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from threading import Event
from typing import NamedTuple

from tttlang.engine.any_rules.win_search import ALL, WinSearch
from tttlang.engine.any_rules.win_table import NEVER, WinTable
from tttlang.engine.clock import Clock, in_parallel, run
from tttlang.engine.general.boards.from_game import board_of, cell_of, layout_of, seat_of
from tttlang.engine.interface import Cancelled, NoAnswer
from tttlang.game import Board, Game, grid
from tttlang.game.rules.board import Blocked, Gravity, Layers, Wrap
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import Caro, Exact, Shared
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import MoveLimit, TurnLength
from tttlang.game.rules.ultimate import Ultimate
from tttlang.game.symmetry import permutations, symmetries

# The rules under which nobody loses by their own choice.
_WINNER_MOVES_LAST = (
    *(Layers, Exact, Caro, Wrap, Blocked, Gravity, Ultimate, Shapes, Captures, MaxStones),
    *(Shared, TurnLength, MoveLimit),
)
_NODES_WORTH_THREADS = 4_000_000


class Question(NamedTuple):
    """Whose win is sought, how its length is counted, and which attacks are tried."""

    attacker: int
    counts_defences: bool = True
    attacks_tried: int = ALL


class Answer(NamedTuple):
    """What a search to some depth has proved."""

    length: int
    """If this is within the depth, the win takes at most so long. If not, it takes at least so."""
    best: int = -1
    """The cell with which the seat to move got its way, or -1."""


class TooDeep(NoAnswer):
    """The line that the search was following would not fit in its memory."""


class Searcher:
    """A table, and a search for each thread, that follow one game from position to position."""

    def __init__(self, game: Game, memory: int, threads: int) -> None:
        self._game, self._threads = game, threads
        self._table, self._stack_bytes = WinTable(memory * 3 // 4), memory // 8 // threads
        self._searches: list[WinSearch] = []
        self._add_search()

    @property
    def nodes(self) -> int:
        """How many choices have been tried."""
        return sum(search.budget.nodes for search in self._searches)

    def favourites(self, game: Game) -> list[int]:
        """The legal cells, the likeliest first."""
        self._move_to(game)
        return self._searches[0].order.favourites()

    def ask(
        self, game: Game, question: Question, depth: int, nodes: int, clock: Clock, is_alone: bool
    ) -> Answer | None:
        """The answer, or None if the nodes or the time are not enough. Raises TooDeep.

        With `is_alone` it keeps to one thread, and so repeats itself.
        """
        if game.outcome:
            is_won = game.winner and seat_of(game, game.winner) == question.attacker
            return Answer(0 if is_won else NEVER)
        self._move_to(game)
        self._table.make_room(self.nodes + nodes // 4)
        threads = 1 if is_alone or nodes < _NODES_WORTH_THREADS else self._threads
        while len(self._searches) < threads:
            self._add_search()
        answers: list[Answer] = []
        answered = Event()

        def work(search: WinSearch, clock: Clock) -> None:
            search.attacker, search.counts_defences, search.attacks_tried = question
            search.depth, search.has_company = depth, threads > 1
            with suppress(Cancelled):
                if run(search, clock.share(stop=answered), nodes):
                    answers.append(Answer(search.length, search.best))
                elif search.is_too_deep:
                    raise TooDeep("the lines of play are too long to follow")
            answered.set()

        in_parallel([partial(work, search) for search in self._searches[:threads]], threads, clock)
        clock.is_up()  # The caller's own cancelling must not be lost.
        return answers[0] if answers else None

    def _add_search(self) -> None:
        game, rules = self._game, self._game.rules
        images = _images(rules.board)
        search = WinSearch(board_of(game), layout_of(rules), self._table, images, self._stack_bytes)
        search.winner_moves_last = rules.has_only(*_WINNER_MOVES_LAST)
        search.root_symmetries = _symmetries_of(game)
        search.order.begin()
        self._searches.append(search)

    def _move_to(self, game: Game) -> None:
        """Bring each board to the game, by way of their last common position."""
        if game is self._game:
            return
        old, new, cells = self._game, game, []
        while (old.move_count or new.move_count) and old.state is not new.state:
            if new.move_count >= old.move_count and (last := new.last_choice):
                cells.append(cell_of(game, last.point))
                new = new.undo()
            else:
                old = old.undo()
        self._game, kept = game, _symmetries_of(game)
        for search in self._searches:
            while search.board.move_count > old.move_count:
                search.board.pop()
            for cell in reversed(cells):
                search.board.push(cell)
            search.root_symmetries = kept
            search.order.begin()


@lru_cache(maxsize=4)
def _images(board: Board) -> "array[int]":
    return array("i", chain.from_iterable(permutations(board)))


def _symmetries_of(game: Game) -> int:
    """A bit for each symmetry of the board that keeps both the rules and the position."""
    rulebook, state = game.rules.rulebook, game.state
    identity, *others = rulebook.symmetries
    stones, memory = grid.image(state.grid, identity), rulebook.turned_memory(state, identity)
    return sum(
        1 << symmetries(game.board).index(each)
        for each in others
        if grid.image(state.grid, each) == stones and rulebook.turned_memory(state, each) == memory
    )
