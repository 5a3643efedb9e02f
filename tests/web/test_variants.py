"""Playing variants on the page."""

import random

import pytest
from pages import button, cell, downloaded, new_game, says, script, shows, stones, take
from playwright.sync_api import expect
from variant_reference import Mix

import tttlang
from tttlang import Board, Game, Point
from tttlang.formats.options import ReadOptions
from tttlang.language.named_games import NAMES, summary_of
from tttlang.web.new_game import SeatForm, new_script, presets, with_variant
from tttlang.web.page_errors import Problem

PEOPLE = [SeatForm("", "", "human")] * 2


def game_of(text):
    return next(tttlang.loads(text)).game


@pytest.mark.slow
def test_connect_four_is_played_by_columns_with_the_mouse_and_the_keys(start_gui, page):
    page.goto(start_gui("--variant", "connect-four").address)
    for count in range(1, 7):
        cell(page, "a3").click()
        stones(page, count)
    cell(page, "a6").click()
    says(page, "Column a is full.")
    for key in ["ArrowRight", "Enter", "Enter"] * 2 + ["ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("[data-aimed]")).to_have_attribute("data-name", "d6")
    page.keyboard.press("Enter")
    shows(page, "Player 1 (X) wins after 11 moves, on the line a6 to d6.")
    assert downloaded(page).startswith("GAME connect-four\n")


def test_each_game_on_offer_starts_under_its_own_rules():
    offered = {preset["label"].lower(): preset for preset in presets()}
    for name in NAMES:
        preset, given = offered[name], dict(offered[name]["options"])
        options = ReadOptions(board=Board(given.pop("width"), given.pop("height")), **given)
        text = new_script(with_variant(options, name) if preset["variant"] else options, PEOPLE, 1)
        assert game_of(text) == Game(variant=name) and preset["summary"] == summary_of(name)
        assert text.startswith(f"GAME {name}\n") == bool(Game(variant=name).variant)


def test_the_form_s_fields_change_a_named_game():
    options = with_variant(ReadOptions(board=Board(3, 3), win_length=3), "qubic")
    assert new_script(options, PEOPLE, 1).startswith("GAME 3x3x4\nWIN_LENGTH 3\n")
    trio = new_script(with_variant(ReadOptions(), "pente"), PEOPLE + PEOPLE[:1], 1)
    assert trio.startswith("GAME pente\nPLAYERS 3\nSTART")
    with pytest.raises(Problem, match="for two players"):
        new_script(with_variant(ReadOptions(), "misere"), PEOPLE * 2, 1)
    with pytest.raises(Problem, match="Player 2: this is too large for minimax"):
        new_script(
            with_variant(ReadOptions(), "vanishing"), [PEOPLE[0], SeatForm("", "", "minimax")], 1
        )
    with pytest.raises(Problem, match="layers side by side"):
        with_variant(ReadOptions(board=Board(30, 4)), "qubic")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mix"),
    [
        ("Connect-four", Mix(7, 6, length=4, words=("GRAVITY",))),
        ("Ultimate", Mix(9, 9, words=("ULTIMATE",))),
        ("Qubic", Mix(4, 4, 4, length=4)),
    ],
)
def test_a_person_plays_a_bot_to_the_end(gui, page, name, mix):
    rng, naive = random.Random(1), mix.start()
    new_game(page, name, "human", "rules")
    moves = page.locator("#moves button .count + * + *")
    while not naive.ending:
        if naive.mover == 0:
            take(page, Point(*rng.choice(naive.legal())).name)
        naive = naive.play(Point.parse(moves.nth(naive.count).text_content()))
    shows(page, "Draw" if naive.winner is None else f"({'XO'[naive.winner]}) wins")
    text = downloaded(page)
    assert text.startswith(f"GAME {name.lower()}\n") and game_of(text).ending == naive.ending
    for kind in ("sgf", "jsonl"):
        assert game_of(downloaded(page, kind)) == game_of(text)


@pytest.mark.slow
def test_a_refused_click_says_why(gui, page):
    script(page).fill("GAME ultimate\nPLAYER_CHOICE 1 e5")
    expect(page.locator(".region.open")).to_have_count(1)
    cell(page, "a1").click()
    says(page, "a1 is in the wrong small board: the one from d4 to f6 is due.")
    script(page).fill("GAME 4x4\nBLOCKED b2\nRULE GR")
    page.keyboard.type("A")
    expect(page.locator("#suggestions button").first).to_have_text("GRAVITY")
    script(page).fill("GAME 4x4\nBLOCKED b2\nWIN_SHAPE XX/X.")
    expect(page.locator("#colours .keyword")).to_have_count(3)
    cell(page, "b2").click()
    says(page, "b2 is blocked.")


@pytest.mark.slow
def test_a_bot_takes_both_choices_of_its_turn_and_undo_goes_back_to_the_person(gui, page):
    new_game(page, "Connect6", "human", "random")
    take(page, "j10")
    stones(page, 3)
    expect(page.locator("#standing")).to_have_text(
        "Player 1 (black) has 2 choices left in this turn."
    )
    button(page, "Hint").click()
    expect(page.locator(".hinted")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#standing")).to_contain_text("1 choice left")
    for count in (3, 0):
        button(page, "Undo").click()
        stones(page, count)


@pytest.mark.slow
def test_studying_a_game_whose_stones_vanish(gui, page):
    new_game(page, "Vanishing", "human", "human")
    take(page, "a1", "b1", "c1", "a2", "b3", "c3", "b2", "a1")
    stones(page, 6)
    button(page, "Values").click()
    expect(page.locator(".cell.note")).to_have_count(3)
    page.get_by_label("Previous move").click()
    take(page, "c2")
    shows(page, "Variation: Player 1 (X) is to move.")
    page.get_by_label("Note").fill("b1 is gone")
    button(page, "Review").click()
    expect(page.locator("#moves .mark")).to_have_count(8)
    button(page, "Set up").click()
    stones(page, 6)
    page.locator("[data-name=a1]").click()
    button(page, "Done").click()
    says(page, "Player 1 has 4 stones, and may have 3.")
    page.locator("[data-name=a1]").click()
    button(page, "Done").click()
    expect(page.locator("#game-count")).to_have_text("2")
    first, second = tttlang.loads(downloaded(page))
    branch = first.moves[-1].variations[0][0]
    assert branch.note == "b1 is gone" and second.game.stones() == branch.game.stones()
    assert second.game.rules == first.game.rules
