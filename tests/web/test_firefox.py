"""Playwright drives only its own build of Firefox, so the real one is driven through Marionette."""

import os
import shutil
import socket

import pytest

import tttlang

if not os.environ.get("CI"):
    pytest.importorskip("marionette_driver")
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        assert not os.environ.get("CI"), "CI must install Firefox"
        pytest.skip("Firefox is not on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    downloads = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
    }
    browser = Marionette(
        bin=os.path.realpath(program),
        port=port,
        headless=True,
        prefs=downloads,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1400, height=900)
        yield browser
    finally:
        browser.cleanup()


@pytest.mark.slow
def test_a_game_is_played_and_studied_and_its_exported_page_replays_it(
    firefox, start_gui, tmp_path
):
    again = (errors.NoSuchElementException, errors.StaleElementException)
    wait = Wait(firefox, timeout=60, ignored_exceptions=again)

    def find(selector):
        return wait.until(
            lambda _: firefox.find_element(By.CSS_SELECTOR, selector), message=selector
        )

    def shows(selector, words):
        wait.until(lambda _: words in find(selector).text, message=f"{selector} lacks {words}")

    def take(*names):
        for name in names:
            find(f"[data-ready=true] [data-name={name}]").click()
            find(f".taken[data-name={name}]")

    def press(*keys):
        firefox.get_active_element().send_keys(*keys)

    def download(kind):
        firefox.find_element(By.XPATH, f"//option[.='{kind}']").click()
        find("#download").click()
        path = tmp_path / f"game.{kind}"
        wait.until(lambda _: path.exists() and path.stat().st_size)
        return path

    firefox.navigate(start_gui().address)
    shows("#status", "Player 1 (X) is to move")
    press(Keys.ARROW_UP, Keys.ENTER)
    find(".taken[data-name=b1]")
    shows("#moves", "2.")

    find("#new").click()
    find("[aria-label='Name of player 2']").send_keys("Bo")
    find("[aria-label='Who plays seat 2'] [value=human]").click()
    find("#setup .primary").click()
    shows("h1", "Bo")
    take("b2", "b1", "a1", "c3", "a3", "a2", "c1")
    shows("#status", "Player 1 (X) wins after 7 moves, on the line")
    find("#moves [data-id='1']").click()
    take("c1")
    find("#note").send_keys("A corner holds.")
    wait.until(lambda _: "NOTE A corner holds." in find("#script").get_property("value"))
    shows("#colours .keyword", "GAME")
    find("#review").click()
    shows("#summary", "Move 2, b1")
    (record,) = tttlang.load(download("ttt"))
    assert record.moves[1].variations[0][0].note == "A corner holds."

    firefox.navigate(download("html").as_uri())
    shows("#status", "wins after 7 moves")
    assert firefox.title == "Player 1 against Bo"
    assert len(firefox.find_elements(By.CSS_SELECTOR, ".winning")) == 3
    assert find(".cell").rect["width"] == find(".cell").rect["height"] > 100
    find("#graph").click()
    shows("#graph-words", "100%")
    shows("#status", "of 7")
    find(".variation button").click()
    shows("#remark", "A corner holds.")
    press(Keys.ARROW_UP)
    shows("#verdict", "2. b1: blunder")
