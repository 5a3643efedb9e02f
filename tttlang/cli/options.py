"""Options that several commands share, each declared once as an annotation."""

from collections.abc import Sequence
from typing import Annotated

import typer

from tttlang.cli.option_groups import Group
from tttlang.cli.without_typer import as_flags
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, MAX_MEMORY, MAX_THREADS, Limit
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions, code_page
from tttlang.formats.registry import FORMATS
from tttlang.game import Board, Game, Rules
from tttlang.game.row_numbers import FROM_BOTTOM
from tttlang.game.rules import GOMOKU_LENGTH, RULES
from tttlang.game.values import MAX_PLAYERS, MAX_SIDE, MIN_PLAYERS, parse_size
from tttlang.language.diagnostics import ScriptError
from tttlang.textio.display import printable

PLAIN_GOMOKU = ("freestyle", "standard")
"""The names of --rule that stand for a win length, and for whether it is exact."""

Strict = Annotated[bool, typer.Option("--strict", help="Let warnings fail too.")]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
]
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="- is standard input.")]
From = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="FORMAT", help=f"Read as {', '.join(FORMATS)}, whatever the name."
    ),
]
Size = Annotated[
    str | None, typer.Option("--size", metavar="WxH", help="The board, where no record gives it.")
]
WinLength = Annotated[
    int | None,
    typer.Option(
        "--win-length", min=1, max=MAX_SIDE, help="How many in a row win, where no record says."
    ),
]
Exact = Annotated[bool, typer.Option("--exact", help="A longer run does not win.")]
Rule = Annotated[
    str | None,
    typer.Option(
        "--rule", metavar="NAME", help="freestyle, standard, renju or caro, where no record says."
    ),
]
Variant = Annotated[
    str | None,
    typer.Option(
        "--variant",
        metavar="NAME|FILE",
        help="A named game, or the rules of a file's first game, where no record gives any.",
    ),
]
FlipRows = Annotated[
    bool,
    typer.Option("--flip-rows", help="Count rows from the bottom, except in scripts and JSON."),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The code page, such as gbk, where no file names it."
    ),
]
Position = Annotated[
    str | None,
    typer.Option("--position", metavar="ROWS", help="Stones to start from, such as XO./.X./..O"),
]
Moves = Annotated[
    str | None,
    typer.Option("--moves", metavar="CELLS", help='Moves to play first, such as "b2 a1".'),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
Json = Annotated[bool, typer.Option("--json", help="One JSON object a game.")]
Players = Annotated[
    int | None,
    typer.Option("--players", min=MIN_PLAYERS, max=MAX_PLAYERS, help="How many play [2]."),
]
State = Annotated[
    str | None,
    typer.Option(
        "--state",
        metavar="DIGITS",
        help="A digit a cell, row by row: 1 free, 2 first player, 3 second.",
    ),
]
SolveTime = Annotated[
    float,
    typer.Option(
        "--solve-time", metavar="SECONDS", min=0.001, max=1e7, help="Seconds for each solving."
    ),
]
Memory = Annotated[
    int,
    typer.Option(
        "--memory", metavar="MB", min=1, max=MAX_MEMORY, help="Megabytes for the search's tables."
    ),
]
Threads = Annotated[
    int | None,
    typer.Option("--threads", min=1, max=MAX_THREADS, help="Threads to use [one a core, up to 8]."),
]
Seed = Annotated[int | None, typer.Option("--seed", min=0, help="Fixes every random draw.")]
ReviewFlag = Annotated[bool, typer.Option("--review", help="Show the marks of ttt review.")]
GameNumber = Annotated[
    int | None, typer.Option("--game", min=1, help="Pick one game from a file of many.")
]

Include = Annotated[
    list[str] | None,
    typer.Option("--include", metavar="GLOB", help="In folders, take only files such as *.txt."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="GLOB", help="In folders, leave out such files and folders."),
]


def board_of(size: str | None) -> Board | None:
    """The board that --size names, or None if the option was not given."""
    if size is None:
        return None
    try:
        return parse_size(size)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--size") from None


def rule_of(name: str | None, exact: bool) -> str | None:
    """The name that --rule gives, which must be a known one that goes with --exact."""
    rule, known = name and name.lower(), (*PLAIN_GOMOKU, *RULES)
    if rule is not None and rule not in known:
        raise typer.BadParameter(f"the rules are {', '.join(known)}", param_hint="--rule")
    if exact and rule == "freestyle":
        raise typer.BadParameter("in freestyle a longer run wins too", param_hint="--exact")
    return rule


def variant_of(name: str) -> Rules:
    """The rules that --variant names: those of a named game, or of a file's first game."""
    from tttlang.load_and_save import read_variant

    try:
        return read_variant(name)
    except ValueError as error:
        raise typer.BadParameter(printable(str(error)), param_hint="--variant") from None


def format_of(name: str | None, known: Sequence[str], option: str) -> str | None:
    """The format that an option names, which must be a known one, or None if it names none."""
    kind = name and name.lower().removeprefix(".")
    if kind is not None and kind not in known:
        raise typer.BadParameter(f"the formats are {', '.join(known)}", param_hint=option)
    return kind


def _kind_of_game(
    size: Size = None,
    win_length: WinLength = None,
    exact: Exact = False,
    rule: Rule = None,
    variant: Variant = None,
) -> ReadOptions:
    """The options that say which game is played. An option added here reaches every command."""
    rule = rule_of(rule, exact)
    named = next((each for each in RULES if each == rule), None)
    if rule and not named:
        win_length, exact = win_length or GOMOKU_LENGTH, rule == "standard"
    kind = ReadOptions(None, board_of(size), win_length, exact, named)
    if variant is not None:
        rules = variant_of(variant)
        try:
            board = kind.board and rules.geometry.with_layers_of(kind.board)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--size") from None
        try:
            game = Game(
                board, win_length=win_length, exact=exact, rule=named, variant=rules.statements()
            )
        except ScriptError as error:
            raise typer.BadParameter(error.diagnostics[0].message, param_hint="--variant") from None
        return kind.under(game.rules)
    kind = kind._replace(names_gomoku=bool(rule))
    if rule:
        try:
            kind.rules()
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--rule") from None
    return kind


KindOfGame = Annotated[ReadOptions, Group(_kind_of_game)]


def _reading(
    source_format: From = None,
    kind: KindOfGame = DEFAULT_READ_OPTIONS,
    flip_rows: FlipRows = False,
    encoding: Encoding = None,
) -> ReadOptions:
    """The options that say how to read a record."""
    FROM_BOTTOM.set(flip_rows)  # For all that the command goes on to show.
    named = format_of(source_format, FORMATS, "--from")
    try:
        codec = code_page(encoding)
    except ValueError as error:
        raise typer.BadParameter(printable(str(error)), param_hint="--encoding") from None
    return kind._replace(format=named, flip_rows=flip_rows, spell=as_flags, encoding=codec)


def _solving(solve_time: SolveTime = DEFAULT_SECONDS, memory: Memory = DEFAULT_MEMORY) -> Limit:
    """The options that limit the solver."""
    return Limit(solve_time, memory)


Reading = Annotated[ReadOptions, Group(_reading)]
Solving = Annotated[Limit, Group(_solving)]
