"""Our JSON lines: what `ttt run --json` prints. Keys may be added, but never removed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, TypeVar

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.stated_variant import take_variant
from tttlang.formats.transcripts.transcript import (
    MAX_MOVES,
    MAX_RECORD_LINE,
    BadRecord,
    Place,
    RecordLines,
    Stone,
    TooLarge,
    Transcript,
    TranscriptBranch,
)
from tttlang.formats.writer import CannotHold, Writer
from tttlang.game import Choice, Move, Record
from tttlang.game.describe import number_or_none
from tttlang.game.rules import CLASSIC_LENGTH, RULES
from tttlang.language.diagnostics import Span

_Value = TypeVar("_Value")
_KINDS = {int: "a whole number", str: "a string", bool: "true or false", list: "a list"}


def record_data(record: Record) -> dict[str, Any]:
    """A record as the data of its JSON line."""
    game, outcome = record.game, record.game.outcome
    numbers = {player.sign: number for number, player in enumerate(game.players, 1)}

    def stones(choices: Iterable[Choice]) -> list[dict[str, Any]]:
        return [{"player": numbers[player.sign], "x": x, "y": y} for player, (x, y) in choices]

    def line(moves: tuple[Move, ...]) -> list[dict[str, Any]]:
        choices = stones(move.choice for move in moves)
        for choice, move in zip(choices, moves, strict=True):
            if lifted := move.game.lifted:
                choice["lifted"] = [list(point) for point in lifted]
            if move.note is not None:
                choice["note"] = move.note
            if move.variations:
                choice["variations"] = [line(each) for each in move.variations]
        return choices

    is_plain = not (record.has_annotated_moves or game.rules.added)
    return {
        "game": record.number,
        "width": game.board.width,
        "height": game.board.height,
        "win_length": game.win_length,
        "exact": game.exact,
        "rule": game.rule,
        "variant": game.variant and list(game.variant),
        "players": [
            {"number": number, "name": player.name, "sign": player.sign}
            for number, player in enumerate(game.players, 1)
        ],
        "first_player": game.number_of(game.first_player),
        "position": stones(game.position),
        "choices": stones(game.choices) if is_plain else line(record.moves),
        "status": game.status,
        "winner": number_or_none(game, game.winner),
        "line": [list(point) for point in outcome.line] if outcome and outcome.line else None,
        "to_move": number_or_none(game, game.to_move),
        "resigned": number_or_none(game, outcome.resigned if outcome else None),
        "ending": game.ending,
        "foul": game.foul,
        "tags": dict(record.tags),
        "note": record.note,
    }


def json_line(source: str, record: Record) -> str:
    """A record as one line of JSON, which names the file that it came from."""
    return json.dumps({"source": source, **record_data(record)})


class JsonWriter(Writer):
    """Writes each game as one line of JSON."""

    def text(self, record: Record) -> str:
        """The game's line. Raises CannotHold if it would be too long to read back."""
        line = json_line(self.source, record)
        if len(line) > MAX_RECORD_LINE:
            raise CannotHold(f"its line would be over {MAX_RECORD_LINE:,} characters long")
        return f"{line}\n"


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read a file of JSON lines, one game from each line."""
    lines = RecordLines(stream, options.encoding)
    for line in lines:
        place = line._replace(span=Span(1, 1))
        game = Transcript(place, usual_length=CLASSIC_LENGTH)
        try:
            _fill(game, _parsed(place))
        except TooLarge as error:
            game = Transcript(place, fault=error.at(place).diagnostic)
        except BadRecord as error:
            game = Transcript(place, fault=error.diagnostic)
        yield lines.finished(game)


def _parsed(place: Place) -> object:
    try:
        return json.loads(place.text)
    except json.JSONDecodeError as error:
        at = place._replace(span=Span(error.pos + 1, 1))
        raise BadRecord(
            at, f"this is not JSON: {error.msg}", "each game is one whole line"
        ) from None
    except (ValueError, RecursionError):
        raise BadRecord(place, "this JSON is nested too deep, or has too long a number") from None


def _cells(pairs: object, place: Place) -> list[tuple[int, int]]:
    """The cells of a choice's `lifted`, sorted."""

    def is_cell(pair: object) -> bool:
        return isinstance(pair, list) and [type(n) in (int, float) for n in pair] == [True, True]

    if not (isinstance(pairs, list) and all(map(is_cell, pairs))):
        raise BadRecord(place, '"lifted" must be a list of [x, y] pairs')
    return sorted((x, y) for x, y in pairs)


