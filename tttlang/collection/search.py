"""Finds the games of a collection that reach a position, and counts what was played next."""

import json
import os
import sqlite3
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tttlang.collection import entries
from tttlang.collection.catalogue import Catalogue
from tttlang.collection.database import Damaged, index_path, unpacked, with_index
from tttlang.collection.found import FileHits, Found, FoundGames, NextMove, in_order
from tttlang.collection.questions import Filters, Question, on_same_board
from tttlang.collection.sources import Progress
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.game import Board, Game, Point, Record, Rules
from tttlang.language.diagnostics import Diagnostic

_ALL_GAMES = Filters()


def search(
    paths: Iterable[str | os.PathLike[str]],
    question: Question,
    options: ReadOptions = DEFAULT_READ_OPTIONS,
    filters: Filters = _ALL_GAMES,
    progress: Progress = lambda done, total, doing: None,
) -> Found:
    """Search files and folders, after indexing whatever in them is new or has changed.

    Raises the question's ValueError if no rules of the collection allow its position, and OSError
    if no index can be made.
    """
    names, warnings = list(map(os.fsdecode, paths)), list[Diagnostic]()

    def warn(message: str) -> None:
        help = "TTT_CACHE can name another folder"
        warning = Diagnostic("warning", "no-index", message, 1, help=help)
        warnings.append(warning.in_source(str(index_path())))

    def answer(database: sqlite3.Connection) -> Found:
        catalogue = Catalogue(database, names, options, progress)
        allowed = _allowed(database, catalogue.files, filters)
        numbers: defaultdict[int, set[int]] = defaultdict(set)
        moves: defaultdict[Board, list[NextMove]] = defaultdict(list)
        for game in _positions(question, catalogue.kinds):
            target = entries.coder_for(game.rules).target(game)
            codes: list[int] = []
            for file, hits in _hits(database, target, catalogue.files):
                if allowed is not None:
                    hits = hits.among(allowed.get(file, ()))
                if hits.numbers:
                    found = set(hits.numbers)
                    numbers[file] |= found
                    has_repeats = len(found) < len(hits.numbers)
                    codes += target.without_repeats(hits) if has_repeats else hits.codes
            moves[game.board] += _rows(target.tally(codes))
        by_file = [
            FileHits(file, name, sorted(numbers[file]))
            for file, name in catalogue.files.items()
            if numbers.get(file)
        ]
        return Found(
            FoundGames(database, by_file),
            in_order(move for rows in moves.values() for move in rows),
            (*warnings, *catalogue.diagnostics),
            sum(catalogue.kinds.values()),
            tuple(catalogue.kinds),
            {board: in_order(rows) for board, rows in moves.items() if rows},
        )

    return with_index(answer, warn)


def _positions(question: Question, kinds: Iterable[Rules]) -> list[Game]:
    """The position under each set of rules that allows it."""
    games, errors = [], []
    for rules in kinds:
        try:
            if game := question(rules):
                games.append(game)
        except ValueError as error:
            errors.append(error)
    if errors and not games:
        raise errors[0]
    return games


def _allowed(
    database: sqlite3.Connection, files: Iterable[int], filters: Filters
) -> dict[int, set[int]] | None:
    """The numbers of each file's games that pass the filters, or None if there is no filter."""
    condition, values = filters.as_sql()
    if not condition:
        return None
    rows = database.execute(
        "SELECT file, json_group_array(number) FROM games "
        f"WHERE file IN (SELECT value FROM json_each(:files)) AND {condition} GROUP BY file",
        values | {"files": json.dumps(list(files))},
    )
    return {file: set(json.loads(numbers)) for file, numbers in rows}


def _hits(
    database: sqlite3.Connection, target: entries.Target, files: dict[int, str]
) -> Iterator[tuple[int, entries.Hits]]:
    """The target's entries in these files. All of one game's come together."""
    query = "SELECT file, crc, entries FROM positions WHERE bucket = ?"
    for file, crc, held in database.execute(query, [entries.bucket_of(target.stones)]):
        if file in files:
            if not isinstance(held, bytes) or zlib.crc32(held) != crc:
                raise Damaged("a checksum is wrong")
            yield file, target.hits(held)


def _rows(tally: Counter[tuple[Point, int]]) -> Iterator[NextMove]:
    for (point, result), games in tally.items():
        results = (games * (result == each) for each in (entries.WIN, entries.DRAW, entries.LOSS))
        yield NextMove(point, games, *results)


def stored_record(source: str, number: int, options: ReadOptions = DEFAULT_READ_OPTIONS) -> Record:
    """A game of a file, out of the index. Raises LookupError if there is no such game."""

    def fetch(database: sqlite3.Connection) -> Record | None:
        files = Catalogue(database, [source], options, lambda done, total, doing: None).files
        query = "SELECT record FROM records WHERE file = ? AND number = ?"
        row = database.execute(query, [next(iter(files), None), min(number, 1 << 32)]).fetchone()
        record: Record | None = row and unpacked(row)[0]
        database.close()
        return record

    if record := with_index(fetch, lambda message: None):
        return record
    raise LookupError(f"there is no game {number} in {source}")


def reached_at(game: Game, position: Game) -> int | None:
    """After how many of its moves a game first shows a position, perhaps turned, if it does."""
    if not (asked := on_same_board(position)(game.rules)):
        return None
    coder = entries.coder_for(game.rules)
    target = coder.target(asked)
    found = coder.entries(entries.with_black_first(game), 0, [0] * game.rules.seats)
    return next((ply for ply, entry in enumerate(found) if target.pattern.match(entry)), None)
