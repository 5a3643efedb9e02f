import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsp_client import CODE_ACTIONS, Editor
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from reference import EXAMPLES

from tttlang.game.rules import ALL_RULES
from tttlang.language.formatter import Edit, reformat
from tttlang.language.keywords import KEYWORDS
from tttlang.textio.decoding import text_lines

OPENING = "GAME 3x3\nPLAYER_CHOICE 1 b2\n"


@pytest.fixture(scope="module")
def editor():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture(scope="module")
def plain_editor():
    """It counts bytes, and takes neither Markdown nor a tree of symbols."""
    actions = types.CodeActionClientCapabilities(code_action_literal_support=CODE_ACTIONS)
    editor = Editor("utf-8", types.TextDocumentClientCapabilities(code_action=actions))
    yield editor
    editor.quit()


def faults(file):
    return [(each.range.start.line, each.code, file.under(each.range)) for each in file.diagnostics]


def rows_of(hover):
    """The board's rows, without their numbers and spaces."""
    lines = [line.split() for line in hover.splitlines() if line.startswith(" ")]
    return "/".join("".join(line[1:]) for line in lines[:-1] if line[0].isdigit())


def test_diagnostics_follow_the_typing(editor):
    file = editor.open(OPENING)
    assert faults(file) == []
    file.change(OPENING + "PLAYER_CHOICE 2 (2,", OPENING + "PLAYER_CHOICE 2 (2,2)\n...")
    assert faults(file) == [(2, "cell-taken", "(2,2)"), (3, "placeholder", "...")]
    error, warning = file.diagnostics
    assert error.message == "(2,2) is already taken\nPlayer 1 (X) took it on line 2"
    assert (error.severity, warning.severity) == (1, 2)
    other = editor.open(OPENING + "EXIT\n  same again")
    assert faults(other) == [(3, "after-exit", "same")]
    file.close()
    assert faults(file) == []
    with pytest.raises(JsonRpcInvalidParams, match="is not open"):
        file.hover(0, 0)


def test_diagnostics_are_those_of_the_conformance_suites(editor, corpus):
    needs_an_engine = re.compile("SOLVE|PERFECT|PLAYER_BOT|RANDOM", re.I)
    compared = 0
    for path in sorted(corpus.glob("conformance/**/*.toml")):
        for case in tomllib.loads(path.read_text("utf-8"))["case"]:
            script, wanted = case.get("script"), case.get("diagnostics")
            is_plain = not case.keys() & {"options", "encoding"}  # An editor decodes the file.
            if is_plain and script and wanted and not needs_an_engine.search(script):
                found = [(row + 1, code) for row, code, _ in faults(editor.open(script))]
                places = [(int(re.match(r"\d+", each)[0]), each.split()[-1]) for each in wanted]
                assert found == places, case["name"]
                compared += 1
    assert compared >= 20


@pytest.mark.slow
def test_a_huge_file_gets_the_answer_to_its_last_edit(editor):
    games = (OPENING + "PLAYER_CHOICE 2 b2\n") * 4000
    file = editor.open(games)
    assert file.diagnostics[-1].message.startswith("3,900 more diagnostics not shown")
    file.change(*(f"{word}\n{games}" for word in ("S", "SH", "SHO", "SHOW")))
    assert faults(file)[0] == (0, "no-game", "SHOW") and len(file.diagnostics) == 101
    file.close()


