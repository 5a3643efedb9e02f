"""The requests that the page makes, and the work that each stands for."""

from collections.abc import Callable
from dataclasses import asdict
from threading import Event
from typing import Any, NamedTuple

from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import WRITTEN_FORMATS
from tttlang.game import Game
from tttlang.language.keywords import STATEMENTS
from tttlang.render.review import ReviewMarks
from tttlang.session.tree_editor import position_at
from tttlang.web import analysis, editing_aids, verdicts
from tttlang.web.explorer import Explorer
from tttlang.web.fields import BadRequest, Fields, NoSuchRequest
from tttlang.web.loaded_script import LoadedScript, ScriptCache, ScriptGame
from tttlang.web.new_game import SeatForm, new_script, presets, seat_kinds, with_variant
from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, exported, opened_file, suggested_rules
from tttlang.web.other_games import records_in
from tttlang.web.page_errors import Problem
from tttlang.web.store import Store

_KEPT_REVIEWS = 100
_CHANGES: dict[str, Callable[[LoadedScript, Fields], object]] = {
    "run": lambda loaded, _: loaded.state(),
    "undo": lambda loaded, _: loaded.undo(),
    "resign": lambda loaded, _: loaded.resign(),
    "bot": lambda loaded, _: loaded.let_one_bot_move(),
    "hint": lambda loaded, fields: loaded.hint(fields.route()),
    "rematch": lambda loaded, _: loaded.rematch(),
    "play": lambda loaded, fields: loaded.play(
        fields.route(), fields.point(), bool(fields.optional("is_sure", bool))
    ),
    "promote": lambda loaded, fields: loaded.edit(lambda it: it.promote(fields.route())),
    "delete": lambda loaded, fields: loaded.edit(lambda it: it.delete(fields.route())),
    "note": lambda loaded, fields: loaded.edit(
        lambda it: it.annotate(fields.route(), fields.get("note", str))
    ),
    "position": lambda loaded, fields: loaded.set_up(
        [(each.get("player", int), each.point()) for each in fields.each("stones")],
        fields.get("first", int),
    ),
}


class RequestWork(NamedTuple):
    """A request's work, for another thread. It may send its progress, and ends at `stop`."""

    run: Callable[[analysis.SendProgress], object]
    stop: Event


