"""Stands in for gil.pyx where nothing is compiled, and so the GIL cannot be released."""

from tttlang.engine.search import Search


def run(search: Search) -> None:
    search.work()
