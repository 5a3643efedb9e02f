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
from tttlang.web.actions import RequestWork
from tttlang.web.fields import Fields, NoSuchRequest
from tttlang.web.loaded_script import LoadedScript, ScriptGame
from tttlang.web.open_and_download import describe_fault, exported, opened_file
from tttlang.web.page_errors import Problem


def legacy_request(action: str, fields: Fields, opening: dict[str, Any]) -> RequestWork:
    """The work of a request under /api."""
    stop = Event()
    work = _work(action, fields, opening, stop)
    return RequestWork(lambda _: work(), stop)


def _work(
    action: str, fields: Fields, opening: dict[str, Any], stop: Event
) -> Callable[[], object]:
    if action == "opening":
        return lambda: opening
    if action == "open":
        data, name, number = fields.data(), fields.get("name", str), fields.get("game", int)
        return lambda: _opened(data, name, max(1, number), stop)
    script = fields.get("script", str)

    def loaded(text: str = script) -> LoadedScript:
        return LoadedScript(ScriptGame(text), stop, names_cells=False)

    match action:
        case "run":
            return lambda: _state(loaded())
        case "new":
            return lambda: _state(loaded(_formatted(script)))
        case "play":
            statement = fields.get("statement", str)
            return lambda: _state(loaded(), lambda it: it.execute(statement))
        case "bot":
            return lambda: _state(loaded(), LoadedScript.let_one_bot_move)
        case "hint":
            return lambda: _hint(loaded())
        case "values":
            count = fields.get("count", int)
            return lambda: _values(loaded(), count)
        case "review":
            return lambda: analysis.review(loaded().record.game, 0, stop, lambda _: None)._asdict()
        case "export" if (kind := fields.get("format", str)) in WRITTEN_FORMATS:
            return lambda: exported([loaded().record], kind, lambda _: None)
    raise NoSuchRequest


def _state(
    loaded: LoadedScript, change: Callable[[LoadedScript], dict[str, Any]] = LoadedScript.state
) -> dict[str, Any]:
    state = change(loaded)
    if (record := loaded.shown) is None:
        return state | {"undo": None}
    game, view = record.game, record_data(record)
    if game.variant:
        # Those who read this view take the board to be the choices, and every free cell as legal.
        raise Problem("The requests under /api cannot show a variant. Use the page.")
    del view["variant"], view["ending"]
    view["choices"] = [list(choice.values()) for choice in view["choices"]]
    if not state["playable"]:
        result = "The script has an error, and the game stops here"
    elif game.to_move:
        result = f"{game.to_move} is to move"
    else:
        result = describe_full_result(game, record.tags)
    view |= {"rule": str(game.rules), "result": result, "stones": uses_stones(game)}
    return state | {"view": view, "undo": _undo_statement(loaded) if state["undo"] else None}


def _undo_statement(loaded: LoadedScript) -> str | None:
    """The UNDO that goes back to a person's turn or, where only bots play, one move."""
    game, bots = loaded.record.game, loaded.session.bots
    if game.outcome and game.outcome.resigned:
        return "UNDO"
    for steps, choice in enumerate(reversed(game.choices), 1):
        if len(bots) == len(game.players) or game.number_of(choice.player) not in bots:
            return "UNDO" if steps == 1 else f"UNDO {steps}"
    return None


def _hint(loaded: LoadedScript) -> dict[str, Any]:
    return loaded.hint((0,) * loaded.record.game.move_count)


def _values(loaded: LoadedScript, count: int) -> dict[str, Any]:
    game = loaded.record.game
    if count < game.move_count:
        game = position_at(loaded.record, (0,) * max(0, count))
    found = analysis.values(game, 0, loaded.stop)
    return {"notes": found["marks"], "words": found["words"]}


def _formatted(script: str) -> str:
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
    words = describe_fault(fault, name) if fault else ""
    if picked.record is None:
        raise Problem(words)
    return {"script": script_text(picked.record), "games": count, "words": words}
