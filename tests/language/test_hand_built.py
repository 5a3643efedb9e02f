from dataclasses import replace

import pytest

import tttlang
from tttlang import Script, ast, parse, run
from tttlang.language.keywords import KEYWORDS, SHELL_COMMANDS

BY_HAND = [
    (ast.NewGame(width=4, height=4, layers=4), "GAME 4x4x4"),
    (ast.NewGame(name="Qubic"), "GAME qubic"),
    (ast.WinLength(length=5), "WIN_LENGTH 5"),
    (ast.Rule(rule="gravity"), "RULE GRAVITY"),
    (ast.Blocked(cells=["a1", (2, 2), (1, 1, 2)]), "BLOCKED (1,1) (2,2) (1,1,2)"),
    (ast.Row(cells="X # ."), 'ROW "X # ."'),
    (ast.PlayerName(player=1, name=" Ada"), 'PLAYER_NAME 1 " Ada"'),
    (ast.FirstPlayer(), "FIRST_PLAYER RANDOM"),
    (ast.PlayerChoice(player=1, cell="b2"), "PLAYER_CHOICE 1 (2,2)"),
    (ast.PlayerChoice(player=2, cell="D"), "PLAYER_CHOICE 2 d"),
    (ast.Undo(), "UNDO"),
    (ast.Show(), "SHOW"),
    (ast.Expect(solved=True, winner=1, moves=2), "EXPECT SOLVED WINNER 1 IN 2"),
    (ast.Expect(status="draw"), "EXPECT DRAW"),
    (ast.ExpectCell(cell="2 3"), "EXPECT CELL (2,3) FREE"),
    (ast.ExpectError(code="cell-taken"), "EXPECT ERROR cell-taken"),
]


@pytest.mark.parametrize(("statement", "source"), BY_HAND, ids=[text for _, text in BY_HAND])
def test_a_statement_prints_as_its_source_and_equals_the_parsed_one(statement, source):
    assert str(statement) == source
    assert parse(f"  {source}").statements == (statement,)


@pytest.mark.parametrize("keyword", sorted(KEYWORDS.keys() - SHELL_COMMANDS.keys()))
def test_every_kind_of_statement_reads_back_from_what_it_prints(keyword):
    (statement,) = parse(KEYWORDS[keyword].example).statements
    assert parse(str(statement)).statements == (statement,)


def test_a_hand_built_script_runs_and_its_errors_point_into_its_text():
    moves = [ast.PlayerChoice(player=player, cell="b2") for player in (1, 2)]
    (error,) = run(Script([ast.NewGame(width=3, height=3), *moves])).diagnostics
    assert (error.code, error.line, error.column) == ("cell-taken", 3, 17)
    assert error.text == "PLAYER_CHOICE 2 (2,2)"


def test_a_parsed_script_keeps_its_text_but_for_the_statements_that_are_changed():
    text = "game 3x3\n\nplayer_choice 1 a1 # first\nEXIT\nnot read\n"
    script = parse(text)
    assert (str(script), Script(script.lines), run(script)) == (text, script, run(text))
    lines = list(script.lines)
    lines[2] = lines[2]._replace(statement=replace(lines[2].statement, cell="b2"))
    assert str(Script(lines)) == text.replace("player_choice 1 a1", "PLAYER_CHOICE 1 (2,2) ")


@pytest.mark.parametrize(
    "statement",
    [
        ast.Note(text="one\nSOLVE"),
        ast.Tag(key="two words", value="x"),
        ast.PlayerBot(player=1, spec="strong # x"),
        ast.Rule(rule="flat"),
        ast.Players(number=-1),
    ],
    ids=repr,
)
def test_a_statement_that_no_text_could_give_is_refused(statement):
    with pytest.raises(ValueError, match=r"line 1|:1:"):
        Script([statement])


@pytest.mark.parametrize(
    "name", ["b3", "(b3)", "(2,3)", "( 2 , 3 )", "2,3", "2 3", "(2 3)", "(2,3,1)"]
)
def test_a_game_takes_every_spelling_that_the_grammar_does(name):
    assert tttlang.Game().play(name) == run(f"GAME 3x3\nPLAYER_CHOICE 1 {name}").games[0]
