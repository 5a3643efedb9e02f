"""Arrays of numbers that compiled and uncompiled code can both use."""

import mmap
from array import array
from collections.abc import MutableSequence
from typing import Literal, TypeAlias, cast

Numbers: TypeAlias = MutableSequence[int]


def zeros(kind: Literal["B", "h", "i", "q", "Q"], count: int) -> Numbers:
    """An array of so many zeros, and of at least one. `kind` is a type code of `array`."""
    one = array(kind, [0])
    if count * one.itemsize < 1 << 20:
        return one * max(count, 1)
    # The system hands over these pages only as they are touched, so a large table is free
    # until it is used.
    pages = mmap.mmap(-1, count * one.itemsize, access=mmap.ACCESS_COPY)
    return cast(Numbers, memoryview(pages).cast(kind))
