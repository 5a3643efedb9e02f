"""Others' brains as entrants, however they behave."""

import pytest
from arena.helpers import (
    GOMOKU,
    GOMOKU_RULES,
    assert_nothing_is_left,
    brain,
    games_in,
    limit,
    match,
    records,
    sent,
)

from tttlang.arena import Entrant, run_match


@pytest.mark.parametrize(
    ("vice", "reason"),
    [
        ("crash", "crashed with status 1: out of ideas"),
        ("hang", "ran out of time"),
        ("flood", "flooded"),
        ("illegal", "illegal move: (100,1) is off"),
        ("error", "refused to move: ERROR unknown rule"),
        ("nonsense", "ran out of time after saying \ufffd[2Jhello"),
        pytest.param("suggest", "flooded", marks=pytest.mark.slow),
        pytest.param("dither", "ran out of time", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_brain_that_misbehaves_forfeits_one_game(ttt, tmp_path, vice, reason):
    result = match(
        ttt, brain(vice), "random", *GOMOKU, "--games", 3, *limit(reason), "--out", "m.ttt"
    )
    first, *later = games_in(ttt)
    assert reason in first["tags"]["termination"] and first["winner"] == 2
    assert (
        result["entrants"][0]["forfeits"] == 1
        and [game["resigned"] for game in later] == [None] * 2
    )
    assert len((tmp_path / "pids").read_text().splitlines()) == 2
    assert_nothing_is_left(tmp_path)


def test_a_brain_that_strays_within_the_protocol_plays_ours(ttt, tmp_path):
    arguments = [*GOMOKU, "--exact", "--games", 4, "--opening-moves", 2, "--move-time", 0.05]
    result = match(ttt, brain("chatty"), "pbrain:pbrain-ttt", *arguments)
    assert [each["forfeits"] for each in result["entrants"]] == [0, 0]
    assert_nothing_is_left(tmp_path)


@pytest.mark.parametrize(
    ("vice", "ending"),
    [
        ("bare", "Fake forfeits: it refused to move: error"),
        ("ignorant", "Fake forfeits: it refused to move: ERROR Unknown command: BEGIN"),
        ("wordy", None),
        ("warning", None),
    ],
)
def test_only_an_error_that_answers_the_request_for_a_move_forfeits(vice, ending):
    run_match([f"Fake={brain(vice)}", "random"], GOMOKU_RULES, games=1, out="m.ttt")
    (record,) = records()
    assert record.tags.get("termination") == ending
    assert ending or record.game.choices[0].point.name == "a1"


@pytest.mark.parametrize(("vice", "start"), [("none", "RESTART"), ("chatty", "START 7")])
def test_board_comes_only_after_a_start_or_restart_and_its_settings(vice, start):
    """The chatty brain does not know RESTART, so it is ended and started again."""
    entrants = [Entrant(brain(vice), "Fake", send_board=True), "random"]
    run_match(entrants, GOMOKU_RULES, games=1, draw_after=6, log="log")
    lines = sent("log/game-0001.log", "Fake")
    for line in (start, "BOARD", "INFO rule 0", "INFO timeout_turn 1000"):
        assert lines.count(line) == 3


def test_a_brain_that_dies_of_its_settings_is_not_rated_and_one_that_dies_of_about_plays():
    entrants = [f"Fussy={brain('fussy')}", f"Shy={brain('shy')}", "random"]
    data = run_match(entrants, GOMOKU_RULES, games=2, keep_going=True).data()
    reason = "it was sent its INFO settings, and crashed with status 1: what is INFO rule 0"
    assert data["left_out"] == [{"name": "Fussy", "reason": reason}]
    assert (data["games"], data["entrants"][0]["forfeits"]) == (2, 0)
