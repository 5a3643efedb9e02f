"""Finding files, and locking and writing them so that a failure loses nothing."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

PathName: TypeAlias = str | os.PathLike[str]
_PAUSES_FOR_A_READER = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0)
_locks_held: set[Path] = set()


class Busy(OSError):
    """Another program holds the file's lock."""


@contextmanager
def replacing(path: PathName, *, durable: bool = True) -> Iterator[TextIO]:
    """A UTF-8 stream whose content takes the place of `path` only if the block succeeds."""
    with replacing_bytes(path, durable=durable) as raw:
        # It does not own the descriptor, so closing it only flushes.
        stream = open(raw.fileno(), "w", encoding="utf-8", newline="", closefd=False)  # noqa: SIM115
        with stream:
            yield stream


@contextmanager
def replacing_bytes(path: PathName, *, durable: bool = True) -> Iterator[BinaryIO]:
    """As `replacing`, for bytes. It raises Busy if another program has locked the file."""
    target = _target(path)
    if target is None:
        with open(path, "wb") as stream:
            yield stream
        return
    temporary = _beside(target, f"{os.urandom(4).hex()}.tmp")
    with nullcontext() if target in _locks_held else locked(path), _naming(path, temporary):
        try:
            with temporary.open("xb") as stream:
                if target.exists():
                    temporary.chmod(stat.S_IMODE(target.stat().st_mode))
                yield stream
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            _rename(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)


def _rename(temporary: Path, target: Path) -> None:
    """Windows refuses while either is open, as each is for a moment in a virus scanner."""
    if sys.platform != "win32":
        temporary.replace(target)
        return
    for pause in _PAUSES_FOR_A_READER:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    raise PermissionError(errno.EACCES, "It is open in another program, or protected", temporary)


def check_writable(path: PathName) -> None:
    """Raise now the OSError that writing the file would raise after the work is done."""
    with locked(path):
        pass


@contextmanager
def locked(path: PathName) -> Iterator[None]:
    """Keep other writers off the file, or raise Busy at once. A killed process lets go.

    The lock is on a hidden file beside it, because each save gives the file itself a new inode.
    The filelock package does the same, but takes longer to import than most commands take to run.
    """
    target = _target(path)
    if target is None:
        yield
        return
    lock = _beside(target, "lock")
    with _naming(path, lock):
        descriptor = _acquire(lock)
    _locks_held.add(target)
    try:
        yield
    finally:
        _locks_held.discard(target)
        if sys.platform == "win32":  # It cannot remove a file that is open, ours or another's.
            os.close(descriptor)
        with suppress(OSError):
            lock.unlink()
        if sys.platform != "win32":
            os.close(descriptor)


def _acquire(lock: Path) -> int:
    while True:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        if not _try_to_lock(descriptor):
            os.close(descriptor)
            raise Busy(errno.EBUSY, "Another ttt is writing to it", str(lock))
        # The last holder may have removed the file between our opening and our locking it.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), lock.stat()):
                return descriptor
        os.close(descriptor)


def _try_to_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # A file system that has no locks is no reason to refuse a save.
        if sys.platform == "win32":  # There that is EINVAL. For a held lock Wine sets no number.
            return error.errno == errno.EINVAL
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


def _target(path: PathName) -> Path | None:
    """The real file to replace, or None for a device or a pipe, which a rename would destroy."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        return Path(os.path.realpath(path))
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, "Is a directory", os.fspath(path))
    if not stat.S_ISREG(mode):
        return None
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))
    return Path(os.path.realpath(path))


def _beside(target: Path, suffix: str) -> Path:
    # Cut in bytes, which is how file systems limit a name.
    stem = os.fsencode(target.name)[:200].decode(errors="ignore")
    return target.with_name(f".{stem}.{suffix}")


@contextmanager
def _naming(path: PathName, own: Path) -> Iterator[None]:
    """Makes an error about a file of our own name the user's file."""
    try:
        yield
    except OSError as error:
        if error.filename in (own, str(own)):
            error.filename = os.fspath(path)
        raise


def is_same_file(one: PathName, other: PathName) -> bool:
    """Also true for two names of a file that does not exist yet."""
    with suppress(OSError):
        if is_same_status(os.stat(one), os.stat(other)):
            return True
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def is_same_status(one: os.stat_result, other: os.stat_result) -> bool:
    """On Windows, pipes and all the files of some network drives have the number 0."""
    return one.st_ino != 0 and os.path.samestat(one, other)
