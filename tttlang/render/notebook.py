"""Records, solutions, reviews and a script's events, as the HTML that a notebook shows.

A notebook that is not trusted loses its scripts, style sheets and inline SVG. So boards are images
and styles are inline, and the text takes its colours from the notebook's theme.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from tttlang.game import Game, Move, Point, Record
from tttlang.game.describe import describe_result, describe_solution
from tttlang.game.result_tags import describe_full_result
from tttlang.game.values import NotebookPicture
from tttlang.interpreter import events
from tttlang.render.board_svg import as_drawn, stone_colour, svg, uses_stones
from tttlang.render.report import (
    describe_abandoned,
    describe_advice,
    describe_lifted,
    describe_move,
    players_line,
)
from tttlang.render.review import CHANCE_LEGEND, describe_losing_move, describe_verdict, symbol
from tttlang.render.solution import cell_label, cell_legend
from tttlang.textio.display import printable

if TYPE_CHECKING:
    from tttlang.engine.interface import CellValue
    from tttlang.engine.reviewer.verdicts import Review

_COLOURS = {"win": "#1d7a43", "draw": "#6b6659", "loss": "#b3261e", "advice": "#1f62c4"}
_CELL_STYLE = "text-align:left;padding:2px 6px;white-space:nowrap;max-width:none"
_VARIATION_STYLE = "margin:2px 0 2px 4px;padding-left:10px;border-left:2px solid #999"


def html(value: NotebookPicture) -> str | None:
    """The picture of a record, solution or review. None leaves the notebook to show it as text."""
    if isinstance(value, Record):
        return _record_html(value)
    # Drawing a record need not wait for the engine to load.
    from tttlang.engine.interface import Solution
    from tttlang.engine.reviewer.verdicts import Review

    if isinstance(value, Solution) and (game := value._game):
        summary = describe_solution(game, value.winner, value.best)
        return _advice_html(game, summary, value.best, value.cells)
    if isinstance(value, Review) and (game := value._game):
        return _review_html(game, value)
    return None


def event_html(event: events.Event) -> str | None:
    """The picture for one of a script's events, or None if it has nothing to show."""
    match event:
        case events.Shown(game):
            return _card(_board(game), _aside(as_drawn(game, f"{describe_move(game)}.")))
        case events.Hinted(game, point) | events.Solved(game, _, point):
            return _advice_html(game, describe_advice(event), point)
        case events.Closed(record):
            return _record_html(record)
        case events.Abandoned(_, Record(game=game), variation):
            game = variation or game
            return _card(_board(game), _heading(game, describe_abandoned(game, bool(variation))))
    return None


def _record_html(record: Record) -> str:
    """The last position, beside the result, tags, moves, notes and variations."""
    game = record.game
    return _card(
        _board(game),
        _heading(game, f"{describe_full_result(game, record.tags)}."),
        _aside("\n".join(f"{key}: {value}" for key, value in record.tags.items())),
        _paragraph(record.note, "font-style:italic"),
        _scrolling(_move_list(record.moves)),
    )


def _advice_html(
    game: Game, summary: str, best: Point | None, cells: Sequence[CellValue] = ()
) -> str:
    """The position with the value of each of `cells` or, without them, a star on the best move."""
    labels = {}
    for value in cells:
        label, kind = cell_label(game, value)
        labels[value.point] = label, _COLOURS[kind]
    legend = _aside(as_drawn(game, cell_legend(game))) if cells else ""
    return _card(_board(game, labels or _starred(best)), _heading(game, summary), legend)


def _review_html(game: Game, review: Review) -> str:
    """The marks beside the last position, and then the position after the move that lost."""
    has_chances = any(chance is not None for chance in review.chances)
    rows = []
    for each, chance in zip(review.verdicts, review.chances, strict=True):
        player, point = each.choice
        side = stone_colour(game, player) if uses_stones(game) else player.sign
        cells = [
            str(each.number),
            side,
            point.name + symbol(each),
            describe_verdict(each, game.board),
        ]
        cells += ["" if chance is None else f"{chance:.0%}"] * has_chances
        rows.append(_row("td", cells, "font-weight:bold;color:#e0483a" if symbol(each) else ""))
    headings = ["Move", "Player", "Cell", "Mark"] + ["Chance"] * has_chances
    losing, summary = review.losing_move, describe_losing_move(game, review)
    cards = _card(
        _board(game),
        _heading(game, f"{describe_result(game)}."),
        "" if losing else _aside(summary),
        _aside(CHANCE_LEGEND) if has_chances else "",
        _scrolling(_table(headings, rows)) if rows else "",
    )
    if losing:
        then = game.restart().play_all([point for _, point in game.choices[: losing.number]])
        cards += _card(_board(then, _starred(losing.better)), _bold(game, summary))
    return cards


def _move_list(moves: Sequence[Move]) -> str:
    parts = []
    for move in moves:
        parts.append(f"{move.game.move_count}.&nbsp;<b>{move.choice.point.name}</b>&ensp;")
        if move.game.lifted:
            parts.append(f"({describe_lifted(move.game)})&ensp;")
        if move.note:
            parts.append(f'<i dir="auto">{_escaped(move.note)}</i><br>')
        for variation in move.variations:
            parts.append(f'<div style="{_VARIATION_STYLE}">{_move_list(variation)}</div>')
    return "".join(parts)


def _starred(point: Point | None) -> dict[Point, tuple[str, str]]:
    return {point: ("★", _COLOURS["advice"])} if point else {}


def _board(game: Game, labels: Mapping[Point, tuple[str, str]] | None = None) -> str:
    picture = b64encode(svg(game, captioned=False, labels=labels).encode()).decode()
    description = _escaped(as_drawn(game, f"{game.rules}. {describe_result(game)}."))
    source = f"data:image/svg+xml;base64,{picture}"
    return f'<img src="{source}" alt="{description}" style="max-width:100%;margin:0">'


def _heading(game: Game, summary: str) -> str:
    """The main thing to know about a game, and below it the rules and the players."""
    return _bold(game, summary) + _aside(f"{game.rules}: {as_drawn(game, players_line(game))}")


def _bold(game: Game, text: str) -> str:
    return _paragraph(as_drawn(game, text), "font-weight:bold")


def _aside(text: str) -> str:
    return _paragraph(text, "opacity:0.75")


def _paragraph(text: str | None, style: str) -> str:
    if not text:
        return ""
    return f'<div dir="auto" style="margin-bottom:6px;{style}">{_escaped(text)}</div>'


def _table(headings: Sequence[str], rows: Iterable[str]) -> str:
    head = _row("th", headings, "")
    return f'<table style="margin:0;table-layout:auto"><thead>{head}</thead>{"".join(rows)}</table>'


def _row(tag: str, cells: Sequence[str], style: str) -> str:
    parts = (f'<{tag} style="{_CELL_STYLE};{style}">{_escaped(cell)}</{tag}>' for cell in cells)
    return f"<tr>{''.join(parts)}</tr>"


def _scrolling(content: str) -> str:
    return content and f'<div style="max-height:34em;overflow:auto">{content}</div>'


def _card(picture: str, *beside: str) -> str:
    """A board with its text beside it or, in a narrow window, below it."""
    # These classes keep MathJax from reading a note's dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;'
        f'padding:4px 0"><div style="margin:0 16px 6px 0">{picture}</div>'
        f'<div style="flex:1 1 22em;min-width:0;max-width:42em">{"".join(beside)}</div></div>'
    )


def _escaped(text: str) -> str:
    return "<br>".join(escape(printable(line)) for line in text.split("\n"))
