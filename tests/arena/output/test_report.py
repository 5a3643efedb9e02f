"""The page that --report writes."""

from pathlib import Path

import pytest
from arena.helpers import SLOW_BOT, files_limited_to, match
from playwright.sync_api import expect
from reference import EXAMPLES

import tttlang
from tttlang.arena import MatchError, rate_records


@pytest.mark.slow
def test_the_report_links_each_replay(ttt, tmp_path, page):
    (tmp_path / "<b>.py").write_text(SLOW_BOT)
    match(ttt, "py:<b>.py:choose", "rules", "--games", 4, "--report", "m.html")
    page.goto((tmp_path / "m.html").as_uri())
    expect(page.locator(".plot circle")).to_have_count(2)
    expect(page.get_by_role("link")).to_have_count(4)
    page.get_by_role("link").nth(3).click()
    expect(page.locator("#players")).to_have_text("X rules · O py:<b>.py:choose")
    expect(page.locator("b")).to_have_count(0)


@pytest.mark.posix("a limit on the size of files")
@pytest.mark.parametrize(("games", "name"), [(1, "r.html"), (200, "a temporary file for r.html")])
def test_a_report_that_cannot_be_written_is_named_and_the_old_one_stays(games, name):
    Path("r.html").write_text("<html>")
    records = list(tttlang.load(EXAMPLES / "classic.ttt")) * games
    with pytest.raises(MatchError) as caught, files_limited_to(5000):
        rate_records(records, report="r.html")
    assert caught.value.problems == (f"cannot write {name}: file too large",)
    assert [path.read_text() for path in Path().iterdir()] == ["<html>"]
