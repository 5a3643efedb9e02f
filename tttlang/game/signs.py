"""What a player's sign may be, and which signs players get by default."""

import unicodedata
from collections.abc import Iterable, Iterator

from tttlang.textio.characters import REFUSED_CHARACTER, code_point, graphemes, is_visible

# The longest emoji has ten code points.
MAX_SIGN_LENGTH = 32
DEFAULT_SIGNS = "XOABCDEFGHIJKLMNPQRSTUVWYZ"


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
    """The form in which signs are compared: those that look the same have the same key."""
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
