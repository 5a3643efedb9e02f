"""A game as a .ttt script that replays it, with no bots and no random draws."""

from collections.abc import Iterator, Mapping

from tttlang.formats.losses import has_own_signs
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.values import default_name
from tttlang.language.printer import spell_sign, spell_text


def setup_lines(game: Game) -> Iterator[str]:
    yield f"GAME {game.board}"
    if len(game.players) != 2:
        yield f"PLAYERS {len(game.players)}"
    yield f"WIN_LENGTH {game.win_length}{' EXACT' if game.exact else ''}"
    own_signs = has_own_signs(game)
    for number, player in enumerate(game.players, 1):
        if player.name != default_name(number):
            yield f"PLAYER_NAME {number} {spell_text(player.name)}"
        if own_signs:
            yield f"PLAYER_SIGN {number} {spell_sign(player.sign)}"
    if game.first_player != game.players[0]:
        yield f"FIRST_PLAYER {game.number_of(game.first_player)}"


def tag_line(key: str, value: str) -> str:
    return f"TAG {key} {spell_text(value)}"


def last_choice_line(game: Game) -> str:
    assert game.last_choice
    return f"PLAYER_CHOICE {game.number_of(game.last_choice.player)} {game.last_choice.point}"


def script_lines(record: Record) -> Iterator[str]:
    game = record.game
    yield from setup_lines(game)
    yield from (tag_line(key, value) for key, value in record.tags.items())
    yield "START"
    numbers = {player.sign: number for number, player in enumerate(game.players, 1)}
    for player, (x, y) in game.choices:
        yield f"PLAYER_CHOICE {numbers[player.sign]} ({x},{y})"
    if game.outcome and game.outcome.resigned:
        yield f"RESIGN {game.number_of(game.outcome.resigned)}"


def bot_lines(bots: Mapping[int, str]) -> list[str]:
    return [f"PLAYER_BOT {number} {spec}" for number, spec in bots.items()]


def script_text(record: Record) -> str:
    return "".join(f"{line}\n" for line in script_lines(record))
