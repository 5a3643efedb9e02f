"""The requests under /api, as the first release took and answered them. The page makes none."""

import io
from collections.abc import Callable
from threading import Event
from typing import Any

from tttlang.formats.detect import is_script
from tttlang.formats.jsonl import record_data
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.formats.registry import WRITTEN_FORMATS
from tttlang.formats.script_writer import script_text
from tttlang.game.result_tags import describe_full_result
from tttlang.interpreter.results import each_game
from tttlang.language.diagnostics import first_error
from tttlang.language.formatter import Edit, reformat
from tttlang.pipeline import run_file
from tttlang.render.board_svg import uses_stones
from tttlang.session.tree_editor import position_at
from tttlang.textio.decoding import text_lines
from tttlang.textio.errors import Unreadable
from tttlang.web import analysis
from tttlang.web.actions import Job
from tttlang.web.fields import Fields, NoSuchRequest
from tttlang.web.loaded_script import Page, Place
from tttlang.web.open_and_download import exported, fault_words, opened_file
from tttlang.web.problems import Problem


def released_job(action: str, given: Fields, opening: dict[str, Any]) -> Job:
    stop = Event()
    work = _work(action, given, opening, stop)
    return Job(lambda _: work(), stop)


def _work(action: str, given: Fields, opening: dict[str, Any], stop: Event) -> Callable[[], object]:
    if action == "opening":
        return lambda: opening
    if action == "open":
        data, name, number = given.data(), given.get("name", str), given.get("game", int)
        return lambda: _opened(data, name, max(1, number), stop)
    script = given.get("script", str)

    def page() -> Page:
        return Page(Place(script), stop)

    match action:
        case "run":
            return lambda: _state(page())
        case "new":
            return lambda: _state(Page(Place(_tidied(script)), stop))
        case "play":
            statement = given.get("statement", str)
            return lambda: _state(page(), lambda it: it.execute(statement))
        case "bot":
            return lambda: _state(page(), Page.let_one_bot_move)
        case "hint":
            return lambda: _hint(page())
        case "values":
            count = given.get("count", int)
            return lambda: _values(page(), count)
        case "review":
            return lambda: analysis.review(page().record.game, 0, stop, lambda _: None)._asdict()
        case "export" if (kind := given.get("format", str)) in WRITTEN_FORMATS:
            return lambda: exported([page().record], kind, lambda _: None)
    raise NoSuchRequest


def _state(page: Page, change: Callable[[Page], dict[str, Any]] = Page.state) -> dict[str, Any]:
    state = change(page)
    if (record := page.shown) is None:
        return state | {"undo": None}
    game, view = record.game, record_data(record)
    view["choices"] = [list(choice.values()) for choice in view["choices"]]
    if not state["playable"]:
        result = "The script has an error, and the game stops here"
    elif game.to_move:
        result = f"{game.to_move} is to move"
    else:
        result = describe_full_result(game, record.tags)
    view |= {"rule": str(game.rules), "result": result, "stones": uses_stones(game)}
    return state | {"view": view, "undo": _undo_statement(page) if state["undo"] else None}


def _undo_statement(page: Page) -> str | None:
    """Takes back moves until a person is to move. Where only bots play, it takes back one."""
    game, bots = page.record.game, page.session.bots
    if game.outcome and game.outcome.resigned:
        return "UNDO"
    for steps, choice in enumerate(reversed(game.choices), 1):
        if len(bots) == len(game.players) or game.number_of(choice.player) not in bots:
            return "UNDO" if steps == 1 else f"UNDO {steps}"
    return None


def _hint(page: Page) -> dict[str, Any]:
    return page.hint((0,) * page.record.game.move_count)


def _values(page: Page, count: int) -> dict[str, Any]:
    game = page.record.game
    if count < game.move_count:
        game = position_at(page.record, (0,) * count)
    found = analysis.values(game, 0, page.stop)
    return {"notes": found["marks"], "words": found["words"]}


def _tidied(script: str) -> str:
    edits = (edit for edit in reformat(text_lines(script)) if isinstance(edit, Edit))
    return "".join(f"{edit.new}\n" for edit in edits if edit.new is not None)


def _opened(data: bytes, name: str, number: int, stop: Event) -> dict[str, Any]:
    """A script as it was written, or one game of a record in another format."""
    try:
        if is_script(data, name, DEFAULT_READ_OPTIONS):
            return {
                "script": opened_file(data, name, DEFAULT_READ_OPTIONS, stop).script,
                "games": 1,
            }
        for count, game in enumerate(each_game(run_file(io.BytesIO(data), name)), 1):
            if count <= number:
                picked = game
    except Unreadable as error:
        raise Problem(f"Cannot read {name}: {error}.") from None
    fault = first_error(picked.diagnostics)
    words = fault_words(fault, name) if fault else ""
    if picked.record is None:
        raise Problem(words)
    return {"script": script_text(picked.record), "games": count, "words": words}
