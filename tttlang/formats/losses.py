"""What the simpler formats cannot hold.

Whatever would make it another game is refused. What only describes the game is listed, so that
the user can be told.
"""

from tttlang.formats.options import OptionName, Spelling
from tttlang.formats.writer import CannotHold
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.result_tags import RESULT_TAGS
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.tree import all_notes
from tttlang.game.values import default_players


def require_two_players(game: Game) -> None:
    if len(game.players) != 2:
        raise CannotHold(f"it has {len(game.players)} players, and the format has only two")


def require_only_moves(game: Game) -> None:
    require_two_players(game)
    if game.position:
        raise CannotHold("it starts from a position, which the format cannot record")
    if game.outcome and game.outcome.resigned:
        raise CannotHold("it ends in a resignation, which the format cannot record")


def has_own_signs(game: Game) -> bool:
    return [p.sign for p in game.players] != [p.sign for p in default_players(len(game.players))]


def has_own_names(game: Game) -> bool:
    return [p.name for p in game.players] != [p.name for p in default_players(len(game.players))]


def has_variations(record: Record) -> bool:
    return record.has_annotated_moves and any(move.variations for move in record.moves)


def telling_tags(record: Record) -> dict[str, str]:
    """The tags, less those that were emptied to say that no result is recorded."""
    return {key: text for key, text in record.tags.items() if text or key not in RESULT_TAGS}


def annotations(record: Record) -> dict[str, bool]:
    return {"notes": any(all_notes(record).values()), "variations": has_variations(record)}


def rule(game: Game, spell: Spelling) -> dict[str, bool]:
    settings: dict[OptionName, object] = {}
    if game.win_length != GOMOKU_LENGTH:
        settings["win_length"] = game.win_length
    if game.rule:
        settings["rule"] = game.rule
    if game.exact:
        settings["exact"] = True
    return {f"the rule (read it back with {spell(settings)})": bool(settings)}
