"""The shell's banner and HELP, which `ttt help` shares."""

import textwrap

from tttlang.game import Game
from tttlang.language.keywords import KEYWORDS, SHELL_USAGES
from tttlang.language.named_games import NAMES, find_name, nearest_name, script_of, summary_of
from tttlang.language.syntax_errors import closest

COLUMNS = 79

_HOW_TO_BEGIN = """\
Type a cell to move: b2, or 2,2 (column, row), or on 3x3 a number-pad digit.
Players take turns, and three in a row wins. GAME 5x5 opens another board."""

_WHAT_ELSE = """\
PLAYER_BOT 2 medium gives you an opponent, and HELP games lists other games.
HELP lists everything, Tab completes, and quit or Ctrl-D leaves."""

_INTRODUCTION = """\
To move, type a cell: b2 is column b, row 2, and so is 2,2.
On 3x3 a digit works too:   7 8 9
                            4 5 6
                            1 2 3
Where stones fall, a letter or a number alone is a column.
On a board with layers, (2,3,4) is column 2 and row 3 of layer 4.
The prompt shows whose turn it is. Set a game up after GAME, and before its
first move. HELP games lists the named games, and HELP RULE the rules.
"""


def banner(game: Game | None) -> str:
    """Return what the shell says first, given the game that it opens with, if any."""
    if game and game.variant:
        return f"Type a cell to move: b2, or 2,2 (column, row).\n{_WHAT_ELSE}"
    return f"{_HOW_TO_BEGIN}\n{_WHAT_ELSE}"


def help_text(topic: str | None, columns: int = COLUMNS) -> str | None:
    """Return the help on a keyword or a named game, or the list of either, or else None."""
    if topic is None:
        statements = {form: meaning for form, _, meaning in SHELL_USAGES.values()}
        return f"{_INTRODUCTION}\n{_table(statements, 24, columns)}"
    if topic.lower() == "quit":
        topic = "EXIT"
    if topic.lower() in ("games", "variants"):
        games = _table(
            {name: summary_of(name) for name in NAMES}, max(map(len, NAMES)) + 2, columns
        )
        return (
            f"{games}\n\nGAME pente opens one in a script or in the shell, and --variant pente "
            "on the\ncommand line. ttt help pente, or HELP pente, shows its script."
        )
    # A word such as misere is both a rule and a game, and then it gets both answers.
    name, keyword = find_name(topic), closest(topic.upper(), KEYWORDS)
    if name and keyword != topic.upper():
        keyword = None
    elif not (name or keyword):
        name = nearest_name(topic)
    answers = [_explain(keyword, columns)] if keyword else []
    if name:
        answers.append(f"# The game {name}, which GAME {name} opens:\n{script_of(name).rstrip()}")
    return "\n\n".join(answers) or None


def _explain(keyword: str, columns: int) -> str:
    text = KEYWORDS[keyword].explained()
    if keyword == "GAME":
        return f"{text}\n  ttt help games, or HELP games, lists the names"
    if keyword == "RULE":
        words = KEYWORDS[keyword].form.removeprefix("RULE ").split("|")
        return f"{text}\n\n{_table({word: KEYWORDS[word].meaning for word in words}, 12, columns)}"
    return text


def _table(rows: dict[str, str], first_width: int, columns: int) -> str:
    """Return two columns that fit a terminal. A term too wide for the first has its own lines."""
    first_width = min(first_width, columns // 3)
    lines, indent = [], " " * (first_width + 2)
    for term, meaning in rows.items():
        start = f"  {term}".ljust(len(indent))
        if len(term) >= first_width:
            # A long form is broken between its alternatives.
            parts = textwrap.wrap(term.replace(" ", "\0").replace("|", " |"), columns - 4)
            first, *rest = (part.replace(" |", "|").replace("\0", " ") for part in parts)
            lines += [f"  {first}", *(f"    {part}" for part in rest)]
            start = indent
        lines += textwrap.wrap(meaning, columns, initial_indent=start, subsequent_indent=indent)
    return "\n".join(lines)
