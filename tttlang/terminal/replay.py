"""Replay on a terminal."""

import asyncio
import os
import sys
from collections.abc import Callable
from textwrap import wrap

from prompt_toolkit import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from tttlang.game.diagram import board_lines
from tttlang.game.display import printable
from tttlang.game.marks import Marks
from tttlang.game.record import Record
from tttlang.game.recorded import full_result_words
from tttlang.game.timeline import Timeline
from tttlang.game.values import Point, centre
from tttlang.language.diagnostics import Diagnostic
from tttlang.render.colour import painter
from tttlang.render.report import heading, move_words
from tttlang.terminal import screen

_DEFAULT_DELAY = 0.7
_PANS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}


class ReplayScreen:
    def __init__(
        self,
        source: str,
        record: Record,
        fault: Diagnostic | None,
        delay: float | None,
        marks: Marks,
    ) -> None:
        self._marks = marks
        self._paint = painter(sys.stdout)
        self._heading = heading(
            os.path.basename(source), record.number, record.game, self._paint
        ).split("\n")
        self._ending = f"{full_result_words(record.game, record.tags)}. {marks.summary}"
        if fault:
            help = f" ({fault.help})" if fault.help else ""
            self._ending = printable(
                f"The record breaks on line {fault.line}: {fault.message}{help}"
            )
        self._timeline = Timeline(record.game)
        self._viewport = screen.Viewport()
        self._focus = centre(record.game.board)
        self._delay = delay
        self._autoplay: asyncio.Task[None] | None = None
        self._go(0)
        self._app = screen.full_screen(self._content, self._keys())

    def run(self) -> None:
        self._app.run(pre_run=None if self._delay is None else self._toggle_autoplay)

    @property
    def _count(self) -> int:
        return self._timeline.position.move_count

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        def bind(names: str, action: Callable[[], object], pauses: bool = True) -> None:
            def handle(_: KeyPressEvent) -> None:
                if pauses:
                    self._pause()
                action()

            for name in names.split():
                keys.add(name)(handle)

        bind("right down", lambda: self._go(self._count + 1))
        bind("left up", lambda: self._go(self._count - 1))
        bind("pagedown", lambda: self._go(self._count + 10))
        bind("pageup", lambda: self._go(self._count - 10))
        bind("home g", lambda: self._go(0))
        bind("end G", lambda: self._go(len(self._timeline.choices)))
        bind("space", self._toggle_autoplay, pauses=False)
        bind("q escape c-d", lambda: self._app.exit())
        bind("c-c", lambda: self._app.exit(exception=KeyboardInterrupt()))
        for name in _PANS:
            keys.add(name)(self._pan)
        return keys

    def _go(self, count: int) -> None:
        if choice := self._timeline.go(count).last_choice:
            self._focus = choice.point

    def _pan(self, event: KeyPressEvent) -> None:
        board = self._timeline.final.board
        x, y = (
            max(1, min(side, {-1: shown.start - 1, 0: now, 1: shown.stop}[step]))
            for step, now, shown, side in zip(
                _PANS[event.data],
                self._focus,
                self._viewport.window,
                (board.width, board.height),
                strict=True,
            )
        )
        self._focus = Point(x, y)

    def _pause(self) -> None:
        if self._autoplay:
            self._autoplay.cancel()
        self._autoplay = None

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._pause()
            return
        if self._timeline.at_end:
            self._go(0)
        self._autoplay = self._app.create_background_task(self._play())

    async def _play(self) -> None:
        while not self._timeline.at_end:
            await asyncio.sleep(_DEFAULT_DELAY if self._delay is None else self._delay)
            self._go(self._count + 1)
            self._app.invalidate()
        self._autoplay = None

    def _content(self) -> ANSI:
        lines, columns = self._app.output.get_size()
        game, paint = self._timeline.position, self._paint
        status = [move_words(game)]
        if self._marks.words:
            status.append(self._marks.after(self._count).removeprefix(": "))
        ending = wrap(self._ending, columns - 1)[:4]
        status += [paint(line, "bold") if self._timeline.at_end else "" for line in ending]
        room = lines - len(self._heading) - len(status) - 2
        panel = screen.panel_width(columns)
        window = self._viewport.fit(game, self._focus, columns - panel, room)
        board = board_lines(game, paint, window=window)
        moves = self._move_list(min(room, max(len(board), 10))) if panel else []
        keys = f"←→ step  Home/End  Space {'pause' if self._autoplay else 'play'}  q quit"
        keys += "  wasd scroll" * self._viewport.is_partial(game)
        body = screen.beside(board, moves, screen.board_columns(game, window))
        return ANSI("\n".join([*self._heading, "", *body, *status, paint(keys, "dim")]))

    def _move_list(self, room: int) -> list[str]:
        choices = self._timeline.choices
        start = max(0, min(self._count - 1 - room // 2, len(choices) - room))
        rows = []
        for number, (player, point) in enumerate(choices[start : start + room], start + 1):
            row = f"{number:>4}. {player.sign} {point.name}"
            row += "".join(self._marks.symbols[number - 1 : number])
            rows.append(self._paint(f">{row}", "bold") if number == self._count else f" {row}")
        return rows
