"""`ttt check --junit`."""

import os
import re
from xml.etree import ElementTree

import pytest
from in_process import ttt_without_a_process  # noqa: F401

GOOD, FALSE, DOTS = "GAME 3x3\n", "GAME 3x3\nEXPECT DRAW\n", "GAME 3x3\n...\n"
# The part of JUnit's format that is used: each element's attributes, and its children.
COUNTS = {"name", "tests", "failures", "errors", "time"}
SCHEMA = {
    "testsuites": (COUNTS, {"testsuite"}),
    "testsuite": (COUNTS, {"testcase"}),
    "testcase": ({"classname", "name", "time"}, {"failure", "error", "system-err"}),
    "failure": ({"type", "message"}, set()),
    "error": ({"type", "message"}, set()),
    "system-err": (set(), set()),
}


@pytest.fixture
def check(ttt, tmp_path):
    """Writes the files, checks the folder, and gives each case's outcome by file and name."""

    def call(files, *flags):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        plain, done = ttt("check", ".", *flags), ttt("check", ".", *flags, "--junit", "out.xml")
        assert (done.returncode, done.stdout) == (plain.returncode, plain.stdout)
        call.root = root = ElementTree.parse(tmp_path / "out.xml").getroot()
        for element in root.iter():
            attributes, children = SCHEMA[element.tag]
            assert set(element.attrib) == attributes and {x.tag for x in element} <= children
            assert re.fullmatch(r"\d+\.\d{3}", element.get("time", "0.000"))
        for suite in (root, *root):
            for key, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
                assert int(suite.get(key)) == len(list(suite.iter(tag)))
        return {
            os.path.basename(suite.get("name")): [
                " ".join(
                    [case.get("name"), *(f"{x.tag} {x.get('type', '')}" for x in case)]
                ).strip()
                for case in suite
            ]
            for suite in root
        }

    return call


def test_a_case_for_each_game(check):
    files = {"a.ttt": GOOD + FALSE + DOTS + "GAME x\n", "b.ttt": "", "c.ttt": "%PDF-1"}
    files["d.sgf"] = "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[hh];W[hh])"
    assert check(files, "gone.ttt") == {
        "a.ttt": [
            "game 1",
            "game 2 failure expect-failed",
            "game 3 system-err",
            "game 4 failure syntax",
        ],
        "b.ttt": ["file failure no-game"],
        "c.ttt": ["file error unreadable"],
        "d.sgf": ["game 1", "game 2 failure cell-taken"],
        "gone.ttt": ["file error unreadable"],
    }
    failure = next(check.root.iter("failure"))
    assert failure.get("message").startswith("line 3: expected a draw")
    assert "a.ttt:3:8: error[expect-failed]" in failure.text and "^^^^" in failure.text


def test_options_that_fail_a_game(check):
    assert check({"a.ttt": DOTS}, "--strict") == {"a.ttt": ["game 1 failure placeholder"]}
    assert check({"a.ttt": GOOD}, "--require-finished") == {"a.ttt": ["game 1 failure unfinished"]}
    hard = {"a.ttt": "GAME 9x9\nWIN_LENGTH 5\nEXPECT SOLVED DRAW\n"}
    assert check(hard, "--solve-time", "0.001") == {"a.ttt": ["game 1 error no-answer"]}


@pytest.mark.posix("any character in a file's name")
def test_any_text_gives_well_formed_xml(check):
    text = "GAME 3x3\n]]> <a b='&\"> \x1b\x0c\ufffe\uffff 😀\n"
    (cases,) = check({'<"&\x01\n\uffff\udcff>.ttt': text}).values()
    assert cases == ["game 1 failure syntax"]
    assert "]]> <a b='&\">" in next(check.root.iter("failure")).text


def test_against_a_key(check):
    start = "GAME 3x3\nROW XX.\nROW OO.\nROW ...\n"
    right, taken = start + "PLAYER_CHOICE 1 c1\n", start + "PLAYER_CHOICE 1 a1\n"
    wrong = start + "PLAYER_CHOICE 1 c3\nPLAYER_CHOICE 2 c2\n"
    files = {
        "key.ttt": (right + "EXPECT WINNER 1\n") * 3,
        "ada.ttt": right + wrong + right + "...\n",
        "bo.ttt": taken + start + "oops\n" + right,
        "cy.ttt": right,
        "di.ttt": "",
        "ed.ttt": start + "PLAYER_BOT 1 rules\n" + start + right,
    }
    missing = ["game 2 failure wrong-answer", "game 3 failure wrong-answer"]
    assert check(files, "--against", "key.ttt") == {
        "ada.ttt": ["game 1", "game 2 failure expect-failed", "game 3 system-err"],
        "bo.ttt": ["game 1 failure cell-taken", "game 2 failure syntax", "game 3"],
        "cy.ttt": ["game 1", *missing],
        "di.ttt": ["game 1 failure no-game", *missing],
        "ed.ttt": ["game 1 failure wrong-answer", "game 2 failure unfinished", "game 3"],
    }


def test_only_a_report_is_replaced(ttt, tmp_path):
    for name in ("a.ttt", "b.xml", "c.xml"):
        (tmp_path / name).write_text(GOOD)
    for target in ("a.ttt", "b.xml", "c.xml", "new.sgf", "-"):
        done = ttt("check", "b.xml", "--junit", target)
        assert (done.returncode, done.stdout) == (2, "") and target in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [GOOD] * 3
    for _ in range(2):
        done = ttt("check", ".", "--include", "*", "--junit", "out.xml")
        assert done.stdout.startswith("Checked 3 files: 3 valid games")


@pytest.mark.parametrize("target", ["..", "no/such.xml"])
def test_a_path_that_cannot_be_written_is_found_first(ttt, tmp_path, target):
    (tmp_path / "a.ttt").write_text(FALSE)
    done = ttt("check", "a.ttt", "--junit", target)
    assert done.returncode == 2 and "expect-failed" not in done.stderr
