"""Stands in for gil.pyx where nothing is compiled, and so the GIL cannot be released."""

from tttlang.engine.general.task import Task


def run(task: Task) -> None:
    task.work()
