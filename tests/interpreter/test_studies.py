"""Rules, positions, notes, variations and the claims for puzzles."""

import re
import subprocess
import sys

import pytest
from reference import EXAMPLES, ROOT

import tttlang
from tttlang import Diagnostic, ast, events
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.parser import parse_lines

B2, A1, B1 = "PLAYER_CHOICE 1 b2", "PLAYER_CHOICE 2 a1", "PLAYER_CHOICE 2 b1"
PUZZLE = "ROW XO.|ROW .X.|ROW ..O"
# Each script follows GAME 3x3, with | for a new line: its line, its code, and some of its words.
FAULTS = [
    ("oops", 2, "syntax", "not a statement"),
    (f"{B2}|VARIATION|END", 4, "syntax", "END_VARIATION"),
    ("RULE GRAVITY|PLAYER_CHOICE 1 a1", 3, "not-allowed", "mid-air"),
    ("RULE pente", 2, "syntax", "did you mean GAME pente?"),
    ("PLAYERS 17", 2, "out-of-range", "2 to 16"),
    ("WIN_LENGTH 4", 2, "no-line-fits", "WIN_LENGTH 3"),
    ("RULE CARO", 1, "no-line-fits", "larger board"),
    ("RESIGN 3", 2, "unknown-player", "1 to 2"),
    ("PLAYER_SIGN 1 e" + "\u0301" * 9000, 2, "bad-sign", "at most 32"),
    ("PLAYER_SIGN 1 *|PLAYER_SIGN 2 *", 3, "sign-taken", "player 1"),
    ("START|ROW ...", 3, "already-started", "ROW goes before"),
    ("ROW XXX|ROW ...|ROW ...|HINT", 5, "game-over", "in the starting position"),
    (A1, 2, "wrong-turn", "Player 1 (X) is to move"),
    ("PLAYER_CHOICE 1 d1", 2, "off-board", "1 to 3"),
    (f"{PUZZLE}|{B2}", 5, "cell-taken", "from the start"),
    (f"{B2}|{B1}|VARIATION|{A1}|PLAYER_CHOICE 1 a1", 6, "cell-taken", "line 5"),
    (f"{B2}|{B1}|VARIATION|PLAYER_CHOICE 2 b2", 5, "cell-taken", "line 2"),
    (f"{PUZZLE}|UNDO", 5, "nothing-to-undo", "starting position"),
    ("PLAYERS 3|EXPECT PERFECT", 3, "two-players-only", "EXPECT PERFECT"),
    ("RULE RENJU|WIN_LENGTH 4|PLAYERS 3", 2, "two-players-only", "renju"),
    ("WIN_LENGTH 5 EXACT|RULE RENJU", 2, "rule-conflict", "exact"),
    ("EXPECT MOVES 1", 2, "expect-failed", "found 0"),
    (f"{PUZZLE}|EXPECT SOLVED WINNER 1 IN 1", 5, "expect-failed", "WINNER 1 IN 2"),
    ("EXPECT SOLVED WINNER 1 IN 1", 2, "expect-failed", "EXPECT SOLVED DRAW"),
    (f"{B2}|{B1}|EXPECT PERFECT", 4, "expect-failed", "move 2, b1"),
    ("ROW X..|ROW .?.|ROW ...", 3, "bad-position", "'?'"),
    ("ROW X..|ROW ..|ROW ...", 3, "bad-position", "'..'"),
    ("ROW ...|" * 9, 5, "bad-position", "no row 4"),
    ("ROW ...|ROW ...", 3, "bad-position", "3 rows"),
    ("ROW ...|ROW XXX|ROW OOO", 2, "bad-position", "both"),
    ("END_VARIATION", 2, "bad-variation", "no variation"),
    (f"{B2}|VARIATION|VARIATION", 4, "bad-variation", "no choice"),
    (f"{B2}|VARIATION|END_VARIATION", 4, "bad-variation", "no choice"),
    *[
        (f"{B2}|VARIATION|{B2}|{line}", 5, "bad-variation", line.split()[0])
        for line in ("UNDO", "RESIGN 1", "PLAYER_BOT 1 rules")
    ],
    (f"{B2}|VARIATION|{B2}|VARIATION|{B2}|EXIT", 5, "bad-variation", "never closed"),
    ("PLAYER_BOT 1 py:a.py:b", 2, "bad-bot", "cannot start a program"),
    ("GAME 12x12|WIN_LENGTH 6|SOLVE", 4, "no-answer", "no answer"),
    (f"{B2}|VARIATION|" * 101, 203, "too-large", "100 variations"),
    (f"NOTE {'x' * 9090}|" * 11 + "NOTE x", 13, "too-large", "100,000"),
    ("RULE CARO|RULE RENJU|GAME", 3, "set-twice", "RULE"),
    ("...", 2, "placeholder", "skipped"),
    ("EXIT|NOTE late", 3, "after-exit", "skipped"),
]
OTHER_FAULTS = {
    "no-game": ("a.ttt", b"SHOW"),
    "encoding": ("a.ttt", b"GAME 3x3 # \xe9"),
    "bad-record": ("a.psq", b"hello"),
    "unclaimed-foul": (
        "a.sgf",
        b"(;RU[4];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh];W[oo])",
    ),
    "white-begins": ("a.sgf", b"(;RU[Renju];W[hh];B[hi])"),
    "unknown-rule": ("a.sgf", b"(;RU[Japanese];B[hh])"),
    "outside-game": ("a.sgf", b"(;B[hh]);W[ii](;B[aa])"),
    "unreadable": ("a.ttt", b"\0"),
}


