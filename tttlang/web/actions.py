"""The requests that the page makes, and the work that each stands for."""

from collections.abc import Callable
from dataclasses import asdict
from threading import Event
from typing import Any, NamedTuple

from tttlang.formats.registry import WRITTEN_FORMATS
from tttlang.game.game import Game
from tttlang.language.keywords import STATEMENTS
from tttlang.render.review_marks import ReviewMarks
from tttlang.session.tree_editor import position_at
from tttlang.web import analysis, editing_aids
from tttlang.web.fields import Fields, NoSuchRequest
from tttlang.web.games import records_in
from tttlang.web.loaded_script import Page, Place
from tttlang.web.new_game import Seat, new_script, seat_kinds
from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, exported, fitting, opened_file
from tttlang.web.pages import Pages
from tttlang.web.problems import Problem
from tttlang.web.store import Store

_KEPT_REVIEWS = 100
_CHANGES: dict[str, Callable[[Page, Fields], object]] = {
    "run": lambda page, _: page.state(),
    "undo": lambda page, _: page.undo(),
    "resign": lambda page, _: page.resign(),
    "bot": lambda page, _: page.let_one_bot_move(),
    "hint": lambda page, given: page.hint(given.route()),
    "play": lambda page, given: page.edit(lambda it: it.play(given.route(), given.point())),
    "promote": lambda page, given: page.edit(lambda it: it.promote(given.route())),
    "delete": lambda page, given: page.edit(lambda it: it.delete(given.route())),
    "note": lambda page, given: page.edit(
        lambda it: it.annotate(given.route(), given.get("note", str))
    ),
    "position": lambda page, given: page.set_up(
        [(each.get("player", int), each.point()) for each in given.each("stones")],
        given.get("first", int),
    ),
}


class Job(NamedTuple):
    """Work for another thread. It may tell how far it has come, and ends once `stop` is set."""

    work: Callable[[analysis.Tell], object]
    stop: Event


class Actions:
    def __init__(self, opening: dict[str, Any]) -> None:
        """`opening` is what a new tab starts with."""
        self._opening = opening
        self._pages = Pages()
        self._store = Store()
        self._reviews: dict[Game, ReviewMarks] = {}

    def at_once(self, action: str, given: Fields) -> Callable[[], object] | None:
        """The requests that search nothing. However busy the server is, it keeps a game."""
        match action:
            case "alive":
                return dict
            case "opening":
                statements = [usage._asdict() for usage in STATEMENTS.values()]
                fixed = {"opening": self._opening, "statements": statements, "kinds": seat_kinds()}
                return lambda: fixed
            case "colours":
                return lambda: editing_aids.colours(_script(given, "lines"))
            case "suggest":
                return lambda: editing_aids.suggested(_script(given, "text"))
            case "recent":
                return lambda: {"recent": self._store.recent()}
            case "recall":
                return lambda: self._store.recall(given.get("key", str))
            case "keep":
                label = {name: given.get(name, str) for name in ("name", "title", "words")}
                return lambda: self._store.keep(
                    _script(given),
                    {**label, "game": given.maybe("game", int)},
                    given.maybe("key", str),
                    given.maybe("version", str),
                )
        return None

    def job(self, action: str, given: Fields) -> Job:
        stop = Event()
        if action == "open":
            return Job(lambda _: _open(given, stop), stop)
        if action == "new":
            return Job(lambda _: {"script": _new(given)}, stop)
        number, seed = given.maybe("game", int), given.maybe("seed", int)
        place = Place(_script(given), number and max(1, number), seed and seed % 2**32)
        if action in _CHANGES:
            loan = self._pages.borrow(place)
            return Job(lambda _: loan.change(lambda page: _CHANGES[action](page, given)), loan.stop)
        return Job(lambda tell: self._look(action, given, place, stop, tell), stop)

    def _look(
        self, action: str, given: Fields, place: Place, stop: Event, tell: analysis.Tell
    ) -> object:
        """Work that changes nothing."""
        if action == "export" and (kind := given.get("format", str)) in WRITTEN_FORMATS:
            if given.maybe("all", bool):
                return exported(records_in(place.script, stop), kind, self._reviews.get)
            return exported([self._pages.record(place, stop)], kind, self._reviews.get)
        if action not in ("values", "analyse", "review"):
            raise NoSuchRequest
        record, effort = self._pages.record(place, stop), given.get("effort", int)
        if action == "review":
            marks = analysis.review(record.game, effort, stop, tell)
            self._reviews = dict([*self._reviews.items(), (record.game, marks)][-_KEPT_REVIEWS:])
            return marks._asdict()
        game = position_at(record, given.route())
        if action == "values":
            return analysis.values(game, effort, stop)
        return analysis.best_lines(game, effort, stop, tell)


def _script(given: Fields, field: str = "script") -> str:
    script = given.get(field, str)
    if len(script) > MAX_SCRIPT_LENGTH:
        raise Problem(f"The page takes a script of at most {MAX_SCRIPT_LENGTH:,} characters.")
    return script


def _new(given: Fields) -> str:
    seats = [Seat(*(each.get(name, str) for name in Seat._fields)) for each in given.each("seats")]
    return new_script(given.assumptions(), seats, given.maybe("first", int))


def _open(given: Fields, stop: Event) -> dict[str, Any]:
    data, name, options = given.data(), given.get("name", str), given.assumptions()
    opened = opened_file(data, name, options, stop)
    fit = fitting(data, name, options, opened, stop) if opened.fault else None
    return asdict(opened) | {"suggested": fit}
