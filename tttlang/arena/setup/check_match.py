"""Turns what was asked for into the terms of a match, or says all that is wrong with it."""

from collections.abc import Callable, Iterable, Sequence
from math import comb
from typing import Any, TypeAlias

from tttlang.arena.clocks import TimeControl
from tttlang.arena.entrants.entrant import Entrant, entrants_from
from tttlang.arena.entrants.launch import Launch, launch_of
from tttlang.arena.errors import MatchError
from tttlang.arena.gomocup.protocol import rule_number
from tttlang.arena.setup.opening import Opening
from tttlang.arena.setup.schedule import Schedule
from tttlang.arena.setup.settings import MAX_ENTRANTS, MAX_GAMES, Settings
from tttlang.engine.specs import check_game, parse_spec
from tttlang.game import Board, Game, Rules
from tttlang.game.errors import Unsupported

_DEFAULT_ROUNDS = 10
_SPRT_GAMES = 100_000
_MOST_PAIRINGS = 10_000
_LARGE_BOARD_CELLS = 81

GivenEntrant: TypeAlias = str | Entrant | Callable[..., Any]
"""An entrant as a caller may give it."""


def resolve_entrants(
    given: Iterable[GivenEntrant], start: Game
) -> tuple[list[Entrant], list[Launch]]:
    """The entrants, with each folder replaced by its bots, and how to start each.

    Raises a MatchError with the problems of all who cannot play on from `start`.
    """
    entrants, launches, problems, rules = [], [], [], start.rules
    for each in given:
        try:
            for entrant in _entrants_in(each):
                launches.append(launch_of(entrant))
                if entrant.kind == "bot":
                    check_game(parse_spec(entrant.spec).name, start)
                entrants.append(entrant)
        except ValueError as error:
            problems.append(str(error))
    if brain := next((entrant for entrant in entrants if entrant.kind == "pbrain"), None):
        try:
            rule_number(rules)
        except ValueError as error:
            advice = "" if isinstance(error, Unsupported) else "; see `size` and `win_length`"
            problems.append(f"{brain.name or brain.spec}: {error}{advice}")
    if problems:
        raise MatchError(*problems)
    return entrants, launches


def _entrants_in(given: GivenEntrant) -> list[Entrant]:
    if isinstance(given, str):
        return entrants_from(given)
    return [given if isinstance(given, Entrant) else Entrant(given)]


def check_entrant_count(count: int, rules: Rules, settings: Settings) -> None:
    """Check that the match can be played with so many entrants, or raise MatchError."""
    seats, fixed = rules.seats, settings.gauntlet
    if not seats <= count <= MAX_ENTRANTS:
        raise MatchError(f"games of {seats} players need {seats} to {MAX_ENTRANTS} entrants")
    if comb(count - fixed, seats - fixed) > _MOST_PAIRINGS:
        raise MatchError(f"that makes over {_MOST_PAIRINGS:,} pairings; use fewer entrants")
    if settings.sprt and count != 2:
        raise MatchError("`sprt` is for two entrants")


def check_openings(openings: Sequence[Opening], entrants: Sequence[Entrant], rules: Rules) -> None:
    """Check that a brain can be told each opening under renju, or raise MatchError."""
    if rules.rule != "renju" or all(entrant.kind != "pbrain" for entrant in entrants):
        return
    for number, (_, position, first_seat) in enumerate(openings, 1):
        black = sum(seat == 0 for seat, _ in position)
        if black - (len(position) - black) != first_seat:
            raise MatchError(
                f"opening {number} cannot arise from moves in turn, "
                "and a brain can tell Black under renju only by the order of play"
            )


def time_control(entrant: Entrant, settings: Settings) -> TimeControl:
    """The entrant's own times, and the match's where it has none."""
    own = {key: getattr(entrant, key) for key in TimeControl._fields}
    times = {key: getattr(settings, key) if it is None else it for key, it in own.items()}
    if times["increment"] and not times["clock"]:
        raise MatchError("`increment` needs `clock`")
    return TimeControl(**times)


def opening_moves(rules: Rules, settings: Settings) -> int:
    """How many random moves begin each round."""
    if settings.opening_moves is not None:
        return settings.opening_moves
    return rules.seats + 1 if is_large(rules.board) and not settings.openings else 0


def is_large(board: Board) -> bool:
    """Whether games on the board need openings, and are never alike by chance."""
    return board.width * board.height >= _LARGE_BOARD_CELLS


def games_a_pairing(schedule: Schedule, rounds_in_book: int, settings: Settings) -> int:
    """How many games each pairing plays. Raises MatchError if that makes too many in all."""
    default = schedule.rules.seats * (rounds_in_book or _DEFAULT_ROUNDS)
    games = settings.games or (_SPRT_GAMES if settings.sprt else default)
    if games * len(schedule.pairings) > MAX_GAMES:
        raise MatchError(f"a match has at most {MAX_GAMES:,} games")
    return games
