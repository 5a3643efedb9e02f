"""A game's review: as text, as data for JSON and CSV, and as a replay's marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from tttlang.game import Board, Game, Point
from tttlang.game.row_numbers import FROM_BOTTOM, cell_name
from tttlang.render.position_data import position_text
from tttlang.textio.display import Paint, pad, width

if TYPE_CHECKING:
    from tttlang.engine.reviewer.move_facts import MoveFacts
    from tttlang.engine.reviewer.verdicts import Review, Verdict


CSV_COLUMNS = (
    *("source", "game", "rules", "number", "player", "name", "opponent", "position", "move"),
    *("best", "value_before", "value_after", "mark", "proven", "chance"),
)
CHANCE_LEGEND = "Each chance is the mover's, after the move. A draw is 50%."
MARK_SYMBOLS = {
    "best": "",
    "fair": "",
    "slower win": "?!",
    "faster loss": "?!",
    "missed win": "?",
    "blunder": "??",
    "lets the opponent win next move": "??",
}
_ENGINES_LINE = r"(?m)^(Review: |With perfect play, ).*"
_NAMED_CELL = r"(Move [0-9]+, |; better: |; play |\): )([a-z]{1,2}[0-9]{1,3})\b"


def symbol(verdict: Verdict) -> str:
    """The annotation for a move, such as "??", or "" for one that is good enough."""
    return MARK_SYMBOLS[verdict.mark]


def describe_verdict(verdict: Verdict, board: Board) -> str:
    """Say what mark a move got, how sure that is, and which move was better."""
    text = f"{verdict.mark} ({'proven' if verdict.proven else 'estimate'})"
    return f"{text}; better: {cell_name(verdict.better, board)}" if verdict.better else text


def describe_losing_move(game: Game, review: Review) -> str:
    """Say which move lost the game, or return "" if nobody lost."""
    verdict = review.losing_move
    if verdict is None:
        if game.winner and len(game.players) == 2 and game.ending != "resignation":
            return "No single move lost the game: with perfect play it was lost from the start."
        return "No single move was found that lost the game." if game.winner else ""
    player, point = verdict.choice
    lost = "lost the game" if verdict.proven else "probably lost the game"
    if not symbol(verdict):
        lost = "was the turning point of a game that slipped away"
    instead = f"; play {cell_name(verdict.better, game.board)} instead" if verdict.better else ""
    return f"Move {verdict.number}, {cell_name(point, game.board)} by {player}, {lost}{instead}."


def note_as_shown(note: str, board: Board) -> str:
    """A note in which the cells that a review or a proof wrote are named as the reader counts.

    Saved notes count rows from the top. What a person wrote is left as it is.
    """

    def renamed(line: re.Match[str]) -> str:
        return re.sub(_NAMED_CELL, lambda at: at[1] + cell_name(Point.parse(at[2]), board), line[0])

    return re.sub(_ENGINES_LINE, renamed, note) if FROM_BOTTOM.get() else note


def review_text(game: Game, review: Review, paint: Paint) -> str:
    """A row for each move of a review, and then the move that lost the game."""
    columns = max(width(player.sign) for player in game.players)
    has_chances = any(chance is not None for chance in review.chances)
    rows = []
    for verdict, chance in zip(review.verdicts, review.chances, strict=True):
        player, point = verdict.choice
        cell = cell_name(point, game.board) + symbol(verdict)
        move = f"{verdict.number:>4}. {pad(player.sign, columns)} {cell:<7}"
        if has_chances:
            move += " " * 6 if chance is None else f" {chance:>4.0%} "
        text = describe_verdict(verdict, game.board)
        rows.append(f"{move} {paint(text, 'bold red') if symbol(verdict) else text}")
    if has_chances:
        rows.append(paint(CHANCE_LEGEND, "dim"))
    return "\n".join([*rows, "", paint(describe_losing_move(game, review), "bold")]).rstrip()


def review_data(game: Game, review: Review, facts: Iterable[MoveFacts]) -> dict[str, Any]:
    """A review as the data that `--json` prints."""

    def data(verdict: Verdict, proved: MoveFacts) -> dict[str, Any]:
        player, point = verdict.choice
        chance = review.chances[verdict.number - 1]
        return {
            "number": verdict.number,
            "player": game.number_of(player),
            "x": point.x,
            "y": point.y,
            "mark": verdict.mark,
            "proven": verdict.proven,
            "better": verdict.better,
            "chance": chance and round(chance, 3),
            "name": player.name,
            "opponent": " / ".join(each.name for each in game.players if each != player),
            "position": position_text(proved.before),
            "move": point.name,
            "best": proved.best and [each.name for each in proved.best],
            "value_before": proved.value_before,
            "value_after": proved.value_after,
        }

    moves = [data(*each) for each in zip(review.verdicts, facts, strict=True)]
    losing = review.losing_move
    return {
        "moves": moves,
        "losing_move": losing and moves[losing.number - 1] | {"proven": losing.proven},
        "rules": str(game.rules),
    }


def review_rows(source: str, number: int, data: dict[str, Any]) -> Iterator[list[object]]:
    """A row of CSV_COLUMNS for each move of a game's `review_data`."""
    for move in data["moves"]:
        row = {"source": source, "game": number, "rules": data["rules"], **move}
        row["best"] = " ".join(move["best"] or ())
        yield [row[column] for column in CSV_COLUMNS]


def marks_of(game: Game, review: Review) -> ReviewMarks:
    """A review in the form that replays show."""
    chances = (
        None if chance is None else round(chance if player == game.black else 1 - chance, 3)
        for (player, _), chance in zip(game.choices, review.chances, strict=True)
    )
    return ReviewMarks(
        tuple(map(symbol, review.verdicts)),
        tuple(describe_verdict(verdict, game.board) for verdict in review.verdicts),
        describe_losing_move(game, review),
        tuple(verdict.better for verdict in review.verdicts),
        tuple(chances) if len(game.players) == 2 else (),
    )


class ReviewMarks(NamedTuple):
    """A review as every replay shows it: a symbol and some words for each move."""

    symbols: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    summary: str = ""
    better: tuple[tuple[int, int] | None, ...] = ()
    chances: tuple[float | None, ...] = ()
    """Black's chance of winning after each move, where it is known."""

    def after(self, count: int) -> str:
        """The verdict to append to the description of a move, given its number."""
        return f": {self.words[count - 1]}" if self.words and count else ""
