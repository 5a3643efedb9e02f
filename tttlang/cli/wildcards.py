"""Expands `*`, `?` and `~` in a command line, since the shells of Windows leave that to us."""

import glob
import os

_TAKE_NO_PATH = ("--include", "--exclude", "--sign", "--position", "--state")


def expand_wildcards(words: list[str]) -> list[str]:
    """The words, with each pattern replaced by the paths that it matches.

    A pattern that matches nothing stays, to be reported as a missing file.
    """
    result = []
    for before, word in zip(["", *words], words, strict=False):
        result += [word] if before in _TAKE_NO_PATH or word.startswith("-") else _paths(word)
    return result


def _paths(word: str) -> list[str]:
    if word == "~" or word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)
    if "*" not in word and "?" not in word:
        return [word]
    # Brackets are no wildcard on Windows, and browsers put them in the names of downloads.
    return sorted(glob.glob(word.replace("[", "[[]"), recursive=True)) or [word]
