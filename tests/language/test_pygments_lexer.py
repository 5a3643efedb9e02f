import subprocess
import sys

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Number, String, Text


def test_pygments_finds_the_lexer():
    script = 'game 3x3 # c\nPLAYER_SIGN 1 #\nNOTE "a\fb" x\nEXIT\nSHOW\n'
    for lexer in (get_lexer_by_name("ttt"), get_lexer_for_filename("a.ttt")):
        assert [pair for pair in lexer.get_tokens(script) if pair[0] is not Text] == [
            *[(Keyword, "game"), (Number, "3x3"), (Comment.Single, "# c")],
            *[(Keyword, "PLAYER_SIGN"), (Number, "1"), (String, "#")],
            *[(Keyword, "NOTE"), (String, '"a\fb"'), (Keyword, "EXIT"), (Comment.Single, "SHOW")],
        ]


@pytest.mark.parametrize(
    "text", ["", "\ufeffGAME 3x3\r\n\r?? 🐱\n\ufeffSHOW", f"NOTE {'a' * 20_000}"], ids=len
)
def test_the_lexer_loses_no_text(text):
    found = list(get_lexer_by_name("ttt").get_tokens_unprocessed(text))
    assert "".join(piece for _, _, piece in found) == text
    assert all(text.startswith(piece, at) for at, _, piece in found)


def test_looking_for_another_lexer_loads_no_parser():
    program = (
        "import sys, pygments.lexers; pygments.lexers.get_lexer_for_filename('a.py');"
        "print('tttlang' in sys.modules, 'lark' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"
