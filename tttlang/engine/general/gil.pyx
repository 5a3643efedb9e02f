"""The one thing that plain Python cannot say: run this without the GIL."""

from tttlang.engine.general.task cimport Task


def run(Task task):
    with nogil:
        task.work()
