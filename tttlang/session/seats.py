"""Which seats bots have, kept as tags: a record replays with no engine, yet play can go on."""

from collections.abc import Mapping, Sequence

from tttlang.engine.specs import BadBot, parse_spec
from tttlang.game import Player
from tttlang.game.signs import spare_signs
from tttlang.game.values import MAX_NAME_LENGTH, default_name
from tttlang.language import ast

HUMAN = "human"

LEVELS = {"weak": "random", "medium": "medium", "strong": "strong", "master": "master"}


def seat_key(number: int) -> str:
    """Return the key of the tag that names the bot in a player's seat."""
    return f"bot{number}"


def seat_tag(statement: ast.PlayerBot) -> ast.Tag:
    """Return the tag that a PLAYER_BOT is saved as."""
    key = ast.Text(seat_key(statement.player.value), statement.player.span)
    return ast.Tag(statement.keyword, key, statement.spec)


def seated_bots(tags: Mapping[str, str], seats: int) -> dict[int, str]:
    """Return the spec of each bot that the tags seat, by the player's number.

    Only built-in bots count, because a file must never start a program.
    """
    specs = {number: tags.get(seat_key(number)) for number in range(1, seats + 1)}
    return {number: spec for number, spec in specs.items() if spec and is_built_in(spec)}


def is_built_in(spec: str) -> bool:
    """Return whether a spec names one of our own bots, with valid options."""
    try:
        parse_spec(spec)
    except BadBot:
        return False
    return True


def seated_players(seats: int, bots: Mapping[int, str], signs: Sequence[str]) -> list[Player]:
    """Return the players for these seats. People get the signs first; a bad one is a ValueError."""
    numbers = range(1, seats + 1)
    people = [number for number in numbers if number not in bots]
    chosen, spare = dict(zip([*people, *bots], signs, strict=False)), spare_signs(signs)
    return [
        Player(
            _bot_name(bots[number]) if number in bots else default_name(number),
            chosen[number] if number in chosen else next(spare),
        )
        for number in numbers
    ]


def _bot_name(spec: str) -> str:
    if not is_built_in(spec):
        return spec[-MAX_NAME_LENGTH:]
    return f"{spec.replace(',', ':').partition(':')[0]} bot"
