"""What the page's New game form offers, and the script that it describes."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from tttlang.engine.specs import check_game, list_bots
from tttlang.formats.options import ReadOptions
from tttlang.formats.script_writer import script_lines
from tttlang.game import Board, Game, Player, Record, Rules
from tttlang.game.describe import sentence
from tttlang.game.signs import sign_key, spare_signs
from tttlang.game.values import default_name
from tttlang.language.named_games import NAMES, summary_of
from tttlang.session.document import with_cell_names
from tttlang.session.seats import HUMAN, LEVELS, seat_key
from tttlang.web.page_errors import Problem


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


def presets() -> list[dict[str, Any]]:
    """The games on offer, each with its rule in a line and the values of the form's fields."""
    games = [(name, summary_of(name), Game(variant=name).rules) for name in NAMES]
    trio = "Three in a row wins, and three players take turns."
    games.insert(1, ("three players on 5x5", trio, Rules(Board(5, 5), seats=3)))
    return [
        {
            "label": name.capitalize(),
            "summary": summary,
            "variant": name if rules.variant else None,
            "options": {
                "width": rules.geometry.layer_width,
                "height": rules.board.height,
                "win_length": rules.win_length,
                "exact": rules.exact,
                "rule": rules.rule,
            },
            "count": rules.seats,
        }
        for name, summary, rules in games
    ]


def with_variant(options: ReadOptions, name: str) -> ReadOptions:
    """The form's options with a named game's further rules. The size given is that of one layer."""
    if name not in NAMES:
        raise Problem("There is no such game.")
    rules = Game(variant=name).rules
    board = rules.board
    try:
        if options.board:
            board = Board(options.board.width * rules.geometry.layers, options.board.height)
    except ValueError as error:
        raise Problem(sentence(f"with its layers side by side, {error}")) from None
    length = options.win_length or rules.win_length
    return options._replace(board=board, win_length=length, added=rules.added)


def named_script(record: Record) -> str:
    """A record's script, in which a variant that has a name opens with that: GAME connect-four."""
    lines, statements = list(script_lines(record)), record.game.variant or ()
    seats = [each for each in statements if each.startswith("PLAYERS ")]
    rest = tuple(each for each in statements if each not in seats)
    for name in NAMES if statements else ():
        if Game(variant=name).variant == rest:
            lines[: len(statements)] = [f"GAME {name}", *seats]
    return with_cell_names("".join(f"{line}\n" for line in lines))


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
            check_game(kind, Game.under(rules))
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
    return named_script(Record(Game.under(rules, players, starter), tags))
