"""`ttt find`: the games of a collection that reach a position, and what was played next."""

import json
import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, USAGE, Reporter
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.collection.found import Found, IndexLost
from tttlang.collection.questions import Filters, Question
from tttlang.collection.search import search
from tttlang.collection.sources import sources_in
from tttlang.formats.given_moves import play_moves
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import WRITTEN_FORMATS
from tttlang.game import Game, Rules
from tttlang.game.errors import BadPosition, IllegalChoice
from tttlang.game.position_rows import cells_of, read_rows
from tttlang.game.row_numbers import cell_name
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.textio.display import counted, printable, table_lines
from tttlang.textio.files import is_same_file

_LISTED = 20


def command(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders.")],
    moves: Annotated[
        str | None,
        typer.Option("--moves", metavar="CELLS", help='Moves to the position, such as "h8 i9".'),
    ] = None,
    rows: options.Position = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="NAME", help="Only their games. Whole words of a name will do."
        ),
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="Such as 2024 or 2024-03-15.")
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="DATE", help="The last year, month or day.")
    ] = None,
    result: Annotated[
        str | None,
        typer.Option("--result", help="black, white, draw, unknown, or a player's win or loss."),
    ] = None,
    lists_all: Annotated[
        bool, typer.Option("--all", help=f"List every game, not only the first {_LISTED}.")
    ] = False,
    out: Annotated[
        str | None, typer.Option("--out", metavar="FILE", help="Write the games that are found.")
    ] = None,
    to: Annotated[
        str | None, typer.Option("--to", metavar="FORMAT", help="The format of --out.")
    ] = None,
    force: options.Force = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False,
    read_options: options.Reading = DEFAULT_FLAGS,
) -> None:
    """Find the games that reach a position, and what was played next.

    Any order of moves counts, and so does the position turned or mirrored. Options that name a game
    keep the search to that game; without them, the moves are tried on each board in the collection.
    """
    with Reporter() as reporter:
        try:
            filters = Filters(tuple(players or ()), since, until, result and result.lower())
        except ValueError as error:
            reporter.fail(str(error))
        if out is not None:
            kind = _check_output(reporter, paths, out, to, force, as_json)
        elif to:
            reporter.fail("--to gives the format of --out, which is missing")
        question = partial(_position, read_options, rows, moves or "")
        found = _search(reporter, paths, question, read_options, filters)
        try:
            if out is not None and found.games:
                _write(reporter, found, out, kind, read_options)
            elif out is not None:
                reporter.error(f"no game was found, so {out} is not written", FAILED)
            if as_json:
                print(_as_json(found))
            elif out != "-":
                print("\n".join(_report(found, lists_all)))
        except IndexLost as error:
            reporter.fail(str(error))


def _position(named: ReadOptions, rows: str | None, moves: str, rules: Rules) -> Game | None:
    """The position under these rules, or None if the options name another game or board."""
    if not _is_named(rules, named):
        return None
    game = Game.under(rules)
    if rows is not None:
        lines = [row for row in rows.replace("/", "\n").splitlines() if row.strip()]
        if lines and (len(cells_of(lines[0])), len(lines)) != (
            rules.board.width,
            rules.board.height,
        ):
            return None
        game = Game.under(rules, position=read_rows(lines, rules.board, game.players))
    return play_moves(game, moves)


def _is_named(rules: Rules, named: ReadOptions) -> bool:
    """Whether these rules agree with all that the options say of the game."""
    if named.seats:  # Only a variant says how many play, and it says all.
        return rules == named.rules()
    if named.names_gomoku:
        line = named.win_length or GOMOKU_LENGTH, named.exact, named.rule, ()
        if (rules.win_length, rules.exact, rules.rule, rules.added) != line:
            return False
    return (
        named.board in (None, rules.board)
        and named.win_length in (None, rules.win_length)
        and (rules.exact or not named.exact)
    )


