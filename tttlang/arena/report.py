"""A match as one page: the ratings plotted, the tables, and every game's replay."""

import shutil
from collections.abc import Iterable
from html import escape
from tempfile import TemporaryFile
from typing import TextIO

from tttlang.arena.errors import explaining
from tttlang.arena.ratings import UNBOUNDED
from tttlang.arena.summary import Summary, interval
from tttlang.files import PathName, replacing
from tttlang.formats.html import PageWriter, asset
from tttlang.game.record import Record
from tttlang.game.recorded import full_result_words


def write_report(path: PathName, summary: Summary, records: Iterable[Record]) -> None:
    with explaining("write", path), replacing(path) as stream:
        _write_page(stream, summary, records)


def _write_page(stream: TextIO, summary: Summary, records: Iterable[Record]) -> None:
    notes = "".join(f"<p>{escape(note)}</p>" for note in summary.notes())
    above = f"""<section class="match stack">
<h1>{escape(summary.title)}</h1>
<div class="card"><h2>Elo, with 95% intervals</h2>{_plot(summary)}</div>
<div class="card stack">{_table(summary.rating_rows())}{_table(summary.cross_rows())}{notes}</div>
</section>
"""
    page = PageWriter(stream, summary.title, above, asset("report.css"))
    with TemporaryFile("w+", encoding="utf-8") as links:
        for number, record in enumerate(records, 1):
            page.add(record)
            players = " against ".join(player.name for player in record.game.players)
            ending = full_result_words(record.game, record.tags)
            links.write(f'<li><a href="#{number}">{escape(players)}</a> {escape(ending)}</li>\n')
        links.seek(0)
        stream.write('<section class="card games"><h2>Games</h2><ol>\n')
        shutil.copyfileobj(links, stream)
        stream.write("</ol></section>\n")
    page.finish()


def _table(rows: list[list[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>'
        for name, *cells in rows[1:]
    )
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _plot(summary: Summary) -> str:
    ends = [
        abs(value)
        for rating in summary.ratings.values()
        for value in rating
        if abs(value) < UNBOUNDED
    ]
    reach = 50 * (int(1.1 * max(ends) / 50) + 1)

    def at(elo: float) -> str:
        return f"{max(0, min(100, 50 + 50 * elo / reach)):.1f}%"

    rows = "".join(
        f'<span>{escape(summary.names[n])}</span><svg role="img" aria-label="{interval(rating)}">'
        '<line class="zero" x1="50%" x2="50%" y1="0" y2="100%"/>'
        f'<line x1="{at(rating.low)}" x2="{at(rating.high)}" y1="50%" y2="50%"/>'
        f'<circle cx="{at(rating.elo)}" cy="50%" r="6"/></svg>'
        for n, rating in summary.ratings.items()
    )
    axis = f'<span></span><p class="axis soft"><span>-{reach}</span>0<span>+{reach}</span></p>'
    return f'<div class="plot">{rows}{axis}</div>'
