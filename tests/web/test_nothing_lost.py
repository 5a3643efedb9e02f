"""The page plays the cell that was meant, and loses none of the user's work."""

import signal

import pytest
from pages import button, cell, downloaded, load, moves, says, script, shows, stones, take
from playwright.sync_api import expect

import tttlang

pytestmark = pytest.mark.slow
BEFORE_FOUL = "GAME renju\n" + moves("f8 a1 g8 a3 h6 a5 h7 a7")


def tap(page, name, left=0, up=0):
    """Touch a cell off its centre, with a fingertip that also covers its neighbours."""
    page.evaluate("scrollTo(0, 0)")
    box = cell(page, name).bounding_box()
    x, y = box["x"] + box["width"] / 2 - left, box["y"] + box["height"] / 2 - up
    screen = page.context.new_cdp_session(page)
    finger = {"x": x, "y": y, "radiusX": 14, "radiusY": 14}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_plays_the_cell_that_it_touches(browser, shared_gui):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(shared_gui.address)
        load(page, "GAME gomoku")
        for count, (name, left, up) in enumerate([("i8", 7, 0), ("i9", 0, 9), ("h9", -9, 0)], 1):
            tap(page, name, left, up)
            stones(page, count)
            expect(page.locator(".last")).to_have_attribute("data-name", name)
        load(page, BEFORE_FOUL)
        tap(page, "h8")
        says(page, "Careful")
        tap(page, "i8", left=7)
        stones(page, 9)
        expect(page.locator(".last")).to_have_attribute("data-name", "i8")


def test_a_foul_is_played_only_straight_after_its_warning(tab):
    load(tab, BEFORE_FOUL)
    for between in (["Previous move", "Next move"], ["Values", "Values"], []):
        cell(tab, "h8").click()
        says(tab, "h8 makes two open threes at once")
        stones(tab, 8)
        for name in between:
            button(tab, name).click()
    cell(tab, "h8").click()
    shows(tab, "h8 is a foul")


