"""What the page says and offers as a game is played, studied and invented."""

import re
from threading import Event

import pytest
from pages import button, cell, load, moves, says, script, shows, stones, take
from playwright.sync_api import expect

import tttlang
from tttlang import Game, Point
from tttlang.web import verdicts
from tttlang.web.explanations import explanations
from tttlang.web.loaded_script import LoadedScript, ScriptGame
from tttlang.web.page_errors import Problem


@pytest.mark.parametrize(
    ("rules", "played", "words", "cells"),
    [
        ("renju", "f8 a1 g8 a3 h6 a5 h7 a7 k11 a9 h8", "two open threes", "f8 g8 h6 h7 h8"),
        ("renju", "d8 a1 f8 a3 h8 a5 j8 a7 g8", "two fours", "d8 f8 g8 h8 j8"),
        ("renju", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8", "more than five", "c8 d8 e8 f8 g8 h8"),
        ("caro", "d8 c8 e8 i8 f8 a1 g8 a3 h8", "c8 and i8 block", "c8 d8 e8 f8 g8 h8 i8"),
        ("5x5\nWIN_LENGTH 3 EXACT", "a1 a5 b1 c5 d1 e5 c1", "exactly 3", "a1 b1 c1 d1"),
    ],
)
def test_a_surprising_move_is_explained_with_its_stones(rules, played, words, cells):
    (record,) = tttlang.loads(f"GAME {rules}\n{moves(played)}")
    ((number, found),) = explanations(record).items()
    assert number == len(played.split()) and words in found.words
    assert sorted(each.name for each in found.cells) == cells.split()


@pytest.mark.parametrize(
    ("rules", "played", "chosen", "cells"),
    [
        ("3x3", "b2", "b2", "b2"),
        ("ultimate", "e5", "a1", "e5"),
        ("3x2\nRULE GRAVITY", "a a", "a2", "a1 a2"),
    ],
)
def test_a_refusal_names_the_stones_in_the_way(rules, played, chosen, cells):
    loaded = LoadedScript(ScriptGame(f"GAME {rules}\n{moves(played)}"), Event())
    with pytest.raises(Problem) as refused:
        loaded.play((0,) * len(played.split()), Point.parse(chosen), is_sure=False)
    assert sorted(each.name for each in refused.value.cells) == cells.split()


def test_a_rematch_moves_bots_names_and_chosen_signs_up_one_seat():
    text = "GAME 4x4\nPLAYERS 3\nPLAYER_NAME 1 Ann\nPLAYER_SIGN 1 @\nTAG bot2 random\n"
    state = LoadedScript(ScriptGame(text), Event()).rematch()
    assert state["view"]["players"][2] == {"name": "Ann", "sign": "@"} and state["bots"] == [1]


def test_a_game_that_is_too_large_to_solve_says_so(monkeypatch):
    monkeypatch.setattr(verdicts, "_SOLVING_SECONDS", (0.01, 0.02))
    answer = verdicts.perfect_play(Game(variant="pente"), 0, Event())
    assert "too large to say" in answer["words"] and answer["point"] is None


@pytest.mark.slow
def test_words_and_hints_end_with_their_position(tab):
    load(tab, "GAME 4x4\nWIN_LENGTH 4\nTAG bot2 random\nSEED 1\n")
    tab.evaluate("""() => ['[data-name=a1]', '[data-name=b1]', '#hint']
        .forEach((each) => document.querySelector(each).click())""")
    says(tab, "Hint for Player 1")
    stones(tab, 2)
    button(tab, "Resign").click()
    expect(tab.locator(".hinted")).to_be_visible()
    button(tab, "Confirm").click()
    shows(tab, "resigned")
    expect(tab.locator(".hinted")).to_have_count(0)
    button(tab, "First position").click()
    take(tab, "d4")
    shows(tab, "Here you play every side.")
    button(tab, "Rematch").click()
    expect(tab.locator(".taken.last")).to_have_attribute("aria-label", re.compile(r"Player 2 \(X"))
    shows(tab, "Player 1 (O) is to move.")


@pytest.mark.slow
def test_a_blocked_five_is_explained_on_the_board(tab):
    load(tab, "GAME caro\n" + moves("d8 c8 e8 i8 f8 a1 g8 a3"))
    take(tab, "h8")
    says(tab, "c8 and i8 block both ends")
    expect(tab.locator("[data-concerned]")).to_have_count(7)
    button(tab, "Previous move").click()
    expect(tab.locator("[data-concerned]")).to_have_count(0)


@pytest.mark.slow
def test_the_cursor_follows_a_reply_that_is_out_of_sight(tab):
    load(tab, "GAME 100x100\nWIN_LENGTH 5\nTAG bot2 random\nSEED 1\n")
    take(tab, "a1")
    stones(tab, 2)
    expect(tab.locator(".last")).to_be_focused()


@pytest.mark.slow
def test_the_move_list_stays_where_it_was_put_while_bots_play(tab):
    opening = moves(" ".join(f"{column}{row}" for row in (1, 3, 5, 7) for column in "acegikmoqs"))
    script(tab).fill(f"GAME 19x19\nWIN_LENGTH 6\nTAG bot1 random\nTAG bot2 random\n{opening}")
    button(tab, "Go on").click()
    tab.evaluate("moves.scrollTop = 0")
    listed = tab.locator("#moves button")
    expect(listed.nth(listed.count() + 1)).to_be_attached()
    assert tab.evaluate("moves.scrollTop == 0 && moves.scrollHeight > moves.clientHeight")


@pytest.mark.slow
def test_mistakes_are_retried_and_their_review_survives_a_reload(tab):
    load(tab, "GAME 3x3\n" + moves("b2 b1 b3"))
    button(tab, "Review").click()
    expect(button(tab, "Next mistake")).to_be_visible()
    tab.reload()
    button(tab, "Next mistake").click()
    says(tab, "Mistake 1 of 2: Player 2 (O) played b1 here.")
    take(tab, "a2")
    says(tab, "No: a2 is no better than b1. It loses.")
    for corner in ("a1", "c3"):  # At most one is the review's own choice.
        button(tab, "Previous move").click()
        take(tab, corner)
        says(tab, f"Yes: {corner} is better than b1.")
    tab.keyboard.press("n")
    says(tab, "Mistake 2 of 2")
    expect(tab.locator(".better")).to_have_count(0)


@pytest.mark.slow
def test_values_sums_up_the_cells_that_are_alike(tab):
    load(tab, "GAME 6x6\nWIN_LENGTH 4\n" + moves("b2 a6 c2 f6 d2"))
    button(tab, "Values").click()
    expect(tab.locator("#values-words")).to_contain_text("31 cells, each a loss in 2 moves")
    expect(tab.locator(".cell.note")).to_have_count(0)


@pytest.mark.slow
def test_the_script_wraps_and_follows_the_move(tab):
    note = f"NOTE {'A long note. ' * 12}\n"
    variation = "VARIATION\nPLAYER_CHOICE 2 c3\nEND_VARIATION\n"
    load(tab, f"GAME 3x3\n{moves('b2 b1')}{variation}{note * 12}PLAYER_CHOICE 1 a1\n")
    shown = tab.locator("#colours .shown")
    for move, line in [("2. O c3", "2 c3"), ("3. X a1", "1 a1"), ("1. X b2", "1 b2")]:
        tab.get_by_role("button", name=move).click()
        expect(shown).to_have_text(f"PLAYER_CHOICE {line}")
        expect(shown).to_be_in_viewport(ratio=0.9)
    heights = "[script.scrollHeight, colours.offsetHeight, script.scrollWidth - script.clientWidth]"
    box, copy, overhang = tab.evaluate(heights)
    assert box == copy and overhang == 0
    script(tab).click(position={"x": 100, "y": 56})
    shows(tab, "takes b1")


@pytest.mark.slow
def test_a_changed_rule_is_drawn_and_solved_in_the_script_and_in_the_form(tab):
    load(tab, "GAME 3x3\nRULE WRAP")
    button(tab, "Who wins?").click()
    says(tab, "With perfect play, Player 1 (X) wins.")
    button(tab, "New game").click()
    button(tab, "Notakto").click()
    form = tab.get_by_role("dialog")
    form.get_by_role("button", name="Who wins?").click()
    expect(tab.locator("#setup-answer")).to_contain_text("Player 1 (X) wins")
    form.get_by_label("Columns").fill("5")
    expect(form.locator(".cell")).to_have_count(15)
    expect(tab.locator("#setup-answer")).to_be_empty()


@pytest.mark.slow
def test_the_board_fills_the_window_and_stays_while_an_error_is_in_view(tab):
    for width, height in [(1366, 660), (1024, 768), (390, 844)]:
        tab.set_viewport_size({"width": width, "height": height})
        load(tab, "GAME gomoku\nPLAYER_CHOICE 1 h8")
        tab.evaluate("scrollTo(0, 0)")
        before = tab.locator("#board .board").bounding_box()
        assert before["width"] > 0.95 * min(width - 380 * (width > height), height)
        expect(cell(tab, "o15")).to_be_in_viewport(ratio=0.99)
        script(tab).fill("GAME gomoku\nWIN_LENGT 5\nPLAYER_CHOICE 1 h8")
        expect(tab.locator("#broken")).to_contain_text("Line 2, error")
        expect(tab.locator("#diagnostics" if width == 1024 else "#broken")).to_be_in_viewport()
        tab.evaluate("scrollTo(0, 0)")
        expect(tab.locator("#broken")).to_be_in_viewport(ratio=0.99)
        assert tab.locator("#board .board").bounding_box() == before
        stones(tab, 1)


@pytest.mark.slow
def test_a_resized_move_list_follows_its_move_only_if_that_was_in_sight(tab):
    cells = " ".join(f"{column}{row}" for row in (1, 3, 5, 7) for column in "acegikmoqs")
    load(tab, f"GAME 19x19\nWIN_LENGTH 6\n{moves(cells)}")
    resize = """async (height) => {
        moves.style.flex = `0 0 ${height}px`;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }"""
    tab.evaluate(resize, 70)
    expect(tab.locator("#moves [aria-current]")).to_be_in_viewport()
    tab.evaluate("moves.scrollTop = 0")
    tab.evaluate(resize, 100)
    assert tab.evaluate("moves.scrollTop") == 0
