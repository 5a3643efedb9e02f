"""Explains a line that does not parse, in terms of the mistakes that people really make."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from tttlang.game.rules import ALL_RULES
from tttlang.game.values import column_letters
from tttlang.language.ast import Invalid
from tttlang.language.diagnostics import Fix, Span
from tttlang.language.keywords import (
    INNER_WORDS,
    KEYWORDS,
    SHELL_COMMANDS,
    SHELL_USAGES,
    STATEMENTS,
    Usage,
)
from tttlang.language.named_games import find_name, unknown_name_help
from tttlang.language.quick_fixes import suggest_correction
from tttlang.textio.characters import code_point, is_visible

_OTHER_WORDS_FOR = {
    "EXIT": ("END", "QUIT", "STOP", "FINISH"),
    "START": ("BEGIN",),
    "GAME": ("BOARD", "SIZE", "GRID"),
    "PLAYER_CHOICE": ("MOVE", "PLAY", "CHOICE", "PLAYER_MOVE"),
    "PLAYER_NAME": ("NAME",),
    "PLAYER_SIGN": ("SIGN", "PLAYER_SYMBOL"),
    "PLAYER_BOT": ("BOT",),
    "WIN_LENGTH": ("WIN", "LENGTH"),
    "FIRST_PLAYER": ("FIRST",),
    "SHOW": ("PRINT",),
    "NOTE": ("COMMENT",),
    "BLOCKED": ("BLOCK", "HOLE"),
    "WIN_SHAPE": ("SHAPE",),
    "WIN_CAPTURES": ("CAPTURES", "CAPTURE"),
    "MOVE_LIMIT": ("LIMIT", "MAX_MOVES"),
    "ROW": ("POSITION",),
    "VARIATION": ("VAR", "BRANCH"),
    "END_VARIATION": ("END_VAR", "ENDVAR"),
}
_SYNONYMS = {word: keyword for keyword, words in _OTHER_WORDS_FOR.items() for word in words}
_TAKES_A_PLAYER = ("PLAYER_CHOICE", "PLAYER_SIGN", "PLAYER_NAME", "PLAYER_BOT", "RESIGN")
_TERMINAL_WORDS = {
    "SIZE": "a size such as 3x3",
    "GAME_NAME": "a game's name",
    "SHAPE": "a shape",
    "CODE": "an error's code",
    "COLUMN": "a cell",
    "NUMBER": "a number",
    "NEGATIVE": "a number",
    "CELL_NAME": "a cell",
    "OPEN": "a cell",
    "CLOSE": "')'",
    "COMMA": "','",
    "SIGN": "a sign",
    "TEXT": "text",
    "STRING": "",
    "KEY": "a word",
    "BOT_SPEC": "a bot's name",
    "COMMENT": "the end of the line",
    "$END": "the end of the line",
}


def explain(text: str, position: int, expected: Iterable[str], in_shell: bool) -> Invalid:
    """Make the Invalid statement, with message and help, for a line that the grammar refused.

    `position` is where parsing stopped, and `expected` names the terminals that could follow.
    """
    invalid = _describe_error(text, position, expected, SHELL_USAGES if in_shell else STATEMENTS)
    meant = suggest_correction(text, *_respelling(text))
    return replace(invalid, help=meant.help, fix=meant.fix) if meant else invalid


def guessed_keyword(text: str, in_variation: bool = False) -> Fix | None:
    """The edit that puts the likeliest keyword in the place of a line's first word, if any."""
    rest = text.lstrip(" ")
    meant, length = _meant_keyword(rest, STATEMENTS)
    written = rest[:length].upper()
    if in_variation and written.startswith("END"):
        meant = "END_VARIATION"
    # Replacing GAEM3x3 or RENJU with a keyword would drop what the word says.
    holds_a_value = written in INNER_WORDS or re.search(r"[\d(]|[:=].", written)
    if not meant or written == meant or holds_a_value:
        return None
    return Fix(len(text) - len(rest) + 1, length, meant)


