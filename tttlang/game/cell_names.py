"""The ways in which a cell can be spelt, for text that does not come through the grammar."""

import re
from typing import NamedTuple

from tttlang.game.values import Point, column_number
from tttlang.textio.characters import PLAIN_SPACES

_NUMBER = "-?[0-9]{1,20}"
_PAIR = re.compile(rf"(\( *)?(?P<x>{_NUMBER})(?: *, *| +)(?P<y>{_NUMBER})(?(1) *\))")
_TRIPLE = re.compile(rf"\( *({_NUMBER}) *, *({_NUMBER}) *, *({_NUMBER}) *\)")


class CellName(NamedTuple):
    """What the spelling of a cell says. A column alone has no row."""

    x: int
    y: int | None
    layer: int | None = None


def parse_cell(text: str) -> CellName:
    """Read a cell such as "b2", "(2,3)", "2 3", "(2,3,1)" or "d". Raises ValueError."""
    text = text.translate(PLAIN_SPACES).strip()
    if re.fullmatch("[A-Za-z]{1,2}", text):
        return CellName(column_number(text), None)
    if found := _PAIR.fullmatch(text):
        return CellName(int(found["x"]), int(found["y"]))
    if found := _TRIPLE.fullmatch(text):
        return CellName(*map(int, found.groups()))
    return CellName(*Point.parse(text[1:-1] if text[:1] + text[-1:] == "()" else text))
