"""One way to write games, whether as a record, a picture or a page."""

from typing import TextIO

from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.formats.registry import REGISTRY
from tttlang.formats.writing import Writer


def writer_for(
    kind: str, stream: TextIO, source: str, assumed: Assumptions = NO_ASSUMPTIONS
) -> Writer:
    """`source` says where the games came from, in the formats that tell."""
    return REGISTRY[kind].load().writer(stream, source, assumed)


def lost_words(lost: set[str]) -> str:
    return f"not carried over: {', '.join(sorted(lost))}"
