"""Piskvork's and Gomocup's .psq records."""

import re
from collections.abc import Iterator

from tttlang.formats import losses
from tttlang.formats.transcript import BadRecord, Place, Transcript
from tttlang.game.record import Record
from tttlang.game.text import PLAIN_SPACES
from tttlang.game.values import Point
from tttlang.language.lines import LineReader

_HEADER = re.compile(
    r"piskvorky\s+([0-9]{1,9})\s*x\s*([0-9]{1,9})\s*,\s*-?[0-9]+\s*:\s*-?[0-9]+\s*,\s*([01])\b",
    re.I,
)
_MOVE = re.compile(r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*+(,\s*-?[0-9]+)?[\s,]*$")
_CUT_MOVE = re.compile(r"[-0-9\s,]+$")
_RESULT = re.compile(r"([0-9])\s*,\s*([^\W\d].*)$")
_END_CODES = {"-1": None, "0": None, "15": "timeout", "-2": "brain error"}
_TRAILER_LINES = 4


def read(lines: LineReader) -> Iterator[Transcript]:
    game = None
    trailer: list[Place] = []
    for number, text in enumerate(lines, 1):
        if not (line := text.strip()):
            continue
        place = Place.whole_line(number, text)
        if header := _HEADER.match(line):
            if game:
                yield _finished(game, trailer, False)
            size = int(header[1]), int(header[2])
            game, trailer = Transcript(place, size, first_player=int(header[3]) + 1), []
        elif game is None:
            example = "a .psq file begins with a line such as: Piskvorky 15x15, 11:11, 0"
            raise BadRecord(place, "this is not a Piskvork record", example)
        elif not trailer and (move := _MOVE.match(line)):
            game.add_move(Point(int(move[1]), int(move[2])), place)
            if move[3] and move[3].strip(", \t0"):
                game.omitted.add("move times")
        elif len(trailer) <= _TRAILER_LINES:
            trailer.append(place)
    if game:
        yield _finished(game, trailer, lines.ends_mid_line)


def _finished(game: Transcript, trailer: list[Place], ends_mid_line: bool) -> Transcript:
    try:
        if trailer:
            _read_trailer(game, trailer)
        elif ends_mid_line and len(game.moves) > 1:
            # 9,10,52 cut to 9,1 is still a move. Only its missing time gives it away.
            before, last = (_MOVE.match(move.place.text.strip()) for move in game.moves[-2:])
            if before and last and before[3] and not last[3]:
                raise BadRecord(game.moves.pop().place, "the file is cut off in this move")
    except BadRecord as error:
        game.fault = error.diagnostic
    return game


def _read_trailer(game: Transcript, trailer: list[Place]) -> None:
    words = [place.text.strip().translate(PLAIN_SPACES) for place in trailer]
    if any(map(_MOVE.match, words)) or (len(words) == 1 and words[0] not in _END_CODES):
        form = "a move is column,row or column,row,milliseconds"
        cut = len(words) == 1 and not _CUT_MOVE.match(words[0])
        message = "the file is cut off after this name" if cut else "this line is not a whole move"
        raise BadRecord(trailer[0], message, None if cut else form)
    if len(words) > 1 and words[-2] in _END_CODES and (result := _RESULT.match(words[-1])):
        words.pop()
        game.variant = game.tags["league"] = result[2]
        # 1 and 2 count from the end of a set opening that is not stored, so they name nobody.
        game.tags.update({"result": "Draw"} if result[1] == "0" else {"psq_result": result[1]})
    if len(words) in (1, 3) and re.fullmatch(r"-?[0-9]+", words[-1]):
        code = words.pop()
        if termination := _END_CODES.get(code, f"end code {code}"):
            game.tags["termination"] = termination
    if len(words) not in (0, 2):
        help = "after the moves come two names, an end code such as -1, and perhaps a result"
        raise BadRecord(trailer[len(words) - 1], "this line does not belong here", help)
    game.names = dict(enumerate(words, 1))


def write(record: Record) -> tuple[str, set[str]]:
    game, tags = record.game, dict(record.tags)
    losses.require_two_players(game)
    losses.refuse_resignation(game)
    lost = losses.rule_loss(game) | ({"signs"} if losses.has_own_signs(game) else set())
    lines = [f"Piskvorky {game.board}, 0:0, {game.number_of(game.first_player) - 1}"]
    lines += [f"{x},{y},0" for _, (x, y) in game.choices]
    names = [player.name for player in game.players]
    if not all(map(_reads_back_as_a_name, names)):
        lost.add("names")
    elif losses.has_own_names(game):
        lines += names
    code = next((c for c, words in _END_CODES.items() if words == tags.get("termination")), "-1")
    lines.append(code)
    if code != "-1":
        del tags["termination"]
    digit = "0" if tags.get("result") == "Draw" else tags.get("psq_result", "")
    if _RESULT.match(result := f"{digit},{tags.get('league', '')}"):
        lines.append(result)
        del tags["league"], tags["result" if tags.get("result") == "Draw" else "psq_result"]
    lost |= {f"the tag {key}" for key in tags}
    return "".join(f"{line}\r\n" for line in lines), lost


def _reads_back_as_a_name(name: str) -> bool:
    looks_like_more = re.match(r"[-+0-9\s,]+$|[-+]?[0-9]+\s*,", name) or _HEADER.match(name)
    return bool(name) and name == name.strip().lstrip("\ufeff") and not looks_like_more
