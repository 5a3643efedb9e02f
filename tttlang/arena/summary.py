"""A match's outcome, as text and as data."""

from typing import Any, NamedTuple

from tttlang.arena.ratings import UNBOUNDED, Rating, rate
from tttlang.arena.results import Standings
from tttlang.arena.schedule import Plan
from tttlang.game.display import pad, width
from tttlang.game.words import counted


class Sprt(NamedTuple):
    margin: float
    stronger: bool | None


class Summary:
    def __init__(self, plan: Plan, standings: Standings, test: Sprt | None) -> None:
        self.names = [entrant.name for entrant in plan.entrants]
        self.ratings = rate(len(self.names), standings.sets())
        self.ranking = sorted(range(len(self.names)), key=lambda n: -round(self.ratings[n].elo, 6))
        self.title = f"{plan.rules.rules}: {counted(standings.games, 'game')}, seed {plan.seed}"
        self._plan, self._standings, self._test = plan, standings, test

    def rating_rows(self) -> list[list[str]]:
        counts = self._standings
        rows = [["Entrant", "Wins", "Draws", "Losses", "Elo", "95% interval"]]
        for place, n in enumerate(self.ranking, 1):
            results = (f"{column[n]:,}" for column in (counts.wins, counts.draws, counts.losses))
            rating = self.ratings[n]
            rows.append([f"{place}. {self.names[n]}", *results, _elo(rating.elo), interval(rating)])
        return rows

    def cross_rows(self) -> list[list[str]]:
        table = self._standings.cross_table()
        rows = [["Won-drawn-lost against", *(f"{place + 1}." for place in range(len(self.names)))]]
        for place, n in enumerate(self.ranking, 1):
            cells = ("-".join(map(str, table.get((n, other), []))) or "." for other in self.ranking)
            rows.append([f"{place}. {self.names[n]}", *cells])
        return rows

    def notes(self) -> list[str]:
        notes = [
            f"{counted(self._standings.forfeits[n], 'forfeit')}. The first: {reason}"
            for n, reason in sorted(self._standings.first_reasons.items())
        ]
        if repetition := self._standings.repetition():
            advice = "so the intervals mean nothing; vary them with --openings or --opening-moves"
            notes.append(f"{repetition}, {advice}.")
        if self._test:
            first, second = self.names
            verdicts = {
                True: f"{first} is stronger than {second}",
                False: f"{first} is not {self._test.margin:g} Elo stronger than {second}",
                None: "no answer yet; more games are needed",
            }
            notes.append(f"SPRT: {verdicts[self._test.stronger]}.")
        return notes

    def text(self) -> str:
        parts = [self.title, _aligned(self.cross_rows()), _aligned(self.rating_rows())]
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes())]))

    def data(self) -> dict[str, Any]:
        counts = self._standings
        entrants = [
            {
                "name": name,
                "wins": counts.wins[n],
                "draws": counts.draws[n],
                "losses": counts.losses[n],
                "forfeits": counts.forfeits[n],
                "elo": _rounded(rating.elo),
                "elo_interval": [_rounded(rating.low), _rounded(rating.high)],
            }
            for n, (name, rating) in enumerate(zip(self.names, self.ratings, strict=True))
        ]
        return {
            "entrants": entrants,
            "games": counts.games,
            "seed": self._plan.seed,
            "sprt": self._test and self._test._asdict(),
            "notes": self.notes(),
        }


def interval(rating: Rating) -> str:
    return f"{_elo(rating.low)} to {_elo(rating.high)}"


def _rounded(elo: float) -> float:
    return round(elo, 1) + 0.0  # Adding zero turns -0.0 into 0.0.


def _elo(value: float) -> str:
    if abs(value) >= UNBOUNDED:
        return "+∞" if value > 0 else "-∞"
    return f"{round(value):+d}"


def _aligned(rows: list[list[str]]) -> str:
    first, *others = (max(map(width, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([pad(name, first), *map(str.rjust, cells, others)]) for name, *cells in rows
    )
