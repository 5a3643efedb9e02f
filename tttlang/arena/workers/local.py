"""Workers on this machine: processes that end with the match, however it ends.

multiprocessing would import the caller's main module again in each worker, so a script that calls
`run_match` would need a guard. These are plain subprocesses, which exchange pickles over pipes.
"""

import os
import pickle
import signal
import subprocess
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from tttlang.arena.processes.process import python_module
from tttlang.arena.workers import tasks

_Value = TypeVar("_Value")


class WorkerLost(Exception):
    """A worker ended in the middle of a task."""


class LocalWorkers:
    """A pool of worker processes on this machine.

    A worker is started when there is a task for it, so one that is lost is replaced.
    """

    def __init__(self, jobs_at_once: int) -> None:
        self.jobs_at_once = jobs_at_once
        self._threads = ThreadPoolExecutor(jobs_at_once)
        self._lock = Lock()
        self._all: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, task: Callable[..., _Value], *arguments: object) -> Future[_Value]:
        """Start the task on any worker."""
        return self._threads.submit(self._run, task, arguments)

    def on_each_machine(self, task: Callable[..., _Value], *arguments: object) -> dict[str, _Value]:
        """Run the task once, and return its value under an empty name for this machine."""
        return {"": self.submit(task, *arguments).result()}

    def check(self) -> None:
        """Do nothing: a lost local worker fails its task, so nothing is waited for in vain."""

    def close(self) -> None:
        """End the workers, each of which first ends its entrants' programs."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            _close_input(worker)
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.wait()
            assert worker.stdout
            worker.stdout.close()

    def _run(self, task: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        worker = self._take()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((task, arguments), worker.stdin)
            worker.stdin.flush()
            value, error = pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            _close_input(worker)
            raise WorkerLost(f"a worker ended with status {worker.wait()}") from None
        with self._lock:
            self._idle.append(worker)
        if error:
            raise error
        return value

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLost("the match is over")
            if self._idle:
                return self._idle.pop()
            # Its errors come back as values. All it could print is a Ctrl-C while it starts.
            pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
            worker = subprocess.Popen(
                python_module(__name__), stdin=pipe, stdout=pipe, stderr=quiet
            )
            self._all.append(worker)
            return worker


def _close_input(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        assert worker.stdin
        worker.stdin.close()


def _serve() -> None:
    """Be a worker: run each task that comes on standard input, and send back its value."""
    requests: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), open(0, "rb") as stream:
            while True:
                requests.put(pickle.load(stream))
        tasks.close_programs(busy_too=True)
        os._exit(0)

    # Only the end of its input ends a worker, so that it always ends its entrants first.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    Thread(target=listen, daemon=True).start()
    with open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        while True:
            task, arguments = requests.get()
            try:
                answer = pickle.dumps((task(*arguments), None))
            except Exception as error:
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()


if __name__ == "__main__":
    _serve()
