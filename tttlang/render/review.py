"""A game's review: as text, as JSON data, as a replay's marks, and as notes in its record."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.render.review_marks import ReviewMarks
from tttlang.textio.display import Paint, pad, width

if TYPE_CHECKING:
    from tttlang.engine.reviewer.verdicts import Review, Verdict

CHANCE_LEGEND = "Each chance is the mover's, after the move. A draw is 50%."
_NOTE_PREFIX = "Review: "
_BETTER_NOTE = _NOTE_PREFIX + "the better move."
_SYMBOLS = {
    "best": "",
    "fair": "",
    "slower win": "?!",
    "faster loss": "?!",
    "missed win": "?",
    "blunder": "??",
    "lets the opponent win next move": "??",
}
_CELL = "[a-z]+[0-9]+"
_MARK = "|".join(mark for mark in _SYMBOLS if mark != "best")
# Every line that a review writes into a note. Saved files hold these, so none may be taken out.
_WRITTEN_BY_A_REVIEW = re.compile(
    rf"{_NOTE_PREFIX}(the better move\."
    rf"|({_MARK}) \((proven|estimate)\)(; better: {_CELL})?(; chance of winning [0-9]+%)?"
    rf"|Move [0-9]+, {_CELL} by .* \(\S+\), (probably )?lost the game(; play {_CELL} instead)?\."
    r"|No single move was found that lost the game\.)"
)


def symbol(verdict: Verdict) -> str:
    """The annotation for a move, such as "??", or "" for one that is good enough."""
    return _SYMBOLS[verdict.mark]


def describe_verdict(verdict: Verdict) -> str:
    """Say what mark a move got, how sure that is, and which move was better."""
    text = f"{verdict.mark} ({'proven' if verdict.proven else 'estimate'})"
    return f"{text}; better: {verdict.better.name}" if verdict.better else text


def describe_losing_move(game: Game, review: Review) -> str:
    """Say which move lost the game, or return "" if nobody lost."""
    verdict = review.losing_move
    if verdict is None:
        return "No single move was found that lost the game." if game.winner else ""
    player, point = verdict.choice
    lost = "lost the game" if verdict.proven else "probably lost the game"
    instead = f"; play {verdict.better.name} instead" if verdict.better else ""
    return f"Move {verdict.number}, {point.name} by {player}, {lost}{instead}."


def review_text(game: Game, review: Review, paint: Paint) -> str:
    """A row for each move of a review, and then the move that lost the game."""
    columns = max(width(player.sign) for player in game.players)
    has_chances = any(chance is not None for chance in review.chances)
    rows = []
    for verdict, chance in zip(review.verdicts, review.chances, strict=True):
        player, point = verdict.choice
        cell = point.name + symbol(verdict)
        move = f"{verdict.number:>4}. {pad(player.sign, columns)} {cell:<7}"
        if has_chances:
            move += " " * 6 if chance is None else f" {chance:>4.0%} "
        text = describe_verdict(verdict)
        rows.append(f"{move} {paint(text, 'bold red') if symbol(verdict) else text}")
    if has_chances:
        rows.append(paint(CHANCE_LEGEND, "dim"))
    return "\n".join([*rows, "", paint(describe_losing_move(game, review), "bold")]).rstrip()


def review_data(game: Game, review: Review) -> dict[str, Any]:
    """A review as the data that `--json` prints."""

    def data(verdict: Verdict) -> dict[str, Any]:
        player, (x, y) = verdict.choice
        chance = review.chances[verdict.number - 1]
        move = {"number": verdict.number, "player": game.number_of(player), "x": x, "y": y}
        judged = {"mark": verdict.mark, "proven": verdict.proven, "better": verdict.better}
        return {**move, **judged, "chance": chance and round(chance, 3)}

    losing = review.losing_move
    return {"moves": list(map(data, review.verdicts)), "losing_move": losing and data(losing)}


def reviewed_record(record: Record, review: Review) -> Record:
    """The record with each mark but `best` as a note, and each better move as a variation.

    Its own notes and variations stay. Those of an earlier review give way.
    """
    moves, before = [], record.start
    for move, verdict, chance in zip(record.moves, review.verdicts, review.chances, strict=True):
        text = "" if verdict.mark == "best" else describe_verdict(verdict)
        if text and chance is not None:
            text += f"; chance of winning {chance:.0%}"
        variations = tuple(line for line in move.variations if not _was_added_by_a_review(line))
        if verdict.better and all(line[0].choice.point != verdict.better for line in variations):
            variations += ((Move(before.play(verdict.better), _BETTER_NOTE),),)
        moves.append(Move(move.game, _with_review_line(move.note, text), variations))
        before = move.game
    note = _with_review_line(record.note, describe_losing_move(record.game, review))
    return Record(*record, note=note, moves=moves)


def _was_added_by_a_review(line: Sequence[Move]) -> bool:
    """Whether a variation is a review's better move, to which nobody has added anything."""
    return len(line) == 1 and line[0].note == _BETTER_NOTE and not line[0].variations


def _with_review_line(note: str | None, text: str) -> str | None:
    """A note with this line of a review in place of an earlier review's."""
    own = [] if note is None else note.split("\n")
    lines = [line for line in own if not _WRITTEN_BY_A_REVIEW.fullmatch(line)]
    lines += [_NOTE_PREFIX + text] if text else []
    return "\n".join(lines) if lines else None


def marks_of(game: Game, review: Review) -> ReviewMarks:
    """A review in the form that replays show."""
    chances = (
        None if chance is None else round(chance if player == game.black else 1 - chance, 3)
        for (player, _), chance in zip(game.choices, review.chances, strict=True)
    )
    return ReviewMarks(
        tuple(map(symbol, review.verdicts)),
        tuple(map(describe_verdict, review.verdicts)),
        describe_losing_move(game, review),
        tuple(verdict.better for verdict in review.verdicts),
        tuple(chances) if len(game.players) == 2 else (),
    )
