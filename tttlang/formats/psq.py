"""Piskvork's and Gomocup's .psq records."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.rule_names import FREESTYLE, is_known_rule, named_rule
from tttlang.formats.transcripts.transcript import BadRecord, Place, RecordLines, Transcript
from tttlang.formats.writer import (
    OneGameOnly,
    Writer,
    has_own_names,
    has_own_signs,
    meaningful_tags,
    require_only_moves,
)
from tttlang.game import Game, Record
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.textio.characters import PLAIN_SPACES

_HEADER = re.compile(
    r"piskvorky\s+([0-9]{1,9})\s*x\s*([0-9]{1,9})\s*,\s*-?[0-9]+\s*:\s*-?[0-9]+\s*,\s*([01])\b",
    re.I,
)
MOVE = re.compile(r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*+(,\s*-?[0-9]+)?[\s,]*$")
_CUT_MOVE = re.compile(r"[-0-9\s,]+$")
_RESULT = re.compile(r"([0-9]|-1)\s*,\s*([^\W\d].*)$")
_END_CODES = {"-1": None, "0": None, "15": "timeout", "-2": "brain error"}
_TRAILER_LINES = 4
_NO_RESULT = "-1"
_LEAGUES = {
    "renju": ReadOptions(win_length=GOMOKU_LENGTH, rule="renju"),
    "caro": ReadOptions(win_length=GOMOKU_LENGTH, exact=True, rule="caro"),
    "standard": ReadOptions(win_length=GOMOKU_LENGTH, exact=True),
}


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of a .psq file, or of several that were joined."""
    lines = RecordLines(stream, options.encoding)
    game = None
    trailer: list[Place] = []
    for place in lines:
        line = place.text.strip()
        if header := _HEADER.match(line):
            if game:
                yield lines.finished(_with_trailer(game, trailer, options, False))
            size = int(header[1]), int(header[2])
            game, trailer = Transcript(place, size, first_player=int(header[3]) + 1), []
        elif game is None:
            example = "a .psq file begins with a line such as: Piskvorky 15x15, 11:11, 0"
            raise BadRecord(place, "this is not a Piskvork record", example)
        elif not trailer and (move := MOVE.match(line)):
            take_move(game, move, place)
        elif len(trailer) <= _TRAILER_LINES:
            trailer.append(place)
    if game:
        yield lines.finished(_with_trailer(game, trailer, options, lines.ends_mid_line))


def take_move(game: Transcript, move: re.Match[str], place: Place, first: int = 1) -> None:
    """Add the move of a match of MOVE, whose columns and rows count from `first`."""
    game.add_move((int(move[1]) + 1 - first, int(move[2]) + 1 - first), place)
    if move[3] and move[3].strip(", \t0"):
        game.omitted.add("move times")


def take_end_code(game: Transcript, word: str, place: Place) -> bool:
    """Return whether the word is an end code, and tag the game with what it says."""
    if not re.fullmatch(r"-?[0-9]+", word):
        return False
    if termination := _END_CODES.get(word, f"end code {word}"):
        game.set_tag("termination", termination, place)
    return True


def _with_trailer(
    game: Transcript, trailer: list[Place], options: ReadOptions, ends_mid_line: bool
) -> Transcript:
    """Complete a game from the lines after its moves, and look for signs of a cut-off file."""
    line = game.main_line
    try:
        if trailer:
            _read_trailer(game, trailer)
        elif ends_mid_line and len(line.moves) > 1:
            # 9,10,52 cut to 9,1 is still a move. Only its missing time gives it away.
            before, last = (MOVE.match(place.text.strip()) for place in line.places[-2:])
            if before and last and before[3] and not last[3]:
                del line.moves[-1]
                raise BadRecord(line.places.pop(), "the file is cut off in this move")
    except BadRecord as error:
        game.fault = error.diagnostic
    # Every league plays to five, so with another length the name is no more than a tag.
    if options.win_length not in (None, GOMOKU_LENGTH):
        game.stated = None
    return game


def _league_rule(league: str) -> ReadOptions | None:
    """The rule that a league states. One of freestyle leaves it to the options."""
    own = (rule for name, rule in _LEAGUES.items() if league.lower().startswith(name))
    rule = next(own, named_rule(league))
    return None if rule == FREESTYLE else rule