@pytest.mark.parametrize("which", ["editor", "plain_editor"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_columns_after_emoji(request, which, newline):
    lines = ["\ufeffGAME 3x3 # \f\u2028", "PLAYER_SIGN 1 👩‍👩‍👧 oops", 'NOTE "é🐱" // x', ""]
    file = request.getfixturevalue(which).open(newline.join(lines))
    assert faults(file) == [(1, "syntax", "oops"), (2, "syntax", "//")]
    (fix,) = file.quick_fixes(2)
    file.change(file.edited(fix.edit.changes[file.uri]))
    assert list(file.colours()) == [
        *[("keyword", "GAME"), ("number", "3x3"), ("comment", "# \f\u2028")],
        *[("keyword", "PLAYER_SIGN"), ("number", "1"), ("string", "👩‍👩‍👧")],
        *[("keyword", "NOTE"), ("string", '"é🐱"'), ("comment", "# x")],
    ]
    file.change("GAME 3x3\nPLAYER_CHOICE\u30001\u3000c")
    assert file.edited([file.completions(1)[0].text_edit]).endswith("\u30001\u3000c1")


@pytest.mark.parametrize(
    ("wrong", "right", "is_certain"),
    [
        ("PLAYER_CHOISE 2 a1", "PLAYER_CHOICE 2 a1", True),
        ("PLAYER_CHOICE O a1 # 🐱", "PLAYER_CHOICE 2 a1 # 🐱", True),
        ("PLAYER_CHOICE 2 (1,1", "PLAYER_CHOICE 2 (1,1)", True),
        ("PLAYER_CHOICE 1 a1", "PLAYER_CHOICE 2 a1", False),
        ("PLAYER_CHOICE 2 (1,4)", "PLAYER_CHOICE 2 (4,1)", False),
        ("\tshwo", "\tSHOW", False),
        ("END", "EXIT", False),
        (
            "VARIATION\nPLAYER_CHOICE 1 a1\nEND",
            "VARIATION\nPLAYER_CHOICE 1 a1\nEND_VARIATION",
            False,
        ),
    ],
)
def test_quick_fixes(editor, wrong, right, is_certain):
    opening = OPENING.replace("3x3", "4x3")
    file = editor.open(opening + wrong)
    assert not file.quick_fixes(0)
    (fix,) = file.quick_fixes(2 + wrong.count("\n"))
    assert fix.is_preferred == is_certain
    assert fix.title == f"Change to {right.splitlines()[-1].strip()}"
    file.change(file.edited(fix.edit.changes[file.uri]))
    assert (file.text, faults(file)) == (opening + right, [])


def test_a_missing_game_is_added_above(editor):
    file = editor.open("# mine\r\nSHOW\r\n")
    (fix,) = file.quick_fixes(1)
    assert file.edited(fix.edit.changes[file.uri]) == "# mine\r\nGAME 3x3\r\nSHOW\r\n"


@pytest.mark.parametrize("wrong", ["GAEM3x3", "RENJU", "SIZE=3", "PLAYER_CHOICE 2 (9,9)", "hello"])
def test_no_fix_drops_what_was_written(editor, wrong):
    file = editor.open(OPENING + wrong)
    assert file.diagnostics and not file.quick_fixes(2)


def test_an_editor_is_sent_the_newer_details_only_if_it_takes_them(editor, plain_editor):
    for each, is_preferred, kind in [(editor, True, 20), (plain_editor, None, 12)]:
        file = each.open(OPENING + "PLAYER_CHOISE 2 a1\nGAME 3x3\nPLAYER_CHOICE ")
        assert file.quick_fixes(2)[0].is_preferred is is_preferred
        assert file.completions(4)[0].kind == kind


def test_hover_draws_the_board_after_each_line(editor):
    boards = {
        "GAME 3x3": "O../.../...",
        "ROW O . .": "O../.../...",
        "ROW . . .": "O../.../...",
        "ROW ...": "O../.../...",
        "PLAYER_CHOICE 1 b2": "O../.[X]./...",
        "PLAYER_CHOICE 2 c1": "O.[O]/.X./...",
        "VARIATION": "O../.[X]./...",
        "PLAYER_CHOICE 2 a3": "O../.X./[O]..",
        "END_VARIATION": "O.[O]/.X./...",
        "UNDO 2": "O../.../...",
        "EXIT": "O../.../...",
        "GAME 2x1": "../",
    }
    file = editor.open("\n".join([*boards, "WIN_LENGTH 2"]))
    for row, board in enumerate(boards.values()):
        assert rows_of(file.hover(row, 1000)) == board.rstrip("/"), row
    assert "In this variation: Unfinished after 2 moves" in file.hover(7, 1000)


def test_hover_explains_the_keyword_under_it(editor):
    file = editor.open("GAME 9x9\nwin_length 5 exact\n# SHOW\nNOTE SHOW")
    assert "k in a row wins" in file.hover(1, 9) and "k in a row wins" not in file.hover(1, 11)
    assert "a run longer than k does not win" in file.hover(1, 13)
    assert file.hover(2, 3) is None
    assert "draws the board" not in file.hover(3, 6)


def test_hover_after_an_error_says_where_the_game_stopped(editor):
    text = editor.open(OPENING + "PLAYER_CHOICE 2 b2\nSHOW").hover(3, 1000)
    assert rows_of(text) == ".../.[X]./..." and "stops at the error on line 3" in text


def test_hover_shows_a_large_board_round_its_last_move(editor):
    text = editor.open("GAME 100x100\nPLAYER_CHOICE 1 (100,50)").hover(1, 1000)
    assert rows_of(text).split("/") == ["." * 20] * 10 + ["." * 19 + "[X]"] + ["." * 20] * 9


def test_names_stay_text_in_hover(editor, plain_editor):
    script = "GAME 3x3\nPLAYER_NAME 1 ```` **Ada**"
    first, *inside, last = editor.open(script).hover(0, 6).splitlines()
    assert (first, last) == ("``````text", "``````")
    assert plain_editor.open(script).hover(0, 6).splitlines() == inside


def test_no_bot_and_no_solver_runs(editor):
    solving = "GAME 3x3\nEXPECT SOLVED WINNER 2\nGAME 19x19\nWIN_LENGTH 5\nSOLVE\nHINT\n"
    file = editor.open(solving + "PLAYER_BOT 1 strong:time=9000\nEXPECT MOVES 7\nSHWO\nSHOW")
    assert faults(file) == [(8, "syntax", "SHWO")]
    assert "A bot moves next" in file.hover(7, 1000)
    assert rows_of(file.hover(7, 1000)).split("/") == ["." * 19] * 19


def test_errors_do_not_come_and_go_with_a_random_draw(editor):
    game = "GAME 3x3\nFIRST_PLAYER RANDOM\n{}\nPLAYER_CHOICE {} b2\n"
    file = editor.open((game.format("", 1) + game.format("", 2)) * 10)
    assert faults(file) == [] and "Without SEED" in file.hover(3, 1000)
    file.change(game.format("SEED 1", 1) + game.format("SEED 1", 2))
    assert [code for _, code, _ in faults(file)] == ["wrong-turn"]


def test_completion(editor):
    def offered(text, **params):
        return [each.label for each in editor.open(text).completions(text.count("\n"), **params)]

    assert offered(OPENING + "player_c") == ["PLAYER_CHOICE"]
    assert offered(OPENING + "PLAYER_CHOICE ") == ["2"]
    assert offered(OPENING + "PLAYER_CHOICE 2 b") == ["b1", "b3"]
    assert offered(OPENING + "VARIATION\nPLAYER_CHOICE 1 b") == ["b1", "b2", "b3"]
    assert offered("GAME 3x3\nFIRST_PLAYER 2\nPLAYER_CHOICE ") == ["2"]
    assert offered("GAME 2x2\nPLAYERS 3\nPLAYER_NAME ") == ["1", "2", "3"]
    assert offered("GAME 3x3\nPLAYER_BOT 1 random\nPLAYER_CHOICE 2 ") == []
    assert offered("GAME 3x3\nPLAYER_BOT 1 ra") == ["random"]
    assert offered("GAME 100x100\nPLAYER_CHOICE 1 cv10") == ["cv10", "cv100"]
    space = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, " ")
    assert offered("  ", context=space) == []
    file = editor.open(OPENING + "PLAYER_CHOICE 2 (3,)\nPLAYER_CHOICE 1 c1")
    assert "\nPLAYER_CHOICE 2 (3,1)\n" in file.edited([file.completions(2, 19)[0].text_edit])


@pytest.mark.parametrize(
    ("opening", "wrong", "right"),
    [
        ("", " GAME connect4  # mine", " GAME connect-four  # mine"),
        ("GAME 7x6\n", "gravity", "RULE GRAVITY"),
        ("GAME 7x6\n", "RULE GRAVTY", "RULE GRAVITY"),
        ("GAME connect-four\n", "PLAYER_CHOICE 1 d1", "PLAYER_CHOICE 1 d6"),
        ("GAME connect-four\n", "PLAYER_CHOICE 1 4", "PLAYER_CHOICE 1 d"),
        ("GAME qubic\nRULE GRAVITY\n", "PLAYER_CHOICE 1 (2,1,2)", "PLAYER_CHOICE 1 f4"),
        ("GAME connect-four\n", "PLAYER_CHOICE 1 (1,7)", None),
        ("GAME connect-four\nBLOCKED a1 a2 a3 a4 a5 a6\n", "PLAYER_CHOICE 1 a", None),
        ("GAME 4x3x2\n", "PLAYER_CHOICE 1 (1,4,1)", None),
    ],
)
def test_quick_fixes_in_variants(editor, opening, wrong, right):
    file = editor.open(opening + wrong)
    fixes = file.quick_fixes(opening.count("\n"))
    fixed = [file.edited(fix.edit.changes[file.uri]) for fix in fixes or ()]
    assert file.diagnostics and fixed == ([opening + right] if right else [])


def test_a_variant_is_explained_and_completed(editor):
    file = editor.open("GAME connect-four\nRULE MISERE\nBLOCKED g6\nPLAYER_CHOICE 1 g\n")
    assert "GAME 7x6\nWIN_LENGTH 4\nRULE GRAVITY" in file.hover(0, 8)
    assert "1 cell blocked, stones fall" in file.hover(1, 1000)
    assert rows_of(file.hover(3, 1000)).endswith("/......[X]/......###")
    for typed, labels in [
        ("GAME conn", ["connect-four", "connect6"]),
        ("RULE GR", ["GRAVITY"]),
        ("PLAYER_CHOICE 2 g", ["g", "g4"]),
    ]:
        offered = editor.open(file.text + typed).completions(4)
        assert [each.label for each in offered] == labels


def test_every_keyword_of_a_rule_has_its_help(editor):
    lines = ["GAME 4x4x2", "TURN_LENGTH 2 FIRST 1"]
    lines += [usage.example for word, usage in KEYWORDS.items() if word in ALL_RULES]
    file = editor.open("\n".join(lines))
    for row, line in enumerate(lines):
        for word in re.finditer("[A-Z_]{4,}", line):
            assert KEYWORDS[word[0]].meaning in file.hover(row, word.start())


def test_the_outline_names_a_game_and_a_move_as_they_are_written(editor):
    moves = "PLAYER_CHOICE 1 d\nVARIATION\nPLAYER_CHOICE 1 e\nEND_VARIATION\n"
    file = editor.open(f"GAME connect-four\n{moves}GAME 4x4x4")
    four, cube = file.ask("documentSymbol", types.DocumentSymbolParams)
    names = [four.name, four.children[0].name, cube.name]
    assert names == ["Game 1: connect-four", "Variation e", "Game 2: 4x4x4"]


def test_the_statement_after_expect_error_is_no_move(editor):
    claim = OPENING + "PLAYER_CHOICE 2 a1\nVARIATION\nEXPECT ERROR cell-taken\n# Why\n"
    file = editor.open(claim + "PLAYER_CHOICE 2 b2\nPLAYER_CHOICE 2 c3\nEND_VARIATION\n")
    assert faults(file) == []
    assert rows_of(file.hover(6, 1000)) == ".../.[X]./..."
    assert "Refused with cell-taken" in file.hover(6, 1000) and "Refused" not in file.hover(7, 1000)
    (game,) = file.ask("documentSymbol", types.DocumentSymbolParams)
    assert game.children[0].name == "Variation (3,3)"
    for row, column, labels in [
        (6, 0, ["PLAYER_CHOICE", "RESIGN", "UNDO"]),
        (6, 14, ["1", "2"]),
        (6, 17, ["b1", "b2", "b3"]),
        (7, 14, ["2"]),
    ]:
        assert [each.label for each in file.completions(row, column)] == labels


LINES = [
    "game 3 X 3",
    "GAME 3x3",
    "",
    " ",
    "variation",
    "END_VARIATION",
    "NOTE 🐱  ",
    "\ufeff# é",
    "EXIT",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(LINES), max_size=8), st.sampled_from(["\n", "\r\n"]))