def run(script, **options):
    return tttlang.run(f"GAME 3x3|{script}".replace("|", "\n"), **options)


def tree(moves):
    return [(m.choice.point.name, m.note, *map(tree, m.variations)) for m in moves]


@pytest.mark.parametrize(("script", "line", "code", "words"), FAULTS, ids=lambda v: str(v)[:20])
def test_each_fault_names_its_line_and_cause(script, line, code, words):
    found = run(script, solve_time=0.01 if code == "no-answer" else 60).diagnostics[0]
    assert (found.line, found.code) == (line, code) and words in f"{found.message} {found.help}"


@pytest.mark.parametrize("code", OTHER_FAULTS)
@pytest.mark.slow
def test_a_files_diagnostic_reads_as_on_the_command_line(ttt, tmp_path, code):
    name, data = OTHER_FAULTS[code]
    (tmp_path / name).write_bytes(data)
    (found,) = tttlang.run(tmp_path / name).diagnostics
    shown = ttt("run", tmp_path / name).stderr
    # Only the command line has flags to suggest.
    shown = shown.replace("--rule renju", "the renju rule")
    assert found.code == code and (found.message if code == "unreadable" else f"{found}\n") in shown


def test_every_code_of_the_manual_is_raised_by_a_test(ttt):
    table = (ROOT / "docs/language.md").read_text("utf-8").partition("| Code | Cause |")[2]
    documented = {
        code for cell in re.findall(r"^\|([^|]*)", table, re.M) for code in cell.split("`")[1::2]
    }
    assert "error[file]" in ttt("shell", input="LOAD gone.ttt").stderr
    assert "error[unfinished]" in ttt("check", "--require-finished", "-", input="GAME 3x3").stderr
    marked = ttt("check", "-", "--against", ROOT / "examples/puzzle.ttt", input="GAME 3x3")
    assert "error[wrong-answer]" in marked.stderr
    tested = {*(code for _, _, code, _ in FAULTS), *OTHER_FAULTS, "file", "unfinished"}
    tested.add("wrong-answer")
    assert documented == tested


