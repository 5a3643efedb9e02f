"""Lists of moves, as they are pasted from sites."""

import pytest
from record_files import loaded

import tttlang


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
