"""Where games run: local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

from tttlang.arena import referee

_Result = TypeVar("_Result")


class NoWorkers(Exception):
    """There is nowhere to play the games."""


def _prepare_worker(lifeline: Connection) -> None:
    def end_with_the_match() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        referee.dismiss(busy_too=True)
        os._exit(0)

    # Only the lifeline ends a worker, so that it always ends its entrants first.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    _mask_ctrl_c(False)
    Thread(target=end_with_the_match, daemon=True).start()


def _mask_ctrl_c(masked: bool) -> None:
    if os.name == "posix":
        signal.pthread_sigmask(signal.SIG_BLOCK if masked else signal.SIG_UNBLOCK, [signal.SIGINT])


class LocalPool(Executor):
    """Processes that end at once when the match does, however it ends. A lost one is replaced."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        held_by_workers, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._jobs, context, _prepare_worker, (held_by_workers,))

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        # A worker that is still starting would answer Ctrl-C with a traceback.
        _mask_ctrl_c(True)
        try:
            return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self.shutdown()
            self._start()
            return self.submit(fn, *args, **kwargs)
        finally:
            _mask_ctrl_c(False)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._lifeline.close()
        self._pool.shutdown()


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many games it plays at once."""
    if scheduler is None:
        with LocalPool(jobs or 1) as pool:
            yield pool, jobs or 1
        return
    try:
        import distributed
    except ImportError:
        raise NoWorkers(
            "--scheduler needs tttlang[cluster]: in tttlang's folder, pip install '.[cluster]'"
        ) from None
    dask: Any = distributed
    try:
        # Given a malformed address, the client hangs for a while before it says so.
        dask.comm.get_address_host_port(scheduler)
        client = dask.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError, NotImplementedError) as error:
        raise NoWorkers(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise NoWorkers(f"the scheduler at {scheduler} has no workers") from None
        executor = client.get_executor(pure=False)
        try:
            yield executor, jobs or sum(client.nthreads().values())
        finally:
            with suppress(Exception):
                executor.shutdown(wait=False)
                client.run(referee.dismiss, on_error="ignore")
