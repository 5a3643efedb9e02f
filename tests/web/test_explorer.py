"""Exploring a collection on the page, opening its formats, and counting rows from the bottom."""

import os
import re
import signal
import sqlite3
from contextlib import closing
from threading import Event

import pytest
from pages import button, cell, downloaded, load, moves, says, script, shows, stones, take
from playwright.sync_api import expect

import tttlang
from tttlang import Game
from tttlang.collection.database import index_path
from tttlang.collection.search import search
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.web.explorer import Explorer
from tttlang.web.page_errors import Problem

# The second game is the first one turned, until its fourth move.
CLUB = """(;SZ[15]PB[Ann]PW[Bob]RE[B+R]DT[2024-03-01];B[hh];W[hg];B[ig];W[gi])
(;SZ[15]PB[<i>Cy</i>]PW[Ann]RE[W+R];B[hh];W[hi];B[ii];W[aa]C[Far away.];B[jj])
(;SZ[15]PB[Bob]PW[Di]RE[0];B[hh];W[ig])
(;SZ[15]PB[Di]PW[Bob];B[hh];W[hh])
"""


@pytest.fixture
def club(tmp_path):
    (folder := tmp_path / "club").mkdir()
    (folder / "games.sgf").write_text(CLUB)
    (folder / "small.ttt").write_text("GAME 3x3\n" + moves("b2 a1"))
    return folder


def rows(page, *wanted):
    """Wait until the explorer lists these moves, each as a screen reader says it."""
    listed = page.locator("#explorer[aria-busy=false] #explorer-moves button")
    for index, words in enumerate(wanted):
        expect(listed.nth(index)).to_have_attribute("aria-label", words)
    expect(listed).to_have_count(len(wanted))
    return listed


@pytest.mark.slow
def test_an_opening_is_found_and_one_of_its_games_is_saved_with_a_note(start_gui, page, club):
    page.goto(start_gui("club").address)
    rows(page, "h8: 3 played, 1 won, 1 drawn, 1 lost").click()
    rows(page, "h7: 2 played, 1 won, 0 drawn, 1 lost", "g7: 1 played, 0 won, 1 drawn, 0 lost")
    expect(page.locator("#explorer-fault-list")).to_contain_text("games.sgf, line 4")
    take(page, "g8")
    rows(page, "g7: 2 played, 1 won, 0 drawn, 1 lost")
    page.get_by_label("Only this player's games").fill("bob")
    rows(page, "g7: 1 played, 1 won, 0 drawn, 0 lost")
    page.get_by_label("Only this player's games").clear()
    page.locator("#explorer-list button", has_text="<i>Cy</i> – Ann").click()
    shows(page, "Move 2 of 5: Ann (white) takes h9")
    page.get_by_label("Note").fill("The direct opening.")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename == "games-2.ttt"
    (saved,) = tttlang.loads(download.value.path().read_text())
    assert [move.note for move in saved.moves[1::2]] == ["The direct opening.", "Far away."]
    assert (club / "games.sgf").read_text() == CLUB and len(os.listdir(club)) == 2
    page.get_by_label("Start from an empty board").select_option(label="3x3, 3 in a row wins")
    rows(page, "b2: 1 played, 0 won, 0 drawn, 0 lost")
    expect(page.locator("#explorer-list")).to_have_text("small.ttt, game 1")


@pytest.mark.slow
def test_the_board_plays_while_the_index_is_awaited(start_gui, page, club):
    search([], lambda rules: None)  # This makes the index.
    with closing(sqlite3.connect(index_path(), isolation_level=None)) as other_search:
        other_search.execute("BEGIN IMMEDIATE")
        stopped = start_gui("club")
        for server in (stopped, start_gui("club")):
            page.goto(server.address)
            expect(page.get_by_role("progressbar")).to_be_visible()
        stopped.send_signal(signal.SIGINT)
        stopped.wait(30)
        take(page, "h8", "h9", "i9")
    rows(page, "a1: 1 played, 1 won, 0 drawn, 0 lost", "g7: 1 played, 0 won, 0 drawn, 1 lost")
    expect(page.get_by_role("progressbar")).to_be_hidden()


@pytest.mark.slow
def test_a_file_that_is_too_long_for_a_script_is_explored(start_gui, page, tmp_path):
    game = f"(;SZ[15]RE[B+R];B[hh]C[{'A long note. ' * 300}])\n"
    (tmp_path / "big.sgf").write_text(game * 600)
    page.goto(start_gui("big.sgf").address)
    rows(page, "h8: 600 played, 600 won, 0 drawn, 0 lost")
    stones(page, 0)
    button(page, "More games").click()
    expect(page.locator("#explorer-list button")).to_have_count(40)


def test_only_a_game_that_was_listed_can_be_opened(club):
    (outside := club.parent / "other.ttt").write_text("GAME 3x3\n")
    with closing(Explorer(str(club), DEFAULT_READ_OPTIONS)) as explorer:
        (listed,) = explorer.table(Game(), "", 5, Event(), print)["games"]
        for source, number in [(str(outside), 1), (listed["source"], 2), (listed["source"], -1)]:
            with pytest.raises(Problem, match=r"no (such )?game"):
                explorer.opened(source, number, listed["stamp"], Game(), Event(), print)


@pytest.mark.slow
def test_a_folder_without_games_is_refused(ttt, tmp_path):
    (tmp_path / "empty").mkdir()
    result = ttt("gui", "empty", "--no-browser")
    assert result.returncode == 2 and "no game can be read in empty" in result.stderr


