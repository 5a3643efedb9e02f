"""Highlighting, completion and keyword help, which every front end shares."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import ROOT, new_game

import tttlang
from tttlang.language import ast
from tttlang.language.completion import Context, suggestions
from tttlang.language.highlighting import pieces
from tttlang.language.keywords import INNER_WORDS, KEYWORDS, SHELL_COMMANDS, STATEMENTS
from tttlang.language.parser import parse_line, scan
from tttlang.terminal.shell.help import help_text

GRAMMAR = (ROOT / "grammar" / "tttlang.lark").read_text("utf-8")
GRAMMAR_KEYWORDS = set(re.findall(r"^\w+: /\(\?ai:(\w+)\)", GRAMMAR, re.M))


def first_words(in_shell):
    return scan("", in_shell=in_shell).expected & GRAMMAR_KEYWORDS


def test_every_list_of_keywords_is_the_grammars():
    assert STATEMENTS.keys() == first_words(False)
    assert SHELL_COMMANDS.keys() == first_words(True) - first_words(False)
    assert INNER_WORDS.keys() == GRAMMAR_KEYWORDS - STATEMENTS.keys() - SHELL_COMMANDS.keys()
    indenting = (ROOT / "editors" / "vscode" / "language-configuration.json").read_text("utf-8")
    assert set(re.findall("[A-Z_]{2,}", indenting)) == {
        word for word in GRAMMAR_KEYWORDS if "VARIATION" in word
    }
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert set(re.findall(r"\w+", manual)) >= GRAMMAR_KEYWORDS


@pytest.mark.parametrize("keyword", sorted(GRAMMAR_KEYWORDS))
def test_a_keyword_is_explained_coloured_and_offered(keyword):
    example, in_shell = KEYWORDS[keyword].example, keyword in SHELL_COMMANDS
    assert not isinstance(parse_line(example, in_shell=in_shell).statement, ast.Invalid)
    assert example in help_text(keyword.lower())
    assert ("keyword", keyword.lower()) in pieces(example.lower(), in_shell=in_shell)
    before = example[: re.search(rf"\b{keyword}\b", example).start() + 1]
    assert keyword in offered(before, in_shell=in_shell)


@pytest.mark.parametrize(
    ("line", "coloured"),
    [
        ("PLAYER_SIGN 1 # # hash", "keyword:PLAYER_SIGN|number:1|string:#|comment:# hash"),
        ("NOTE Team #1 # a comment", "keyword:NOTE|string:Team #1|comment:# a comment"),
        ('NOTE "a # b"#c', 'keyword:NOTE|string:"a # b"|comment:#c'),
        ("NOTE SHOW 3", "keyword:NOTE|string:SHOW 3"),
        ("\tgame\u00a05 x 5", "keyword:game|number:5 x 5"),
        ("PLAYER_CHOICE 1 (2,-3)", "keyword:PLAYER_CHOICE|number:1|number:2|number:-3"),
        ("PLAYERS three", "keyword:PLAYERS"),
        ("PLAYERS3", ""),
        ("SAVE a.ttt", ""),
    ],
)
def test_colours(line, coloured):
    assert "|".join(f"{kind}:{text}" for kind, text in pieces(line) if kind) == coloured


@given(st.lists(st.sampled_from([*sorted(KEYWORDS), *'  #"(1,)\t🐱', "b2"]), max_size=7))
def test_the_pieces_are_the_whole_line(words):
    for line in ("".join(words), " ".join(words)):
        assert "".join(text for _, text in pieces(line)) == line


def offered(before, game=None, in_shell=False):
    context = Context(game, len(game.players) if game else 3, {"random": ""}, in_shell)
    return [each.text for each in suggestions(before, context)]


@pytest.mark.parametrize(
    ("before", "wanted"),
    [
        ("  player_choice\t", ["2"]),
        ("PLAYER_CHOICE 2 (1", ["(1,2)"]),
        ("PLAYER_CHOICE 2 ( ", []),
        ("PLAYER_CHOICE 2 B", ["b1", "b2"]),
        ("EXPECT PERFECT ", ["1", "2"]),
        ("EXPECT SOLVED WINNER 1 ", ["IN"]),
        ("EXPECT MOVES ", []),
        ("PLAYERS ", []),
        ("FIRST_PLAYER ", ["RANDOM", "1", "2"]),
        ("PLAYER_BOT 1 ", ["human", "random"]),
        ("NOTE s", []),
        ("SHOW # s", []),
        ("sa", []),
        ("b", ["BLOCKED"]),
    ],
)
def test_suggestions_in_a_script(before, wanted):
    assert offered(before, new_game(2, 2, 2, moves="a1")) == wanted


def test_without_a_position_any_player_may_move_and_no_cell_is_offered():
    assert offered("PLAYER_CHOICE ") == ["1", "2", "3"]
    assert offered("PLAYER_CHOICE 1 ") == []


def test_no_move_is_offered_after_the_end():
    won = new_game(2, 2, 2, moves="a1 b1 a2")
    assert offered("PLAYER_CHOICE ", won) == offered("PLAYER_CHOICE 2 ", won) == []


def test_a_foul_is_named():
    moves = enumerate(["g8", "a1", "h8", "a3", "i6", "a5", "i7", "a7"])
    lines = [f"PLAYER_CHOICE {at % 2 + 1} {cell}" for at, cell in moves]
    (game,) = tttlang.run("\n".join(["GAME 15x15", "RULE RENJU", *lines])).games
    found = suggestions("PLAYER_CHOICE 1 i", Context(game, 2, {}))
    assert {each.text: each.meaning for each in found if each.meaning} == {
        "i8": "a foul (double-three)"
    }
