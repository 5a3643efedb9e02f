"""Puzzles for the students: a page to print, or scripts without their solutions."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from tttlang.classroom.exercises import Exercise, task_as_drawn
from tttlang.formats.html.page import page_head
from tttlang.formats.script_writer import setup_lines
from tttlang.game import Game
from tttlang.game.row_numbers import cell_name
from tttlang.render.board_svg import svg
from tttlang.textio.display import printable

# The room for a diagram, in millimetres. It leaves room for A4's width and for Letter's height, so
# neither paper is named.
_BOXES = {"third": (55, 50), "half": (86, 82), "row": (176, 105), "page": (176, 205)}
_RULER_MM = 3.2  # This is 9 points.
_LARGEST_RULER = 24  # In a diagram's own units. Two digits then fill its margin.
_STYLE = """
@page { margin: 14mm; }
:root { color-scheme: light; }
html, body { background: #fff; color: #000; }
body { display: block; max-width: 180mm; margin: 0 auto; padding: 0; font: 11pt/1.3 sans-serif; }
h1 { font-size: 15pt; margin: 0 0 2mm; break-after: avoid; overflow-wrap: anywhere; }
p { margin: 0 0 3mm; color: #000; break-after: avoid; }
figure { display: inline-block; vertical-align: top; width: 100%; margin: 0 0 4mm;
  break-inside: avoid; }
figure.third { width: 33%; }
figure.half { width: 50%; }
figcaption { padding-right: 4mm; }
figure svg { display: block; width: var(--width); height: auto; }
figure.beside { display: grid; grid-template: min-content 1fr / auto 1fr; column-gap: 4mm;
  align-items: start; }
figure.beside svg { grid-area: 1 / 1 / span 2; }
figure.beside .blank { grid-area: 2 / 2; }
figure svg > rect:first-of-type { fill: none; }
figure svg > path:not(.forbidden), figure .frame, figure .hole { fill: none; stroke: #555; }
figure .rulers text { font-size: var(--ruler); fill: #000; }
figcaption small { display: block; }
.blank { margin-top: 4mm; color: #555; }
#answers { break-before: page; }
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
        notes = [str(start.rules)] * (len(rules) > 1)
        blank = f'<div class="blank">Answer: {"_" * 14}</div>'
        yield _figure(each.number, start, task_as_drawn(start, each.task), notes, blank)
    yield f'</section>\n<section id="answers"><h1>Answers: {heading}</h1>\n'
    for each in exercises:
        game = each.record.game
        best = " or ".join(cell_name(point, game.board) for point in each.best_openings)
        moves = [cell_name(point, game.board) for _, point in game.choices]
        first, *rest = moves or [best or "No solution is given"]
        yield _figure(each.number, game, first, [f"then {', '.join(rest)}" if rest else ""])
    yield "</section>\n</body>\n</html>\n"


def _figure(number: int, game: Game, caption: str, notes: list[str], below: str = "") -> str:
    """A diagram in the smallest box in which its letters and numbers can be read."""
    picture = svg(game, captioned=False)
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0])
    scales = {box: min(across / width, down / height) for box, (across, down) in _BOXES.items()}
    box = next((box for box in scales if scales[box] * _LARGEST_RULER >= _RULER_MM), "page")
    ruler = min(_RULER_MM / scales[box], _LARGEST_RULER)
    style = f"--width: {width * scales[box]:.1f}mm; --ruler: {ruler:.1f}px"
    # With their words beside them, two such diagrams fit on a page.
    beside = " beside" * (box == "row" and width <= 1.1 * height)
    small = "".join(f"<small>{escape(note)}</small>" for note in notes if note)
    return (
        f'<figure class="{box}{beside}" style="{style}">'
        f"<figcaption><b>{number}.</b> {escape(caption)}{small}</figcaption>\n"
        f"{picture}{below}</figure>"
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
