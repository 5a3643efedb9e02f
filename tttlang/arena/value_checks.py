"""Checks the values that a match or an entrant is given."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Range(NamedTuple):
    least: float
    most: float
    whole: bool = False


SECONDS = Range(0.001, 86_400)
TIME_RANGES = {
    "move_time": SECONDS,
    "clock": SECONDS,
    "increment": SECONDS._replace(least=0),
    "grace": SECONDS._replace(least=0),
}


def check_ranges(values: Mapping[str, Any], ranges: Mapping[str, Range], spelling: str) -> None:
    """Raises ValueError for the first value that is neither None nor within its range."""
    for name, (least, most, whole) in ranges.items():
        value = values.get(name)
        is_number = type(value) is int or (isinstance(value, float) and not whole)
        if value is not None and not (is_number and least <= value <= most):
            kind = "a whole number" if whole else "a number"
            span = f"from {least:,} to {most:,}"
            raise ValueError(f"{spelling.format(name)} is {kind} {span}, not {value!r}")
