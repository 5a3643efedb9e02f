"""`pytest --ttt`. It is loaded by name here, so that it need not be installed."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from reference import ROOT

GAMES = """\
...
GAME 3x3
EXPECT TURN 1

# A corner is no draw yet.
GAME 3x3
PLAYER_CHOICE 1 a1
EXPECT DRAW

GAME connect-four
TAG topic gravity
PLAYER_CHOICE 1 d
EXPECT CELL d6 1
"""


@pytest.fixture
def run_pytest(tmp_path):
    (tmp_path / "games.ttt").write_text(GAMES)

    def call(*words):
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-rA", "-p", "pytest_tttlang", *words],
            cwd=tmp_path,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)},
            capture_output=True,
            encoding="utf-8",
        )

    return call


def test_a_test_for_each_game(run_pytest, tmp_path):
    (tmp_path / "empty.ttt").write_text("")
    (tmp_path / "paper.ttt").write_text("%PDF-1")
    (tmp_path / "._games.ttt").write_bytes(b"\0")
    done = run_pytest("--ttt", "--junitxml=out.xml", "-o", "junit_family=xunit1")
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert [(x.get("file"), x.get("name"), int(x.get("line")) + 1, len(x)) for x in cases] == [
        ("empty.ttt", "file", 1, 1),
        ("games.ttt", "game_1", 2, 0),
        ("games.ttt", "game_2", 6, 1),
        ("games.ttt", "game_3", 10, 0),
        ("paper.ttt", "file", 1, 1),
    ]
    assert "\ngames.ttt:8:8: error[expect-failed]: " in done.stdout and ".py:" not in done.stdout
    assert "games.ttt:1: UserWarning: [placeholder]" in done.stdout
    assert "error[no-game]" in done.stdout and "error[unreadable]: it is a PDF" in done.stdout


def test_without_the_option_nothing_is_collected_or_imported(run_pytest, tmp_path):
    test = "import sys\ndef test_it():\n    assert not {'tttlang', 'lark'} & set(sys.modules)\n"
    (tmp_path / "test_other.py").write_text(test)
    done = run_pytest()
    assert done.returncode == 0 and "\n1 passed in" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        (["-k", "corner"], "1 failed, 2 deselected"),
        (["-k", "gravity"], "1 passed, 2 deselected"),
        (["games.ttt::game_1", "-W", "error"], "games.ttt:1:1: warning[placeholder]"),
        (["-p", "xdist.plugin", "-n", "2"], "1 failed, 2 passed"),
        (["--ttt-solve-time", "nan"], "--ttt-solve-time is above 0"),
    ],
)
def test_with_other_options(run_pytest, words, outcome):
    done = run_pytest("--ttt", *words)
    assert outcome in done.stdout + done.stderr
