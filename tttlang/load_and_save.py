"""The library's way to read and write games: `load` and `save`, or `loads` and `dumps` for text."""

import codecs
import io
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any, BinaryIO, TextIO, cast

from tttlang.formats.options import OptionName, ReadOptions, code_page
from tttlang.formats.registry import FORMATS, SCRIPT, WRITTEN_FORMATS, extension, writer_for
from tttlang.formats.script_writer import NOT_IN_A_KEY
from tttlang.game import Board, Game, Record, Rules
from tttlang.game.row_numbers import counting_rows
from tttlang.game.rules import RuleName
from tttlang.game.tree import all_notes
from tttlang.interpreter.events import Started
from tttlang.interpreter.interpreter import MAX_NOTE_LENGTH, MAX_TAGS
from tttlang.interpreter.results import each_game
from tttlang.language.diagnostics import Diagnostic, ScriptError, first_error, unreadable_error
from tttlang.language.named_games import find_name, nearest_name
from tttlang.pipeline import run_file
from tttlang.textio.characters import REFUSED_CHARACTER, code_point
from tttlang.textio.errors import Unreadable, reason
from tttlang.textio.files import PathName, replacing

Games = Game | Record | Iterable[Game | Record]


def load(
    file: PathName | IO[str] | IO[bytes],
    format: str | None = None,
    *,
    board: Board | None = None,
    win_length: int | None = None,
    exact: bool = False,
    rule: RuleName | None = None,
    variant: str | Iterable[str] | None = None,
    flip_rows: bool = False,
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a file, given by its path or already open, each read as it is asked for.

    `format` is a format's name, such as "ttt" or "sgf"; without it, the name or the content tells.
    `board`, `win_length`, `exact`, `rule` and `variant` are as for Game, and supply what a record
    leaves out. With `flip_rows`, row 1 of a move list is at the bottom. `encoding` is the code
    page, such as "gbk", of a file that is not Unicode and names none.

    A game with a fault raises ScriptError when its turn comes. Warnings go to `warnings.warn`.
    """
    kind = format and _known_format(format, FORMATS)
    options = ReadOptions(kind, board, win_length, exact, rule, flip_rows, _as_keywords)
    options = options._replace(encoding=code_page(encoding))
    if variant is not None:
        game = Game(board, win_length=win_length, exact=exact, rule=rule, variant=variant)
        options = options.under(game.rules)
    elif rule:
        options.rules()
    if isinstance(file, str | os.PathLike):
        os.stat(file)  # So that a wrong path fails here, and not where the games are used.
    return _records(file, options)


def loads(
    text: str,
    format: str | None = None,
    *,
    board: Board | None = None,
    win_length: int | None = None,
    exact: bool = False,
    rule: RuleName | None = None,
    variant: str | Iterable[str] | None = None,
    flip_rows: bool = False,
) -> Iterator[Record]:
    """As `load`, for the text of a file.

    >>> [record.game.move_count for record in loads("(;SZ[15];B[hh];W[ii])")]
    [2]
    """
    return load(
        io.StringIO(text),
        format,
        board=board,
        win_length=win_length,
        exact=exact,
        rule=rule,
        variant=variant,
        flip_rows=flip_rows,
    )


def save(
    games: Games,
    file: PathName | IO[str] | IO[bytes],
    format: str | None = None,
    *,
    flip_rows: bool = False,
) -> set[str]:
    """Write a Game, a Record or many of them, and give what the format had to leave out.

    `format` is one that `load` reads, "svg" or "html"; without it, the name tells. A path is
    replaced only once everything is written. A game that the format would turn into another, such
    as one of three players in SGF, raises ValueError.
    """
    name = _name_of(file)
    is_path = isinstance(file, str | os.PathLike)
    if format is None and not is_path and extension(name) not in WRITTEN_FORMATS:
        format = SCRIPT
    kind = _known_format(format or extension(name), WRITTEN_FORMATS)
    with _for_writing(file) as stream, counting_rows(flip_rows):
        options = ReadOptions(flip_rows=flip_rows, spell=_as_keywords)
        writer = writer_for(kind, stream, name, options)
        for number, game in enumerate([games] if isinstance(games, Game | Record) else games, 1):
            if not isinstance(game, Game | Record):
                raise TypeError(f"save takes games and records, not {type(game).__name__}")
            writer.add(
                _with_checked_text(game)
                if isinstance(game, Record)
                else Record(game, number=number)
            )
        if not writer.count:
            raise ValueError("there is no game to save")
        writer.finish()
    return writer.lost


def dumps(games: Games, format: str = SCRIPT, *, flip_rows: bool = False) -> str:
    """The text that `save` would write.

    >>> dumps(Game(Board(15, 15), win_length=5).play("h8").play("i9"), "pos")
    'h8i9\\n'
    """
    stream = io.StringIO()
    save(games, stream, format, flip_rows=flip_rows)
    return stream.getvalue()


def _with_checked_text(record: Record) -> Record:
    """Return the record, or raise if a program gave it text that no format would give back."""
    for key, value in record.tags.items():
        if not (isinstance(key, str) and isinstance(value, str)):
            raise TypeError(f"a tag's key and value are strings, not {key!r} and {value!r}")
        if not key or NOT_IN_A_KEY.search(key):
            raise ValueError(f"a tag's key is one word, without quotes or #, not {key!r}")
        if refused := REFUSED_CHARACTER.search(key + value):
            raise ValueError(f"the tag {key!r} cannot hold {code_point(refused[0])}")
    if any(len(note) > MAX_NOTE_LENGTH for note in all_notes(record).values()):
        raise ValueError(f"a note has at most {MAX_NOTE_LENGTH:,} characters")
    if len(record.tags) > MAX_TAGS:
        raise ValueError(f"a game has at most {MAX_TAGS:,} tags")
    return record


def _records(file: PathName | IO[Any], options: ReadOptions) -> Iterator[Record]:
    name = _name_of(file)
    with _for_reading(file) as stream:
        try:
            games = each_game(run_file(stream, name, options, move_events=False))
            # The caller's code runs between the games, and keeps its own way of counting.
            while True:
                with counting_rows(options.flip_rows):
                    picked = next(games, None)
                if picked is None:
                    break
                diagnostics = [each.in_source(name) for each in picked.diagnostics]
                if first_error(diagnostics):
                    raise ScriptError(*diagnostics)
                for diagnostic in diagnostics:
                    warnings.warn(str(diagnostic), stacklevel=2)
                if picked.record:
                    yield picked.record
        except Unreadable as error:
            raise ScriptError(unreadable_error(name, error)) from None


def _for_reading(file: PathName | IO[Any]) -> AbstractContextManager[BinaryIO]:
    if isinstance(file, str | os.PathLike):
        return open(file, "rb")
    return nullcontext(cast(BinaryIO, _TextAsBytes(file) if _is_text(file, "read") else file))


def _for_writing(file: PathName | IO[Any]) -> AbstractContextManager[TextIO]:
    if isinstance(file, str | os.PathLike):
        return replacing(file)
    if os.name == "nt" and isinstance(file, io.TextIOWrapper):
        return nullcontext(cast(TextIO, _PlainNewlines(file)))
    as_text = file if _is_text(file, "write") else codecs.getwriter("utf-8")(file)
    return nullcontext(cast(TextIO, as_text))


def _is_text(file: IO[Any], method: str) -> bool:
    """Whether a file takes text or bytes.

    It is found by trying, because wrappers such as those of tempfile belong to neither class.
    """
    if method == "read":
        return isinstance(file.read(0), str)
    try:
        file.write("")
    except TypeError:
        return False
    return True


class _PlainNewlines(io.TextIOBase):
    """Writes only LF to a text file. Windows adds its own CR, and .psq would get two."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> int:
        self._file.write(text.replace("\r\n", "\n"))
        return len(text)


class _TextAsBytes:
    """A text file as bytes. The BOM tells readers that no other encoding applies any more."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self._encoder = codecs.getincrementalencoder("utf-8-sig")("surrogateescape")

    def read(self, size: int) -> bytes:
        try:
            text = self._file.read(size)
            return self._encoder.encode(text) if text else b""
        except UnicodeError as error:
            raise Unreadable(f"{error}; open the file in binary mode") from None


def _name_of(file: PathName | IO[Any]) -> str:
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else Diagnostic.source


def _known_format(format: str, known: tuple[str, ...]) -> str:
    if (kind := format.lower().removeprefix(".")) not in known:
        raise ValueError(f"the format is one of {', '.join(known)}, not {format!r}")
    return kind


def _as_keywords(settings: dict[OptionName, object]) -> str:
    """Spell settings as the keyword arguments of `load`."""

    def spelt(value: object) -> str:
        return f"Board({value.width}, {value.height})" if isinstance(value, Board) else repr(value)

    return ", ".join(f"{name}={spelt(value)}" for name, value in settings.items())


def read_variant(name: str, folder: str = "") -> Rules:
    """The rules of a named game, or else those of the first game of a file in the folder.

    Raises ValueError if there is neither.
    """
    if find_name(name):
        return Game(variant=name).rules
    path = os.path.join(folder, name)
    try:
        with open(path, "rb") as stream:
            # Without an engine no bot moves, and the rules are known as soon as play begins.
            for event in run_file(stream, path, new_engine=None, move_events=False):
                if isinstance(event, Started):
                    return event.game.rules
                if isinstance(event, Diagnostic) and event.severity == "error":
                    raise Unreadable(f"line {event.line}: {event.message}")
        raise Unreadable("it holds no game")
    except (OSError, ValueError, Unreadable) as error:
        if isinstance(error, FileNotFoundError) and not os.path.splitext(name)[1]:
            near = nearest_name(name)
            help = f"did you mean {near}?" if near else "ttt help games lists them"
            raise ValueError(f"no game or file is called {name}; {help}") from None
        raise ValueError(f"cannot read {path}: {reason(error)}") from None
