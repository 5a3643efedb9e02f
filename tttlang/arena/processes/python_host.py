"""Runs a `py:` entrant in a process of its own, so that it can be stopped.

The first line that it is sent has the function's parameters, as JSON. A function that has no file
follows, packed. Each request after that is a line of JSON: a new game, or the moves made since the
last request, with an `error` if it is a retry.

The answer is OK once the function is loaded or a variant has been read, and a move is "x,y",
followed by any note as a JSON string. A failure is told in words that complete "it ...". In place
of a move they end with the kind of forfeit in brackets, and the host goes on.
"""

import inspect
import io
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any, TextIO, TypeAlias, cast

import tttlang
from tttlang import Board, Choice, Game, Player, Point, Rules
from tttlang.arena import answers
from tttlang.arena.errors import Forfeit
from tttlang.arena.processes import functions
from tttlang.arena.processes.bot_imports import add_bot_folder
from tttlang.game.result_tags import ForfeitKind

_MODULE = "__entrant__"
_ERROR = "error"
"""The parameter by which a function may ask to be told why it is asked again."""

_Bot: TypeAlias = Callable[[Game, str | None], Any]
"""Takes the game, and what was wrong with the last try if this is a retry."""


class _CannotLoad(Exception):
    """There is no such file or function, or none that fits. The message completes "it ..."."""


def _load(source: str, name: str) -> Callable[[Game], Any]:
    if source.lower().endswith(".py"):
        add_bot_folder(os.path.dirname(os.path.abspath(source)))
        module = _run_file(source)
    else:
        module = _import(source)
    function: Callable[[Game], Any] | None = getattr(module, name, None)
    if not callable(function):
        functions_there = [each for each, value in vars(module).items() if callable(value)]
        raise _CannotLoad(f"has no function {name}{_suggestion(name, functions_there)}")
    return function


def _suggestion(name: str, known: list[str]) -> str:
    """Words to add to a message, if a name that does not exist is close to one that does."""
    from difflib import get_close_matches  # Imported here, so that sound bots start sooner.

    return "".join(f" (did you mean {each}?)" for each in get_close_matches(name, known, n=1))


def _import(name: str) -> ModuleType:
    """The bot's module, which is looked for in the current folder first."""
    package, path = name.partition(".")[0], os.path.abspath(f"{name.replace('.', os.sep)}.py")
    is_needed_here = package in sys.stdlib_module_names or package in sys.modules
    add_bot_folder(os.getcwd(), "" if is_needed_here else package)
    is_namesake = is_needed_here and os.path.isfile(path)
    return _run_file(path) if is_namesake else import_module(name)


def _run_file(path: str) -> ModuleType:
    """The module that a file holds, under a name of ours, since its own may be taken."""
    if not os.path.isfile(path):
        raise _CannotLoad(f"cannot be run: there is no file {path}")
    spec = spec_from_file_location(_MODULE, path, loader=SourceFileLoader(_MODULE, path))
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _new_game(setup: dict[str, Any]) -> Game:
    players = [Player(*player) for player in setup["players"]]
    if setup["variant"]:
        rules = Game(variant=setup["variant"]).rules
    else:
        length, exact, rule = setup["line"]
        rules = Rules(Board(*setup["size"]), length, exact, rule, len(players))
    stones = [Choice(players[seat], Point(x, y)) for seat, x, y in setup["position"]]
    return Game.under(rules, players, players[setup["first"]], stones)


def _answer(choose: _Bot, game: Game, error: str | None) -> str:
    """Ask the function for a move, and return the line that says what came of it."""
    try:
        (x, y), note = answers.read_answer(game, answers.awaited(choose(game, error)))
    except Forfeit as forfeit:
        return f"{_one_line(str(forfeit))} [{forfeit.kind}]"
    except BaseException as crash:  # Such as SystemExit, or asyncio's CancelledError.
        return f"{_report_crash(crash)} [{ForfeitKind.CRASH}]"
    return f"{x},{y} {json.dumps(note, ensure_ascii=False)}" if note else f"{x},{y}"


def _with_parameters(function: Callable[..., Any], parameters: dict[str, Any]) -> _Bot:
    """The bot that calls the function with its parameters, and with the error if it takes one."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # A compiled function may have none.
        return lambda game, _: function(game, **parameters)
    # A decorator may take parameters that the function within it does not.
    if parameters and not hasattr(function, "__wrapped__"):
        try:
            signature.bind(None, **parameters)
        except TypeError as misfit:
            raise _CannotLoad(f"cannot take its parameters: {misfit}") from None
    takes_error = _ERROR not in parameters and any(
        each.name == _ERROR and each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        for each in list(signature.parameters.values())[1:]
    )

    def choose(game: Game, error: str | None) -> Any:
        return function(game, **parameters, **({_ERROR: error} if error and takes_error else {}))

    return choose


def _serve(source: str, name: str, requests: TextIO, answer: Callable[[str], None]) -> None:
    parameters = json.loads(requests.readline())
    is_packed = source == functions.SOURCE
    function = functions.unpacked(requests.readline()) if is_packed else _load(source, name)
    choose = _with_parameters(function, parameters)
    answer("OK")
    for line in requests:
        if line.strip() == "END":
            return
        request = json.loads(line)
        if "seed" in request:
            random.seed(request["seed"])
            game = _new_game(request)
            if game.variant:
                answer("OK")
            continue
        for move in request["moves"]:
            game = game.play(move)
        answer(_answer(choose, game, request.get("error")))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _report_crash(error: BaseException) -> str:
    """Print the traceback, and return the error with the last line that the bot's author wrote."""
    frames = traceback.extract_tb(error.__traceback__)
    # The frames before the bot's first are ours, and for an async bot those of asyncio too.
    ours = [n for n, each in enumerate(frames) if each.filename in (__file__, answers.__file__)]
    called = [each for each in frames[ours[-1] + 1 :] if not each.filename.startswith("<")]
    lines = [*traceback.format_list(called[-100:]), *traceback.format_exception_only(error)]
    sys.stderr.write("".join(["\nTraceback (most recent call last):\n", *lines]))

    places = [(frame.filename, frame.lineno) for frame in called]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        message = error.msg
    elif isinstance(error, AttributeError) and error.name and isinstance(error.obj, Game):
        message += _suggestion(error.name, [each for each in dir(Game) if each[0] != "_"])
    # The author's files lie in the bot's folder, but so may a virtual environment.
    libraries = (sys.prefix, sys.base_prefix, *tttlang.__path__)
    inside = tuple(os.path.join(each, "") for each in libraries)
    own = [
        (path, line)
        for path, line in places
        if os.path.dirname(path) == sys.path[0] or not path.startswith(inside)
    ]
    place = f" ({os.path.basename(own[-1][0])}, line {own[-1][1]})" if own else ""
    return _one_line(f"crashed: {type(error).__name__}{': ' * bool(message)}{message:.200}{place}")


def _main(source: str, name: str) -> None:
    # The entrant's own prints and input() must not get mixed into the conversation.
    requests, output = open(os.dup(0), encoding="utf-8"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # In a pipe's usual encoding on Windows, printing a board's box lines would crash the entrant.
    for stream in (sys.stdout, sys.stderr):
        cast(io.TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="backslashreplace")

    def answer(message: str) -> None:
        os.write(output, f"{message}\n".encode(errors="replace"))

    try:
        _serve(source, name, requests, answer)
    except _CannotLoad as error:
        answer(_one_line(str(error)))
    except (Exception, SystemExit) as error:
        answer(_report_crash(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
