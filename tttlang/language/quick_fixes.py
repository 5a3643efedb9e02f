"""Works out the line that a slip stands for, so that the help can show the user's own line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tttlang.game.signs import sign_key
from tttlang.game.values import Player, default_players
from tttlang.language.diagnostics import Fix
from tttlang.language.grammar import parses
from tttlang.textio.characters import PLAIN_SPACES

# The patterns backtrack, so longer lines are left as they are.
_LONGEST_LINE = 300
_FLAGS = re.IGNORECASE | re.ASCII
# The advice, a pattern whose group `slip` is what goes, and what takes its place.
_SLIPS = (
    ("lines have no numbers", r"^ *(?P<slip>\d+ *[.):] *)[A-Z]{3}", ""),
    (
        "the player's number comes after the keyword",
        r"^ *(?P<slip>PLAYER[_ ]?(?P<p>\d+)[_ ](?P<word>CHOICE|NAME|SIGN|BOT))\b",
        r"PLAYER_\g<word> \g<p>",
    ),
    ("put a space after the keyword", r"^ *[A-Z_]{4,}(?P<slip>)\d", " "),
    ("write the size with an x", r"^ *GAME +\d+(?P<slip> *(?:[*, ]|by) *)\d", "x"),
    ("close the bracket", r"^ *PLAYER_CHOICE +\d+ *\( *\d+ *, *\d+(?P<slip>) *(?:#|$)", ")"),
    ("a comment starts with #, not //", r"(?:^| )(?P<slip>//)", "#"),
)
_CELL = r"(?:\([^()]*\)|(?<= )[A-Z]{1,2}\d+|(?<= )\d+ *[, ] *\d+)"
_BARE_MOVE = r" *(?:\d+[.)] *)?(?P<cell>\([^()]*\)|[A-Z]{1,2}\d+|\d+ *, *\d+) *(?:#.*)?"
# Where a player's number is due, in the statements whose other parts can be told from a name.
_PLAYER_PLACES = (
    r" *PLAYER_CHOICE +(?P<who>)(?:\(|[A-Z]\d+ *(?:#|$))",
    rf" *PLAYER_CHOICE +(?P<who>[^\d#( -][^#(]*?|#) *{_CELL} *(?:#|$)",
    r" *(?:RESIGN|EXPECT +(?:SOLVED +)?WINNER) +(?P<who>[^\d# -][^#]*?)(?: +IN +\d+)? *(?:#|$)",
)


class Mended(NamedTuple):
    help: str
    fix: Fix | None
    """None where the help is only a guess."""


def mended(text: str, respelling: Fix | None, is_certain: bool) -> Mended | None:
    """For a line with plain spaces. `respelling` corrects its keyword, certainly or as a guess."""
    for advice, fix in _candidates(text, respelling) if len(text) <= _LONGEST_LINE else ():
        line = fix.applied_to(text)
        # A player who is called by name is a second slip, with a fix of its own.
        if parses(line) or _player_place(line):
            return Mended(
                f"{advice}: {line.strip(' ')}", fix if is_certain or fix != respelling else None
            )
    return numbered(text)


def _candidates(text: str, respelling: Fix | None) -> Iterator[tuple[str, Fix]]:
    for advice, pattern, replacement in _SLIPS:
        if found := re.search(pattern, text, _FLAGS):
            start, end = found.span("slip")
            yield advice, Fix(start + 1, end - start, found.expand(replacement))
    if respelling:
        yield f"did you mean {respelling.text}? the line is then", respelling


def numbered(text: str, players: Sequence[Player] = (), due: int | None = None) -> Mended | None:
    """For a line that calls a player by sign or name, or leaves them out.

    There is a fix only if just one of `players` is called so. The best guess otherwise is `due`.
    """
    text = text.translate(PLAIN_SPACES)
    if len(text) > _LONGEST_LINE:
        return None
    if bare := re.fullmatch(_BARE_MOVE, text, _FLAGS):
        line = f"PLAYER_CHOICE {due or 1} {bare['cell']}"
        return Mended(f"write a move as {line}", None) if parses(line) else None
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
    return Mended(help, fix if players and len(called) == 1 else None)


def _player_place(text: str) -> Fix | None:
    """The change to player 1, if that makes the line a statement."""
    for pattern in _PLAYER_PLACES:
        if found := re.match(pattern, text, _FLAGS):
            start, end = found.span("who")
            fix = Fix(start + 1, end - start, "1" if end > start else "1 ")
            if parses(fix.applied_to(text)):
                return fix
    return None