def test_a_bot_that_is_given_a_name_stays_a_bot_and_a_later_server_remembers(gui, start_gui, page):
    button(page, "New game").click()
    button(page, "Squava").click()
    page.get_by_label("Name of player 2").press_sequentially("Hal")
    button(page, "Start").click()
    expect(page.locator("h1")).to_contain_text("Hal bot")
    page.goto(start_gui().address)
    shows(page, "to move")
    button(page, "New game").click()
    expect(button(page, "Squava")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Name of player 2")).to_have_value("Hal")


def test_a_click_on_the_ring_plays_the_better_move_in_place_of_the_mistake(tab):
    load(tab, "GAME 3x3\n" + moves("b2 b1"))
    button(tab, "Review").click()
    name = tab.locator(".better").get_attribute("data-name")
    tab.locator(".better").click()
    expect(tab.locator(".variation button")).to_have_text([f"2. O {name}"])
    tab.get_by_role("button", name="2. O b1").click()
    take(tab, name)
    assert tab.get_by_role("button", name=f"3. X {name}").is_visible()


def test_undo_during_set_up_takes_back_one_stone(tab):
    load(tab, "GAME 4x4\n")
    take(tab, "d4")
    button(tab, "Set up").click()
    for name in ("a1", "b1"):
        tab.locator(f".placing [data-name={name}]").click()
    button(tab, "Clear").click()
    for key, count in [("z", 3), ("z", 2), ("z", 1), ("z", 1), ("Shift+z", 2)]:
        tab.keyboard.press(f"Control+{key}")
        stones(tab, count)
    button(tab, "Done").click()
    first, second = tttlang.loads(downloaded(tab))
    assert (first.game.move_count, len(second.game.position)) == (1, 2)


def test_set_up_leaves_everyone_their_colour(tab):
    seats = "PLAYER_NAME 1 Ann\nPLAYER_NAME 2 Bob\nTAG bot1 random\nFIRST_PLAYER 2\n"
    load(tab, f"GAME gomoku\n{seats}PLAYER_CHOICE 2 h8\nPLAYER_CHOICE 1 h9\n")
    button(tab, "Set up").click()
    button(tab, "Done").click()
    expect(tab.get_by_label("h8, Bob (black), from the start")).to_be_visible()
    shows(tab, "Bob (black) is to move")
    expect(tab.locator("h1")).to_contain_text("Ann bot")


def test_a_recorded_result_is_set_aside_with_a_notice_and_comes_back(tab, tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[15]RE[B+T];B[hh](;W[ii])(;W[aa]))")
    tab.locator("#file").set_input_files(tmp_path / "a.sgf")
    shows(tab, "wins on time")
    for move, words in [("a1", "is set aside"), ("i9", "result is back")]:
        tab.locator(".variation button", has_text=move).click()
        button(tab, "Promote").click()
        says(tab, words)
        with tab.expect_response("**/page/run"):  # The server's memory of the script is no help.
            script(tab).press("Control+End")
            tab.keyboard.type("#")
    assert "RE[B+T]" in downloaded(tab, "sgf") and 'result ""' not in downloaded(tab)
    button(tab, "Delete").click()
    says(tab, "is set aside")


def test_a_note_that_is_typed_as_the_server_stops_is_in_the_download(start_gui, browser):
    # This tab is not the `page` fixture's, because requests to a stopped server log errors.
    with browser.new_context() as context:
        server, page = start_gui(), context.new_page()
        page.add_init_script("setInterval = () => {}")  # The page must not notice by itself.
        page.goto(server.address)
        load(page, "GAME 3x3\n" + moves("b2 a1"))
        server.send_signal(signal.SIGINT)
        server.wait()
        page.get_by_label("Note").fill("A corner.")
        expect(page.get_by_label("Note")).not_to_be_editable()
        says(page, "kept as a comment")
        assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
        button(page, "Previous move").click()
        assert downloaded(page).endswith("a1\n# A note on 2. a1: A corner.\n")


def test_a_note_that_is_pasted_while_a_notice_shows_is_kept(tab):
    load(tab, "GAME 3x3\n" + moves("b2"))
    cell(tab, "b2").click()
    says(tab, "b2 is")
    tab.get_by_label("Note").fill("The centre.")  # Like dictation, this comes with no key or click.
    expect(tab.locator("#message")).to_be_empty()
    assert downloaded(tab).endswith("NOTE The centre.\n")


def test_reading_a_record_again_warns_of_the_changes_and_can_be_undone(tab, tmp_path):
    (tmp_path / "a.pos").write_text("h8h9")
    tab.locator("#file").set_input_files(tmp_path / "a.pos")
    stones(tab, 2)
    take(tab, "a1")
    tab.get_by_label("Note").fill("Far away.")
    expect(tab.locator(".noted")).to_be_visible()
    button(tab, "Read as…").click()
    expect(tab.get_by_role("dialog")).to_contain_text("leaves out your changes")
    button(tab, "Read").click()
    stones(tab, 2)
    tab.keyboard.press("Control+z")
    stones(tab, 3)
    assert downloaded(tab).endswith("h9\nPLAYER_CHOICE 1 a1\nNOTE Far away.\n")


def test_the_page_says_which_lines_it_rewrites_and_undo_brings_them_back(tab, tmp_path):
    text = "GAME 3x3\nPLAYER_BOT 2 medium\nFIRST_PLAYER RANDOM\n"
    (tmp_path / "a.ttt").write_text(text)
    tab.locator("#file").set_input_files(tmp_path / "a.ttt")
    says(tab, "PLAYER_BOT became TAG bot")
    expect(tab.locator("#rewritten")).to_contain_text("FIRST_PLAYER RANDOM became")
    with tab.expect_response("**/page/run"):
        tab.keyboard.press("Control+z")
    assert downloaded(tab) == text
