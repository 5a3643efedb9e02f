"""The statements that need the engine. Only a script that has one imports this."""

from tttlang.engine.bots import bot_move
from tttlang.engine.interface import NoAnswer
from tttlang.engine.running import Clock
from tttlang.engine.solving import Solution, Solver
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, BadBot, parse_spec
from tttlang.game.game import Game
from tttlang.game.values import Point
from tttlang.interpreter.events import ScriptError
from tttlang.interpreter.limits import Limits
from tttlang.language import ast
from tttlang.language.diagnostics import Span


def check_spec(line: ast.Line, spec: ast.Text) -> None:
    try:
        parse_spec(spec.value)
    except BadBot as error:
        help = "ttt bots lists the bots and their options; human hands the seat back"
        if spec.value.startswith(("py:", "pbrain:")):
            help = "a script cannot start a program; give this entrant to ttt match"
        raise ScriptError(line.error("bad-bot", str(error), spec.span, help)) from None


def move_of(game: Game, spec_text: str, seed: int, limits: Limits) -> Point:
    spec = parse_spec(spec_text)
    spec.options["memory"] = min(limits.memory, spec.whole("memory", DEFAULT_BOT_MEMORY))
    return bot_move(game, spec, seed, Clock(limits.move_time, limits.stop))


def solution(line: ast.Line, span: Span, game: Game, limits: Limits) -> Solution:
    if len(game.players) != 2:
        message = f"solving is for two players, and this game has {len(game.players)}"
        raise ScriptError(line.error("two-players-only", message, span))
    try:
        return Solver(game, Clock(limits.solve_time, limits.stop), limits.memory).solve()
    except NoAnswer:
        message = f"the solver found no answer in {limits.solve_time:g} s"
        raise ScriptError(
            line.error("no-answer", message, span, "--solve-time allows more")
        ) from None
