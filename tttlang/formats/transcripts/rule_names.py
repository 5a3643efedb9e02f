"""The names by which records call their rule, in every format."""

import re
import unicodedata
from functools import lru_cache

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.transcript import Locator, Transcript
from tttlang.game import Board
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.rules.turns import TurnLength

FREESTYLE = ReadOptions(win_length=GOMOKU_LENGTH)
STANDARD = FREESTYLE._replace(exact=True)
RENJU = FREESTYLE._replace(rule="renju")
CARO = FREESTYLE._replace(rule="caro")
CONNECT6 = ReadOptions(board=Board(19, 19), win_length=6, added=(TurnLength(2, 1),))

# Those of the Gomocup protocol.
_NUMBERS = {"0": FREESTYLE, "1": STANDARD, "4": RENJU, "8": CARO, "9": CARO._replace(exact=True)}
# The first rule with a word in the name counts, so "Freestyle Swap2" is freestyle. An opening rule
# stands for the game that it opens: gomoku's are played to exactly five.
_WORDS = {
    RENJU: "renju rif soosyrv soosorv sosyrv yamaguchi taraguchi tarannikov sakata jonsson",
    CARO: "caro",
    CONNECT6: "connect6",
    FREESTYLE: "freestyle free fastgame",
    STANDARD: "standard exact swap pro longpro",
}
_SAY_NOTHING = "gomoku gobang rule rules opening classic international federation long style n x"
_KNOWN = frozenset(" ".join([*_WORDS.values(), _SAY_NOTHING]).split())


def take_rule(game: Transcript, name: str, where: Locator) -> None:
    """Give a game the rule of this name, such as "Soosõrv-8" or "4 in a row".

    A name that is not known gets a warning, which says what the game is read as.
    """
    rule, is_known = _meaning(name)
    game.stated = rule
    if not is_known:
        game.unknown_rule = name.strip(), where


def named_rule(name: str) -> ReadOptions | None:
    """The rule of a name that is known. It is None for any other, and for a bare "Gomoku"."""
    rule, is_known = _meaning(name)
    return rule if is_known else None


def is_known_rule(name: str) -> bool:
    """Whether a record with this name for its rule is read without a warning."""
    return _meaning(name)[1]


@lru_cache(maxsize=64)
def _meaning(name: str) -> tuple[ReadOptions | None, bool]:
    """The rule that a name's known words state, and whether it has no other words."""
    name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).strip().lower()
    if name.isdigit():
        return _NUMBERS.get(name), name in _NUMBERS
    if found := re.fullmatch(r"(exactly )?([0-9]{1,3}) in a row", name):
        return ReadOptions(win_length=int(found[2]), exact=bool(found[1])), True
    words = set(re.findall(r"connect6|[^\W\d_]+", re.sub(r"connect[ -]6", "connect6", name)))
    rule = next((rule for rule, own in _WORDS.items() if words.intersection(own.split())), None)
    return rule, words <= _KNOWN and bool(words or not name.strip("?- "))
