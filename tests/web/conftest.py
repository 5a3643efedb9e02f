import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pages import shows


@pytest.fixture
def gui(start_gui, page):
    """A server, with the page open at its first game."""
    process = start_gui()
    page.goto(process.address)
    shows(page, "Player 1 (X) is to move.")
    return process


@pytest.fixture(scope="session")
def shared_gui(tmp_path_factory):
    """One server for the tests that neither stop it nor depend on what it has kept."""
    command = [Path(sys.executable).with_name("ttt"), "gui", "--no-browser"]
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path_factory.mktemp("state"))}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        process.address = process.stdout.readline().strip()
        yield process
        process.send_signal(signal.SIGINT)


@pytest.fixture
def tab(shared_gui, page):
    """A tab of the shared server, at its first game."""
    page.goto(shared_gui.address)
    shows(page, "Player 1 (X) is to move.")
    return page
