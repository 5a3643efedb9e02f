"""Playing on the page."""

import time

import psutil
import pytest
from pages import button, cell, downloaded, new_game, script, shows, stones, take
from playwright.sync_api import expect

import tttlang


def game_of(text):
    return next(tttlang.loads(text)).game


def test_a_person_plays_a_bot_with_hints(gui, page):
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(".taken[data-name=b1]")).to_be_visible()
    new_game(page, "Tic-tac-toe", "human", "strong")
    expect(cell(page, "b2")).to_be_focused()
    take(page, "b1")
    stones(page, 2)
    button(page, "Undo").click()
    stones(page, 0)
    for count in (2, 4, 6, 8, 9):
        button(page, "Hint").click()
        expect(page.locator(".hinted")).to_be_focused()
        page.keyboard.press("Enter")
        stones(page, count)
    shows(page, "Draw")
    assert game_of(downloaded(page)).status == "draw"


@pytest.mark.slow
def test_three_people_set_the_table_and_play(gui, page):
    button(page, "New game").click()
    page.locator("[name=first]").select_option("2")
    button(page, "Three players on 5x5").click()
    for number, name in enumerate(["Ann", "Bo", "Cy"], 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_label("Who plays seat 2").select_option("human")
    page.get_by_label("Sign of player 3").fill("ab")
    button(page, "Start").click()
    expect(page.locator("#setup-fault")).to_contain_text("Player 3: a sign is one character")
    expect(page.locator(".seat.wrong [name=name]")).to_have_value("Cy")
    page.get_by_label("Sign of player 3").fill("#")
    expect(page.locator("#setup-fault")).to_be_empty()
    button(page, "Start").click()
    shows(page, "Bo (O) is to move")
    take(page, "a1", "e5", "c4", "b1", "e2", "c2")
    cell(page, "c2").click()
    expect(page.locator("#message")).to_have_text("c2 is already taken.")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#message")).to_be_empty()
    page.keyboard.press(" ")
    shows(page, "Bo (O) wins after 7 moves, on the line a1 to c1.")
    assert "bot" not in downloaded(page)

    page.reload()
    stones(page, 7)
    button(page, "New game").click()
    expect(page.get_by_label("Name of player 3")).to_have_value("Cy")
    expect(page.locator("[name=first]")).to_have_value("2")
    page.get_by_label("Who plays seat 2").select_option("minimax")
    button(page, "Start").click()
    expect(page.locator("#setup-fault")).to_contain_text("Player 2: minimax is for two players")
    page.get_by_label("Who plays seat 2").select_option("master")
    button(page, "Start").click()
    expect(page.locator("h1")).to_contain_text("Bo bot")


@pytest.mark.slow
def test_quick_clicks_are_neither_dropped_nor_passed_through(gui, page):
    new_game(page, "Gomoku", "human", "human")
    for name in ("Cancel", "Start"):
        button(page, "New game").click()
        box = button(page, name).bounding_box()
        at = [box["x"] + box["width"] - 5, box["y"] + 5]
        page.mouse.move(*at)
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(page.get_by_role("dialog")).to_be_hidden()
        beneath = "([x, y]) => document.elementFromPoint(x, y).matches('.cell')"
        assert page.evaluate(beneath, at)
    expect(cell(page, "h8")).to_be_visible()
    page.evaluate("""() => ['[data-name=a1]', '[data-name=b1]', '#hint']
        .forEach((each) => document.querySelector(each).click())""")
    expect(page.locator("#message")).to_contain_text("Hint for Player 1 (black)")
    assert [point.name for _, point in game_of(downloaded(page)).choices] == ["a1", "b1"]
    button(page, "Resign").press("Enter")
    page.keyboard.press("Enter")
    shows(page, "resigned")
    expect(button(page, "Rematch")).to_be_focused()


@pytest.mark.slow
def test_looking_back_while_bots_play_and_stopping_them(gui, page):
    new_game(page, "Gomoku", "random", "random")
    moves = page.locator("#moves button")
    expect(moves.nth(1)).to_be_visible()
    moves.first.click()
    expect(moves.nth(moves.count() + 1)).to_be_visible()
    shows(page, "Move 1 of")
    button(page, "Stop").dblclick()
    expect(button(page, "Go on")).to_be_focused()
    count = moves.count()
    page.keyboard.press("Enter")
    expect(moves.nth(count)).to_be_visible()
    expect(button(page, "Stop")).to_be_focused()


@pytest.mark.slow
def test_the_page_answers_while_a_bot_thinks_and_stop_ends_the_search(gui, page):
    script(page).fill("GAME 15x15\nWIN_LENGTH 5\nTAG bot2 strong:time=999")
    take(page, "h8")
    expect(page.locator("#message")).to_contain_text("is thinking")
    assert downloaded(page, "pos") == "h8\n"
    server = psutil.Process(gui.pid)
    while server.cpu_percent(0.2) < 10:
        pass
    button(page, "Stop").click()
    expect(button(page, "Go on")).to_be_visible()
    time.sleep(0.5)
    assert server.cpu_percent(0.5) < 10
    assert script(page).input_value().count("PLAYER_CHOICE") == 1


@pytest.mark.slow
def test_the_board_shows_only_what_the_script_says(gui, page):
    text = "GAME 3x3\nPLAYER_NAME 1 <img src=x>\nPLAYER_CHOICE 1 b2  # c\nPLAYER_CHOICE 2 b2"
    script(page).fill(text)
    expect(page.locator("#diagnostics")).to_contain_text("Line 4, error: b2 is already taken")
    expect(page.locator("#colours .error")).to_have_attribute("data-line", "4")
    expect(page.locator("#colours .keyword")).to_have_count(4)
    expect(page.locator("#colours .comment")).to_have_text("# c")
    expect(page.locator("h1")).to_contain_text("<img src=x>")
    script(page).fill(text.replace("3x3", "3y3"))
    expect(page.locator("#broken")).to_contain_text("Line 1, error")
    page.reload()
    shows(page, "no game to show")
    expect(page.locator(".cell, #moves button")).to_have_count(0)

    script(page).fill(f"{text}\nGAME 3x3\nTAG result B+F\nPLAYER_CHOICE 1 a1")
    shows(page, "Player 1 (X) wins by forfeit")
    expect(page.locator("#diagnostics")).to_contain_text("Line 4, error")
    take(page, "c3")

    script(page).fill("GAME 30x30\nFIRST_PLAYER RANDOM\nPLAYER_BOT 1 random\nPLAYER_BOT 2 random\n")
    shows(page, "wins")
    moves = page.locator("#moves").text_content()
    with page.expect_response("**/page/run"):
        page.keyboard.type("# x")
    text = downloaded(page)
    assert text == script(page).input_value() and "PLAYER_BOT" not in text
    page.reload()
    expect(page.locator("#moves")).to_have_text(moves)


@pytest.mark.slow
def test_a_phone_shows_the_whole_board_and_its_buttons_either_way_up(gui, page):
    script(page).fill(f"GAME 20x20\nWIN_LENGTH 5\nPLAYER_NAME 2 {'Long name ' * 9}")
    expect(cell(page, "t20")).to_be_visible()
    for (width, height), name in [((390, 720), "a1"), ((720, 390), "b1")]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        before = page.locator("#stop").bounding_box()
        take(page, name)
        assert page.locator("#stop").bounding_box() == before
        for part in ("[data-name=a1]", "[data-name=t20]", "#stop", "#message", "#download"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
