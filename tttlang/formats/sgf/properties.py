"""The words of SGF, game type 4, that its reader and its writer share.

What SGF has no property for goes into private ones, which other programs keep or ignore:

    XS[x][o]       the signs
    XR[1]          the player who resigned
    XT[key:value]  the other tags
    XB[2]          Black is player 2, which only renju needs
    XD[B+]         repeats an RE that is no tag's own text, so that it becomes no tag
    XU[Renju]      does the same for an RU that only names the rule
    XV[GAME 7x6][RULE GRAVITY]  the statements of a variant
"""

import re
import string

from tttlang.formats.options import ReadOptions
from tttlang.game.rules import GOMOKU_LENGTH

LETTERS = string.ascii_lowercase + string.ascii_uppercase
TAGS = {
    "DT": "date",
    "EV": "event",
    "RO": "round",
    "PC": "place",
    "GN": "title",
    "GC": "description",
    "ON": "opening",
    "RE": "result",
    "TE": "termination",
    "TM": "time",
    "BR": "black_rank",
    "WR": "white_rank",
    "AN": "annotator",
    "SO": "source",
    "US": "user",
    "CP": "copyright",
}

VARIANT = "tttlang variant: "
"""How the RU of a variant begins, so that no program takes the words for a rule that it knows."""

FREESTYLE = ReadOptions(win_length=GOMOKU_LENGTH)
_STANDARD = FREESTYLE._replace(exact=True)
_RENJU = FREESTYLE._replace(rule="renju")
_CARO = FREESTYLE._replace(rule="caro")
# The numbers are those of the Gomocup protocol.
_PLAIN_RULES = {"0": FREESTYLE, "freestyle": FREESTYLE, "1": _STANDARD, "standard": _STANDARD}
_NUMBERED_RULES = {"4": _RENJU, "8": _CARO, "9": _CARO._replace(exact=True)}
_RENJU_NAMES = ("renju", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata", "rif")


def plain_rule(words: str) -> ReadOptions | None:
    """The rule that an RU states, if it says no more than the game will, and so is no tag."""
    words = words.strip().lower()
    if found := re.fullmatch(r"(exactly )?([0-9]{1,3}) in a row", words):
        return ReadOptions(win_length=int(found[2]), exact=bool(found[1]))
    return _PLAIN_RULES.get(words)


def named_rule(words: str) -> ReadOptions | None:
    """The rule that an RU states by a name, which is also kept as the tag `rules`."""
    words = words.strip().lower()
    if words.startswith(_RENJU_NAMES):
        return _RENJU
    if words.startswith("caro"):
        return _CARO
    return _STANDARD if words.startswith("standard") else _NUMBERED_RULES.get(words)
