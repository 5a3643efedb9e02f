"""Keeps the latest pages, so that a move does not run its whole script again."""

from collections.abc import Callable
from threading import Event, Lock
from typing import TypeVar

from tttlang.game.record import Record
from tttlang.web.loaded_script import Page, Place
from tttlang.web.problems import Problem

_KEPT_PAGES = 8

_Answer = TypeVar("_Answer")


class Loan:
    """One request's hold on the page of its script. Setting `stop` ends its search."""

    def __init__(self, pages: "Pages", place: Place, page: Page | None) -> None:
        self._pages, self._place, self._page = pages, place, page
        self.stop = page.stop if page else Event()

    def change(self, action: Callable[[Page], _Answer]) -> _Answer:
        page = self._page or Page(self._place, self.stop)
        try:
            answer = action(page)
        except Problem:
            self._pages.give_back(page)
            raise
        self._pages.give_back(page)
        return answer


class Pages:
    """A page is found by its script and game. One that is gone, or in use, is simply made again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: dict[tuple[str, int | None], Page] = {}

    def borrow(self, place: Place) -> Loan:
        with self._lock:
            page = self._idle.pop((place.script, place.game), None)
        # A stop that came just as the last answer was given would end this request too.
        return Loan(self, place, page if page and not page.stop.is_set() else None)

    def give_back(self, page: Page) -> None:
        with self._lock:
            self._idle[page.document.raw(), page.document.number] = page
            if len(self._idle) > _KEPT_PAGES:
                del self._idle[next(iter(self._idle))]

    def record(self, place: Place, stop: Event) -> Record:
        """For work that only looks at the game, and must not keep the page from a click."""
        with self._lock:
            if page := self._idle.get((place.script, place.game)):
                return page.record
        return Page(place, stop).record