def _read_trailer(game: Transcript, trailer: list[Place]) -> None:
    """Read what follows the moves: two names, an end code and a result, each optional."""
    words = [place.text.strip().translate(PLAIN_SPACES) for place in trailer]
    if any(map(MOVE.match, words)) or (len(words) == 1 and words[0] not in _END_CODES):
        form = "a move is column,row or column,row,milliseconds"
        cut = len(words) == 1 and not _CUT_MOVE.match(words[0])
        message = "the file is cut off after this name" if cut else "this line is not a whole move"
        raise BadRecord(trailer[0], message, None if cut else form)
    if len(words) > 1 and words[-2] in _END_CODES and (result := _RESULT.match(words[-1])):
        words.pop()
        game.set_tag("league", result[2], trailer[-1])
        game.stated = _league_rule(result[2])
        if not (game.stated or is_known_rule(result[2])):
            game.unknown_rule = result[2], trailer[-1]
        # 1 and 2 count from the end of a set opening that is not stored, so they name nobody.
        if result[1] != _NO_RESULT:
            game.tags.update({"result": "Draw"} if result[1] == "0" else {"psq_result": result[1]})
    if len(words) in (1, 3) and take_end_code(game, words[-1], trailer[len(words) - 1]):
        words.pop()
    if len(words) not in (0, 2):
        help = "after the moves come two names, an end code such as -1, and perhaps a result"
        raise BadRecord(trailer[len(words) - 1], "this line does not belong here", help)
    for player, name in enumerate(words, 1):
        game.set_name(player, name, trailer[player - 1])


class PsqWriter(Writer):
    """Writes one game as Piskvork does."""

    def text(self, record: Record) -> str:
        """The game's lines, ended by CR LF. Raises OneGameOnly for a second game."""
        if self.count:
            raise OneGameOnly("a .psq file holds one game")
        game, tags = record.game, meaningful_tags(record)
        require_only_moves(game)
        lines = [f"Piskvorky {game.board}, 0:0, {game.number_of(game.first_player) - 1}"]
        lines += [f"{x},{y},0" for _, (x, y) in game.choices]
        names = [player.name for player in game.players]
        keeps_names = all(map(_reads_back_as_a_name, names))
        if keeps_names and has_own_names(game):
            lines += names
        code = next(
            (c for c, words in _END_CODES.items() if words == tags.get("termination")), "-1"
        )
        lines.append(code)
        if code != "-1":
            del tags["termination"]
        if league := _league(game, tags):
            lines.append(f"{_result_digit(game, tags)},{league}")
        if not _league_rule(league):
            self.lose_rule(game)
        self.lose({"names": not keeps_names, "signs": has_own_signs(game)})
        self.lose({f"the tag {key}": True for key in tags})
        self.lose_annotations(record)
        return "".join(f"{line}\r\n" for line in lines)


def _league(game: Game, tags: dict[str, str]) -> str:
    """The league to write, if any. Its tag is taken out of `tags` if it reads back as this rule."""
    own = ReadOptions(win_length=game.win_length, exact=game.exact, rule=game.rule)
    usual = next((name.title() for name, rule in _LEAGUES.items() if game.rule and rule == own), "")
    tagged = tags.get("league", "")
    reads_back = tagged == tagged.strip().translate(PLAIN_SPACES) and _RESULT.match(f"0,{tagged}")
    if reads_back and _league_rule(tagged) in (own, own if usual else None):
        return tags.pop("league")
    return usual


def _result_digit(game: Game, tags: dict[str, str]) -> str:
    """The digit that states the result. A tag that gives it is taken out of `tags`."""
    if tags.get("result") == "Draw":
        del tags["result"]
        return "0"
    if re.fullmatch("[1-9]", tags.get("psq_result", "")):
        return tags.pop("psq_result")
    if game.winner:
        return "1" if game.winner == game.first_player else "2"
    return "0" if game.outcome else _NO_RESULT


def _reads_back_as_a_name(name: str) -> bool:
    looks_like_more = re.match(r"[-+0-9\s,]+$|[-+]?[0-9]+\s*,", name) or _HEADER.match(name)
    return bool(name) and name == name.strip().lstrip("\ufeff") and not looks_like_more
