"""A match as one page: the ratings plotted, the tables, and every game's replay."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import islice
from typing import TypeAlias

from tttlang.arena.errors import MatchError, explaining_os_errors
from tttlang.arena.ratings.elo import MOST_EXACT, UNBOUNDED, Rating
from tttlang.arena.ratings.summary import Summary, interval
from tttlang.formats.html.page import PageWriter, asset
from tttlang.game import Game, Record
from tttlang.render.review import ReviewMarks
from tttlang.textio.files import PathName, replacing

Reviewer: TypeAlias = Callable[[Game], ReviewMarks]

REPLAYS_OF_A_CROWD = 1000
"""How many games a page holds past MOST_EXACT entrants. A browser cannot open a whole database."""
_PLOTTED_OF_A_CROWD = 20


def write_report(
    path: PathName, summary: Summary, records: Iterable[Record], review: Reviewer | None = None
) -> None:
    """Write the page. Raises a MatchError that carries the summary if that fails."""
    notes, plotted = summary.notes(), summary.ratings
    heading, tables = "Elo", _table(_with_elo_first(summary.rating_rows()))
    if len(summary.names) <= MOST_EXACT:
        tables += _table(summary.cross_rows())
    else:
        plotted = dict(islice(plotted.items(), _PLOTTED_OF_A_CROWD))
        heading = f"Elo of the first {len(plotted)}"
        tables = f'<div class="long" tabindex="0">{tables}</div>'
        records = islice(records, REPLAYS_OF_A_CROWD)
        if summary.games > REPLAYS_OF_A_CROWD:
            notes.append(f"This page replays only the first {REPLAYS_OF_A_CROWD:,} games.")
    above = f"""<section class="match stack">
<h1>{escape(summary.title)}</h1>
<div class="card"><h2>{heading}, with 95% intervals</h2>{_plot(summary, plotted)}</div>
<div class="card stack">{tables}{"".join(f"<p>{escape(note)}</p>" for note in notes)}</div>
</section>
"""
    try:
        with explaining_os_errors("write", path), replacing(path) as stream:
            page = PageWriter(stream, title=summary.title, above=above, style=asset("report.css"))
            for record in records:
                page.add(record, review(record.game) if review else None)
            page.finish()
    except MatchError as error:
        error.summary = summary
        raise


def _with_elo_first(rows: list[list[str]]) -> list[list[str]]:
    """The table with its ratings next to the names, as a phone shows only a few columns."""
    at = rows[0].index("Elo")
    return [[row[0], *row[at : at + 2], *row[1:at], *row[at + 2 :]] for row in rows]


def _table(rows: list[list[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>'
        for name, *cells in rows[1:]
    )
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _plot(summary: Summary, ratings: dict[int, Rating]) -> str:
    """The HTML that plots these entrants' ratings and intervals on one axis."""
    ends = [abs(value) for rating in ratings.values() for value in rating if abs(value) < UNBOUNDED]
    reach = 50 * (int(1.1 * max(ends) / 50) + 1)

    def at(elo: float) -> str:
        return f"{max(0, min(100, 50 + 50 * elo / reach)):.1f}%"

    def end(elo: float) -> str:
        """A bar, or an arrow where the interval has no end."""
        if abs(elo) < UNBOUNDED:
            return f'<line x1="{at(elo)}" x2="{at(elo)}" y1="30%" y2="70%"/>'
        arrow = f"M0 0l{-12 if elo > 0 else 12} -7v14z"
        return f'<svg class="open" x="{at(elo)}" y="50%"><path d="{arrow}"/></svg>'

    rows = "".join(
        f'<span>{escape(summary.names[n])}</span><svg role="img" aria-label="{interval(rating)}">'
        '<line class="zero" x1="50%" x2="50%" y1="0" y2="100%"/>'
        f'<line x1="{at(rating.low)}" x2="{at(rating.high)}" y1="50%" y2="50%"/>'
        f"{end(rating.low)}{end(rating.high)}"
        f'<circle cx="{at(rating.elo)}" cy="50%" r="6"/></svg>'
        for n, rating in ratings.items()
    )
    axis = f'<span></span><p class="axis soft"><span>-{reach}</span>0<span>+{reach}</span></p>'
    return f'<div class="plot">{rows}{axis}</div>'
