"""Which seats bots had, kept as tags: a record replays with no engine, yet play can go on."""

from collections.abc import Mapping

from tttlang.engine.specs import BadBot, parse_spec
from tttlang.interpreter.events import Closed


def bot_tags(bots: Mapping[int, str]) -> dict[str, str]:
    return {f"bot{number}": spec for number, spec in bots.items()}


def seated_bots(closed: Closed) -> dict[int, str]:
    """Those of the script, and those that its tags name."""
    game, tags, _ = closed.record
    bots = {}
    for number in range(1, len(game.players) + 1):
        spec = tags.get(f"bot{number}", "")
        try:
            parse_spec(spec)
        except BadBot:
            continue
        bots[number] = spec
    return bots | dict(closed.bots)