class Actions:
    """Turns each request of the page into its work, and keeps what requests share."""

    def __init__(
        self, opening: dict[str, Any], options: ReadOptions, explorer: Explorer | None
    ) -> None:
        """`opening` is what a new tab starts with, and `options` are the command's."""
        self._opening, self._options, self._explorer = opening, options, explorer
        self._scripts = ScriptCache()
        self._store = Store()
        self._reviews: dict[Game, ReviewMarks] = {}

    def quick_work(self, action: str, fields: Fields) -> Callable[[], object] | None:
        """The work of a request that searches nothing, or None for any other.

        These wait for no search, so however busy the server is, it saves a game.
        """
        match action:
            case "alive":
                return dict
            case "opening":
                statements = [usage._asdict() for usage in STATEMENTS.values()]
                fixed = {
                    "opening": self._opening,
                    "statements": statements,
                    "kinds": seat_kinds(),
                    "collection": self._explorer and self._explorer.name,
                }
                return lambda: fixed | {"presets": presets(), "form": self._kept_form()}
            case "keep_form":
                return lambda: self._keep_form(fields)
            case "colours":
                return lambda: editing_aids.colours(_script(fields, "lines"))
            case "suggest":
                return lambda: editing_aids.suggested(_script(fields, "text"))
            case "recent":
                return lambda: {"recent": self._store.recent()}
            case "recall":
                return lambda: self._store.recall(fields.get("key", str))
            case "keep":
                label = {name: fields.get(name, str) for name in ("name", "title", "words")}
                label |= {"origin": fields.optional("origin", str) or ""}
                return lambda: self._store.keep(
                    _script(fields),
                    {**label, "game": fields.optional("game", int)},
                    fields.optional("key", str),
                    fields.optional("version", str),
                )
        return None

    def slow_work(self, action: str, fields: Fields) -> RequestWork:
        """The work of a request that may run a script or search, and so can be stopped."""
        stop = Event()
        if action == "open":
            return RequestWork(lambda _: _open(fields, self._options, stop), stop)
        if action == "new":
            return RequestWork(lambda _: _with_view(_new(fields), stop), stop)
        number, seed = fields.optional("game", int), fields.optional("seed", int)
        which = ScriptGame(_script(fields), number and max(1, number), seed and seed % 2**32)
        if action in _CHANGES:
            cached = self._scripts.take(which)
            stop = cached.stop if cached else stop
            return RequestWork(
                lambda _: self._change(action, fields, cached or LoadedScript(which, stop)), stop
            )
        return RequestWork(
            lambda send_progress: self._examine(action, fields, which, stop, send_progress), stop
        )

    def _keep_form(self, fields: Fields) -> dict[str, Any]:
        self._store.keep_form(fields.get("form", dict))
        return {}

    def _kept_form(self) -> dict[str, Any] | None:
        """What was last chosen under New game, if it still describes a game."""
        form = self._store.form()
        try:
            _new(Fields(form))
        except (BadRequest, Problem):
            return None
        return form

    def _change(self, action: str, fields: Fields, loaded: LoadedScript) -> object:
        """Change a script, and cache it. A search that was stopped may have left it half done."""
        try:
            answer = _CHANGES[action](loaded, fields)
        except Problem:
            self._scripts.put(loaded)
            raise
        self._scripts.put(loaded)
        return answer

    def _examine(
        self,
        action: str,
        fields: Fields,
        which: ScriptGame,
        stop: Event,
        send_progress: analysis.SendProgress,
    ) -> object:
        """Export, explore, analyse or review a game, none of which changes the script."""
        if action == "export" and (kind := fields.get("format", str)) in WRITTEN_FORMATS:
            if fields.optional("all", bool):
                return exported(records_in(which.script, stop), kind, self._reviews.get)
            return exported([self._scripts.record(which, stop)], kind, self._reviews.get)
        if self._explorer and action in ("explore", "found_game"):
            game = position_at(self._scripts.record(which, stop), fields.route())
            if action == "explore":
                player, most = fields.get("player", str), fields.get("most", int)
                return self._explorer.table(game, player, most, stop, send_progress)
            source, number = fields.get("source", str), fields.get("number", int)
            stamp = fields.get("stamp", str)
            found = self._explorer.opened(source, number, stamp, game, stop, send_progress)
            copy = self._store.latest_copy(found["origin"])
            if copy and copy["script"] != found["script"]:
                return copy | {"game": 1, "route": found["route"], "original": found["script"]}
            return found
        if action not in ("values", "analyse", "review", "solve", "weigh"):
            raise NoSuchRequest
        record, effort = self._scripts.record(which, stop), fields.get("effort", int)
        if action == "review":
            marks = analysis.review(record.game, effort, stop, send_progress)
            self._reviews = dict([*self._reviews.items(), (record.game, marks)][-_KEPT_REVIEWS:])
            return marks._asdict()
        game = position_at(record, fields.route())
        if action == "values":
            return analysis.values(game, effort, stop)
        if action == "solve":
            return verdicts.perfect_play(game, effort, stop)
        if action == "weigh":
            return verdicts.last_move_value(game, effort, stop)
        return analysis.best_lines(game, effort, stop, send_progress)


def _script(fields: Fields, field: str = "script") -> str:
    script = fields.get(field, str)
    if len(script) > MAX_SCRIPT_LENGTH:
        raise Problem(f"The page takes a script of at most {MAX_SCRIPT_LENGTH:,} characters.")
    return script


def _new(fields: Fields) -> str:
    seats = [
        SeatForm(*(each.get(name, str) for name in SeatForm._fields))
        for each in fields.each("seats")
    ]
    options = fields.read_options()
    if variant := fields.optional("variant", str):
        options = with_variant(options, variant)
    return new_script(options, seats, fields.optional("first", int))


def _with_view(script: str, stop: Event) -> dict[str, Any]:
    """A new game's script, with its empty board for the form to show."""
    return {"script": script, "view": LoadedScript(ScriptGame(script), stop).state()["view"]}


def _open(fields: Fields, given: ReadOptions, stop: Event) -> dict[str, Any]:
    """An uploaded file. Of the command's options, only the user's own habits apply to it."""
    data, name = fields.data(), fields.get("name", str)
    options = fields.read_options()._replace(flip_rows=given.flip_rows, encoding=given.encoding)
    opened = opened_file(data, name, options, stop)
    fit = suggested_rules(data, name, options, opened, stop) if opened.fault else None
    return asdict(opened) | {"suggested": fit}
