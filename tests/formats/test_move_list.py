"""Lists of moves, as they are pasted from sites."""

import pytest
from record_files import loaded

import tttlang
from tttlang.formats.move_list import split_moves


@pytest.mark.parametrize("name", ["a.txt", "a.pos", "a.ttt", "a.sgf", "a"])
@pytest.mark.parametrize(
    "text",
    [
        "1. h8 h9 2. h10",
        "\ufeff\r\n1.H8 H9\r\n2.\r\nH10 0-1\r\n",
        "1. h8\n2. h9\n3. h10 *",
        '[Event "?"]\n[Date "2026.03.01"]\n\n1) h8, h9\n2) h10 1/2-1/2',
    ],
)
def test_a_move_list_is_known_by_its_numbers(name, text):
    for codec in ("utf-8", "utf-16"):
        (record,), _ = loaded(text.encode(codec), name)
        assert tttlang.dumps(record, "pos") == "h8h9h10\n"


def test_headers_and_results_of_move_lists():
    records, _ = loaded('[Black "Ada"]\n[Result "0-1"]\n1. h8 h9\n\n[White "Bo"]\n1. a1 1/2-1/2')
    assert [([p.name for p in r.game.players], r.tags) for r in records] == [
        (["Ada", "Player 2"], {"result": "W+"}),
        (["Player 1", "Bo"], {"result": "Draw"}),
    ]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8 h9 i8", "h8h9i8"),
        ("H8, H9, I8\r\nj7 j9 k9\r\n", "h8h9i8j7j9k9"),
        ("h8\nh9\ni8\n", "h8h9i8"),
        ("h8 h9\ni8\n\na1 a2", "h8h9i8 a1a2"),
        ("h8 h9 i8 1-0\nh8 a1 0-1", "h8h9i8 h8a1"),
        ("a1 a2 a3\nb1 b2 b3\nb2 a1 c1", "a1a2a3 b1b2b3 b2a1c1"),
        ("h8i9\nh8h9", "h8i9 h8h9"),
        ("1. h8\n1... h9\n2. i8\n2. … i9\n1. a1", "h8h9i8i9 a1"),
    ],
)
def test_where_one_pasted_game_ends(text, games):
    assert tttlang.dumps(loaded(text, "a.txt")[0], "pos").split() == games.split()


def test_braces_become_notes():
    text = "{Mine} 1. h8{centre} 1... h9 {not\n1. i9 ;\n\n[really]} {so} 2. i8 {} 1-0"
    (record,), _ = loaded(text, "a.txt")
    notes = ["Mine", "centre", "not 1. i9 ;\n[really]\nso", None]
    assert [record.note, *(move.note for move in record.moves)] == notes


def test_a_header_gives_the_rule():
    text = '[Rule "Taraguchi-10"]\n1. h8\n[Variant "Connect6"]\n1. j10 a1 a2 2. s19\n'
    records, warned = loaded(text + '[Rules "Ours"]\n1. h8')
    assert (records[0].game.rule, records[1].game.win_length) == ("renju", 6)
    assert ["'Ours' is not known" in each for each in warned] == [True]


def test_typed_moves_are_split_like_a_list():
    assert split_moves("1.h8{a b}1...h9 2. i8j9, 3) (2, 2) 3,3 4. d 4453 0-1") == (
        ["h8", "h9", "i8", "j9", "(2, 2)", "3,3", "d", "4453"],
        {1: "a b"},
    )
    assert split_moves("7... h9 8. i8", None)[0] == ["h9", "i8"]
    for text in "1. h8 h9 2. a1 3. a2", "1. h8 3. h9", "h8 {a", "h8 1-0 h9":
        with pytest.raises(ValueError):
            split_moves(text)
