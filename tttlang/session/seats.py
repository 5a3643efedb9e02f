"""Which seats bots have, kept as tags: a record replays with no engine, yet play can go on."""

from collections.abc import Mapping

from tttlang.engine.specs import BadBot, parse_spec
from tttlang.language import ast

HUMAN = "human"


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
