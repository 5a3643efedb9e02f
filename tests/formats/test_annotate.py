"""A review replaces the notes of an earlier review, and never a person's."""

import pytest
from reference import new_game

from tttlang import Move, Record
from tttlang.engine.reviewer.verdicts import Review, Verdict
from tttlang.formats.annotate import reviewed_record
from tttlang.game import Point
from tttlang.render.review import MARK_SYMBOLS

GAME = new_game(moves="b2 b1 a1 c3 a3 a2 c1")


def review_of(mark="best", proven=True, better=None, chance=None):
    verdicts = [Verdict(n, each, mark, proven, better) for n, each in enumerate(GAME.choices, 1)]
    review = Review(tuple(verdicts), None if mark == "best" else verdicts[1])
    review.chances = (chance,) * len(verdicts)
    return review


def noted(text):
    return Record(GAME, note=text, moves=[Move(move.game, text) for move in Record(GAME).moves])


@pytest.mark.parametrize(
    "text",
    [
        "Review: ask the class why.",
        "Review: blunder",
        "Review: best (proven)",
        "Review: blunder (proven); better: a1, says Ada",
        "Review: Move 2, I think, lost the game.",
        "Review: the better move. Or is it?",
    ],
)
def test_a_persons_note_stays(text):
    record = reviewed_record(noted(text), review_of("blunder"))
    assert record.moves[0].note == f"{text}\nReview: blunder (proven)"
    assert record.note.startswith(f"{text}\nReview: Move 2, b1 by ")


@pytest.mark.parametrize(
    "text",
    [
        "Review: blunder (proven); better: a1; chance of winning 0%",
        "Review: fair (estimate); better: aa12",
        "Review: Move 12, h8 by Ada (Bo) (👩‍🚀), probably lost the game; play i9 instead.",
        "Review: No single move was found that lost the game.",
        "Review: the better move.",
    ],
)
def test_a_note_that_the_release_wrote_gives_way(text):
    assert reviewed_record(noted(f"Mine.\n{text}"), review_of()).moves[0].note == "Mine."


@pytest.mark.parametrize("mark", MARK_SYMBOLS)
@pytest.mark.parametrize("details", [(True, Point(3, 2), 1.0), (False, None, None)])
def test_whatever_a_review_writes_gives_way_to_the_next(mark, details):
    first = reviewed_record(Record(GAME), review_of(mark, *details))
    assert reviewed_record(first, review_of()) == reviewed_record(Record(GAME), review_of())
