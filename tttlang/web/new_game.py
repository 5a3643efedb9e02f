"""Makes the script that the page's New game form describes."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from tttlang.engine.specs import check_fit, list_bots
from tttlang.formats.options import ReadOptions
from tttlang.formats.script_writer import script_text
from tttlang.game import Game, Player, Record
from tttlang.game.signs import sign_key, spare_signs
from tttlang.game.values import default_name
from tttlang.session.seats import HUMAN, LEVELS, seat_key
from tttlang.web.page_errors import Problem, sentence


class SeatForm(NamedTuple):
    """One player's row of the form. An empty name or sign gets a default."""

    name: str
    sign: str
    kind: str


def seat_kinds() -> dict[str, str]:
    """Who can take a seat, and what they are called: a person, the levels, and the other bots."""
    names = {spec: level for level, spec in LEVELS.items()}
    taken = {*LEVELS, *names}
    names |= {bot.name: bot.name for bot in list_bots() if bot.name not in taken}
    bots = {
        spec: f"{name.capitalize()} bot".replace("Mcts", "MCTS") for spec, name in names.items()
    }
    return {HUMAN: "A person"} | bots


def new_script(options: ReadOptions, seats: Sequence[SeatForm], first: int | None) -> str:
    """The set-up of a game between these seats. Without a first player, one is drawn."""
    try:
        rules = options.rules(len(seats))
    except ValueError as error:
        raise Problem(sentence(str(error))) from None
    kinds, spare = seat_kinds(), spare_signs(seat.sign for seat in seats)
    players: list[Player] = []
    for number, (name, sign, kind) in enumerate(seats, 1):
        try:
            if kind not in kinds:
                raise ValueError("there is no such bot")
            check_fit(kind, rules.board.width * rules.board.height, len(seats))
            name = name or (default_name(number) if kind == HUMAN else kinds[kind])
            player = Player(name, sign or next(spare))
            for other, earlier in enumerate(players, 1):
                if sign_key(earlier.sign) == sign_key(player.sign):
                    raise ValueError(f"player {other} has the sign {earlier.sign} already")
        except ValueError as error:
            raise Problem(f"Player {number}: {error}.", number) from None
        players.append(player)
    starter = dict(enumerate(players, 1)).get(first or 0) or random.choice(players)
    tags = {seat_key(n): seat.kind for n, seat in enumerate(seats, 1) if seat.kind != HUMAN}
    return script_text(Record(Game.under(rules, players, starter), tags))
