"""Which seats bots have, kept as tags: a record replays with no engine, yet play can go on."""

from collections.abc import Mapping, Sequence

from tttlang.engine.specs import BadBot, parse_spec
from tttlang.game.signs import spare_signs
from tttlang.game.values import MAX_NAME_LENGTH, Player, default_name
from tttlang.language import ast

HUMAN = "human"

LEVELS = {"weak": "random", "medium": "medium", "strong": "strong", "master": "master"}


def seat_key(number: int) -> str:
    return f"bot{number}"


def seat_tag(statement: ast.PlayerBot) -> ast.Tag:
    """The tag that a PLAYER_BOT is saved as."""
    key = ast.Text(seat_key(statement.player.value), statement.player.span)
    return ast.Tag(statement.keyword, key, statement.spec)


def seated_bots(tags: Mapping[str, str], seats: int) -> dict[int, str]:
    """Only built-in bots, because a file must never start a program."""
    specs = {number: tags.get(seat_key(number)) for number in range(1, seats + 1)}
    return {number: spec for number, spec in specs.items() if spec and is_built_in(spec)}


def is_built_in(spec: str) -> bool:
    try:
        parse_spec(spec)
    except BadBot:
        return False
    return True


def seated_players(seats: int, bots: Mapping[int, str], signs: Sequence[str]) -> list[Player]:
    """The signs go to the people first. Raises ValueError for a bad one."""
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
