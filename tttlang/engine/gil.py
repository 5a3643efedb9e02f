"""Runs a search where nothing is compiled. It stands in for gil.pyx, which releases the GIL."""

from tttlang.engine.search import Search


def run(search: Search) -> None:
    """Do the search's work on this thread."""
    search.work()
