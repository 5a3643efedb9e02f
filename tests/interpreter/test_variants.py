import pytest
from hypothesis import given
from variant_reference import variant_games

import tttlang
from tttlang.language.formatter import Edit, reformat
from tttlang.language.named_games import NAMES, script_of, summary_of

MISTAKES = [
    ("GAME connect4", "1:6 syntax", "did you mean GAME connect-four?"),
    ("GAME Connect 4", "1:14 syntax", "did you mean GAME connect-four?"),
    ("GAME misère", "1:9 syntax", "did you mean GAME misere?"),
    ("GAME chess", "1:6 syntax", "one of tic-tac-toe, gomoku"),
    ("GAME 4*4*4", "1:6 syntax", "GAME 4x4x4"),
    ("GAME 3x3|RULE WRAP|RULE MISERE|RULE WRAP", "4:1 set-twice", "RULE WRAP was already given"),
    ("GAME 3x3x0", "1:6 out-of-range", "side by side"),
    ("GAME 3x3|GRAVITY", "2:1 syntax", "did you mean RULE GRAVITY?"),
    ("GAME 3x3|RULE MAX_STONES 3", "2:6 syntax", "did you mean MAX_STONES 3?"),
    ("GAME 3x3|RULE WRAP MISERE", "2:11 syntax", "a RULE line of its own"),
    ("GAME 3x3|BLOCKED 1,1", "2:9 syntax", "needs its brackets"),
    ("GAME 3x3|BLOCKED a1 (1,1,2)", "2:12 off-board", "(1,1,2) is off the 3x3 board"),
    ("GAME 3x3|BLOCKED a1 b2 c3", "1:6 no-line-fits", "WIN_LENGTH 2 is the longest"),
    ("GAME 3x3|WIN_SHAPE XX / XX", "2:14 syntax", "without spaces"),
    ("GAME 3x3|WIN_SHAPE X", "2:11 syntax", "2 to 16 X"),
    ("GAME 3x3|WIN_SHAPE XXXX", "1:6 no-line-fits", "no shape fits"),
    ("GAME 3x3|TURN_LENGTH 2 FIRST 10001", "2:21 out-of-range", "1 to 10,000"),
    ("GAME 3x3|MOVE_LIMIT 4|MOVE_LIMIT 5", "3:1 set-twice", "on line 2"),
    ("GAME connect-four|PLAYER_CHOICE 1 d1", "2:17 not-allowed", "may take a6, b6, c6, d6"),
    ("GAME connect-four|PLAYER_CHOICE 1 4", "2:18 syntax", "PLAYER_CHOICE 1 d"),
    ("GAME connect-four|PLAYER_CHOICE O d", "2:15 syntax", "PLAYER_CHOICE 2 d"),
    ("GAME connect-four|PLAYER_CHOICE d", "2:15 syntax", "PLAYER_CHOICE 1 d"),
    ("GAME connect-four|PLAYER_CHOICE 2 z", "2:15 wrong-turn", "Player 1 (X) is to move"),
    ("GAME connect-four|RULE RENJU", "2:1 rule-conflict", "renju cannot be mixed with gravity"),
    ("GAME qubic|PLAYER_CHOICE 1 1,1,1", "2:20 syntax", "PLAYER_CHOICE 1 (1,1,1)"),
    ("GAME qubic|PLAYER_CHOICE 1 (1,1,5)", "2:17 off-board", "z from 1 to 4"),
    ("GAME ultimate|WIN_LENGTH 4", "2:12 rule-conflict", "needs a 16x16 board"),
    ("GAME ultimate|WIN_LENGTH 3 EXACT", "2:12 rule-conflict", "cannot be mixed"),
    ("GAME 15x15|RULE WRAP|RULE CARO|RULE GRAVITY", "3:1 rule-conflict", "with wrap"),
    ("GAME misere|PLAYERS 3", "1:6 two-players-only", "for two players"),
    ("GAME vanishing|ROW XXO|ROW X..|ROW .X.", "4:5 bad-position", "may have 3"),
    (
        "GAME 4x4|WIN_LENGTH 2|RULE ULTIMATE|ROW XX..|ROW OO..|ROW ....|ROW ....",
        "4:5 bad-position",
        "two players",
    ),
    ("GAME 3x3|MOVE_LIMIT 1|PLAYER_CHOICE 1 a1|PLAYER_CHOICE 2 a2", "4:1 game-over", "the limit"),
    (
        "GAME 9x9|" + "|".join(f"WIN_SHAPE X{'.' * n}X" for n in range(101)),
        "102:11 too-large",
        "100",
    ),
]


@pytest.mark.parametrize(("script", "place", "words"), MISTAKES, ids=lambda text: text[:40])
def test_a_mistake_gets_one_diagnostic_with_its_place_and_help(script, place, words):
    (found,) = tttlang.run(script.replace("|", "\n")).diagnostics
    assert f"{found.line}:{found.column} {found.code}" == place
    assert words in f"{found.message} {found.help}"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stands_for_its_script_but_not_for_its_note(name):
    (named,), (spelt_out,) = (tttlang.run(x).records for x in (f"GAME {name}", script_of(name)))
    assert named.game == spelt_out.game
    assert named.note is None and spelt_out.note.startswith(summary_of(name))


def test_a_named_game_is_changed_without_a_warning_but_only_once():
    result = tttlang.run("GAME squava\nLOSE_LENGTH 2\nWIN_LENGTH 5\nWIN_LENGTH 3")
    assert result.games[0].variant == ("GAME 5x5", "WIN_LENGTH 3", "LOSE_LENGTH 2")
    assert [(each.line, each.code) for each in result.diagnostics] == [(4, "set-twice")]


def test_the_formatter_keeps_names_columns_and_layers():
    script = "game Connect_Four|blocked a1( 2 , 2 )|win_shape xx/x.|turn_length 2 first 1"
    script += "|player_choice 1 D|game 3 X 3 x 3|player_choice 1 ( 1, 2, 3 )"
    edits = [edit.new for edit in reformat(script.split("|")) if isinstance(edit, Edit)]
    assert "|".join(edits) == (
        "GAME connect-four|BLOCKED (1,1) (2,2)|WIN_SHAPE XX/X.|TURN_LENGTH 2 FIRST 1"
        "|PLAYER_CHOICE 1 d||GAME 3x3x3|PLAYER_CHOICE 1 (1,2,3)"
    )


@given(variant_games(unfinished=True))
def test_undo_and_a_variation_restore_all_that_a_position_holds(pair):
    game, naive = pair
    point, player = naive.legal()[0], naive.mover + 1
    lines = [f"PLAYER_CHOICE {game.number_of(who)} {at}" for who, at in game.choices]
    choice = f"PLAYER_CHOICE {player} ({point[0]},{point[1]})"
    lines += [choice, "UNDO", "SHOW", choice, "VARIATION", "SHOW", choice, "END_VARIATION"]
    result = tttlang.run("\n".join(naive.mix.statements() + lines))
    assert [shown.game.key for shown in result.outputs] == [game.key, game.key]
    assert result.games == (game.play(point),)


def test_a_long_list_of_cells_prints_as_a_line_that_can_be_read():
    cells = " ".join(f"{x}{y}" for x in "abcdefghijklmnopqrstuvwxyz" for y in range(1, 81))
    (blocked,) = tttlang.parse(f"BLOCKED {cells}").statements
    assert tttlang.parse(str(blocked)).statements == (blocked,)