@pytest.mark.slow
def test_open_takes_a_binary_library_in_the_command_s_code_page(start_gui, page, tmp_path):
    header = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
    (tmp_path / "a.lib").write_bytes(header + b"\x78\x00\x68\x48" + "花月".encode("gbk") + b"\0\0")
    page.goto(start_gui("--encoding", "gbk").address)
    shows(page, "to move")
    page.locator("#file").set_input_files(tmp_path / "a.lib")
    expect(page.locator(".last")).to_have_attribute("data-name", "h7")
    expect(page.get_by_label("Note")).to_have_value("花月")


@pytest.mark.slow
def test_flipped_rows_are_shown_everywhere_but_in_the_script(start_gui, page, club, tmp_path):
    page.goto(start_gui("club", "--flip-rows").address)
    take(page, "h8")
    rows(page, "h9: 2 played, 1 won, 0 drawn, 1 lost", "g9: 1 played, 0 won, 1 drawn, 0 lost")
    take(page, "h9")
    expect(page.locator("[aria-rowindex='1'] .label")).to_have_text("15")
    expect(page.locator("#moves button").last).to_contain_text("h9")
    cell(page, "h9").click()
    says(page, "h9 is")
    assert downloaded(page).endswith("PLAYER_CHOICE 2 h7\n") and downloaded(page, "pos") == "h8h9\n"

    load(page, "GAME renju\n" + moves("f6 a1 g6 a3 h4 a5 h5 a7"))
    cell(page, "h10").click()
    says(page, "Careful: h10 makes")
    load(page, "GAME 3x3\n" + moves("a1 a2 b1 b2"))
    button(page, "Hint").click()
    says(page, "Hint for Player 1 (X): c3.")
    take(page, "c3")
    shows(page, "on the line a3 to c3")
    (tmp_path / "a.html").write_text(downloaded(page, "html"))
    (tmp_path / "a.pos").write_text("a1")
    page.locator("#file").set_input_files(tmp_path / "a.pos")
    expect(page.locator(".last[data-y='15']")).to_have_attribute("data-name", "a1")
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator(".last[data-y='1']")).to_have_attribute("data-name", "c3")
    shows(page, "on the line a3 to c3")


@pytest.mark.slow
def test_a_written_page_names_the_cells_of_a_review_s_notes_as_its_board_does(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 3x3\n" + moves("a1 a2 b1 b2 c2"))
    ttt("review", "a.ttt", "--out", "b.ttt")
    assert "better: c1" in (tmp_path / "b.ttt").read_text()
    ttt("convert", "b.ttt", "b.html", "--flip-rows")
    written = (tmp_path / "b.html").read_text()
    assert "better: c3" in written and '"from_bottom":true' in written


def listed_game(page, words):
    return page.locator("#explorer[aria-busy=false] #explorer-list button", has_text=words)


@pytest.mark.slow
def test_a_game_comes_back_with_its_notes_and_with_named_cells(start_gui, page, club):
    page.goto(start_gui("club").address)
    listed_game(page, "Ann – Bob").click()
    expect(script(page)).to_have_value(re.compile("PLAYER_CHOICE 1 h8\n"))
    page.get_by_label("Note").fill("Mine.")
    listed_game(page, "Bob – Di").click()
    expect(page.locator("#players")).to_contain_text("Di")
    expect(page.get_by_label("Note")).to_have_value("")
    page.goto(start_gui("club").address)
    listed_game(page, "Ann – Bob").click()
    says(page, "your copy")
    expect(page.get_by_label("Note")).to_have_value("Mine.")
    button(page, "Undo the last change").click()
    expect(page.get_by_label("Note")).to_have_value("")


@pytest.mark.slow
def test_a_file_that_has_changed_or_gone_is_said_to_and_listed_afresh(start_gui, page, club):
    page.goto(start_gui("club").address)
    expect(listed_game(page, "–")).to_have_count(3)
    (club / "games.sgf").write_text(CLUB.split("\n", 1)[1])
    listed_game(page, "Ann – Bob").click()
    says(page, "games.sgf has changed")
    expect(listed_game(page, "–")).to_have_count(2)
    (club / "games.sgf").unlink()
    listed_game(page, "Bob – Di").click()
    says(page, "games.sgf has gone")
    expect(page.locator("#explorer-words")).to_have_text("0 of 1 game")
    rows(page)


@pytest.mark.slow
def test_a_phone_scrolls_to_the_answer(start_gui, page, club):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(start_gui("club").address)

    def press(control, words):
        expect(control).to_be_enabled()
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        expect(page.locator("#board")).not_to_be_in_viewport(ratio=0.9)
        control.dispatch_event("click")
        says(page, words)
        for part in ("#board", "#message"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    press(listed_game(page, "Ann – Bob"), "")
    expect(page.locator("#players")).to_contain_text("Ann")
    load(page, "GAME 3x3\n" + moves("a1 a2 b1 b2 c2"))
    press(button(page, "Who wins?"), "wins")
    press(button(page, "Review"), "")
    press(button(page, "Next mistake"), "Try a better move")


@pytest.mark.slow
def test_the_explorer_leaves_room_for_the_script(start_gui, page, club):
    (club / "many.sgf").write_text("(;SZ[15]PB[Eve]RE[B+R];B[hh])" * 30)
    page.set_viewport_size({"width": 1366, "height": 660})
    page.goto(start_gui("club").address)
    listed_game(page, "Eve").first.click()
    button(page, "Rematch").click()
    expect(page.locator("#game-list [aria-current]")).to_be_in_viewport()
    expect(listed_game(page, "Eve")).to_have_count(20)
    expect(page.locator("#editor")).to_be_in_viewport(ratio=0.85)
    assert page.locator("#editor").bounding_box()["height"] >= 200
    load(page, "GAME 7x7\n")
    expect(page.locator("#explorer-words")).to_have_text(re.compile("^0 of"))
    assert page.locator("#explorer").bounding_box()["height"] < 130