def test_notes_and_variations_find_their_places():
    script = f"""NOTE Game|NOTE ""|{B2}|{B1}|VARIATION|NOTE Early|{A1}|VARIATION
    PLAYER_CHOICE 2 c3
    END_VARIATION|NOTE Late|PLAYER_CHOICE 1 c1|END_VARIATION|NOTE Main|RESIGN 2|VARIATION
    PLAYER_CHOICE 2 a3|EXPECT UNFINISHED|END_VARIATION|EXPECT WINNER 1|UNDO
    PLAYER_CHOICE 1 a1|NOTE Gone|VARIATION|PLAYER_CHOICE 1 a2|END_VARIATION|UNDO
    PLAYER_CHOICE 1 a1"""
    (record,) = run(script).records
    assert record.note == "Game\n" and tree(record.moves) == [
        ("b2", None),
        ("b1", "Main", [("a1", "Early\nLate"), ("c1", None)], [("c3", None)], [("a3", None)]),
        ("a1", None),
    ]


def test_a_variation_replaces_a_bots_reply_and_bots_rest_in_it():
    script = f"PLAYER_BOT 2 rules|{B2}|NOTE Reply|VARIATION|{B1}|PLAYER_CHOICE 1 a2|END_VARIATION"
    (_, (_, note, variation)) = tree(run(script).records[0].moves)
    assert (note, variation) == ("Reply", [("b1", None), ("a2", None)])


def test_without_an_engine_a_script_is_checked_and_nothing_is_searched():
    code = """
import sys
from tttlang.interpreter.runner import ScriptRunner
from tttlang.interpreter.results import ScriptResult
from tttlang.language.parser import parse_lines
lines = "GAME 12x12|SOLVE|HINT|EXPECT SOLVED DRAW|EXPECT PERFECT|EXPECT DRAW|GAME 3x3"
lines += "|PLAYER_BOT 2 strong|PLAYER_CHOICE 1 a1|PLAYER_CHOICE 1 b1|oops|GAME 3x3|PLAYER_BOT 1 x"
result = ScriptResult.of(ScriptRunner(None).events(parse_lines(lines.split("|"))))
print([each.line for each in result.diagnostics])
print([name for name in sys.modules if name.startswith("tttlang.engine.general")])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[6, 11, 13]\n[]\n"


def test_one_engine_serves_each_game():
    made = []

    class FirstFreeCell:
        def __init__(self):
            made.append(self)

        def move(self, game, spec, seed):
            return game.free_points()[0]

    lines = ["GAME 3x3", "PLAYER_BOT 1 rules", "PLAYER_BOT 2 rules"] * 2 + ["GAME 3x3"]
    result = tttlang.ScriptResult.of(ScriptRunner(FirstFreeCell).events(parse_lines(lines)))
    assert [game.move_count for game in result.games] == [7, 7, 0] and len(made) == 2


def test_an_observer_hears_each_event_and_the_result_keeps_the_answers():
    heard = []
    records, diagnostics = result = run(f"{B2}|SHOW|HINT|SOLVE|UNDO|...", observer=heard.append)
    kinds = "Opened Started Moved Shown Hinted Solved Undone Diagnostic Closed"
    assert [type(event).__name__ for event in heard] == kinds.split()
    assert result.outputs == tuple(heard[3:6]) and result.outputs[2].winner is None
    assert events.Moved(records[0].game) != events.Undone(records[0].game) == heard[6]
    assert isinstance(diagnostics[0], Diagnostic)


def test_the_example_logs_a_game():
    command = [sys.executable, EXAMPLES / "observer.py", EXAMPLES / "classic.ttt"]
    assert subprocess.check_output(command, text=True).endswith("  7. Crosses takes c1\n  won\n")


def test_parse_keeps_every_line_and_checks_only_syntax():
    text = "# top\nGAME 3x3\nPLAYER_CHOICE 2 z9 # no\nSHOW\nHINT\nEXIT\nwell played\n"
    script = tttlang.parse(text)
    assert "".join(f"{line.text}\n" for line in script.lines) == text
    _, choice, show, hint, _ = script.statements
    assert isinstance(choice, ast.PlayerChoice) and choice.cell.point == (26, 9)
    assert script.lines[2].comment == "# no" and show != hint and show == ast.Show(hint.keyword)
    with pytest.raises(tttlang.ScriptError) as caught:
        tttlang.parse("GAME 3x3\noops\nSHOW 1")
    assert [each.line for each in caught.value.diagnostics] == [2, 3]
    assert str(caught.value).startswith("<string>:2:1: error[syntax]")
