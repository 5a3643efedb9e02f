"""The scores so far, and how much of them is evidence.

Games of one opening are not independent, so the unit of evidence is the set. A set that only
repeats an earlier one, because its opening and its players' answers are fixed, is no evidence at
all. Random players repeat a set too, by chance, and to drop those would favour their rare games.
The two are told apart by what else has happened: a repeat is held back until its opening has been
seen to go another way between the same players, or most of their replayed openings have.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

from tttlang.arena.ratings.elo import Duel
from tttlang.arena.ratings.results import NOBODY, Result
from tttlang.arena.ratings.sparse_fit import groups_of
from tttlang.game.result_tags import ForfeitKind

MOST_REMEMBERED = 1_000_000
"""Games, sets and openings past this many are taken to be new, so that memory has a bound."""
_FEWEST_REPEATS_IN_A_ROW = 10

_Pairing: TypeAlias = tuple[int, ...]
_Endings: TypeAlias = tuple[tuple[int, int], ...]
"""For each game of a set, the entrant who won and the one who forfeited."""


@dataclass
class _Replays:
    """What has come of the openings that one pairing has played more than once."""

    held: dict[int, Counter[_Endings]] = field(default_factory=dict)
    """The repeats of each opening that has always gone the same way."""
    all_held: Counter[_Endings] = field(default_factory=Counter)
    varied: set[int] = field(default_factory=set)
    """The openings that have gone more than one way."""

    @property
    def is_random(self) -> bool:
        """Whether most of the openings that were replayed have gone more than one way."""
        return len(self.varied) > len(self.held)


class Standings:
    """The running totals of a match, which takes its results in any order.

    Entrants are known by their numbers.
    """

    def __init__(self) -> None:
        self.games = self.distinct_games = 0
        self.wins, self.draws, self.losses = Counter[int](), Counter[int](), Counter[int]()
        self.forfeits, self.retries = Counter[int](), Counter[int]()
        self.forfeit_kinds = Counter[tuple[int, ForfeitKind]]()
        self.first_reasons: dict[int, str] = {}
        self._endings: Counter[tuple[_Pairing, int, int]] = Counter()
        self._evidence = Counter[tuple[_Pairing, _Endings]]()
        # Only the pairings that have replayed an opening, which in a database are few.
        self._replays: defaultdict[_Pairing, _Replays] = defaultdict(_Replays)
        # The games of sets that are not yet whole, each with whether it was new.
        self._open_sets: dict[Hashable, list[tuple[Result, bool]]] = {}
        self._seen_games: set[int] = set()
        self._seen_sets: set[int] = set()
        self._first_play: dict[int, int] = {}
        self._repeats_in_a_row = 0

    def add(self, result: Result, set_size: int) -> None:
        """Count a game, whose set is whole once it has `set_size` games."""
        winner, forfeiter = result.winner, result.forfeiter
        self.games += 1
        self._endings[_pairing(result), winner, forfeiter] += 1
        for entrant in result.seating:
            lost = entrant == forfeiter or winner not in (NOBODY, entrant)
            (self.wins if entrant == winner else self.losses if lost else self.draws)[entrant] += 1
        if forfeiter != NOBODY:
            self.forfeits[forfeiter] += 1
            self.forfeit_kinds[forfeiter, result.forfeit_kind] += 1
            self.first_reasons.setdefault(forfeiter, result.reason)
        for entrant, count in zip(result.seating, result.retries, strict=False):
            self.retries[entrant] += count
        is_new = _is_new(self._seen_games, _identity(result))
        self.distinct_games += is_new
        games = self._open_sets.setdefault(result.set_key, [])
        games.append((result, is_new))
        if len(games) == set_size:
            del self._open_sets[result.set_key]
            self._add_set([game for game, _ in games])

    def _add_set(self, games: Sequence[Result]) -> None:
        """Count a whole set as evidence, or hold it back as a repeat."""
        pairing, endings = _pairing(games[0]), _endings(games)
        play = hash(tuple(sorted(map(_identity, games))))
        opening = hash(tuple(sorted((game.seating, game.opening) for game in games)))
        # A set with a forfeit shows no variety, or one late move would make fixed players random.
        is_played_out = all(game.forfeiter == NOBODY for game in games)
        if is_played_out and len(self._first_play) < MOST_REMEMBERED:
            self._first_play.setdefault(opening, play)
        if is_played_out and self._first_play.get(opening, play) != play:
            replays = self._replays[pairing]
            replays.varied.add(opening)
            if released := replays.held.pop(opening, None):
                self._evidence.update({(pairing, each): n for each, n in released.items()})
                replays.all_held -= released
        has_varied = pairing in self._replays and opening in self._replays[pairing].varied
        if has_varied or _is_new(self._seen_sets, play):
            self._evidence[pairing, endings] += 1
            self._repeats_in_a_row = 0
        else:
            self._replays[pairing].held.setdefault(opening, Counter())[endings] += 1
            self._replays[pairing].all_held[endings] += 1
            self._repeats_in_a_row += 1

    def is_exhausted(self, rounds_in_book: int) -> bool:
        """Whether every opening of a match of two has come round again, and only repeated."""
        # Random openings have no book, but to repeat as often as there were openings says as much.
        enough = max(rounds_in_book or len(self._first_play), _FEWEST_REPEATS_IN_A_ROW)
        return self._repeats_in_a_row >= enough

    def sets(self, whole_only: bool = False, forfeits: bool = True) -> Counter[tuple[Duel, ...]]:
        """How often each outcome of a set counts as evidence, as the results between pairs."""
        duels: Counter[tuple[Duel, ...]] = Counter()
        for (pairing, endings), count in sorted(self._counted(whole_only).items()):
            if forfeits or all(forfeiter == NOBODY for _, forfeiter in endings):
                duels[tuple(duel for each in endings for duel in _duels(pairing, *each))] += count
        return duels

    @property
    def counted_games(self) -> int:
        """How many games the ratings rest on, which leaves out mere repeats."""
        return sum(len(endings) * count for (_, endings), count in self._counted(False).items())

    def _counted(self, whole_only: bool) -> Counter[tuple[_Pairing, _Endings]]:
        counted = self._evidence.copy()
        at_random = {pairing for pairing, replays in self._replays.items() if replays.is_random}
        for pairing in at_random:
            for endings, count in self._replays[pairing].all_held.items():
                counted[pairing, endings] += count
        for games in () if whole_only else self._open_sets.values():
            pairing = _pairing(games[0][0])
            if pairing in at_random or any(is_new for _, is_new in games):
                counted[pairing, _endings(game for game, _ in games)] += 1
        return counted

    def groups(self) -> list[list[int]]:
        """The entrants whose results link them, group by group, from the largest."""
        return groups_of(duel[:2] for ending in self._endings for duel in _duels(*ending))

    def cross_table(self) -> dict[tuple[int, int], list[int]]:
        """Wins, draws and losses of one entrant against another, in all their games."""
        table: dict[tuple[int, int], list[int]] = {}
        for ending, count in self._endings.items():
            for one, other, score in _duels(*ending):
                table.setdefault((one, other), [0, 0, 0])[round(2 - 2 * score)] += count
                table.setdefault((other, one), [0, 0, 0])[round(2 * score)] += count
        return table


def _pairing(result: Result) -> _Pairing:
    return tuple(sorted(result.seating))


def _identity(result: Result) -> int:
    return hash((result.seating, result.play, result.winner, result.forfeiter))


def _endings(games: Iterable[Result]) -> _Endings:
    return tuple(sorted((game.winner, game.forfeiter) for game in games))


def _is_new(seen: set[int], key: int) -> bool:
    is_new = key not in seen
    if len(seen) < MOST_REMEMBERED:
        seen.add(key)
    return is_new


def _duels(pairing: _Pairing, winner: int, forfeiter: int) -> list[Duel]:
    """What a game shows about each pair of its players.

    Two who both lost, or who both saw a third forfeit, have shown nothing about each other.
    """
    if winner != NOBODY:
        return [Duel(winner, other, 1.0) for other in pairing if other != winner]
    if forfeiter != NOBODY:
        return [Duel(other, forfeiter, 1.0) for other in pairing if other != forfeiter]
    return [Duel(one, other, 0.5) for one, other in combinations(pairing, 2)]
