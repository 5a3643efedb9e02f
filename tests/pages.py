"""What a user does on the page of `ttt gui`."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, name):
    return page.locator(f"[data-ready=true] [data-name={name}]")


def take(page, *names):
    for name in names:
        cell(page, name).click()
        expect(page.locator(f".taken[data-name={name}]")).to_be_visible()


def script(page):
    return page.get_by_label("Script")


def shows(page, words):
    expect(page.get_by_role("status")).to_contain_text(words)


def says(page, words):
    expect(page.locator("#message")).to_contain_text(words)


def moves(cells):
    """The lines by which two players take these cells in turn."""
    return "".join(f"PLAYER_CHOICE {n % 2 + 1} {name}\n" for n, name in enumerate(cells.split()))


def load(page, text):
    """Put this script in place of the page's, and go to its end."""
    expect(page.get_by_role("status")).not_to_be_empty()  # The page's scripts are running.
    with page.expect_response("**/page/run"):
        script(page).fill(text)
    expect(page.locator("[data-ready=true]")).to_be_attached()
    script(page).blur()
    page.keyboard.press("End")


def stones(page, count):
    expect(page.locator(".taken")).to_have_count(count)


def new_game(page, preset, *seats):
    expect(page.get_by_role("status")).not_to_be_empty()  # The page's scripts are running.
    button(page, "New game").click()
    button(page, preset).click()
    for number, seat in enumerate(seats, 1):
        page.get_by_label(f"Who plays seat {number}").select_option(seat)
    with page.expect_response("**/page/run"):
        button(page, "Start").click()


def downloaded(page, choice="ttt"):
    page.locator("#format").select_option(choice)
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value.path().read_text()
