import json
import re
import time

import psutil
import pytest
from playwright.sync_api import expect
from reference import EXAMPLES

expect.set_options(timeout=90_000)


@pytest.fixture
def gui(start_gui, page):
    process = start_gui()
    page.goto(process.address)
    expect(page.get_by_role("status")).to_have_text("Player 1 (X) is to move.")
    return process


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def take(page, name):
    page.locator(f"[aria-readonly=false] [data-name={name}]").click()
    expect(page.locator(f".taken[data-name={name}]")).to_be_visible()


def new_game(page, preset, *seats):
    button(page, "New game").click()
    button(page, preset).click()
    for number, seat in enumerate(seats, 1):
        page.get_by_label(f"Who plays seat {number}").select_option(seat)
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def downloaded(page, ttt):
    with page.expect_download() as download:
        button(page, "Download").click()
    return json.loads(ttt("run", "--json", download.value.path()).stdout)


def test_a_person_plays_a_bot_with_hints(gui, page, ttt):
    new_game(page, "Tic-tac-toe", "human", "strong")
    take(page, "b1")
    expect(page.locator(".taken")).to_have_count(2)
    button(page, "Undo").click()
    expect(page.locator(".taken")).to_have_count(0)
    for count in (2, 4, 6, 8, 9):
        button(page, "Hint").click()
        expect(page.locator(".hinted")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".taken")).to_have_count(count)
    expect(page.get_by_role("status")).to_contain_text("Draw")
    assert downloaded(page, ttt)["status"] == "draw"


def test_three_people_by_mouse_and_keyboard(gui, page, ttt):
    new_game(page, "Three players on 5x5", "human", "human", "human")
    for name in ("a1", "e5", "c4", "b1", "e2", "c2"):
        take(page, name)
    page.locator("[aria-readonly=false] [data-name=c2]").click()
    expect(page.locator("#message")).to_contain_text("already taken")
    page.keyboard.press("ArrowUp")
    page.keyboard.press(" ")
    expect(page.get_by_role("status")).to_contain_text("Player 1 (X) wins")
    expect(page.get_by_label("Script")).to_have_value(re.compile(r"PLAYER_CHOICE 1 \(3,1\)\n$"))
    assert downloaded(page, ttt)["line"] == [[1, 1], [2, 1], [3, 1]]


def test_two_bots_and_a_review(gui, page, ttt):
    new_game(page, "Tic-tac-toe", "strong", "strong")
    expect(page.get_by_role("status")).to_contain_text("Draw")
    assert downloaded(page, ttt)["status"] == "draw"
    button(page, "Review").click()
    expect(page.locator("#verdict")).to_have_text("best (proven)")


def test_editing_the_script_and_the_values_overlay(gui, page):
    script = "GAME 3x3\nPLAYER_NAME 1 <img src=x>\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b2"
    page.get_by_label("Script").fill(script)
    expect(page.locator("#diagnostics")).to_contain_text("Line 4, error: (2,2) is already taken")
    expect(page.locator("#gutter .error")).to_have_text("4")
    expect(page.locator("h1")).to_contain_text("<img src=x>")
    page.get_by_label("Script").fill(script[:-1] + "1")
    expect(page.locator(".taken")).to_have_count(2)
    button(page, "Values").click()
    expect(page.locator(".note")).to_have_text(["W5"] * 5 + ["D", "W5"])


def test_a_reload_keeps_the_game_and_tabs_keep_apart(gui, page):
    new_game(page, "Tic-tac-toe", "human", "human")
    take(page, "b2")
    other = page.context.new_page()
    other.goto(gui.address)
    take(other, "a1")
    page.reload()
    expect(page.locator(".taken")).to_have_attribute("data-name", "b2")


def test_opening_records(start_gui, page, ttt, tmp_path):
    page.goto(start_gui(EXAMPLES / "gomoku.ttt").address)
    expect(page.locator(".stones .taken")).to_have_count(22)
    (tmp_path / "two.sgf").write_text("(;B[aa])(;B[hh];W[ii])", encoding="utf-16")
    page.locator("#file").set_input_files(tmp_path / "two.sgf")
    expect(page.locator(".taken")).to_have_count(1)
    page.locator("#game").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".taken")).to_have_count(2)


def test_the_page_answers_while_a_bot_thinks_and_stop_ends_the_search(gui, page):
    script = "GAME 15x15\nWIN_LENGTH 5\nTAG bot2 strong:time=999"
    page.get_by_label("Script").fill(script)
    take(page, "h8")
    expect(page.locator("#message")).to_contain_text("is thinking")
    page.get_by_label("First position").click()
    page.locator("#format").select_option("pos")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.path().read_text() == "h8\n"
    button(page, "Stop").click()
    expect(button(page, "Go on")).to_be_visible()
    server = psutil.Process(gui.pid)
    time.sleep(0.5)
    assert server.cpu_percent(0.5) < 20
    assert page.get_by_label("Script").input_value().count("PLAYER_CHOICE") == 1
