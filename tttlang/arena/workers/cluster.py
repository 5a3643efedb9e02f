"""Runs a match's tasks on the workers of a Dask cluster."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar, cast

from tttlang.arena.errors import MatchError
from tttlang.arena.workers import tasks

_Value = TypeVar("_Value")
_SECONDS_TO_ANSWER = 10
_SECONDS_FOR_A_FIRST_WORKER = 30
_SECONDS_FOR_A_NEW_WORKER = 10


def _is_from_elsewhere(record: logging.LogRecord) -> bool:
    """Filter out the tracebacks that the client logs for a lost scheduler, which we report."""
    return record.name not in ("distributed.client", "distributed.batched", "distributed.utils")


class Cluster:
    """A connection to a Dask scheduler that has workers. `jobs` limits the games at once."""

    def __init__(self, address: str, jobs: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise MatchError(
                "`scheduler` needs tttlang[cluster]: in tttlang's folder, pip install '.[cluster]'"
            ) from None
        dask: Any = distributed
        self._address = address
        self._last_had_workers = time.monotonic()
        self._is_lost = False
        try:
            # Given a malformed address, the client hangs for a while before it says so.
            dask.comm.get_address_host_port(address)
            self._client = dask.Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
        except (OSError, ValueError, NotImplementedError) as error:
            raise MatchError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._handlers = list(logging.getLogger("distributed").handlers)
        for handler in self._handlers:
            handler.addFilter(_is_from_elsewhere)
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_FIRST_WORKER)
        except OSError:
            self.close()
            raise MatchError(f"the scheduler at {address} has no workers") from None
        self._executor = self._client.get_executor(pure=False)
        self.jobs_at_once: int = jobs or sum(self._threads().values()) or 1

    def submit(
        self, task: Callable[..., _Value], *arguments: object, executor: Any = None
    ) -> Future[_Value]:
        """Start the task on any worker, or on those that `executor` names."""
        try:
            return cast(Future[_Value], (executor or self._executor).submit(task, *arguments))
        except Exception:
            self._threads()  # If the scheduler is lost, this says so in plain words.
            raise

    def on_each_machine(self, task: Callable[..., _Value], *arguments: object) -> dict[str, _Value]:
        """Run the task on every worker, and return its values under " on WORKER"."""
        futures = {}
        for worker in self._threads():
            # If that worker goes, another runs the task, which would otherwise wait for ever.
            options = {"pure": False, "workers": [worker], "allow_other_workers": True}
            executor = self._client.get_executor(**options)
            futures[f" on {worker}"] = self.submit(task, *arguments, executor=executor)
        while wait(futures.values(), timeout=1).not_done:
            self.check()
        return {where: future.result() for where, future in futures.items()}

    def check(self) -> None:
        """Raise MatchError if the scheduler is lost, or has long had no workers."""
        if self._threads():
            self._last_had_workers = time.monotonic()
        elif time.monotonic() - self._last_had_workers > _SECONDS_FOR_A_NEW_WORKER:
            raise MatchError(f"the scheduler at {self._address} has no workers left")

    def close(self) -> None:
        """End the entrants' programs on every worker, and disconnect."""
        client = self._client
        with suppress(Exception):
            if not self._is_lost:
                self._executor.shutdown(wait=False)
                client.run(
                    tasks.close_programs, on_error="ignore", callback_timeout=_SECONDS_TO_ANSWER
                )
        with suppress(Exception):
            client.close(timeout=2)
        for handler in self._handlers:
            handler.removeFilter(_is_from_elsewhere)

    def _threads(self) -> dict[str, int]:
        """The number of threads of each worker. Raises MatchError if the scheduler is lost."""
        with suppress(Exception):  # A lost connection shows as any of several errors.
            if self._client.status == "running":
                return dict(self._client.nthreads(callback_timeout=_SECONDS_TO_ANSWER))
        self._is_lost = True
        raise MatchError(f"the scheduler at {self._address} has stopped answering")
