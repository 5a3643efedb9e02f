"""Works out the line that was meant by a wrong one, for the help and for `check --fix`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tttlang.game import Player
from tttlang.game.signs import sign_key
from tttlang.game.values import default_players
from tttlang.language.diagnostics import Fix
from tttlang.language.grammar import parses
from tttlang.textio.characters import PLAIN_SPACES

# The patterns backtrack, so longer lines are left as they are.
_LONGEST_LINE = 300
_FLAGS = re.IGNORECASE | re.ASCII
# The advice, a pattern whose group `mistake` is what goes, and what takes its place.
_COMMON_MISTAKES = (
    ("lines have no numbers", r"^ *(?P<mistake>\d+ *[.):] *)[A-Z]{3}", ""),
    (
        "the player's number comes after the keyword",
        r"^ *(?P<mistake>PLAYER[_ ]?(?P<p>\d+)[_ ](?P<word>CHOICE|NAME|SIGN|BOT))\b",
        r"PLAYER_\g<word> \g<p>",
    ),
    ("put a space after the keyword", r"^ *[A-Z_]{4,}(?P<mistake>)\d", " "),
    ("write the size with an x", r"^ *GAME +\d+(?P<mistake> *(?:[*, ]|by) *)\d", "x"),
    ("the word is WINNER", r"^ *EXPECT +(?:SOLVED +)?(?P<mistake>WINS?|WON)\b", "WINNER"),
    ("close the bracket", r"^ *PLAYER_CHOICE +\d+ *\( *\d+ *, *\d+(?P<mistake>) *(?:#|$)", ")"),
    ("a comment starts with #, not //", r"(?:^| )(?P<mistake>//)", "#"),
)
_CELL = r"(?:\([^()]*\)|(?<= )[A-Z]{1,2}\d*|(?<= )\d+ *[, ] *\d+)"
_BARE_MOVE = r" *(?:\d+[.)] *)?(?P<cell>\([^()]*\)|[A-Z]{1,2}\d+|\d+ *, *\d+) *(?:#.*)?"
# Where a player's number is due, in the statements whose other parts can be told from a name.
_PLAYER_PLACES = (
    r" *PLAYER_CHOICE +(?P<who>)(?:\(|(?:[A-Z]\d+|(?-i:[a-w])) *(?:#|$))",
    rf" *PLAYER_CHOICE +(?P<who>[^\d#( -][^#(]*?|#) *{_CELL} *(?:#|$)",
    r" *(?:RESIGN|EXPECT +(?:SOLVED +)?WINNER) +(?P<who>[^\d# -][^#]*?)(?: +IN +\d+)? *(?:#|$)",
)


class Correction(NamedTuple):
    """The help that shows the corrected line, and the edit that makes it."""

    help: str
    fix: Fix | None
    """None where the help is only a guess."""


def suggest_correction(text: str, respelling: Fix | None, is_certain: bool) -> Correction | None:
    """Find what a line that does not parse was meant to be. Its spaces must be plain ones.

    `respelling` corrects its keyword, and `is_certain` says whether that is more than a guess.
    """
    for advice, fix in _candidates(text, respelling) if len(text) <= _LONGEST_LINE else ():
        line = fix.applied_to(text)
        # A player who is called by name is a second mistake, with a fix of its own.
        if parses(line) or _player_place(line):
            return Correction(
                f"{advice}: {line.strip(' ')}", fix if is_certain or fix != respelling else None
            )
    return suggest_player_number(text)


def _candidates(text: str, respelling: Fix | None) -> Iterator[tuple[str, Fix]]:
    for advice, pattern, replacement in _COMMON_MISTAKES:
        if found := re.search(pattern, text, _FLAGS):
            start, end = found.span("mistake")
            yield advice, Fix(start + 1, end - start, found.expand(replacement))
    if respelling:
        yield f"did you mean {respelling.text}? the line is then", respelling


def suggest_player_number(
    text: str, players: Sequence[Player] = (), due: int | None = None
) -> Correction | None:
    """Correct a line that calls a player by sign or name, or leaves them out.

    There is a fix only if just one of `players` is called so. The best guess otherwise is `due`.
    """
    text = text.translate(PLAIN_SPACES)
    if len(text) > _LONGEST_LINE:
        return None
    if bare := re.fullmatch(_BARE_MOVE, text, _FLAGS):
        line = f"PLAYER_CHOICE {due or 1} {bare['cell']}"
        return Correction(f"write a move as {line}", None) if parses(line) else None
    if not (fix := _player_place(text)):
        return None
    who = sign_key(text[fix.column - 1 :][: fix.length].strip('"“”')).casefold()
    called = [
        number
        for number, player in enumerate(players or default_players(), 1)
        if who and who in (sign_key(player.sign).casefold(), player.name.casefold())
    ]
    fix = fix._replace(text=fix.text.replace("1", str(called[0] if len(called) == 1 else due or 1)))
    advice = "players go by number, not by sign or name" if who else "say which player moves"
    help = f"{advice}: {fix.applied_to(text).strip(' ')}"
    return Correction(help, fix if players and len(called) == 1 else None)


def _player_place(text: str) -> Fix | None:
    """The change to player 1, if that makes the line a statement."""
    for pattern in _PLAYER_PLACES:
        if found := re.match(pattern, text, _FLAGS):
            start, end = found.span("who")
            fix = Fix(start + 1, end - start, "1" if end > start else "1 ")
            if parses(fix.applied_to(text)):
                return fix
    return None
