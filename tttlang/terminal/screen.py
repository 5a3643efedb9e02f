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
from tttlang.render.board_text import Window, cell_width, margin_width
from tttlang.textio.display import printable, width

PANEL_WIDTH = 24
RULER_LINES = 2


class Viewport:
    """The part of the board that fits. It moves only when the point of interest leaves it."""

    def __init__(self) -> None:
        self.window = Window(range(1, 1), range(1, 1))

    def fit(self, game: Game, focus: Point, columns: int, lines: int) -> Window:
        """The cells to show in this many columns and lines, with `focus` among them."""
        across = (columns - margin_width(game) - 1) // cell_width(game)
        self.window = Window(
            _slide(self.window.columns, focus.x, across, game.board.width),
            _slide(self.window.rows, focus.y, lines - RULER_LINES, game.board.height),
        )
        return self.window

    def is_partial(self, game: Game) -> bool:
        """Whether some of the board is out of sight."""
        return (
            len(self.window.columns) * len(self.window.rows) < game.board.width * game.board.height
        )


def _slide(shown: range, focus: int, room: int, side: int) -> range:
    """The columns or rows to show: the same as before, or centred on a focus that has left them."""
    size = max(1, min(room, side))
    start = shown.start if len(shown) == size and focus in shown else focus - size // 2
    start = max(1, min(start, side - size + 1))
    return range(start, start + size)


def panel_width(columns: int) -> int:
    """The columns to leave for the panel, which a narrow terminal does without."""
    return PANEL_WIDTH if columns >= 2 * PANEL_WIDTH else 0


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


def board_columns(game: Game, window: Window) -> int:
    """How many of the terminal's columns this part of the board takes."""
    return margin_width(game) + cell_width(game) * len(window.columns)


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