def test_formatting_gives_what_fmt_does(editor, lines, newline):
    file = editor.open(newline.join(lines))
    changes = [each for each in reformat(text_lines(file.text)) if isinstance(each, Edit)]
    newline = newline if len(lines) > 1 else "\n"
    file.change(file.edited(file.formatting()))
    assert file.text == "".join(new + newline for _, new in changes if new is not None)
    assert not file.formatting()


def test_formatting_touches_only_untidy_lines_and_no_wrong_script(editor):
    file = editor.open("GAME 3x3\nplayer_choice 1 b2\nSHOW\n")
    (edit,) = file.formatting()
    assert (file.under(edit.range), edit.new_text) == (
        "player_choice 1 b2\n",
        "PLAYER_CHOICE 1 (2,2)\n",
    )
    file.change(file.text + "SHWO\n")
    assert not file.formatting()


def test_colours_of_a_part_and_after_exit(editor):
    file = editor.open(OPENING + "EXIT\nSHOW 3\nGAME 4x4")
    part = types.Range(types.Position(2, 0), types.Position(3, 6))
    assert list(file.colours(part)) == [("keyword", "EXIT"), ("comment", "SHOW 3")]


def test_outline_and_folds(editor, plain_editor):
    def tree(symbols):
        return [(each.name, each.detail, tree(each.children)) for each in symbols]

    text = (EXAMPLES / "annotated.ttt").read_text("utf-8")
    text += "\n# Next\nGAME 4x4\nSHWO\nVARIATION\nSHOW\nEXIT\nprose\nGAME 5"
    file = editor.open(text)
    result = "Player 1 (X) wins after 7 moves, on the line (1,3) to (3,1)"
    assert tree(file.ask("documentSymbol", types.DocumentSymbolParams)) == [
        ("Game 1: 3x3", result, [("Variation (1,1)", None, [("Variation (2,1)", None, [])])]),
        ("Game 2: 4x4", None, [("Variation", None, [])]),
        ("Game 3", None, []),
    ]
    folds = file.ask("foldingRange", types.FoldingRangeParams)
    spans = [(each.start_line, each.end_line) for each in folds]
    assert spans == [(1, 30), (9, 22), (17, 21), (33, 37), (35, 36)]
    flat = plain_editor.open(text).ask("documentSymbol", types.DocumentSymbolParams)
    assert [each.location.range.start.line for each in flat] == [1, 9, 17, 33, 35, 39]