def _search(
    reporter: Reporter, paths: list[str], question: Question, reading: ReadOptions, filters: Filters
) -> Found:
    """Search with a progress bar, and report what is wrong in the collection."""
    if "-" in paths:
        reporter.fail("standard input cannot be indexed; save the games in a file")
    try:
        with LateProgress(1) as bar:

            def progress(done: int, total: int, doing: str) -> None:
                bar.update(done / (total or 1), doing)

            found = search(paths, question, reading, filters, progress)
    except BadPosition as error:
        reporter.fail(f"in --position, {error}")
    except ValueError as error:
        status = FAILED if isinstance(error, IllegalChoice) else USAGE
        reporter.fail(f"in --moves, {error}", status)
    except OSError as error:
        reporter.fail(str(error))
    for source, diagnostics in groupby(found.diagnostics, lambda each: each.source):
        with reporter.reading(source):
            for each in diagnostics:
                if each.code == "unreadable":
                    reporter.unreadable(source, each.message)
                elif each.code in ("no-index", "not-shown"):
                    reporter.message(f"ttt: {printable(each.message)}; {each.help}")
                else:
                    reporter.diagnose(source, each)
    if not found.total:
        reporter.stop_at_errors()
        reporter.fail(f"there is no game in {', '.join(paths)}")
    return found


def _check_output(
    reporter: Reporter, paths: list[str], out: str, to: str | None, force: bool, as_json: bool
) -> str:
    """The format to write. The command ends, before any work, if writing would be wrong."""
    from tttlang.cli.game_output import output_format
    from tttlang.cli.paths import require_new

    if (kind := output_format(out, to)) not in WRITTEN_FORMATS:
        reporter.fail(f"cannot tell the format of {out}: give one with --to")
    if out == "-" and as_json:
        reporter.fail("give --json or --out -, not both")
    if os.path.isfile(out):
        inputs = (each.name for path in paths for each in sources_in(path, lambda *_: None))
        if any(is_same_file(name, out) for name in inputs):
            reporter.fail(f"{out} is among the files to search; write to another file")
        require_new(reporter, out, force)
    return kind


def _write(reporter: Reporter, found: Found, out: str, kind: str, reading: ReadOptions) -> None:
    from tttlang.cli.game_output import writing_games

    with (
        writing_games(reporter, out, kind, reading, "narrow the search") as output,
        LateProgress(len(found.games)) as bar,
    ):
        for done, game in enumerate(found.games):
            record, omitted = game.stored()
            output.add(game.source, record)
            output.omitted |= omitted
            bar.update(done, f"writing {out}")


def _as_json(found: Found) -> str:
    # Joining the text is several times as fast as making an object of each of 100,000 games.
    games = []
    for _, source, numbers in found.games.by_file:
        opening = f'{{"source": {json.dumps(source)}, "game": '
        games.append(opening + f"}}, {opening}".join(map(str, numbers)) + "}")
    moves = [
        {"x": move.point.x, "y": move.point.y}
        | {"games": move.games, "wins": move.wins, "draws": move.draws, "losses": move.losses}
        for move in found.next
    ]
    return f'{{"games": [{", ".join(games)}], "next": {json.dumps(moves)}}}'


def _report(found: Found, lists_all: bool) -> Iterator[str]:
    count = len(found.games)
    yield f"Found {count:,} of {counted(found.total, 'game')}."
    if not count:
        boards = dict.fromkeys(str(rules.board) for rules in found.rules)
        yield f"The collection's boards: {', '.join(boards)}."
    if listed := found.games[: None if lists_all else _LISTED]:
        rows = [
            (game.source, str(game.number), " - ".join(game.players), game.date or "", game.result)
            for game in listed
        ]
        yield ""
        yield from _table([("File", "Game", "Players", "Date", "Result"), *rows], numbers=[1])
    if count > len(listed):
        yield f"… and {count - len(listed):,} more, which --all lists."
    for board, moves in found.next_by_board.items():
        heading = "Next" if len(found.next_by_board) == 1 else f"Next on {board}"
        counts = [
            (cell_name(m.point, board), *(f"{n:,}" for n in (m.games, m.wins, m.draws, m.losses)))
            for m in moves
        ]
        yield ""
        yield from _table([(heading, "Games", "Wins", "Draws", "Losses"), *counts], range(1, 5))


def _table(rows: Sequence[Sequence[str]], numbers: Sequence[int]) -> Iterator[str]:
    """The lines of a table whose text comes from users' files."""
    return map(str.rstrip, table_lines([list(map(printable, row)) for row in rows], numbers))
