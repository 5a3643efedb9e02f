"""Writes names, notes and signs so that a script reads them back the same."""

import json

from tttlang.textio.characters import PLAIN_SPACES

_QUOTES = '"“”„'


def quoted(text: str) -> str:
    """The text as a string in quotes, with JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)


def format_text(text: str) -> str:
    """Write a name, a note or a tag's value: bare if that reads back the same, else in quotes."""
    reads_back = (
        text
        and text[0] not in _QUOTES
        and text == text.strip(" ").translate(PLAIN_SPACES)
        and " # " not in f" {text} "
    )
    return text if reads_back else quoted(text)


def format_sign(sign: str) -> str:
    """Write a sign: bare if that reads back the same, else in quotes."""
    bare = sign and sign[0] not in _QUOTES and "#" not in sign[1:]
    has_space = " " in sign.translate(PLAIN_SPACES)
    return sign if bare and not has_space and min(sign) >= " " else quoted(sign)
