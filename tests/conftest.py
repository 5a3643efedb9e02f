import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tttlang.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and the programs that it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("it is slow, and runs with --slow")
    if os.name == "nt" and (mark := item.get_closest_marker("posix")):
        pytest.skip(f"it needs {mark.args[0]}")


@pytest.fixture(autouse=True)
def own_environment(tmp_path_factory, monkeypatch):
    """Finds this Python's `ttt`, and keeps the user's settings and saved state out of it."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("TTT_CACHE", str(tmp_path_factory.mktemp("cache")))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def corpus():
    if not os.environ.get("TTT_CORPUS"):
        shared = Path(__file__).parent.parent.parent / "shared"
        assert not (os.environ.get("CI") and shared.is_dir()), "CI must set TTT_CORPUS"
        pytest.skip("TTT_CORPUS is not set")
    return Path(os.environ["TTT_CORPUS"]).resolve()


@pytest.fixture
def ttt(tmp_path):
    """Runs the installed command in an empty folder."""

    def call(*arguments, input="", env=None):
        done = subprocess.run(
            ["ttt", *map(str, arguments)],
            input=input,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=280,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return call


@pytest.fixture
def ttt_in_process(capfd, monkeypatch, tmp_path):
    """Like `ttt`, but run in this process, since starting one costs more than most commands."""

    monkeypatch.chdir(tmp_path)

    def call(*arguments, input=""):
        monkeypatch.setattr(sys, "argv", ["ttt", *map(str, arguments)])
        stdin = io.BufferedReader(io.BytesIO(input.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stdin, "utf-8"))
        capfd.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        return subprocess.CompletedProcess(arguments, ending.value.code, *capfd.readouterr())

    return call


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def window(browser):
    """A window costs Chromium far more than a tab does, so one stays open."""
    context = browser.new_context()
    context.set_default_timeout(60_000)
    context.new_page()
    return context


@pytest.fixture
def page(window):
    """A browser tab. Any error in its console fails the test."""
    page, errors = window.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def start_gui(tmp_path):
    """Starts `ttt gui`, and gives its process with the `address` that it printed."""
    started = []

    def start(*arguments):
        process = subprocess.Popen(
            ["ttt", "gui", "--no-browser", *map(str, arguments)],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield start
    for process in started:
        process.send_signal(signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
        assert "Traceback" not in errors, errors
