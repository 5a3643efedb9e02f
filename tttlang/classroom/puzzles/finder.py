"""Finds puzzles: among scattered stones, along lines of play, or in the user's records."""

import time
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from tttlang.classroom.puzzles.line_masks import stones_of, windows_of
from tttlang.classroom.puzzles.puzzle import Puzzle, as_position, puzzle_in
from tttlang.engine import choose_move
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.interface import Limit, NoAnswer
from tttlang.game import Choice, Game, Rules
from tttlang.game.errors import BadPosition
from tttlang.game.rng import Rng
from tttlang.game.values import default_players
from tttlang.textio.display import printable

_MOST_CELLS_TO_SWEEP = 16
# On a larger board, scattered stones look like no game that anyone would play.
_MOST_CELLS_TO_SCATTER = 25
# Each costs the solver's whole time, and the other positions of that game are no easier.
_MOST_UNDECIDED_IN_A_GAME = 3
_ONE_RANDOM_MOVE_IN = 8
_RANDOM_OPENING_MOVES = 4
# How many moves from the end of a game the solver can be hoped to prove a draw.
_MOVES_TO_HOLD = 4
# A win comes earlier than in the game if the bots missed it, or if the stones alone allow more.
_SPARE_MOVES = 10


class Finder:
    """Finds puzzles of one goal and grade. It gives none twice, not even turned or mirrored."""

    def __init__(self, win_in: int | None, limit: Limit, grade: str | None = None) -> None:
        self.undecided = 0
        """How many positions were passed over because the solver ran out of time."""
        self.has_tried_all = False
        """Whether `invent` ended because it had looked at every position."""
        self._win_in, self._limit, self._grade = win_in, limit, grade
        self._seen: set[Hashable] = set()

    def mine(self, game: Game, source: str | None = None) -> Iterator[Puzzle]:
        """The puzzles in a game of two players, from its end backwards, and each idea once."""
        undecided_before, ideas = self.undecided, set[Choice]()
        while True:
            if (puzzle := self._puzzle_at(game)) and _is_new_idea(puzzle, ideas):
                where = source and printable(f"{source}, before move {game.move_count + 1}")
                if where and puzzle.start.state.memory != game.state.memory:
                    where += ", stones only"
                yield replace(puzzle, source=where)
            undecided = self.undecided - undecided_before
            if not game.move_count or undecided >= _MOST_UNDECIDED_IN_A_GAME:
                return
            game = game.undo()

    def invent(self, rules: Rules, seed: int, patience: float) -> Iterator[Puzzle]:
        """New puzzles under these rules, the same ones for the same seed.

        It ends when there are no more or, on a larger board and in a variant, when `patience`
        seconds bring no new one.
        """
        rng, cells = Rng(seed), rules.board.width * rules.board.height
        if not has_fast_board(rules):
            yield from self._invent_by_play(rules, rng, patience)
            return
        if self._win_in and 2 * self._win_in - 1 > cells:
            self.has_tried_all = True
            return
        if cells <= _MOST_CELLS_TO_SWEEP and not rules.rule:
            for crosses, noughts in _every_position(rules, rng):
                yield from self._puzzle_of(rules, crosses, noughts)
            self.has_tried_all = True
            return
        last_found = time.monotonic()
        while time.monotonic() - last_found < patience:
            if cells <= _MOST_CELLS_TO_SCATTER and not rules.rule:
                found = self._puzzle_of(rules, *_scattered(cells, rng))
            else:
                found = self.mine(_bots_game(rules, rng))
            for puzzle in found:
                yield puzzle
                last_found = time.monotonic()

    def _invent_by_play(self, rules: Rules, rng: Rng, patience: float) -> Iterator[Puzzle]:
        """Puzzles from positions that play reaches, since any rule may forbid scattered stones."""
        games: Iterator[Game | None]
        if is_small := len(list(rules.geometry.points())) <= _MOST_CELLS_TO_SWEEP:
            games = _every_line_of_play(rules, rng)
        else:
            games = _ends_of_bots_games(
                rules, rng, 2 * (self._win_in or _MOVES_TO_HOLD) + _SPARE_MOVES
            )
        last_found, ideas = time.monotonic(), set[Choice]()
        for game in games:
            if time.monotonic() - last_found > patience:
                return
            if is_small or not game:  # Only the positions of one bots' game share their ideas.
                ideas.clear()
            if game and (puzzle := self._puzzle_at(game)) and _is_new_idea(puzzle, ideas):
                yield puzzle
                last_found = time.monotonic()
        self.has_tried_all = True

    def _puzzle_at(self, game: Game) -> Puzzle | None:
        """The new puzzle that a game's stones make, judged as its script will be read back."""
        if game.outcome or (
            has_fast_board(game.rules) and not self._is_promising(game.rules, *stones_of(game))
        ):
            return None
        try:
            return self._puzzle_if_new(as_position(game))
        except BadPosition:  # A lifted stone can leave a line that nobody made.
            return None

    def _puzzle_of(self, rules: Rules, crosses: int, noughts: int) -> Iterator[Puzzle]:
        """The puzzle that these stones make, if they make a new one."""
        windows, x_moves = windows_of(rules), crosses.bit_count() == noughts.bit_count()
        own, other = (crosses, noughts) if x_moves else (noughts, crosses)
        if not self._is_promising(rules, own, other):
            return
        if windows.has_surely_won(own) or windows.has_surely_won(other):
            return
        try:
            start = _position(rules, crosses, noughts)
        except BadPosition:  # Both have a line.
            return
        if puzzle := self._puzzle_if_new(start):
            yield puzzle

    def _is_promising(self, rules: Rules, own: int, other: int) -> bool:
        return self._win_in is None or windows_of(rules).might_win_in(own, other, self._win_in)

    def _puzzle_if_new(self, start: Game) -> Puzzle | None:
        if start.outcome or (key := start.symmetric_key) in self._seen:
            return None
        self._seen.add(key)
        try:
            puzzle = puzzle_in(start, self._win_in, self._limit)
        except NoAnswer:
            self.undecided += 1
            return None
        return puzzle if puzzle and self._grade in (None, puzzle.grade) else None


