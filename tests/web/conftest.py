import pytest
from pages import shows


@pytest.fixture
def gui(start_gui, page):
    """A server, with the page open at its first game."""
    process = start_gui()
    page.goto(process.address)
    shows(page, "Player 1 (X) is to move.")
    return process
