"""Studying a game on the page."""

import re

import pytest
from pages import button, cell, downloaded, new_game, script, shows, stones, take
from playwright.sync_api import expect
from reference import EXAMPLES

import tttlang

START = "GAME 3x3\nPLAYER_CHOICE 1 b2  # mine\n"
REST = "PLAYER_CHOICE 2 b1\nEXPECT SOLVED WINNER 1\nPLAYER_CHOICE 1 a1\n"


@pytest.mark.slow
def test_a_variation_is_played_noted_promoted_and_deleted_and_all_is_undone(gui, page):
    script(page).fill(START + REST)
    page.get_by_role("button", name="1. X b2").click()
    button(page, "Hint").click()
    expect(page.locator("#message")).to_contain_text("Hint for Player 2")
    stones(page, 1)
    take(page, "c3", "c1", "a3")
    button(page, "Undo").click()
    expect(page.locator(".variation button")).to_have_text(["2. O c3", "3. X c1"])
    page.get_by_label("Note").press_sequentially("Level.\nStill # so")
    page.get_by_label("Previous move").click()
    expect(page.get_by_label("Note")).to_have_value("")
    line = 'PLAYER_CHOICE 2 c3\nPLAYER_CHOICE 1 c1\nNOTE Level.\nNOTE "Still # so"\n'
    page.keyboard.press("ArrowUp")
    shows(page, "takes b1")
    page.keyboard.press("ArrowDown")
    button(page, "Promote").click()
    expect(page.locator(".variation button")).to_have_text(["2. O b1", "3. X a1"])
    page.get_by_role("button", name="2. O b1").click()
    button(page, "Delete").click()
    expect(page.locator(".variation")).to_have_count(0)
    assert downloaded(page).replace("  # EXPECT SOLVED WINNER 1\n", "", 1) == START + line

    page.keyboard.press("Control+z")
    expect(page.locator(".variation button")).to_have_text(["2. O b1", "3. X a1"])
    script(page).press("Control+End")
    page.keyboard.type("GAME")
    expect(page.locator("#broken")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.locator(".variation")).to_have_count(1)
    while script(page).input_value() != START + REST:
        expect(page.locator("#earlier")).to_be_enabled()
        with page.expect_response("**/page/run"):
            page.keyboard.press("Control+z")
    page.keyboard.press("Control+Shift+z")
    expect(page.locator(".variation button")).to_have_text(["2. O c3"])


@pytest.mark.slow
def test_a_script_is_typed_with_suggestions_and_a_slip_is_fixed(gui, page):
    script(page).fill("GAME 3x3\nPLAYER_NAME 1 😀 #1\nPLAYER_CHOICE 1 b2\n")
    expect(page.locator("#colours .string")).to_have_text("😀 #1")
    for keys, offered in [("player_c", ["PLAYER_CHOICE"]), (" ", ["2"]), (" b", ["b1", "b3"])]:
        page.keyboard.type(keys)
        expect(page.locator("#suggestions button")).to_have_text(offered)
        page.keyboard.press("Tab")
    stones(page, 2)
    page.keyboard.type("\nPLAYER_CHOISE 1 a1")
    button(page, "Fix line 5").click()
    stones(page, 3)
    assert downloaded(page).endswith("PLAYER_CHOICE 2 b1\nPLAYER_CHOICE 1 a1")


@pytest.mark.slow
def test_a_renju_position_is_set_up_and_its_foul_is_marked(gui, page):
    new_game(page, "Renju", "human", "human")
    button(page, "Set up").click()
    for name in ("f8", "g8", "h6", "h7", "a1", "a1"):
        page.locator(f".placing [data-name={name}]").click()
    button(page, "Place for Player 2 (white)").click()
    page.locator("[data-name=o15]").click()
    button(page, "Done").click()
    expect(page.get_by_label("h8, free, forbidden: double-three")).to_be_visible()
    cell(page, "h8").dblclick()
    expect(page.locator("#message")).to_contain_text("Careful")
    stones(page, 5)
    page.keyboard.press("Enter")
    shows(page, "h8 is a foul")
    (record,) = tttlang.loads(downloaded(page))
    assert (len(record.game.position), record.game.foul) == (5, "double-three")


@pytest.mark.slow
def test_values_and_lines_follow_the_position(gui, page):
    script(page).fill(START + "PLAYER_CHOICE 2 b1")
    stones(page, 2)
    button(page, "Values").click()
    expect(page.locator(".note")).to_have_text(["W5"] * 5 + ["D", "W5"])
    button(page, "Values").click()
    expect(page.locator("#values-words")).to_be_empty()
    button(page, "Analyse").click()
    expect(page.locator("#lines-words")).to_have_text("X 100% Proven")
    page.get_by_label("Previous move").click()
    expect(page.locator("#lines-words")).to_have_text("X 50% Proven")
    page.locator("#lines button").first.click()
    expect(page.locator(".variation button")).to_have_text(re.compile("2. O [ac][13]"))

    script(page).fill("GAME 15x15\nWIN_LENGTH 5\nPLAYER_CHOICE 1 h8\nPLAYER_CHOICE 2 h9")
    expect(page.locator("#lines-words")).to_contain_text("Estimate")
    with page.expect_request(lambda sent: sent.url.endswith("analyse")) as request:
        button(page, "Think longer").click()
    assert request.value.post_data_json["effort"] == 1
    expect(page.locator(".candidate")).to_have_count(3)


@pytest.mark.slow
def test_a_review_draws_a_graph_and_the_better_move_here_and_in_a_download(
    start_gui, page, tmp_path
):
    page.goto(start_gui(EXAMPLES / "classic.ttt").address)
    button(page, "Review").click()
    expect(page.locator("#summary")).to_contain_text("Move 2, b1")
    (tmp_path / "a.html").write_text(downloaded(page, "html"))
    for _ in ("the page", "its download"):
        expect(page.locator("#verdict")).to_contain_text("best (proven)")
        expect(page.locator("#verdict")).not_to_contain_text("lost the game")
        width = page.locator("#graph").bounding_box()["width"]
        page.locator("#graph").click(position={"x": width * 2 / 7, "y": 40})
        stones(page, 2)
        expect(page.locator("#graph-words")).to_contain_text("Crosses (X): 100%")
        expect(page.locator(".better")).to_have_attribute("data-name", re.compile("[ac][13]"))
        page.goto((tmp_path / "a.html").as_uri())
