"""The pieces of HTML that the pictures are made of.

A notebook that is not trusted loses its scripts, style sheets and inline SVG. So boards are images
and styles are inline, and the text takes its colours from the notebook's theme.
"""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from tttlang.game.describe import describe_result
from tttlang.game.game import Game
from tttlang.game.values import Point
from tttlang.render.board_svg import as_drawn, svg
from tttlang.textio.display import printable

_CELL = "text-align:left;padding:2px 6px;white-space:nowrap;max-width:none"


def text(words: str) -> str:
    return "<br>".join(escape(printable(line)) for line in words.split("\n"))


def line(words: str | None, style: str = "") -> str:
    return f'<div dir="auto" style="margin-bottom:6px;{style}">{text(words)}</div>' if words else ""


def verdict(game: Game, words: str) -> str:
    """The main thing to know, naming players as the board shows them."""
    return line(as_drawn(game, words), "font-weight:bold")


def aside(words: str | None) -> str:
    return line(words, "opacity:0.75")


def board(game: Game, labels: Mapping[Point, tuple[str, str]] | None = None) -> str:
    picture = b64encode(svg(game, captioned=False, labels=labels).encode()).decode()
    words = text(as_drawn(game, f"{game.rules}. {describe_result(game)}."))
    source = f"data:image/svg+xml;base64,{picture}"
    return f'<img src="{source}" alt="{words}" style="max-width:100%;margin:0">'


def table(headings: Sequence[str], rows: Iterable[tuple[Sequence[str], str]]) -> str:
    """Each row comes with its style."""

    def row(tag: str, cells: Sequence[str], style: str) -> str:
        parts = (f'<{tag} style="{_CELL};{style}">{text(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(parts)}</tr>"

    body = "".join(row("td", *each) for each in rows)
    head = row("th", headings, "")
    return f'<table style="margin:0;table-layout:auto"><thead>{head}</thead>{body}</table>'


def scrolling(content: str) -> str:
    return content and f'<div style="max-height:34em;overflow:auto">{content}</div>'


def card(picture: str, *beside: str) -> str:
    """A board with its words beside it or, in a narrow window, below it."""
    # These classes keep MathJax from reading a note's dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;'
        f'padding:4px 0"><div style="margin:0 16px 6px 0">{picture}</div>'
        f'<div style="flex:1 1 22em;min-width:0;max-width:42em">{"".join(beside)}</div></div>'
    )
