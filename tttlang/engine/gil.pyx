"""The one thing that plain Python cannot say: run this without the GIL."""

from tttlang.engine.search cimport Search


def run(Search search):
    with nogil:
        search.work()