def _is_new_idea(puzzle: Puzzle, ideas: set[Choice]) -> bool:
    """Whether the puzzle's answer is not yet among those of its game, to which it is added.

    A win that the players overlook stays on the board, and is the answer move after move.
    """
    answer = puzzle.solution.choices[0]
    is_new = answer not in ideas
    ideas.add(answer)
    return is_new


def _position(rules: Rules, *stones: int) -> Game:
    windows, owners = windows_of(rules), zip(default_players(), stones, strict=True)
    position = [Choice(owner, at) for owner, cells in owners for at in windows.points_in(cells)]
    return Game.under(rules, position=position)


def _scattered(cells: int, rng: Rng) -> tuple[int, int]:
    """The stones of X and of O after some random moves."""
    order = [1 << at for at in islice(_shuffled(range(cells), rng), rng.below(cells))]
    return sum(order[::2]), sum(order[1::2])


def _every_position(rules: Rules, rng: Rng) -> Iterator[tuple[int, int]]:
    """Every way to place stones in turn, but with only one image of each pattern of crosses.

    The patterns take turns, so that puzzles which follow each other do not look alike.
    """
    cells = rules.board.width * rules.board.height
    patterns: set[Hashable] = set()
    waiting: deque[Iterator[tuple[int, int]]] = deque()
    for crosses in _shuffled(range(1 << cells), rng):
        if crosses.bit_count() > cells // 2 or windows_of(rules).has_surely_won(crosses):
            continue
        if (key := _position(rules, crosses, 0).symmetric_key) not in patterns:
            patterns.add(key)
            waiting.append(_with_noughts(crosses, cells, rng))
            yield from islice(waiting[-1], 1)
    while waiting:
        if stones := next(ways := waiting.popleft(), None):
            yield stones
            waiting.append(ways)


def _with_noughts(crosses: int, cells: int, rng: Rng) -> Iterator[tuple[int, int]]:
    free = [1 << at for at in _shuffled(range(cells), rng) if not crosses >> at & 1]
    count = crosses.bit_count()
    for size in _shuffled(range(max(0, count - 1), count + 1), rng):
        for noughts in combinations(free, size):
            yield crosses, sum(noughts)


def _shuffled(numbers: range, rng: Rng) -> Iterator[int]:
    left = list(numbers)
    while left:
        yield left.pop(rng.below(len(left)))


def _every_line_of_play(rules: Rules, rng: Rng) -> Iterator[Game]:
    """Every unfinished position that play can reach, but only one of its images.

    It follows a random line to its end and gives that backwards, the quickest to solve first. Then
    it goes on from any of the moves that it has passed by, so that puzzles do not look alike.
    """
    waiting = [Game.under(rules)]
    seen = {waiting[0].symmetric_key}
    while waiting:
        line: list[Game] = []
        onward = waiting
        while onward:
            line.append(game := onward.pop(rng.below(len(onward))))
            if onward is not waiting:
                waiting += onward
            afters = (game.play(point) for point in game.legal_points())
            new = {after.symmetric_key: after for after in afters if not after.outcome}
            onward = [after for key, after in new.items() if key not in seen]
            seen.update(new)
        yield from reversed(line)


def _ends_of_bots_games(rules: Rules, rng: Rng, moves: int) -> Iterator[Game | None]:
    """The last so many positions of game after game between bots, each game's backwards.

    The bots always block a threat but seldom see two coming, so their games end in short wins.
    None stands for a move of theirs, which may be slow enough to be worth a look at the clock.
    """
    while True:
        game, last = Game.under(rules), deque[Game](maxlen=moves)
        while not game.outcome:
            last.appendleft(game)
            spec = "random" if game.move_count < _RANDOM_OPENING_MOVES else "medium:depth=1"
            game = game.play(choose_move(game, spec, seed=rng.bits()))
            yield None
        yield from last


def _bots_game(rules: Rules, rng: Rng) -> Game:
    game = Game.under(rules)
    while not game.outcome:
        spec = "medium" if rng.below(_ONE_RANDOM_MOVE_IN) else "random"
        game = game.play(choose_move(game, spec, seed=rng.bits()))
    return game
