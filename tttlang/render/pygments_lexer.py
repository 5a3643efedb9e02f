"""The lexer that Pygments finds under the name `ttt`."""

import re
from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Number, String, Text, _TokenType

# A byte order mark, a line's text and its ending.
_LINE = re.compile(r"(\ufeff?)([^\r\n]*)(\r\n?|\n|\Z)")
_TYPES = {
    "keyword": Keyword,
    "number": Number,
    "string": String,
    "comment": Comment.Single,
    None: Text,
}


class TttLexer(Lexer):
    """Colours tttlang scripts."""

    name = "tttlang"
    aliases = ("ttt", "tttlang")
    filenames = ("*.ttt",)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        """Cut a script into tokens, each with its offset and its type."""
        # Pygments imports every plugin whenever it looks for a lexer, so Lark waits until now.
        from tttlang.language.highlighting import pieces
        from tttlang.language.whole_script import script_lines

        found = list(_LINE.finditer(text))
        for match, line in zip(found, script_lines(each[2] for each in found), strict=True):
            # What follows EXIT is not read, just as a comment is not.
            cut = [("comment", line.text)] if line.skipped else pieces(line.text)
            at = match.start()
            for kind, piece in [(None, match[1]), *cut, (None, match[3])]:
                if piece:
                    yield at, _TYPES[kind], piece
                    at += len(piece)