def test_lines_and_nesting_past_the_limits(editor):
    nested = "VARIATION\nPLAYER_CHOICE 1 a1\n" * 500
    file = editor.open(f"{OPENING}{nested}NOTE {'🐱' * 20_000}")
    assert [code for _, code, _ in faults(file)] == ["too-large", "too-large"]
    assert len(file.ask("documentSymbol", types.DocumentSymbolParams)) == 1
    assert "error on line 203" in file.hover(5000, 0)


def framed(*methods):
    messages = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}, *methods]
    bodies = [json.dumps({"jsonrpc": "2.0", **each}) for each in messages]
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


@pytest.mark.slow
def test_exit_statuses(ttt):
    assert ttt("lsp").returncode == 0
    assert ttt("lsp", input=framed({"method": "exit"})).returncode == 1
    done = ttt("lsp", input=framed({"id": 2, "method": "shutdown"}, {"method": "exit"}))
    assert (done.returncode, done.stderr) == (0, "")


def test_without_the_extra_one_line_says_what_to_install():
    program = "import sys; sys.modules['pygls'] = None; from tttlang.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "lsp"], capture_output=True, text=True)
    assert done.returncode == 2
    assert (
        done.stderr == "ttt: this needs tttlang[lsp]: in tttlang's folder, pip install '.[lsp]'\n"
    )


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_typed_at_a_terminal_it_explains_itself():
    leader, follower = os.openpty()
    with open(leader), open(follower) as terminal:
        done = subprocess.run(["ttt", "lsp"], stdin=terminal, capture_output=True, text=True)
    assert done.returncode == 2 and "an editor starts this command" in done.stderr
