"""A match's outcome, as text and as data."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from tttlang.arena.clocks import TimeUsed
from tttlang.arena.ratings.elo import MOST_EXACT, UNBOUNDED, Duel, Rating, rate
from tttlang.arena.ratings.sprt import Sprt
from tttlang.arena.ratings.standings import Standings
from tttlang.game import Rules
from tttlang.game.result_tags import ForfeitKind
from tttlang.textio.display import counted, table_lines

_ROWS_IN_PROGRESS = 10


class Summary:
    """The standings and ratings. `print` shows the tables, and `data()` gives their figures."""

    def __init__(
        self,
        standings: Standings,
        names: Sequence[str],
        rules: Rules | None,
        *,
        seed: int | None = None,
        planned: int = 0,
        test: Sprt | None = None,
        is_exhausted: bool = False,
        left_out: Mapping[int, str] | None = None,
        times: Mapping[int, TimeUsed] | None = None,
        remarks: Sequence[str] = (),
        strict: bool = False,
    ) -> None:
        self.names, self.games, self.planned = names, standings.games, planned
        self._standings, self._rules, self._seed = standings, rules, seed
        self._test, self._is_exhausted = test, is_exhausted
        self._left_out, self._times, self._remarks = left_out or {}, times or {}, remarks
        self._is_strict = strict
        self._is_crowd = len(names) > MOST_EXACT

    @property
    def forfeits(self) -> int:
        """How many of the games were forfeited."""
        return self._standings.forfeits.total()

    @property
    def failed(self) -> bool:
        """Whether the match is strict, and an entrant forfeited or was left out."""
        return self._is_strict and bool(self.forfeits or self._left_out)

    @property
    def title(self) -> str:
        """One line with the rules, the number of games and the seed."""
        counts = [counted(self.games, "game")]
        if self._standings.distinct_games < self.games:
            counts.append(f"{self._standings.distinct_games:,} distinct")
        if self._seed is not None:
            counts.append(f"seed {self._seed}")
        return f"{self._rules or 'Several kinds of game'}: {', '.join(counts)}"

    @cached_property
    def ratings(self) -> dict[int, Rating]:
        """Each entrant's rating under its number, from the best to the worst."""
        return self._rated(forfeits=True)

    def _rated(self, forfeits: bool) -> dict[int, Rating]:
        counts = self._standings
        entrants = [
            n
            for n in range(len(self.names))
            if n not in self._left_out or counts.wins[n] + counts.draws[n] + counts.losses[n]
        ]
        place = {entrant: place for place, entrant in enumerate(entrants)}
        sets = {
            tuple(Duel(place[one], place[other], score) for one, other, score in duels): times
            for duels, times in counts.sets(forfeits=forfeits).items()
        }
        ratings = zip(entrants, rate(len(entrants), sets), strict=True)
        return dict(sorted(ratings, key=lambda each: -round(each[1].elo, 6)))

    @cached_property
    def _groups(self) -> list[list[int]]:
        return self._standings.groups()

    def rating_rows(self) -> list[list[str]]:
        """The table of totals and ratings, as rows of text with the heading first."""
        counts = self._standings
        columns = (counts.wins, counts.draws, counts.losses, counts.forfeits)
        rows = [["Entrant", "Wins", "Draws", "Losses", "Forfeits", "Elo", "95% interval"]]
        for place, (n, rating) in enumerate(self.ratings.items(), 1):
            results = (f"{column[n]:,}" for column in columns)
            rows.append([f"{place}. {self.names[n]}", *results, _elo(rating.elo), interval(rating)])
        if self._is_crowd and len(self._groups) > 1:
            group_of = {n: str(at) for at, group in enumerate(self._groups, 1) for n in group}
            rows[0].append("Group")
            for row, n in zip(rows[1:], self.ratings, strict=True):
                row.append(group_of.get(n, "."))
        if self._times:
            rows[0] += ["Mean ms", "Longest"]
            for row, times in zip(rows[1:], map(self._move_times, self.ratings), strict=True):
                row += [f"{each:,.0f}" for each in times.values()] if times else [".", "."]
        return rows

    def cross_rows(self) -> list[list[str]]:
        """The table of each entrant against each other, as rows of text with the heading first.

        Past 128 entrants it has no rows.
        """
        if self._is_crowd:
            return []
        table, ranking = self._standings.cross_table(), list(self.ratings)
        rows = [["Won-drawn-lost against", *(f"{place + 1}." for place in range(len(ranking)))]]
        for place, n in enumerate(ranking, 1):
            cells = ("-".join(map(str, table.get((n, other), []))) or "." for other in ranking)
            rows.append([f"{place}. {self.names[n]}", *cells])
        return rows

    def notes(self) -> list[str]:
        """The sentences under the tables: forfeits, repeats, the test's verdict and so on."""
        return list(self._notes())

    def _notes(self) -> Iterator[str]:
        counts = self._standings
        yield from self._remarks
        for n, why in sorted(self._left_out.items()):
            yield f"{self.names[n]} was left out: {why}"
        if self._is_crowd:
            yield f"With over {MOST_EXACT} entrants, the intervals are approximate."
        for n, reason in () if self._is_crowd else sorted(counts.first_reasons.items()):
            first = reason.removeprefix(f"{self.names[n]} forfeits: ")
            first = first and f" The first: {first}"
            yield f"{self.names[n]} forfeited {counted(counts.forfeits[n], 'game')}.{first}"
        for n, count in sorted((+counts.retries).items()):
            yield f"{self.names[n]} was asked again {counted(count, 'time')}."
        if repeats := self.games - counts.counted_games:
            yield (
                f"The ratings leave out {counted(repeats, 'game')} that only repeated "
                f"earlier ones{'' if self._is_crowd else '; more openings would help'}."
            )
        if (groups := len(self._groups)) > 1:
            yield (
                f"The entrants fall into {groups} groups that never met, "
                "so ratings can be compared only within a group."
            )
        if self._test:
            yield f"SPRT: {self._describe_verdict(self._test)}. {self._describe_ratio(self._test)}"
        if doubted := ", ".join(self.names[n] for n in self._judged_by_forfeits):
            yield f"The verdict on {doubted} rests on forfeits: the other games do not give it."

    def _move_times(self, entrant: int) -> dict[str, float] | None:
        if entrant not in self._times:
            return None
        moves, seconds, longest = self._times[entrant]
        return {"mean": round(1000 * seconds / moves, 1), "longest": round(1000 * longest, 1)}

    @cached_property
    def _judged_by_forfeits(self) -> list[int]:
        """The entrants whose forfeits make the verdict."""
        counts = self._standings
        if not counts.forfeits or self._is_crowd:
            return []
        if self._test and (verdict := self._verdict(self._test)) is not None:
            played_out = self._test.verdict(counts.sets(whole_only=True, forfeits=False))
            return [] if verdict == played_out else sorted(counts.forfeits)
        rated, without = self.ratings, self._rated(forfeits=False)

        def trails_by_forfeits(n: int, other: int) -> bool:
            """Either they put it behind the other, or it is they that make that certain."""
            return (_is_behind(rated, n, other) and not _is_behind(without, n, other)) or (
                rated[n].high < rated[other].low and without[n].high >= without[other].low
            )

        return [
            n
            for n in sorted(counts.forfeits)
            if any(trails_by_forfeits(n, other) for other in rated)
        ]

    def _verdict(self, test: Sprt) -> bool | None:
        return test.verdict(self._standings.sets(whole_only=True))

    def _describe_verdict(self, test: Sprt) -> str:
        if (verdict := self._verdict(test)) is not None:
            return test.describe(verdict, *self.names)
        if self._is_exhausted:
            return "no answer, and more games from these openings would only be repeats"
        return "no answer yet; more games are needed"

    def _describe_ratio(self, test: Sprt) -> str:
        ratio, (lower, upper) = test.ratio(self._standings.sets(whole_only=True)), test.bounds
        bounds = f"{lower:+.2f} accepts {test.elo0:+g} Elo, {upper:+.2f} accepts {test.elo1:+g}"
        return f"LLR {ratio:+.2f} ({bounds})."

    def progress(self) -> str:
        """A few lines of standings to show while the match goes on, which cost little to make."""
        counts = self._standings
        entrants = (n for n in range(len(self.names)) if n not in self._left_out)
        order = sorted(entrants, key=lambda n: counts.losses[n] - counts.wins[n])
        rows = [
            f"+{counts.wins[n]} ={counts.draws[n]} -{counts.losses[n]}  {self.names[n]}"
            for n in order[:_ROWS_IN_PROGRESS]
        ]
        return "\n".join([*rows, self._describe_ratio(self._test)] if self._test else rows)

    def __str__(self) -> str:
        parts = [self.title, *map(_aligned, filter(None, [self.cross_rows(), self.rating_rows()]))]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes())]))

    def __repr__(self) -> str:
        return f"<Summary of {self.title}>"

    def data(self) -> dict[str, Any]:
        """The figures, as plain values that can be written as JSON."""
        counts = self._standings
        entrants = [
            {
                "name": self.names[n],
                "wins": counts.wins[n],
                "draws": counts.draws[n],
                "losses": counts.losses[n],
                "forfeits": counts.forfeits[n],
                "forfeit_kinds": {
                    kind.value: counts.forfeit_kinds[n, kind] for kind in ForfeitKind
                },
                "retries": counts.retries[n],
                "elo": _rounded(rating.elo),
                "elo_interval": [_rounded(rating.low), _rounded(rating.high)],
                "move_ms": self._move_times(n),
            }
            for n, rating in sorted(self.ratings.items())
        ]
        is_unknown = self._is_crowd and self.forfeits
        variant = self._rules and self._rules.variant
        return {
            **({"variant": list(variant)} if variant else {}),
            "entrants": entrants,
            "games": self.games,
            "forfeits": self.forfeits,
            "seed": self._seed,
            "sprt": self._test and self._test_data(self._test),
            "notes": self.notes(),
            "distinct_games": counts.distinct_games,
            "counted_games": counts.counted_games,
            "rests_on_forfeits": None if is_unknown else bool(self._judged_by_forfeits),
            "left_out": [
                {"name": self.names[n], "reason": why} for n, why in sorted(self._left_out.items())
            ],
        }

    def _test_data(self, test: Sprt) -> dict[str, Any]:
        verdict = self._verdict(test)
        return {
            "margin": test.elo1,
            # To be no worse than a bound below zero is not to be stronger.
            "stronger": None if verdict and test.elo0 < 0 else verdict,
            "accepted": {True: "H1", False: "H0", None: None}[verdict],
            **test._asdict(),
            "llr": round(test.ratio(self._standings.sets(whole_only=True)), 3),
            "llr_bounds": [round(bound, 3) for bound in test.bounds],
        }


def _is_behind(ratings: Mapping[int, Rating], entrant: int, other: int) -> bool:
    return ratings[entrant].elo < ratings[other].elo - 0.5


def interval(rating: Rating) -> str:
    """A rating's interval as text, such as "-20 to +∞"."""
    return f"{_elo(rating.low)} to {_elo(rating.high)}"


def _rounded(elo: float) -> float:
    return round(elo, 1) + 0.0  # Adding zero turns -0.0 into 0.0.


def _elo(value: float) -> str:
    if abs(value) >= UNBOUNDED:
        return "+∞" if value > 0 else "-∞"
    return f"{round(value):+d}"


def _aligned(rows: list[list[str]]) -> str:
    return "\n".join(table_lines(rows, range(1, len(rows[0]))))
