"""Opening, keeping and downloading."""

import signal
from threading import Event

import pytest
from pages import button, downloaded, new_game, script, shows, stones, take
from playwright.sync_api import expect

import tttlang
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.web import open_and_download

MANY = "(;PB[Ann]PW[Bo]RE[B+T];B[aa])(;PB[Cy]PW[Di];B[hh];W[ii])(;PB[Ann]PW[Di];B[cc];W[dd];B[ee])"


@pytest.mark.slow
def test_a_file_of_many_games_is_searched_edited_and_saved_whole(gui, page, tmp_path):
    (tmp_path / "club.sgf").write_text(MANY, encoding="utf-16")
    page.locator("#file").set_input_files(tmp_path / "club.sgf")
    games = page.locator("#game-list a")
    expect(games.first).to_contain_text("Ann (black) wins on time")
    page.get_by_label("Search the games").fill("di cy")
    expect(games).to_have_count(1)
    games.click()
    stones(page, 2)
    expect(games).to_be_focused()
    take(page, "a15")
    page.get_by_label("Search the games").fill("#3")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Ann")
    take(page, "b15")
    for choice in ("ttt", "sgf all", "jsonl all"):
        records = tttlang.loads(downloaded(page, choice))
        assert [record.game.move_count for record in records] == [1, 3, 4]
    assert downloaded(page, "pos") == "c3d4e5b15\n"
    expect(page.locator("#message")).to_contain_text("not carried over")
    page.get_by_label("First position").click()
    expect(page.locator("#message")).to_be_empty()
    page.locator("#file").set_input_files(tmp_path / "club.sgf")
    expect(games).to_have_count(3)


@pytest.mark.slow
def test_a_long_script_is_shown_in_part_and_edited_in_the_right_place(start_gui, page, tmp_path):
    games = [f"GAME 3x3\nNOTE {n} {'.' * 4000}\nPLAYER_CHOICE 1 a1\n" for n in range(1, 31)]
    games[29] += "PLAYER_CHOISE 2 a2\n"
    (tmp_path / "long.ttt").write_text("".join(games))
    page.goto(start_gui("long.ttt", "--game", 15).address)
    take(page, "b2")
    expect(page.locator("#excerpt")).to_be_visible()
    assert 1 < script(page).input_value().count("GAME") < 10
    script(page).focus()
    page.keyboard.type("NOTE Mine\n")
    button(page, "Fix line 93").click()
    expect(page.locator("#game-list [aria-current]")).to_contain_text("30.")
    games[14] += "PLAYER_CHOICE 2 b2\nNOTE Mine\n"
    assert downloaded(page) == "".join(games).replace("CHOISE", "CHOICE")


@pytest.mark.slow
def test_open_offers_the_rule_that_fits(gui, page, corpus):
    path = corpus / "data/records/gomocup-standard-4x0-89-1.psq"
    whole = next(tttlang.load(path, exact=True)).game
    page.locator("#file").set_input_files(path)
    expect(page.get_by_role("dialog").get_by_label("A longer run")).to_be_checked()
    button(page, "Read").click()
    stones(page, whole.move_count)
    shows(page, f"{whole.winner.name} (")
    button(page, "Read as…").click()
    page.get_by_role("dialog").get_by_label("A longer run").uncheck()
    button(page, "Read").click()
    expect(page.locator("#message")).to_contain_text("could not be read whole")
    expect(page.locator("#tags")).to_contain_text("cut_short")


def test_the_size_and_the_rule_are_both_fitted():
    data = b"a1a20b1c20c1e20e1g20f1i20d1k20"
    opened = open_and_download.opened_file(data, "a.pos", DEFAULT_READ_OPTIONS, Event())
    fit = open_and_download.suggested_rules(data, "a.pos", DEFAULT_READ_OPTIONS, opened, Event())
    assert (fit["width"], fit["exact"]) == (20, True)


def test_a_file_that_is_too_long_opens_in_part_and_says_so(monkeypatch):
    monkeypatch.setattr(open_and_download, "_OPENED_LENGTH", 300)
    opened = open_and_download.opened_file(MANY.encode(), "a.sgf", DEFAULT_READ_OPTIONS, Event())
    assert opened.script.count("GAME") == 2 and "only the first 2 games" in opened.words[0]


@pytest.mark.parametrize("name", ["a.sgf", "a.ttt"])
@pytest.mark.slow
def test_the_command_opens_a_whole_file_at_a_game(start_gui, page, tmp_path, name):
    tttlang.save(tttlang.loads(MANY), tmp_path / name)
    page.goto(start_gui(name, "--game", 2).address)
    stones(page, 2)
    expect(page.locator("#game-list a")).to_have_count(3)


@pytest.mark.slow
def test_a_script_that_is_pasted_over_stays_among_the_recent_games(gui, page):
    for text in ("GAME 4x4\nPLAYER_NAME 1 Ann\nPLAYER_CHOICE 1 a1", "GAME 5x5"):
        with page.expect_response("**/page/keep"):
            script(page).fill(text)
        take(page, "b2")
    button(page, "Recent").click()
    expect(page.locator("#recent-list a")).to_contain_text(["5x5", "Ann against"])


@pytest.mark.slow
def test_no_game_is_lost_to_a_new_one_a_closed_tab_or_a_stopped_server(start_gui, browser):
    # This tab is not the `page` fixture's, because requests to a stopped server log errors.
    with browser.new_context() as context:
        first, page = start_gui(), context.new_page()
        page.goto(first.address)
        new_game(page, "Tic-tac-toe", "human", "human")
        take(page, "b2")
        other = context.new_page()
        other.goto(first.address)
        script(other).fill("GAME 4x4\nhalf a thought")
        new_game(other, "Caro", "human", "human")
        other.close()
        page.reload()
        with page.expect_response("**/page/keep"):
            take(page, "a1")
        first.send_signal(signal.SIGINT)
        first.wait()
        expect(page.locator("#gone")).to_contain_text("The server has stopped")
        assert downloaded(page).endswith("PLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 a1\n")

        page.goto(start_gui().address)
        expect(page.locator("#offer a")).to_have_count(2)
        page.locator("#offer a").first.click()
        stones(page, 2)
        button(page, "Recent").click()
        page.locator("#recent-list a").last.click()
        expect(script(page)).to_have_value("GAME 4x4\nhalf a thought")
