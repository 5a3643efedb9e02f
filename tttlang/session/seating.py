"""Names and signs for the players of a new game."""

from collections.abc import Mapping, Sequence

from tttlang.game.signs import spare_signs
from tttlang.game.values import MAX_NAME_LENGTH, Player, default_name
from tttlang.session.seats import is_built_in

LEVELS = {"weak": "random", "medium": "medium", "strong": "strong", "master": "master"}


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
