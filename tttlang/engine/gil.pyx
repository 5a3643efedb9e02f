"""Runs a search without the GIL, which is the one thing that plain Python cannot say."""

from tttlang.engine.search cimport Search


def run(Search search):
    with nogil:
        search.work()
