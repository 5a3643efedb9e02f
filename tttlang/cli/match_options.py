"""The flags of `ttt match`: those that make the rules, and those that are its settings.

No flag has a default here, so that a configuration file can supply it. The library checks them.
"""

from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from tttlang.cli import match_results, options
from tttlang.cli.option_groups import Group

GivenValues = dict[str, Any]


def _given(**values: object) -> GivenValues:
    """The values of those flags that the command line names."""
    return {key: value for key, value in values.items() if value is not None and value is not False}


def _option(kind: type, metavar: str, help: str) -> object:
    return Annotated[kind | None, typer.Option(metavar=metavar, help=help)]


def _switch(flag: str, help: str) -> object:
    # Without the flag spelt out, Typer would add a --no- form of it.
    return Annotated[bool | None, typer.Option(flag, help=help)]


def _game(
    size: options.Size = None,
    win_length: options.WinLength = None,
    exact: options.Exact = False,
    rule: options.Rule = None,
    variant: options.Variant = None,
    players: options.Players = None,
) -> GivenValues:
    board, rule = options.board_of(size), options.rule_of(rule, exact)
    changes = _given(board=board, win_length=win_length, exact=exact, rule=rule, seats=players)
    return changes if variant is None else changes | {"variant": options.variant_of(variant)}


# Each key is the name of a setting, and with hyphens that of its flag.
_SETTINGS = {
    "games": _option(int, "N", "For each pairing [10 from each seat]."),
    "gauntlet": _switch("--gauntlet", "Only the pairings with the first entrant."),
    "openings": _option(str, "FILE", "Records, pos strings or offsets."),
    "shuffle": _switch("--shuffle", "Play them in a random order."),
    "transform": _switch("--transform", "Turn and mirror them too."),
    "opening_moves": _option(int, "N", "Random moves to begin with [none under 81 cells]."),
    "draw_after": _option(int, "N", "A game of this many moves is drawn."),
    "seed": options.Seed,
    "move_time": _option(float, "SECONDS", "For a move."),
    "clock": _option(float, "SECONDS", "For all of a player's moves in a game."),
    "increment": _option(float, "SECONDS", "Added to the clock after each move."),
    "grace": _option(float, "SECONDS", "How late an answer may be [1]."),
    "start_time": _option(float, "SECONDS", "For a program to start [10]."),
    "retries": _option(int, "N", "Ask a Python bot again after a bad answer [0]."),
    "sprt": _switch("--sprt", "Stop once it is known whether the first is stronger."),
    "sprt_elo0": _option(float, "ELO", "The gain that is too little [0]."),
    "sprt_elo": _option(float, "ELO", "The gain that must be detected [20]."),
    "sprt_alpha": _option(float, "P", "The chance of a false pass [0.05]."),
    "sprt_beta": _option(float, "P", "The chance of a false failure [0.05]."),
    "about_names": _switch("--about-names", "Name each brain as its ABOUT does."),
    "keep_going": _switch("--keep-going", "Play without the entrants that cannot start."),
    "strict": _switch("--strict", "Exit with status 1 if an entrant forfeits."),
    "jobs": _option(int, "N", "Games at once [1, or the cluster's threads]."),
    "scheduler": _option(str, "ADDRESS", "Play on this Dask cluster."),
    "out": _option(str, "FILE.ttt", "Gets each game as it ends."),
    "resume": _switch("--resume", "Go on with the match in --out."),
    "notes": _switch("--notes", "Record each move's time and the brain's last message."),
    "report": match_results.Report,
    "log": _option(str, "FOLDER", "Gets all that the programs said in each game."),
}


def _settings(**values: object) -> GivenValues:
    return _given(**values)


# Typer learns a function's options from its signature and annotations.
_settings.__annotations__ = _SETTINGS
vars(_settings)["__signature__"] = Signature(
    [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in _SETTINGS]
)

GameFlags = Annotated[GivenValues, Group(_game)]
SettingFlags = Annotated[GivenValues, Group(_settings)]
