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


def is_plain_rule(words: str) -> bool:
    """Whether an RU says no more than the game will, and so is no tag."""
    plain = r"0|1|freestyle|standard|(exactly )?[0-9]{1,3} in a row"
    return bool(re.fullmatch(plain, words.strip().lower()))
