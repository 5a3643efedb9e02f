"""Keeps a signal from leaving a temporary file behind, or a user's file half written."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Windows has no SIGHUP.
_TERMINATING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Each temporary path, with the process that made it: a forked child must leave its parent's alone.
_temporaries: list[tuple[str, int]] = []
_open_blocks = 0


@contextmanager
def temporary(path: str | os.PathLike[str]) -> Iterator[str]:
    """Remove a file or folder when the block ends, or when SIGTERM or SIGHUP ends the process."""
    entry = os.fspath(path), os.getpid()
    with catching_termination():
        _temporaries.append(entry)
        try:
            yield entry[0]
        finally:
            with uninterrupted():
                _temporaries.remove(entry)
                _remove(entry[0])


@contextmanager
def catching_termination() -> Iterator[None]:
    """Make SIGTERM and SIGHUP remove the temporary files before they end the process.

    A program's own handlers are left in place, and ours go when the last such block ends. Only the
    main thread can set a handler, so a program that saves from other threads opens one block there.
    """
    global _open_blocks
    _open_blocks += 1
    _swap_handlers(signal.SIG_DFL, _terminate)
    try:
        yield
    finally:
        _open_blocks -= 1
        if not _open_blocks:
            _swap_handlers(_terminate, signal.SIG_DFL)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Make Ctrl-C, SIGTERM and SIGHUP wait until the block ends. Windows cannot do so."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *_TERMINATING])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _swap_handlers(old: object, new: "signal._HANDLER") -> None:
    with suppress(ValueError):  # This is not the main thread.
        for number in _TERMINATING:
            if signal.getsignal(number) is old:
                signal.signal(number, new)


def _terminate(number: int, _: object) -> None:
    for path, process in _temporaries[::-1]:
        if process == os.getpid():
            _remove(path)
    # The process still dies of the signal, so whoever sent it sees the status that it expects.
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def _remove(path: str) -> None:
    with suppress(OSError):
        (shutil.rmtree if os.path.isdir(path) else os.unlink)(path)
