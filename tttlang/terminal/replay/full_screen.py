"""The full-screen replay of one game, with its list of moves, its notes and its variations."""

import asyncio
import os
import sys
from collections.abc import Callable

from prompt_toolkit import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from tttlang.game import Point
from tttlang.game.cursor import Cursor
from tttlang.game.describe import describe_result, ruler_names, with_named_cells
from tttlang.game.result_tags import describe_full_result
from tttlang.game.row_numbers import cell_name
from tttlang.game.values import centre
from tttlang.interpreter.results import GameInFile
from tttlang.language.diagnostics import first_error
from tttlang.render.board_text import board_layout, board_lines, forbidden_legend
from tttlang.render.colour import painter
from tttlang.render.report import describe_alternatives, describe_move, players_line
from tttlang.render.review import ReviewMarks, note_as_shown
from tttlang.terminal import screen
from tttlang.terminal.replay.game_index import GameBrowser
from tttlang.textio.display import printable

_DEFAULT_DELAY = 0.7
_MOST_REMARK_LINES = 6


class ReplayScreen:
    """Shows one game. `run` says what the user wants next."""

    def __init__(
        self,
        browser: GameBrowser,
        number: int,
        picked: GameInFile,
        delay: float | None,
        marks: ReviewMarks,
        notice: str = "",
    ) -> None:
        """`picked` has a record. The notice is shown until the first step."""
        self._notice = notice
        assert picked.record
        self.cursor = Cursor(picked.record)
        self._browser, self._number, self._delay, self._marks = browser, number, delay, marks
        self._paint = painter(sys.stdout)
        game, tags, _ = picked.record
        self._ending = f"{describe_full_result(game, tags)}. {marks.summary}"
        if fault := first_error(picked.diagnostics):
            help = f" ({fault.help})" if fault.help else ""
            self._ending = f"The record breaks on line {fault.line}: {fault.message}{help}"
        self._viewport = screen.Viewport()
        self._legend = screen.Legend(self._paint)
        self._focus = centre(game.board)
        self._page = 0
        self._next_step = "quit"
        self._autoplay: asyncio.Task[None] | None = None
        self._app = screen.full_screen(self._content, self._keys())

    def run(self) -> str:
        """Show the game until the user leaves it, and give what they asked for.

        That is "quit", "next", "previous", or "play" to play on from the cursor.
        """
        self._app.run(pre_run=self._begin)
        return self._next_step

    def _begin(self) -> None:
        if self._delay is not None:
            self._toggle_autoplay()
        self._app.create_background_task(self._await_total())

    async def _await_total(self) -> None:
        while self._browser.total is None:
            await asyncio.sleep(0.1)
        self._app.invalidate()

    def _keys(self) -> KeyBindings:
        keys, cursor = KeyBindings(), self.cursor

        def bind(names: str, action: Callable[[], object], pauses: bool = True) -> None:
            def handle(_: KeyPressEvent) -> None:
                if pauses:
                    self._pause()
                shown = cursor.move
                action()
                if cursor.move is not shown:
                    self._follow()

            for name in names.split():
                keys.add(name)(handle)

        bind("right down", lambda: cursor.go(cursor.count + 1))
        bind("left up", lambda: cursor.go(cursor.count - 1))
        bind("pagedown", lambda: cursor.go(cursor.count + 10))
        bind("pageup", lambda: cursor.go(cursor.count - 10))
        bind("home g", lambda: cursor.go(0))
        bind("end G", lambda: cursor.go(len(cursor.line)))
        bind("v", cursor.enter)
        bind("b backspace", cursor.leave)
        bind("m", self._turn_page)
        bind("n", lambda: self._leave("next", self._has_next()))
        bind("p", lambda: self._leave("previous", self._number > 1))
        bind("enter", lambda: self._leave("play", cursor.game.outcome is None))
        bind("space", self._toggle_autoplay, pauses=False)
        bind("q escape c-d", lambda: self._leave("quit"))
        bind("c-c", lambda: self._app.exit(exception=KeyboardInterrupt()))
        for name in "wasd":
            keys.add(name)(self._pan)
        return keys

    def _has_next(self) -> bool:
        return self._browser.total is None or self._number < self._browser.total

    def _leave(self, next_step: str, is_possible: bool = True) -> None:
        if is_possible and not self._app.is_done:
            self._next_step = next_step
            self._app.exit()

    def _follow(self) -> None:
        self._page, self._notice = 0, ""
        if self.cursor.move:
            self._focus = self.cursor.move.choice.point

    def _turn_page(self) -> None:
        self._page += 1

    def _pan(self, event: KeyPressEvent) -> None:
        """Scroll by moving the focus just past an edge of what is shown."""
        board, (columns, rows) = self.cursor.game.board, self._viewport.window
        x, y = self._focus
        self._focus = {
            "w": Point(x, max(1, rows.start - 1)),
            "a": Point(max(1, columns.start - 1), y),
            "s": Point(x, min(board.height, rows.stop)),
            "d": Point(min(board.width, columns.stop), y),
        }[event.data]

    def _pause(self) -> None:
        if self._autoplay:
            self._autoplay.cancel()
        self._autoplay = None

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._pause()
            return
        if self.cursor.count == len(self.cursor.line):
            self.cursor.go(self.cursor.branch_start)
        self._autoplay = self._app.create_background_task(self._play())

    async def _play(self) -> None:
        while self.cursor.count < len(self.cursor.line):
            await asyncio.sleep(_DEFAULT_DELAY if self._delay is None else self._delay)
            self.cursor.go(self.cursor.count + 1)
            self._follow()
            self._app.invalidate()
        self._autoplay = None

    def _content(self) -> ANSI:
        lines, columns = self._app.output.get_size()
        game, paint, total = self.cursor.game, self._paint, self._browser.total
        which = f"game {self._number}" + (f" of {total:,}" if total else "")
        title = f"{printable(os.path.basename(self._browser.name))}, {which}: {game.rules}"
        above = [*screen.heading_lines(title, game, columns, paint), players_line(game, paint)]
        legend = self._legend.lines(game, columns)
        keys = [paint(line, "dim") for line in self._key_lines(columns)]
        # The board comes first. The words below it get what is left, and can be paged.
        spare = lines - len(above) - len(keys) - board_layout(game).height - len(legend) - 1
        above += [""] * (spare > _MOST_REMARK_LINES)
        below = [
            *legend,
            self._move_line(),
            *self._remarks(columns, max(2, min(spare, _MOST_REMARK_LINES))),
            *keys,
        ]
        room = lines - len(above) - len(below)
        panel = screen.panel_width(game, columns)
        window = self._viewport.fit(game, self._focus, columns - panel, room)
        board = board_lines(game, paint, window=window)
        moves = self._move_list(min(room, max(len(board), 10))) if panel else []
        body = screen.beside(board, moves, board_layout(game, window).width)
        return ANSI("\n".join([*above, *body, *below]))

    def _move_line(self) -> str:
        cursor, paint = self.cursor, self._paint
        parts = [
            describe_move(cursor.game) + " (in a variation)" * bool(cursor.depth),
            paint(words, "bold") if (words := describe_alternatives(cursor.alternatives())) else "",
            forbidden_legend(cursor.game, paint),
        ]
        return "  ".join(filter(None, parts))

    def _remarks(self, columns: int, room: int) -> list[str]:
        """The result, the mark and the note, always in `room` lines, so the board stays put."""
        cursor, paint = self.cursor, self._paint
        ending = with_named_cells(cursor.game, self._ending) if cursor.at_end else ""
        if cursor.depth and cursor.game.outcome:
            ending = f"{describe_result(cursor.game, ruler_names(cursor.game.board))}."
        mark = "" if cursor.depth else self._marks.after(cursor.count).removeprefix(": ")
        lines = screen.wrapped(self._notice or mark, columns)
        lines += [paint(line, "bold") for line in screen.wrapped(ending, columns)]
        note = note_as_shown(cursor.note or "", cursor.game.board)
        lines += [f"{paint('|', 'dim')} {line}" for line in screen.wrapped(note, columns - 2)]
        if len(lines) > room:
            pages = -(-len(lines) // (room - 1))
            page = self._page % pages
            more = paint(f"m shows more ({page + 1} of {pages})", "dim")
            lines = [*lines[page * (room - 1) :][: room - 1], more]
        return lines + [""] * (room - len(lines))

    def _key_lines(self, columns: int) -> list[str]:
        words = ["←→ step", f"Space {'pause' if self._autoplay else 'play'}"]
        words += ["v variation", "b back"] * self.cursor.record.has_annotated_moves
        words += ["n/p game"] * (self._browser.total != 1)
        words += ["Enter play on", "q quit"]
        words += ["wasd scroll"] * self._viewport.is_partial(self.cursor.game)
        return screen.packed(words, columns)

    def _move_list(self, room: int) -> list[str]:
        cursor = self.cursor
        start = max(0, min(cursor.count - 1 - room // 2, len(cursor.line) - room))
        rows = []
        for number, move in enumerate(cursor.line[start : start + max(room, 0)], start + 1):
            is_main = number <= cursor.main_moves
            player, point = move.choice
            cell = cell_name(point, move.game.board)
            row = f"{number:>4}. {'' if is_main else '  '}{player.sign} {cell}"
            row += "".join(self._marks.symbols[number - 1 : number]) * is_main
            row += " *" * (move.note is not None) + " +" * bool(move.variations)
            rows.append(self._paint(f">{row}", "bold") if number == cursor.count else f" {row}")
        return rows
