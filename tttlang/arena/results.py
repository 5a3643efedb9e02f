"""What a match keeps of its games. Memory does not grow with their number."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tttlang.arena.ratings import Duel
from tttlang.arena.schedule import Plan
from tttlang.game.record import Record

_NOBODY = -1
_Ending: TypeAlias = tuple[int, int]
"""The entrant who won and the one who forfeited."""


class Result(NamedTuple):
    number: int
    winner: int
    forfeiter: int
    reason: str
    moves_hash: int
    text: str


def result_of(plan: Plan, record: Record, text: str) -> Result:
    game, tags, _ = record
    number = int(tags["game"]) - 1
    seating = plan.seating(number)
    return Result(
        number,
        seating[game.number_of(game.winner) - 1] if game.winner else _NOBODY,
        seating[int(tags["forfeit"]) - 1] if "forfeit" in tags else _NOBODY,
        tags.get("termination", ""),
        hash(tuple(choice.point for choice in game.choices)),
        text,
    )


class Standings:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        count = len(plan.entrants)
        self.games = 0
        self.wins, self.draws, self.losses = [0] * count, [0] * count, [0] * count
        self.forfeits = [0] * count
        self.first_reasons: dict[int, str] = {}
        # The games of one opening at one table are not independent, so they are kept together.
        self._open_sets: dict[int, list[_Ending]] = {}
        self._whole_sets: Counter[tuple[tuple[int, ...], tuple[_Ending, ...]]] = Counter()
        self._first_games: dict[tuple[int, ...], int] = {}
        self._has_variety = False

    def add(self, result: Result) -> None:
        number, winner, forfeiter = result[:3]
        table = self._plan.table_of(number)
        self.games += 1
        for entrant in table:
            lost = entrant == forfeiter or winner not in (_NOBODY, entrant)
            (self.wins if entrant == winner else self.losses if lost else self.draws)[entrant] += 1
        if forfeiter != _NOBODY:
            self.forfeits[forfeiter] += 1
            self.first_reasons.setdefault(forfeiter, result.reason)
        endings = self._open_sets.setdefault(number // len(table), [])
        endings.append((winner, forfeiter))
        if len(endings) == len(table):
            self._whole_sets[table, tuple(sorted(endings))] += 1
            del self._open_sets[number // len(table)]
        if not self._has_variety:
            seating = tuple(self._plan.seating(number))
            first = self._first_games.setdefault(seating, result.moves_hash)
            self._has_variety = first != result.moves_hash

    def repetition(self) -> str | None:
        """Says so if playing more games has taught nothing."""
        if self._has_variety or self.games < 2:
            return None
        if len(set(self._first_games.values())) == 1:
            return f"All {self.games:,} games were the same game"
        if self.games > len(self._first_games):
            return "From each seating, all the games were the same game"
        return None

    def sets(self, whole_only: bool = False) -> Counter[tuple[Duel, ...]]:
        """How often each outcome of a set has come up, as the results between pairs."""
        sets = self._whole_sets.copy()
        for key, endings in {}.items() if whole_only else self._open_sets.items():
            sets[self._plan.table_of(key * self._plan.seats), tuple(endings)] += 1
        duels: Counter[tuple[Duel, ...]] = Counter()
        for (table, outcome), count in sorted(sets.items()):
            duels[tuple(duel for ending in outcome for duel in _duels(table, *ending))] += count
        return duels

    def cross_table(self) -> dict[tuple[int, int], list[int]]:
        """Wins, draws and losses of one entrant against another."""
        table: dict[tuple[int, int], list[int]] = {}
        for duels, count in self.sets().items():
            for one, other, score in duels:
                table.setdefault((one, other), [0, 0, 0])[round(2 - 2 * score)] += count
                table.setdefault((other, one), [0, 0, 0])[round(2 * score)] += count
        return table


def _duels(table: tuple[int, ...], winner: int, forfeiter: int) -> list[Duel]:
    """Two who both lost, or who both saw a third forfeit, have shown nothing about each other."""
    if winner != _NOBODY:
        return [Duel(winner, other, 1.0) for other in table if other != winner]
    if forfeiter != _NOBODY:
        return [Duel(other, forfeiter, 1.0) for other in table if other != forfeiter]
    return [Duel(one, other, 0.5) for one, other in combinations(table, 2)]
