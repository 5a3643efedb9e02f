"""What the full-screen views share: a board that scrolls, with a panel beside it."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from prompt_toolkit import ANSI, Application
from prompt_toolkit.formatted_text import AnyFormattedText, to_plain_text
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout
from prompt_toolkit.layout import Window as Pane
from wcwidth import wrap

from tttlang.game import Game, Point
from tttlang.render.board_text import BoardLayout, Window, board_layout, markings_legend
from tttlang.textio.display import Paint, printable, width

PANEL_WIDTH = 24
_LEAST_PANEL_WIDTH = 18


class Viewport:
    """The part of the board that fits. It moves only when the point of interest leaves it."""

    def __init__(self) -> None:
        self.window = Window(range(1, 1), range(1, 1))

    def fit(self, game: Game, focus: Point, columns: int, lines: int) -> Window:
        """The cells to show in this many columns and lines, with `focus` among them."""
        across, down = whole_layout(game).capacity(columns - 1, lines)
        self.window = Window(
            _slide(self.window.columns, focus.x, across, game.board.width),
            _slide(self.window.rows, focus.y, down, game.board.height),
        )
        return self.window

    def is_partial(self, game: Game) -> bool:
        """Whether some of the board is out of sight."""
        return (
            len(self.window.columns) * len(self.window.rows) < game.board.width * game.board.height
        )


def whole_layout(game: Game) -> BoardLayout:
    """The layout that a view gives the board when all of it is in sight."""
    board = game.board
    return board_layout(game, Window(range(1, board.width + 1), range(1, board.height + 1)))


def _slide(shown: range, focus: int, room: int, side: int) -> range:
    """The columns or rows to show: the same as before, or centred on a focus that has left them."""
    size = max(1, min(room, side))
    start = shown.start if len(shown) == size and focus in shown else focus - size // 2
    start = max(1, min(start, side - size + 1))
    return range(start, start + size)


class Legend:
    """The lines below the board that explain a variant's marks.

    They grow fewer only when the game ends, so the board keeps its size as marks come and go.
    """

    def __init__(self, paint: Paint) -> None:
        self._paint, self._most = paint, 0

    def lines(self, game: Game, columns: int) -> list[str]:
        """The legend of this position, in lines that fit."""
        lines = packed(markings_legend(game, self._paint), columns)
        self._most = max(0 if game.outcome else self._most, len(lines))
        return lines + [""] * (self._most - len(lines))


def panel_width(game: Game, columns: int) -> int:
    """The columns to leave for the panel, which a narrow terminal does without."""
    # The panel gives way a little where that keeps a variant's whole board in sight.
    if game.variant and (spare := columns - whole_layout(game).width - 1) >= _LEAST_PANEL_WIDTH:
        return min(spare, PANEL_WIDTH)
    return PANEL_WIDTH if columns >= 2 * PANEL_WIDTH else 0


def heading_lines(text: str, game: Game, columns: int, paint: Paint) -> list[str]:
    """A game's rules or result, in bold. A variant's can be long, and may take a second line."""
    first, *rest = wrapped(text, columns) if game.variant else [text]
    return [paint(line, "bold") for line in (first, " ".join(rest)) if line]


def packed(phrases: Sequence[str], columns: int) -> list[str]:
    """The phrases on as few lines as they fit on, none of them broken."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and width(unstyled(f"{lines[-1]}  {phrase}")) < columns:
            lines[-1] += f"  {phrase}"
        else:
            lines.append(phrase)
    return lines


def wrapped(text: str, columns: int) -> list[str]:
    """The text in lines that fit, however narrow the terminal is and however wide the letters."""
    lines = (printable(line) for line in text.split("\n") if text)
    return [part for line in lines for part in wrap(line, max(2, columns - 1)) or [""]]


def unstyled(line: str) -> str:
    """The line without its colour codes."""
    return to_plain_text(ANSI(line))


def beside(board: Sequence[str], panel: Sequence[str], board_columns: int) -> list[str]:
    """The board's lines, with the panel's to their right."""
    return [
        f"{left}{' ' * (board_columns - width(unstyled(left)))}   {right}" if right else left
        for left, right in zip_longest(board, panel, fillvalue="")
    ]


def full_screen(
    content: Callable[[], AnyFormattedText], keys: KeyBindings, mouse: bool = False
) -> Application[None]:
    """An application that fills the terminal with whatever `content` gives at each redraw."""
    pane = Pane(FormattedTextControl(content), always_hide_cursor=True)
    app: Application[None] = Application(
        Layout(pane), key_bindings=keys, full_screen=True, mouse_support=mouse
    )
    app.ttimeoutlen = 0.05
    return app
