"""Where games run: local processes, or a Dask cluster."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

_Value = TypeVar("_Value")


class Workers(Protocol):
    width: int
    """How many games are played at once."""

    def submit(self, task: Callable[..., _Value], *arguments: object) -> Future[_Value]:
        """Run the task on any worker."""

    def on_each_machine(self, task: Callable[..., _Value], *arguments: object) -> dict[str, _Value]:
        """The task's value wherever the files may differ, by words such as " on WORKER"."""

    def check(self) -> None:
        """Raise MatchError if it is no use to wait for tasks. Called while none ends."""

    def close(self) -> None:
        """End the entrants' programs, and let go of the workers."""


def connect(jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is None:
        from tttlang.arena.workers.local import LocalWorkers

        return LocalWorkers(jobs or 1)
    from tttlang.arena.workers.cluster import Cluster

    return Cluster(scheduler, jobs)
