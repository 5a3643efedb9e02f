"""The options of `ttt match`, in groups. Each gives the settings that the command line names.

No option has a default here, so that a configuration file can supply it. The library checks them.
"""

from typing import Annotated, Any

import typer

from tttlang.cli import match_results, options
from tttlang.cli.option_groups import Group
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS

Given = dict[str, Any]


def _given(values: Given) -> Given:
    return {key: value for key, value in values.items() if value is not None and value is not False}


def _option(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def _game(
    size: options.Size = None,
    win_length: options.WinLength = None,
    exact: options.Exact = False,
    rule: options.Rule = None,
    players: Annotated[
        int | None,
        typer.Option("--players", min=MIN_PLAYERS, max=MAX_PLAYERS, help="In each game [2]."),
    ] = None,
) -> Given:
    line = {"win_length": win_length, "exact": exact, "rule": rule and rule.lower()}
    return _given({"board": options.board_of(size), "seats": players, **line})


def _games(
    games: Annotated[
        int | None, _option("--games", "N", "For each pairing [10 from each seat].")
    ] = None,
    gauntlet: Annotated[
        bool, _option("--gauntlet", None, "Only the pairings with the first entrant.")
    ] = False,
    openings: Annotated[
        str | None, _option("--openings", "FILE", "Records, pos strings or offsets.")
    ] = None,
    shuffle: Annotated[bool, _option("--shuffle", None, "Play them in a random order.")] = False,
    transform: Annotated[bool, _option("--transform", None, "Turn and mirror them too.")] = False,
    opening_moves: Annotated[
        int | None,
        _option("--opening-moves", "N", "Random moves to begin with [none under 81 cells]."),
    ] = None,
    draw_after: Annotated[
        int | None, _option("--draw-after", "N", "A game of this many moves is drawn.")
    ] = None,
    seed: options.Seed = None,
) -> Given:
    return _given(locals())


def _times(
    move_time: Annotated[float | None, _option("--move-time", "SECONDS", "For a move.")] = None,
    clock: Annotated[
        float | None, _option("--clock", "SECONDS", "For all of a player's moves in a game.")
    ] = None,
    increment: Annotated[
        float | None, _option("--increment", "SECONDS", "Added to the clock after each move.")
    ] = None,
    grace: Annotated[
        float | None, _option("--grace", "SECONDS", "How late an answer may be [1].")
    ] = None,
    start_time: Annotated[
        float | None, _option("--start-time", "SECONDS", "For a program to start [10].")
    ] = None,
) -> Given:
    return _given(locals())


def _test(
    sprt: Annotated[
        bool, _option("--sprt", None, "Stop once it is known whether the first is stronger.")
    ] = False,
    sprt_elo0: Annotated[
        float | None, _option("--sprt-elo0", "ELO", "The gain that is too little [0].")
    ] = None,
    sprt_elo: Annotated[
        float | None, _option("--sprt-elo", "ELO", "The gain that must be detected [20].")
    ] = None,
    sprt_alpha: Annotated[
        float | None, _option("--sprt-alpha", "P", "The chance of a false pass [0.05].")
    ] = None,
    sprt_beta: Annotated[
        float | None, _option("--sprt-beta", "P", "The chance of a false failure [0.05].")
    ] = None,
) -> Given:
    return _given(locals())


def _running(
    about_names: Annotated[
        bool, _option("--about-names", None, "Name each brain as its ABOUT does.")
    ] = False,
    keep_going: Annotated[
        bool, _option("--keep-going", None, "Play without the entrants that cannot start.")
    ] = False,
    jobs: Annotated[
        int | None, _option("--jobs", "N", "Games at once [1, or the cluster's threads].")
    ] = None,
    scheduler: Annotated[
        str | None, _option("--scheduler", "ADDRESS", "Play on this Dask cluster.")
    ] = None,
) -> Given:
    return _given(locals())


def _files(
    out: Annotated[str | None, _option("--out", "FILE.ttt", "Gets each game as it ends.")] = None,
    resume: Annotated[bool, _option("--resume", None, "Go on with the match in --out.")] = False,
    notes: Annotated[
        bool, _option("--notes", None, "Record each move's time and the brain's last message.")
    ] = False,
    report: match_results.Report = None,
    log: Annotated[
        str | None, _option("--log", "FOLDER", "Gets all that the programs said in each game.")
    ] = None,
) -> Given:
    return _given(locals())


Game = Annotated[Given, Group(_game)]
Games = Annotated[Given, Group(_games)]
Times = Annotated[Given, Group(_times)]
Test = Annotated[Given, Group(_test)]
Running = Annotated[Given, Group(_running)]
Files = Annotated[Given, Group(_files)]
