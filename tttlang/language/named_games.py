"""The games that `GAME name` opens. Each is a short script in the folder `games`."""

import re
from functools import cache
from pathlib import Path

NAMES = (
    *("tic-tac-toe", "gomoku", "renju", "caro", "connect-four", "connect6", "pente"),
    *("qubic", "ultimate", "misere", "notakto", "squava", "vanishing"),
)
# What else people call them, without the spaces and hyphens.
_OTHER_NAMES = {
    "tic-tac-toe": ("ttt", "noughtsandcrosses", "classic"),
    "gomoku": ("fiveinarow", "gobang", "freestyle"),
    "connect-four": ("connect4", "c4", "fourinarow", "connect"),
    "connect6": ("connectsix",),
    "qubic": ("3d", "cube", "3dtictactoe"),
    "ultimate": ("uttt", "ultimatetictactoe", "supertictactoe"),
    "vanishing": ("infinite", "disappearing"),
}


def find_name(word: str) -> str | None:
    """The game's name, if the word is one in any letter case and with `_` for `-`."""
    name = word.lower().replace("_", "-")
    return name if name in NAMES else None


def nearest_name(words: str) -> str | None:
    """The name that was most likely meant, if any is close."""
    from difflib import get_close_matches

    known = {name.replace("-", ""): name for name in NAMES}
    known |= {other: name for name, others in _OTHER_NAMES.items() for other in others}
    close = get_close_matches(re.sub(r"[\W_]", "", words[:40].lower()), known, n=1)
    return known[close[0]] if close else None


def unknown_name_help(words: str) -> str:
    """The help for a name that is no game's."""
    if name := nearest_name(words):
        return f"did you mean GAME {name}?"
    return f"GAME takes a size such as 3x3, or one of {', '.join(NAMES)}"


@cache
def script_of(name: str) -> str:
    """The game's script: a GAME line with its size, its other set-up statements, and a note."""
    return Path(__file__).with_name("games").joinpath(f"{name}.ttt").read_text("utf-8")


def size_of(name: str) -> list[int]:
    """The width and height of the game's board, and its layers if it has several."""
    return list(map(int, re.findall("[0-9]+", script_of(name).partition("\n")[0])))


def summary_of(name: str) -> str:
    """The game's rule in one sentence, which is the first line of its note."""
    return script_of(name).partition("NOTE ")[2].partition("\n")[0]
