import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

import tttlang
from tttlang.language.formatter import Edit, reformat, unified_diff

LINES = [
    *["game 3 X 4", "GAME 5×5", "", "  ", "exit", "…", "# note", "  #tight  ", "start"],
    *["player_choice 1 b2", "PLAYER_CHOICE 2( 1 1 )#x", "undo 01", "players 3", "expect  draw"],
    *['player_name 1 "A # b"', 'player_name 2 "Bo" #tight', "player_name 1 Team #1 # c"],
    *['player_name 1 " "', 'player_name 2 "#"', 'player_sign 1 "#"#c', 'player_sign 2 "\\""'],
    *['player_sign 1 "#️⃣"', 'player_sign 1 "a b"', 'tag k "“q”"', 'tag k ""', 'tag k "a\u00a0b"'],
    *["win_length 2 exact", "first_player 2", "resign 1", "seed 4", 'player_sign 1 "\\n"'],
    *[
        "variation",
        "end_variation",
        "player_choice 1 a1",
        'note "a" #tight',
        'note ""',
        "rule caro",
    ],
    *["row x o  . . # c", 'row ". # X ."', "expect moves 01", "expect perfect"],
]
scripts = st.lists(st.sampled_from(LINES), max_size=25).map(lambda lines: ["GAME 4x4", *lines])


def formatted(lines):
    edits = list(reformat(lines))
    assert all(isinstance(edit, Edit) for edit in edits)
    return [edit.new for edit in edits if edit.new is not None]


def meaning(lines):
    result = tttlang.run("\n".join(lines))
    return result.records, [diagnostic.code for diagnostic in result.diagnostics]


@settings(max_examples=400)
@given(scripts)
def test_formatting_keeps_meaning_and_comments_and_is_idempotent(lines):
    once = formatted(lines)
    assert formatted(once) == once
    assert meaning(once) == meaning(lines)
    for comment in ("# note", "#tight", "#x", "# c"):
        assert "\n".join(once).count(comment) == "\n".join(lines).count(comment)


def test_the_layout():
    script = "\n# one\ngame 3 X 3\n\n\n player_choice 1 b2 #c\nexit\n well  played\ngame 4×4\n\n"
    assert formatted(script.split("\n")) == [
        *["# one", "GAME 3x3", "", "PLAYER_CHOICE 1 (2,2)  #c", "EXIT", " well  played"],
        *["", "GAME 4x4"],
    ]


def test_variations_are_indented_and_rows_stay_as_written():
    script = (
        "game 3x3|row  x.  o #  c|variation|# why|  variation||show|end_variation|end_variation"
    )
    assert formatted(script.split("|")) == [
        *["GAME 3x3", "ROW x.  o  #  c", "VARIATION", "  # why", "  VARIATION", "", "    SHOW"],
        *["  END_VARIATION", "END_VARIATION"],
    ]


@settings(max_examples=60)
@given(lines=st.lists(st.sampled_from(["SHOW"] * 8 + ["show", "", "GAME 3x3"]), max_size=40))
def test_the_diff_applies_with_git(tmp_path_factory, lines):
    folder = tmp_path_factory.mktemp("diff")
    (folder / "a.ttt").write_text("".join(f"{line}\n" for line in lines))
    if diff := "".join(f"{line}\n" for line in unified_diff(reformat(lines), "a.ttt")):
        subprocess.run(["git", "apply", "-p0"], input=diff, text=True, cwd=folder, check=True)
    assert (folder / "a.ttt").read_text().splitlines() == formatted(lines)
