"""A message about a cell gives every cell as the user spelt that one."""

import re

import pytest

import tttlang

NAME, PAIR, TRIPLE = r"\b[a-z]\d+\b", r"\(\d+,\d+\)", r"\(\d+,\d+,\d+\)"
WON = "GAME 3x3|1 a1|2 a2|1 b1|2 b2|1 c1"


@pytest.mark.parametrize(
    ("script", "spelling"),
    [
        ("GAME connect-four|1 d1", NAME),
        ("GAME connect-four|1 4,1", PAIR),
        ("GAME ultimate|1 (5,5)|2 A1", NAME),
        ("GAME ultimate|1 e5|2 1 1", PAIR),
        ("GAME qubic|1 f2|2 (2,2,2)", TRIPLE),
        ("GAME 3x5|1 e2", NAME),
        ("GAME 3x3|1 a0", NAME),
        (f"{WON}|2 c3", NAME),
        (f"{WON}|2 (3,3)", PAIR),
        ("GAME 3x3|1 b2|EXPECT BEST (1,1) (2,1)", PAIR),
        ("GAME 3x3|1 b2|EXPECT CELL b2 FREE", NAME),
        ("GAME 3x3|1 b2|2 b1|EXPECT PERFECT", NAME),
    ],
)
def test_a_message_has_one_spelling(script, spelling):
    text = re.sub(r"\|(?=\d)", "|PLAYER_CHOICE ", script).replace("|", "\n")
    (fault,) = tttlang.run(text).diagnostics
    words = f"{fault.message} {fault.help}"
    assert [each for each in (NAME, PAIR, TRIPLE) if re.search(each, words)] == [spelling], words
