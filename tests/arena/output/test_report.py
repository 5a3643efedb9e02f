"""The page that --report writes."""

from arena.helpers import SLOW_BOT, match
from playwright.sync_api import expect


def test_the_report_links_each_replay(ttt, tmp_path, page):
    (tmp_path / "<b>.py").write_text(SLOW_BOT)
    match(ttt, "py:<b>.py:choose", "rules", "--games", 4, "--report", "m.html")
    page.goto((tmp_path / "m.html").as_uri())
    expect(page.locator(".plot circle")).to_have_count(2)
    expect(page.get_by_role("link")).to_have_count(4)
    page.get_by_role("link").nth(3).click()
    expect(page.locator("#players")).to_have_text("X rules · O py:<b>.py:choose")
    expect(page.locator("b")).to_have_count(0)
