"""What names and signs may hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

MAX_NAME_LENGTH = 100
# The longest emoji has ten code points.
MAX_SIGN_LENGTH = 32
DEFAULT_SIGNS = "XOABCDEFGHIJKLMNPQRSTUVWYZ"

# Controls, lone surrogates and the overrides of writing direction: each can hijack a display.
REFUSED_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

# Every character of category Zs, and the tab.
_SPACES = "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
PLAIN_SPACES = str.maketrans(dict.fromkeys(_SPACES, " "))

# Unicode files these as letters or symbols, but fonts draw nothing for them.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    invisible = category[0] in "ZM" or category in ("Cc", "Cf", "Cs")
    return not invisible and character not in _BLANK_LETTERS


def code_point(character: str) -> str:
    name = unicodedata.name(character, "")
    return f"U+{ord(character):04X}" + (f" ({name})" if name else "")


def graphemes(text: str) -> list[str]:
    """The characters as a reader counts them."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))


def sign_fault(sign: str) -> str | None:
    """Say why this cannot be a sign, or give None if it can."""
    if not sign:
        return "the sign is empty"
    if len(sign) > MAX_SIGN_LENGTH:
        return f"a sign is one character or emoji, of at most {MAX_SIGN_LENGTH} code points"
    if refused := REFUSED_CHARACTER.search(sign):
        return f"a sign cannot hold {code_point(refused[0])}"
    if not is_visible(sign[0]):
        return f"the sign {code_point(sign[0])} is not visible"
    if sign_key(sign) == ".":
        return "a dot cannot be a sign, because it shows a free cell"
    if len(sign) > 1:
        first, *rest = graphemes(sign)
        if rest and not is_visible(rest[0][0]):
            return f"the sign {first} is followed by {code_point(rest[0][0])}"
        if rest:
            return f"a sign is one character or emoji, but this has {1 + len(rest)}"
    return None


def sign_key(sign: str) -> str:
    """Signs with the same key look the same."""
    if sign.isascii():
        return sign
    plain = "".join(
        character
        for character in sign
        if "VARIATION SELECTOR" not in unicodedata.name(character, "")
    )
    return unicodedata.normalize("NFC", plain)


def spare_signs(taken: Iterable[str]) -> Iterator[str]:
    """The default signs, in order, that nobody has in either letter case."""
    keys = {sign_key(sign) for sign in taken}
    return (sign for sign in DEFAULT_SIGNS if sign not in keys and sign.lower() not in keys)
