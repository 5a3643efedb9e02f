"""Keeps the latest pages, so that a move does not run its whole script again."""

from collections.abc import Callable
from threading import Event, Lock
from typing import TypeVar

from tttlang.game.record import Record
from tttlang.web.page import Page, Problem

_KEPT_PAGES = 8

_Answer = TypeVar("_Answer")


class Loan:
    """One request's hold on the page of its script. Setting `stop` ends its search."""

    def __init__(self, pages: "Pages", script: str, page: Page | None) -> None:
        self._pages, self._script, self._page = pages, script, page
        self.stop = page.stop if page else Event()

    def change(self, action: Callable[[Page], _Answer]) -> _Answer:
        page = self._page or Page(self._script, self.stop)
        try:
            answer = action(page)
        except Problem:
            self._pages.give_back(page)
            raise
        self._pages.give_back(page)
        return answer


class Pages:
    """A page is found by its script. One that is gone, or in use, is simply made again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: dict[str, Page] = {}

    def borrow(self, script: str) -> Loan:
        with self._lock:
            page = self._idle.pop(script, None)
        # A stop that came just as the last answer was given would end this request too.
        return Loan(self, script, page if page and not page.stop.is_set() else None)

    def give_back(self, page: Page) -> None:
        with self._lock:
            self._idle[page.script] = page
            if len(self._idle) > _KEPT_PAGES:
                del self._idle[next(iter(self._idle))]

    def record(self, script: str, stop: Event) -> Record:
        """For work that only looks at the game, and must not keep the page from a click."""
        with self._lock:
            if page := self._idle.get(script):
                return page.record
        return Page(script, stop).record
