"""Play on a terminal, with the arrow keys, the mouse, or typed cells."""

import asyncio
import sys
import time
from collections.abc import Iterator
from functools import partial
from threading import Event

from prompt_toolkit import ANSI
from prompt_toolkit.formatted_text import StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from tttlang.engine.interface import Cancelled
from tttlang.game import Game, Point
from tttlang.game.describe import describe_result, ruler_names
from tttlang.game.errors import NotAllowed
from tttlang.game.row_numbers import cell_name
from tttlang.game.values import centre, column_letters
from tttlang.interpreter import events
from tttlang.render.board_text import board_layout, board_lines, forbidden_legend, refused_points
from tttlang.render.colour import painter
from tttlang.render.report import title_line
from tttlang.terminal import screen
from tttlang.terminal.play.typed_input import COMMANDS, PlayInput, describe_event, what_to_type
from tttlang.textio.display import width

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SPINNER = "|/-\\"
_BUTTONS = "".join(f"[{name}] " for name in COMMANDS)
_PAUSE_BETWEEN_BOTS = 0.3
_GO_ON = ""
"""Stands in the queue for "let the bots move", since an empty line is never submitted."""


class PlayScreen:
    """The full-screen view of a series. Bots think in another thread, so keys always work."""

    def __init__(self, typed: PlayInput, stop: Event) -> None:
        self._input, self._stop = typed, stop
        self._series, self._session = typed.series, typed.series.session
        self._paint = painter(sys.stdout)
        self._viewport = screen.Viewport()
        self._legend = screen.Legend(self._paint)
        self._layout, self._board_top = board_layout(self._session.game), 0
        self._has_gravity = self._session.game.rules.geometry.has_gravity
        self._cursor = centre(self._session.game.board)
        self._settle_cursor(self._session.game)
        self._focus = self._cursor
        self._typed = self._message = ""
        self._thinking = False
        self._lines: list[str] = []
        # What is typed while a bot thinks waits its turn here.
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._app = screen.full_screen(self._content, self._keys(), mouse=True)

    def run(self) -> None:
        """Take over the terminal until the user quits."""
        self._app.run(pre_run=self._begin)

    def _begin(self) -> None:
        self._queue.put_nowait(_GO_ON)
        self._app.create_background_task(self._handle_input())

    async def _handle_input(self) -> None:
        """Carry out each queued line in a worker thread, and redraw while that runs."""
        while True:
            text = await self._queue.get()
            self._stop.clear()
            word = text.strip().lower()
            is_over = self._session.game.outcome is not None
            if self._input.command_in(text) == "quit" or (is_over and word in ("n", "no")):
                self._app.exit()
                return
            self._message = ""
            if is_over and word in ("y", "yes"):
                self._series.next_game()
                self._settle_cursor(self._session.game)
                text = _GO_ON
            new_events = self._input.let_bots_move() if text == _GO_ON else self._input.submit(text)
            self._thinking = self._session.bot_is_due or self._input.command_in(text) == "hint"
            worker = asyncio.ensure_future(asyncio.to_thread(self._observe, new_events))
            try:
                while not worker.done():
                    await asyncio.wait([worker], timeout=0.1)
                    self._app.invalidate()
            finally:
                self._stop.set()
                self._thinking = False
            if error := worker.exception():
                self._app.exit(exception=error)

    def _observe(self, new_events: Iterator[events.Event]) -> None:
        """Take the events, which does their work, and note what the screen should show."""
        last_bot_move = 0.0
        moves: list[str] = []
        try:
            for event in new_events:
                self._message = describe_event(event) or self._message
                match event:
                    case events.Thinking():
                        self._thinking = True
                        self._stop.wait(last_bot_move + _PAUSE_BETWEEN_BOTS - time.monotonic())
                        if self._stop.is_set():
                            raise Cancelled
                        last_bot_move = time.monotonic()
                    case events.Moved(game) if game.last_choice:
                        self._focus = game.last_choice.point
                        self._settle_cursor(game)
                        if game.variant:
                            # A turn may be two moves, and an answer would hide what one lifted.
                            moves = [*moves[-1:], self._message]
                            self._message = "\n".join(moves)
                    case events.Undone(game):
                        self._settle_cursor(game)
                    case events.Hinted(_, point):
                        self._cursor = self._focus = point
        except Cancelled:
            self._message = "Interrupted."

    def _submit(self, text: str) -> None:
        if self._input.command_in(text) in ("undo", "resign", "quit") and self._thinking:
            self._stop.set()
        self._queue.put_nowait(text)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        for name, step in _ARROWS.items():
            keys.add(name)(partial(self._move_cursor, step))

        @keys.add("enter")
        def enter(_: KeyPressEvent) -> None:
            typed, self._typed = self._typed.strip(), ""
            if typed:
                self._submit(typed)
            else:
                self._choose(self._cursor)

        @keys.add("backspace")
        def erase(_: KeyPressEvent) -> None:
            self._typed = self._typed[:-1]

        @keys.add(Keys.Any)
        @keys.add(Keys.BracketedPaste)
        def type_text(event: KeyPressEvent) -> None:
            if event.data.isprintable():
                self._typed = (self._typed + event.data)[:40]

        @keys.add("escape")
        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            if self._thinking:
                self._stop.set()
            elif not self._typed and event.key_sequence[0].key == Keys.ControlC:
                event.app.exit(exception=KeyboardInterrupt())
            self._typed = ""

        keys.add("c-d")(lambda _: self._submit("quit"))
        return keys

    def _move_cursor(self, step: tuple[int, int], _: KeyPressEvent) -> None:
        point = Point(self._cursor.x + step[0], self._cursor.y + step[1])
        self._point_at(point if point in self._session.game.board else self._cursor)

    def _point_at(self, point: Point) -> None:
        game = self._session.game
        self._cursor = self._focus = _landing(game, point.x) if self._has_gravity else point

    def _settle_cursor(self, game: Game) -> None:
        """Keep the cursor where a stone would land, or among the cells that the rules leave."""
        x, y = self._cursor
        if self._has_gravity:
            self._cursor = _landing(game, x)
        elif refused_points(game):
            self._cursor = min(game.legal_points(), key=lambda at: abs(at.x - x) + abs(at.y - y))

    def _choose(self, point: Point) -> None:
        if not (self._thinking or self._session.game.outcome):
            board = self._session.game.board
            # A column, not its cell, so that a second click that waits in the queue lands on top.
            name = column_letters(point.x) if self._has_gravity else cell_name(point, board)
            self._submit(_GO_ON if self._session.bot_is_due else name)

    def _click(self, event: MouseEvent) -> None:
        index, line = event.position
        if event.event_type != MouseEventType.MOUSE_UP or line >= len(self._lines):
            return
        text = screen.unstyled(self._lines[line])
        if text.startswith(_BUTTONS) and index < len(_BUTTONS):
            self._submit(COMMANDS[text[: index + 1].count("[") - 1])
            return
        layout, down = self._layout, line - self._board_top
        x, y = layout.column_at(width(text[:index])), layout.row_at(down)
        if self._has_gravity and 0 <= down < layout.height:
            y = self._cursor.y  # The whole column counts, with its letter and its number.
        if x and y:
            self._point_at(Point(x, y))
            self._choose(self._cursor)

    def _content(self) -> StyleAndTextTuples:
        lines, columns = self._app.output.get_size()
        paint = self._paint
        game = self._session.game
        above = [
            *self._title(columns),
            f"{paint(self._series.score(), 'dim')}  {forbidden_legend(game, paint)}",
        ]
        message = [*screen.wrapped(self._series.save_error or self._message, columns), "", ""][:2]
        below = [
            *self._legend.lines(game, columns),
            *message,
            *self._question(columns),
            f"{_BUTTONS}{paint('click one, or type it', 'dim')}",
        ]
        window = self._viewport.fit(game, self._focus, columns, lines - len(above) - len(below))
        self._layout, self._board_top = board_layout(game, window), len(above)
        shows_cursor = not (game.outcome or self._session.bot_is_due)
        board = board_lines(
            game, paint, window=window, cursor=self._cursor if shows_cursor else None
        )
        # The mouse reaches only as far as a line goes, and its last cells may be blank.
        reach = self._layout.width + 1
        board = [line + " " * (reach - width(screen.unstyled(line))) for line in board]
        self._lines = [*above, *board, *below]
        fragments = to_formatted_text(ANSI("\n".join(self._lines)))
        return [(style, text, self._click) for style, text, *_ in fragments]

    def _title(self, columns: int) -> list[str]:
        """The rules and the players or, where a variant's rules need the room, those alone."""
        game, paint = self._session.game, self._paint
        if game.variant and width(screen.unstyled(title_line(game, paint))) >= columns:
            return screen.heading_lines(str(game.rules), game, columns, paint)
        return [title_line(game, paint)]

    def _question(self, columns: int) -> list[str]:
        game, paint = self._session.game, self._paint
        entry = f"> {self._typed}{paint('_', 'dim')}"
        if game.outcome:
            words = f"{describe_result(game, ruler_names(game.board))}."
            result = screen.heading_lines(words, game, columns, paint)
            return [*result, f"Another game? [y/n] {entry}"]
        if self._thinking:
            spinner = _SPINNER[int(time.monotonic() * 8) % len(_SPINNER)]
            return [f"{spinner} Thinking for {game.to_move}. Esc interrupts.", entry]
        if self._session.bot_is_due:
            return [f"{game.to_move} is paused. Enter goes on.", entry]
        how = paint(f"arrows and Enter, a click, or {what_to_type(game)}", "dim")
        return [f"{paint(f'{game.to_move} to move:', 'bold')} {how}", entry]


def _landing(game: Game, x: int) -> Point:
    """The cell to which a stone would fall in this column, or the top of a full one."""
    try:
        return game.locate(column_letters(x))
    except NotAllowed:
        return Point(x, 1)
