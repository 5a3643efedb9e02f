"""The journal always holds the shell's script, and costs only what has changed."""

import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tttlang.engine import DEFAULT_ENGINE
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.session.journal import state_folder
from tttlang.terminal.shell.shell import Shell
from tttlang.textio.files import LockedFile

TYPED = ["a1", "b2", "c3", "b1", "UNDO", "UNDO 2", "REDO", "# é", "NOTE 五", "TAG k v", "SEED 1"]
TYPED += ["GAME 3x3", "FIRST_PLAYER RANDOM", "ROW X", "VARIATION", "END_VARIATION", "RESIGN 1"]
FILES = ["", "GAME 3x3", "GAME 4x4\r\n\r\nGAME 3x3\r\nTAG result B+T\r\nEXIT\r\né"]


def new_shell():
    return Shell(DEFAULT_READ_OPTIONS, DEFAULT_ENGINE, lambda _: None)


@settings(max_examples=100)
@given(
    st.sampled_from(FILES),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.lists(st.sampled_from(TYPED), min_size=5, max_size=25),
)
def test_the_journal_holds_the_script_after_every_line(text, encoding, typed):
    shell = new_shell()
    assert not text or shell.load(text.encode(encoding), "a.ttt")
    for line in ["TAG first line", *typed]:
        shell.take(line)
        document = shell.session.document
        assert Path(shell.journal.file.path).read_bytes() == document.encoding.encode(
            document.raw()
        )
    shell.journal.discard()


@pytest.mark.parametrize(
    "typed",
    [
        "GAME 3x3|# why",
        "b2|# why",
        "GAME 3x3|NOTE why",
        "b2|TAG k v",
        "GAME 3x3|SEED 1|# why",
        "b2|a1|# why|UNDO|REDO|UNDO",
        "b2|VARIATION|a1|END_VARIATION",
        "b2|GAME 3x3|b2",
        "b2|GAME 3x3|# why",
        "b2|GAME 3x3|FIRST_PLAYER RANDOM",
    ],
)
def test_a_line_costs_the_same_however_long_the_script(typed, monkeypatch):
    shell, (first, *repeated) = new_shell(), typed.split("|")

    def steps_of_a_round():
        steps = 0

        def count(*_):
            nonlocal steps
            steps += 1
            return count

        before = sys.gettrace()
        sys.settrace(count)
        for line in repeated:
            shell.take(line)
        sys.settrace(before)
        return steps

    for line in [first, *repeated * 5]:
        shell.take(line)
    monkeypatch.setattr(LockedFile, "write", lambda *_, **__: pytest.fail("it was written whole"))
    early = steps_of_a_round()
    for line in repeated * 100:
        shell.take(line)
    assert steps_of_a_round() < early + 100
    shell.journal.discard()


def test_a_relative_state_home_is_ignored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", "relative")
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert state_folder() == tmp_path / ".local/state/tttlang"