def _respelling(text: str) -> tuple[Fix | None, bool]:
    """The edit that corrects a misspelt keyword, and whether it is certain: one edit away.

    Only the long keywords are corrected, since EDIT need not mean EXIT.
    """
    fix = guessed_keyword(text)
    if not fix or "_" not in fix.text:
        return None, False
    written = text[fix.column - 1 :][: fix.length].upper()
    return fix, _edit_distance(re.sub("[ -]+", "_", written), fix.text) <= 1


def _describe_error(
    text: str, position: int, expected: Iterable[str], usages: dict[str, Usage]
) -> Invalid:
    start = len(text) - len(text.lstrip(" "))
    word = re.match(r"\w*", text[start:])
    keyword = word[0].upper() if word and word[0].isascii() else ""
    if keyword not in usages:
        return _unknown_statement(text, start, usages)

    rest = text[position:].rstrip(" ")
    culprit = rest.split(" ")[0]
    wanted = {_TERMINAL_WORDS.get(name, name) for name in expected} - {""}
    if "a cell" in wanted:
        wanted.discard("a number")
    *others, last = sorted(wanted)
    alternatives = f"{', '.join(others)} or {last}" if others else last
    if not culprit or culprit[0] == "#":
        message = f"the line ends too soon: expected {alternatives}"
        span = Span(len(text[:position].rstrip(" ")) + 1, 1)
    elif culprit[0] in '"“”„' and "STRING" in expected:
        message, span = "this string has no closing quote", Span(position + 1, len(rest))
    else:
        message = f"expected {alternatives}, but found {_quote_culprit(culprit)}"
        span = Span(position + 1, len(culprit))
    arguments = text[start + len(keyword) :].strip(" ")
    help = _common_mistake_help(keyword, arguments, rest) or _usage(usages[keyword])
    return Invalid(span, "syntax", message, help, opens_game=keyword == "GAME")


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word within two edits, or within one for a very short word."""
    if len(word) > 40:
        return None
    distance, best = min((_edit_distance(word, each), each) for each in known)
    return best if distance <= (2 if len(word) > 3 else 1) else None


def _common_mistake_help(keyword: str, arguments: str, rest: str) -> str | None:
    """`rest` is the part of the arguments from where parsing stopped."""
    first_argument = arguments == rest
    if rest.startswith("//"):
        return "a comment starts with #, not //"
    if keyword == "ROW" and first_argument and rest.startswith("#"):
        return 'a row that has the sign # needs quotes, as in ROW "# . ."'
    if keyword == "RULE" and first_argument and (help := _rule_help(rest)):
        return help
    if keyword == "RULE" and not first_argument:
        return "each rule has a RULE line of its own"
    if keyword == "WIN_SHAPE" and not first_argument:
        return "write a shape without spaces, as in WIN_SHAPE XX/X."
    if keyword == "PLAYER_CHOICE" and (help := _cell_help(arguments)):
        return help
    is_list = keyword == "BLOCKED" or (keyword == "EXPECT" and arguments[:4].upper() == "BEST")
    if is_list and rest[:1].isdigit():
        return "in a list, a cell in numbers needs its brackets, as in a1 (2,2)"
    if keyword == "GAME":
        if name := re.match(r"[^\W\d][^#]*", arguments):
            return unknown_name_help(name[0])
        size = re.match(
            r"\(?([0-9]{1,3})(?:\D{1,4}([0-9]{1,3}))?(?:[^\d#]{1,4}([0-9]{1,3}))?", rest
        )
        if size and first_argument:
            sides = filter(None, [size[1], size[2] or size[1], size[3]])
            return f"write the size with an x: GAME {'x'.join(sides)}"
    elif first_argument and keyword in _TAKES_A_PLAYER and re.match(r"[^\d #(]( |$)", rest):
        example = STATEMENTS[keyword].example
        return f"players go by number, not by sign: {example}"
    return None


def _cell_help(arguments: str) -> str | None:
    """The help for a column given by its number, or a cell in a layer without its brackets."""
    player, *numbers = re.split("[ ,]+", arguments.partition("#")[0].strip(" "))
    if not all(re.fullmatch("[1-9][0-9]?", each) for each in [player, *numbers]):
        return None
    if len(numbers) == 1:
        column = f"PLAYER_CHOICE {player} {column_letters(int(numbers[0]))}"
        return f"a cell is (column,row); where stones fall, a column's letter will do: {column}"
    if len(numbers) == 3:
        return f"a cell in a layer needs its brackets: PLAYER_CHOICE {player} ({','.join(numbers)})"
    return None


def _rule_help(words: str) -> str | None:
    """The statement that was meant by a rule's or a game's name, standing in the wrong place."""
    word = "".join(re.findall(r"[\w-]", unicodedata.normalize("NFKD", words.split(" ")[0])))
    if meant := closest(word.upper(), ALL_RULES.keys() - {"GAME"}):
        return f"did you mean {KEYWORDS[meant].example}?"
    return f"did you mean GAME {name}?" if (name := find_name(word)) else None


def _unknown_statement(text: str, start: int, usages: dict[str, Usage]) -> Invalid:
    rest = text[start:].rstrip(" ")
    first_word = rest.split(" ")[0]
    length = len(first_word)
    meant = None
    if rest.startswith("//"):
        help = "a comment starts with #, not //"
    elif first_word.upper() in SHELL_COMMANDS and "HELP" not in usages:
        help = f"{first_word.upper()} works only in the shell"
    elif first_word.upper() in ALL_RULES.keys() - usages.keys() or find_name(first_word):
        help = _rule_help(first_word) or ""
    elif re.match(r"[(\d]|[A-Za-z]{1,2}\d+( |$)", rest):
        example = "b2 or (2,2)" if "HELP" in usages else STATEMENTS["PLAYER_CHOICE"].example
        help = f"write a move as {example}"
    else:
        meant, length = _meant_keyword(rest, usages)
        if meant is None:
            help = f"a line starts with one of {', '.join(usages)}"
        elif re.match(rf"(?ai:{meant})[0-9]", rest):
            help = f"put a space after the keyword: {usages[meant].example}"
        else:
            help = f"did you mean {meant}? {_usage(usages[meant])}"
    message = f"{_quote_culprit(rest[:length])} is not a statement"
    # Prose after EXIT ("same again", "came close") must not open a game.
    opens_game = meant == "GAME" and (
        bool(re.match(r"\S*? *[0-9]", rest)) or (rest[0] in "Gg" and rest == first_word)
    )
    # END means EXIT, except where there is a variation to end.
    closing = "did you mean END_VARIATION?" if re.match(r"(?ai:END)", rest) else None
    return Invalid(Span(start + 1, length), "syntax", message, help, opens_game, closing)


def _meant_keyword(rest: str, usages: dict[str, Usage]) -> tuple[str | None, int]:
    """The keyword that the line was meant to start with, and the length of what stands for it."""
    two_words = re.match(r"([A-Za-z]+)[ -]+([A-Za-z]+)\b", rest)
    if two_words:
        meant = closest(f"{two_words[1]}_{two_words[2]}".upper(), usages)
        if meant and "_" in meant:
            return meant, two_words.end()
    first_word = rest.split(" ")[0]
    letters = re.split(r"[\d(:=]", unicodedata.normalize("NFKC", first_word))[0].upper()
    return _SYNONYMS.get(letters) or closest(letters, usages), len(first_word)


def _usage(usage: Usage) -> str:
    if usage.form == usage.example:
        return f"{usage.form} stands alone on its line"
    return f"the form is {usage.form}, as in {usage.example}"


def _quote_culprit(culprit: str) -> str:
    for character in culprit:
        is_accent = unicodedata.category(character)[0] == "M" and character != culprit[0]
        if not (character == " " or is_accent or is_visible(character)):
            return f"the invisible character {code_point(character)}"
    return f"'{culprit}'" if len(culprit) <= 30 else f"'{culprit[:30]}…'"


def _edit_distance(one: str, other: str) -> int:
    """Count the edits between two words, with a swap of neighbours as one.

    Anything past 2 is reported as 3 or more.
    """
    if abs(len(one) - len(other)) > 2 or len(set(one) - set(other)) > 2:
        return 3
    rows = [list(range(len(other) + 1))]
    for i, a in enumerate(one, 1):
        row = [i]
        for j, b in enumerate(other, 1):
            cost = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (a != b))
            if i > 1 and j > 1 and a == other[j - 2] and b == one[i - 2]:
                cost = min(cost, rows[-2][j - 2] + 1)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]
