"""Results and diagnostics as JSON. Keys may be added, but never removed."""

from typing import Any

from tttlang.game.game import Game
from tttlang.game.values import Player
from tttlang.interpreter.events import Record
from tttlang.language.diagnostics import Diagnostic


def number_or_none(game: Game, player: Player | None) -> int | None:
    return game.number_of(player) if player else None


def record_data(source: str, record: Record) -> dict[str, Any]:
    game, outcome = record.game, record.game.outcome
    numbers = {player.sign: number for number, player in enumerate(game.players, 1)}
    return {
        "source": source,
        "game": record.number,
        "width": game.board.width,
        "height": game.board.height,
        "win_length": game.win_length,
        "exact": game.exact,
        "players": [
            {"number": number, "name": player.name, "sign": player.sign}
            for number, player in enumerate(game.players, 1)
        ],
        "first_player": game.number_of(game.first_player),
        "choices": [
            {"player": numbers[player.sign], "x": x, "y": y} for player, (x, y) in game.choices
        ],
        "status": game.status,
        "winner": number_or_none(game, game.winner),
        "line": [list(point) for point in outcome.line] if outcome and outcome.line else None,
        "to_move": number_or_none(game, game.to_move),
        "resigned": number_or_none(game, outcome.resigned if outcome else None),
        "tags": dict(record.tags),
    }


def diagnostic_data(source: str, diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "source": source,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "length": diagnostic.length,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
    }
