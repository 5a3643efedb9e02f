"""A Python bot's parameters, and their spelling in a spec: py:bot.py:choose:depth=3,style=bold."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

_NAME = r"[^\W\d]\w*"
# As after a built-in bot's name, a comma may stand for the colon.
_SPEC = re.compile(rf"(py:.+?:{_NAME})[:,]({_NAME}=.*)", re.S)
_NEXT = re.compile(rf",\s*(?={_NAME}=)|\Z")
_PYTHONS_WORDS = {"True": True, "False": False, "None": None}


def split_spec(spec: str) -> tuple[str, dict[str, Any]]:
    """A spec without its parameters, and those. Raises ValueError if one is given twice."""
    if not (parts := _SPEC.fullmatch(spec)):
        return spec, {}
    parameters, rest = {}, parts[2]
    while rest:
        name, _, rest = rest.partition("=")
        if name in parameters:
            raise ValueError(f"{spec} gives {name} twice")
        parameters[name], rest = _first_value(rest)
    return parts[1], parameters


def _first_value(text: str) -> tuple[Any, str]:
    """The value that the text begins with, as JSON or else as text, and the parameters after it."""
    with suppress(ValueError, RecursionError):
        value, length = json.JSONDecoder().raw_decode(text)
        if end := _NEXT.match(text, length):
            return value, text[end.end() :]
    word, rest = _NEXT.split(text, maxsplit=1)
    return _PYTHONS_WORDS.get(word, word), rest


def spelling(parameters: Mapping[str, Any]) -> str:
    """The end of a spec that gives these parameters, which is the same in whatever order they come.

    Saved matches depend on it. Raises ValueError for a name or value that a spec cannot hold.
    """
    for name in parameters:
        if not (isinstance(name, str) and re.fullmatch(_NAME, name)):
            raise ValueError(f"a parameter's name is a Python name, not {name!r:.60}")
    pairs = ",".join(f"{name}={_spelt(name, parameters[name])}" for name in sorted(parameters))
    return pairs and f":{pairs}"


def _spelt(name: str, value: object) -> str:
    is_word = isinstance(value, str) and re.fullmatch(r"[\w./-]+", value)
    if is_word and _first_value(str(value))[0] == value:
        return str(value)
    with suppress(TypeError, ValueError, RecursionError):
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        if json.loads(text) == value:  # A tuple, or a number as a key, would arrive changed.
            return text
    raise ValueError(
        f"the parameter {name} is a finite number, text, true, false, "
        f"or a list or table of those, not {value!r:.60}"
    )
