"""Which characters names and signs may hold, and how to count and name them."""

import re
import unicodedata

# Controls, lone surrogates and the overrides of writing direction: each can hijack a display.
REFUSED_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

# Every character of category Zs, and the tab.
_SPACES = "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
PLAIN_SPACES = str.maketrans(dict.fromkeys(_SPACES, " "))

# Unicode files these as letters or symbols, but fonts draw nothing for them.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_visible(character: str) -> bool:
    """Return whether a character draws something by itself."""
    category = unicodedata.category(character)
    invisible = category[0] in "ZM" or category in ("Cc", "Cf", "Cs")
    return not invisible and character not in _BLANK_LETTERS


def code_point(character: str) -> str:
    """Return a character's number and name, such as U+00A0 (NO-BREAK SPACE)."""
    name = unicodedata.name(character, "")
    return f"U+{ord(character):04X}" + (f" ({name})" if name else "")


def graphemes(text: str) -> list[str]:
    """Return the characters of a text as a reader counts them."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))
