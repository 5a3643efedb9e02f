"""Puzzles for the students: a page to print, or scripts without their solutions."""

from collections.abc import Iterator, Sequence
from html import escape

from tttlang.classroom.exercises import Exercise
from tttlang.formats.html.page import page_head
from tttlang.formats.script_writer import setup_lines
from tttlang.game import Game
from tttlang.render.board_svg import svg, uses_stones
from tttlang.textio.display import printable

_MOST_COLUMNS_OF_A_SMALL_BOARD = 7
# The sizes leave room for A4's width and for Letter's height, so neither paper is named.
_STYLE = """
@page { margin: 14mm; }
:root { color-scheme: light; }
html, body { background: #fff; color: #000; }
body { display: block; max-width: 180mm; margin: 0 auto; padding: 0; font: 11pt/1.3 sans-serif; }
h1 { font-size: 15pt; margin: 0 0 2mm; break-after: avoid; overflow-wrap: anywhere; }
p { margin: 0 0 3mm; color: #000; break-after: avoid; }
figure { display: inline-block; vertical-align: top; box-sizing: border-box; width: 33%;
  margin: 0 0 4mm; padding-right: 4mm; break-inside: avoid; }
figure.large { width: 50%; }
figure svg { display: block; width: auto; height: 50mm; max-width: 100%; }
figure.large svg { height: 82mm; }
figure.wide { width: 100%; }
figure svg > rect:first-of-type { fill: none; }
figure svg > path:not(.forbidden) { stroke: #555; }
figure svg > text[font-size="12"] { font-size: 16px; fill: #000; }
figcaption small { display: block; }
.blank { margin-top: 4mm; color: #555; }
#answers { break-before: page; }
#answers figure.small { width: 25%; font-size: 9pt; }
#answers figure.small svg { height: 36mm; }
@media screen { body { padding: 8mm; } #answers { margin-top: 100vh; } }
"""


def worksheet(exercises: Sequence[Exercise], title: str) -> Iterator[str]:
    """The pieces of a page with a numbered diagram for each, and then the answers."""
    heading = escape(printable(title))
    rules = {each.record.game.rules for each in exercises}
    yield page_head(title, style=_STYLE)
    yield f"<section><h1>{heading}</h1>\n<p>Name: {'_' * 36}</p>\n"
    if len(rules) == 1:
        words = escape(str(next(iter(rules))))
        yield f"<p>{words}. A cell is named by its column and row, such as b2.</p>\n"
    for each in exercises:
        start = each.record.start
        notes = [str(start.rules)] * (len(rules) > 1) + [_colours(start)]
        blank = f'<div class="blank">Answer: {"_" * 14}</div>'
        yield _figure(each.number, start, each.task, notes, blank)
    yield f'</section>\n<section id="answers"><h1>Answers: {heading}</h1>\n'
    for each in exercises:
        game = each.record.game
        best = " or ".join(point.name for point in each.best_openings)
        first, *rest = [point.name for _, point in game.choices] or [best or "No solution is given"]
        yield _figure(each.number, game, first, [f"then {', '.join(rest)}" if rest else ""])
    yield "</section>\n</body>\n</html>\n"


def _colours(game: Game) -> str:
    return f"{game.black.sign} has the black stones" if uses_stones(game) else ""


def _figure(number: int, game: Game, caption: str, notes: list[str], below: str = "") -> str:
    is_large = max(game.board.width, game.board.height) > _MOST_COLUMNS_OF_A_SMALL_BOARD
    # Layers stand side by side, and would shrink to nothing in a column of the page.
    size = "wide" if game.rules.geometry.layers > 1 else "large" if is_large else "small"
    small = "".join(f"<small>{escape(note)}</small>" for note in notes if note)
    return (
        f'<figure class="{size}">'
        f"<figcaption><b>{number}.</b> {escape(caption)}{small}</figcaption>\n"
        f"{svg(game, captioned=False)}{below}</figure>"
    )


def handout(exercises: Sequence[Exercise]) -> Iterator[str]:
    """The lines of a script with each position and task. Notes and tags might give moves away."""
    yield "# Under each puzzle, play it out to the end with the best moves of both sides.\n"
    yield "# A move is a line of the form PLAYER_CHOICE player (column,row), from the top left.\n"
    for each in exercises:
        start = each.record.start
        players = ", ".join(f"{one.sign} is player {n}" for n, one in enumerate(start.players, 1))
        yield f"\n# Puzzle {each.number}: {each.task}.\n"
        if start.variant:
            yield f"# The rules: {start.rules}.\n"
        yield from (f"{line}\n" for line in setup_lines(start))
        yield f"# Your moves go here. {players}.\n"