def _fill(game: Transcript, data: Any) -> None:
    """Copy one game's data into its transcript. Raises BadRecord if a key is missing or wrong."""

    def optional(holder: object, key: str, kind: type[_Value]) -> _Value | None:
        if not isinstance(holder, dict):
            raise BadRecord(game.place, f'expected an object with "{key}"')
        value = holder.get(key)
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)  # Data frames write 1.0 in a column that also holds nulls.
        if value is not None and type(value) is not kind:
            raise BadRecord(game.place, f'"{key}" must be {_KINDS.get(kind, "an object")}')
        return value

    def required(holder: object, key: str, kind: type[_Value]) -> _Value:
        if (value := optional(holder, key, kind)) is None:
            raise BadRecord(
                game.place,
                f'"{key}" is missing',
                "each line has the keys that tttlang writes for a game",
            )
        return value

    def stone(holder: object) -> Stone:
        point = required(holder, "x", int), required(holder, "y", int)
        return Stone(required(holder, "player", int), point, game.place)

    def take_note(branch: TranscriptBranch, number: int, holder: object) -> None:
        if (note := optional(holder, "note", str)) is not None:
            branch.add_note(number, game.as_note(note, game.place))

    def fill_branch(branch: TranscriptBranch, choices: object) -> None:
        if not isinstance(choices, list) or (branch.depth and not choices):
            raise BadRecord(game.place, "each variation must be a list of one or more choices")
        for number, choice in enumerate(choices[:MAX_MOVES], 1):
            player, point, place = stone(choice)
            branch.extend([player], [point], [place])
            take_note(branch, number, choice)
            if choice.get("lifted") is not None:
                game.lifted[branch, number] = _cells(choice["lifted"], place)
            for variation in optional(choice, "variations", list) or ():
                fill_branch(branch.nest_variation(number), variation)

    game.size = required(data, "width", int), required(data, "height", int)
    length, named = optional(data, "win_length", int), optional(data, "rule", str)
    rule = next((each for each in RULES if each == (named or "").lower()), None)
    if named and not rule:
        raise BadRecord(game.place, f'"rule" must be {", ".join(RULES)} or null')
    if length is not None or rule:
        exact = bool(optional(data, "exact", bool))
        game.stated = ReadOptions(win_length=length, exact=exact, rule=rule)
    if (players := optional(data, "players", list)) is not None:
        game.player_count = len(players)
        for number, player in enumerate(players[:100], 1):
            if (name := optional(player, "name", str)) is not None:
                game.set_name(number, name, game.place)
            if (sign := optional(player, "sign", str)) is not None:
                game.signs[number] = sign
    if (variant := optional(data, "variant", list)) is not None:
        if not all(isinstance(statement, str) for statement in variant):
            raise BadRecord(game.place, '"variant" must be a list of strings')
        rules = take_variant(game, variant, game.place)
        told = {"win_length": length, "exact": optional(data, "exact", bool), "rule": rule}
        for key, value in told.items():
            if value not in (None, own := getattr(rules, key)):
                message = (
                    f'"{key}" is {json.dumps(value)}, but by "variant" it is {json.dumps(own)}'
                )
                raise BadRecord(game.place, message)
    game.position = list(map(stone, optional(data, "position", list) or ()))
    take_note(game.main_line, 0, data)
    fill_branch(game.main_line, required(data, "choices", list))
    opener = next(iter(game.main_line.players), None) or optional(data, "to_move", int)
    game.first_player = optional(data, "first_player", int) or opener
    game.resigned = optional(data, "resigned", int)
    tags = optional(data, "tags", dict) or {}
    for key in tags:
        game.set_tag(key, required(tags, key, str), game.place)
    match optional(data, "status", str):
        case "won":
            game.claim = "won", required(data, "winner", int)
        case "draw":
            game.claim = "draw", None
        case "unfinished":
            game.claim = "unfinished", None
        case str():
            raise BadRecord(game.place, '"status" must be won, draw or unfinished')
