"""Reads a file of openings: records in any format, or lines of pos strings or offsets."""

import re
from collections.abc import Callable, Iterator
from textwrap import shorten
from typing import BinaryIO

from tttlang.arena.errors import BadOpenings, MatchError, explaining_os_errors
from tttlang.arena.setup.opening import Opening
from tttlang.formats import pos
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import EXTENSIONS, extension
from tttlang.formats.transcripts.transcript import Place
from tttlang.game import Point, Rules
from tttlang.game.errors import BadPosition, IllegalChoice
from tttlang.game.values import default_players
from tttlang.interpreter.events import Closed
from tttlang.language.diagnostics import Diagnostic, first_error
from tttlang.pipeline import run_file
from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable

_OpeningOrFault = tuple[Place, Opening] | Diagnostic
OnWarning = Callable[[str, Diagnostic], None]
"""Takes a file's path, and one of its warnings."""


def read_openings(path: str, rules: Rules, on_warning: OnWarning | None = None) -> list[Opening]:
    """Read a file's openings, and check them against the rules. A path of - is standard input.

    Raises BadOpenings with every fault of the file.
    """
    is_record = f".{extension(path)}" in EXTENSIONS and extension(path) != "pos"
    is_piped = path == "-"
    openings, diagnostics = [], []
    try:
        with (
            explaining_os_errors("read", path),
            open(0 if is_piped else path, "rb", closefd=not is_piped) as stream,
        ):
            for found in _records(stream, path, rules) if is_record else _lines(stream, rules):
                if isinstance(found, Diagnostic):
                    diagnostics.append(found)
                elif fault := _fault(found[1], rules):
                    diagnostics.append(found[0].error(fault))
                else:
                    openings.append(found[1])
    except Unreadable as error:
        raise MatchError(f"cannot read {path}: {error}") from None
    if first := first_error(diagnostics):
        raise BadOpenings(f"{path}:{first.line}: {first.message}", path, diagnostics)
    if on_warning:
        for warning in diagnostics:
            on_warning(path, warning)
    if not openings:
        raise BadOpenings(f"there are no openings in {path}", path)
    return openings


def _fault(opening: Opening, rules: Rules) -> str | None:
    """Why the opening cannot be played under the rules, if it cannot."""
    try:
        game = opening.start(rules, default_players(rules.seats))
    except BadPosition as error:
        return f"under the match's rules, {error}"
    try:
        for point in opening.moves:
            game = game.play(point)
    except IllegalChoice as error:
        return f"move {game.move_count + 1} of this opening: {error}"
    return "this opening ends the game" if game.outcome else None


def _records(stream: BinaryIO, name: str, rules: Rules) -> Iterator[_OpeningOrFault]:
    options = ReadOptions().under(rules)
    if not rules.added:  # A plain opening serves any number of players.
        options = options._replace(seats=None)
    for event in run_file(stream, name, options, move_events=False):
        if isinstance(event, Diagnostic):
            yield event
        elif isinstance(event, Closed):
            game, place = event.record.game, Place.whole_line(*event.opening_line[:2])
            if (rules.added or game.rules.added) and game.rules != rules:
                yield place.error(
                    "this opening is under other rules than the match",
                    f"it has {_spelt(game.rules)}, and the match has {_spelt(rules)}",
                )
            elif game.board != rules.board:
                yield place.error(
                    f"this opening is for {game.board}, but the match is on {rules.board}"
                )
            elif game.position and len(game.players) != rules.seats:
                yield place.error(
                    f"this position is for {len(game.players)} players, not {rules.seats}"
                )
            else:
                yield place, Opening.of(game)


def _spelt(rules: Rules) -> str:
    return shorten(" / ".join(rules.statements()), 200, placeholder=" …")


def _lines(stream: BinaryIO, rules: Rules) -> Iterator[_OpeningOrFault]:
    for number, text in enumerate(LineReader(stream), 1):
        words, place = text.replace(",", " ").split(), Place.whole_line(number, text)
        if not words:
            continue
        if words[0][0].isalpha():
            transcript = pos.transcript(number, text)
            moves = tuple(Point(*at) for at in transcript.main_line.moves)
            yield transcript.fault or (place, Opening(moves))
        elif len(words) % 2 == 0 and all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words):
            x, y = rules.board.width // 2 + 1, rules.board.height // 2 + 1
            pairs = zip(words[::2], words[1::2], strict=True)
            yield place, Opening(tuple(Point(x + int(dx), y + int(dy)) for dx, dy in pairs))
        else:
            help = "write offsets from the centre, as in 0,0, 1,-1, or a pos string, as in h8i7"
            yield place.error("this is not an opening", help)
