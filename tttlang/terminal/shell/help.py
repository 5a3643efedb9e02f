"""The shell's banner and HELP."""

from tttlang.language.keywords import KEYWORDS, SHELL_USAGES
from tttlang.language.syntax_errors import closest

BANNER = """\
Type a cell to move: b2, or 2,2 (column, row), or on 3x3 a number-pad digit.
Players take turns, and three in a row wins. GAME 5x5 opens another board.
PLAYER_BOT 2 medium gives you an opponent.
HELP lists everything, Tab completes, and EXIT or Ctrl-D leaves."""

_INTRODUCTION = """\
To move, type a cell: b2 is column b, row 2, and so is 2,2. On 3x3 a digit works too:
    7 8 9
    4 5 6
    1 2 3
The prompt shows whose turn it is. The game ends with a line, or with a full board.
Set a game up after GAME, and before its first move.
"""


def help_text(topic: str | None) -> str | None:
    """Return the help on a keyword, or on them all, or None if there is no such keyword."""
    if topic is None:
        columns = max(map(len, SHELL_USAGES)) + 11
        rows = [
            f"  {form:<{columns}}{meaning}"
            if len(form) < columns
            else f"  {form}\n  {'':<{columns}}{meaning}"
            for form, _, meaning in SHELL_USAGES.values()
        ]
        return "\n".join([_INTRODUCTION, *rows])
    keyword = closest(topic.upper(), KEYWORDS)
    return KEYWORDS[keyword].explained() if keyword else None
