"""The one way to change a user's file: lock it, then read, change and write.

`changing` does that. A failure loses nothing, and its OSError names the file as the user gave it.
The module `signals` is imported only where it is needed, because most commands write nothing.
"""

import errno
import io
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeAlias

PathName: TypeAlias = str | os.PathLike[str]
_PAUSES_FOR_A_READER = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0)
_locks_held: dict[Path, ExitStack] = {}
"""Each file that this process has locked, with what holds the lock on its present inode."""


class Busy(OSError):
    """Another program holds the file's lock."""


@dataclass
class LockedFile:
    """A file that no other ttt can change while the block that locked it lasts."""

    path: PathName
    _target: Path | None
    """The real file behind any links, or None for a device or a pipe."""
    _refusal: OSError | None = None
    """Why the lock could not be taken. Such a file can be read, and raises this if written."""

    def read(self) -> bytes:
        """Return all that the file holds, which is nothing if it is missing or a device."""
        return Path(self.path).read_bytes() if os.path.isfile(self.path) else b""

    def write(self, data: bytes, *, durable: bool = True) -> None:
        """Replace all that the file holds."""
        with self.replacing(durable=durable) as stream:
            stream.write(data)

    def append(self, data: bytes, *, at: int | None = None) -> None:
        """Add all of the data to the file, or none of it. With `at`, cut the file there first.

        A file that has been moved away is not made anew.
        """
        if self._refusal:
            raise self._refusal
        with naming(self.path), open(self.path, "r+b", buffering=0) as file:
            if at is not None and at < file.seek(0, os.SEEK_END):
                file.truncate(at)
            _append(file, io.BytesIO(data))

    @contextmanager
    def replacing(self, *, durable: bool = True) -> Iterator[BinaryIO]:
        """Give a stream whose content takes the place of the file's only if the block succeeds.

        The file keeps its owner, group, mode and hard links.
        """
        from tttlang.textio.signals import temporary, uninterrupted

        if self._refusal:
            raise self._refusal
        if self._target is None:
            with open_named(self.path, "w", self.path) as stream:
                yield stream
            return
        new = _beside(self._target, f"{os.urandom(4).hex()}.tmp")
        with temporary(new):
            with open_named(new, "x", self.path) as stream:
                if self._target.exists():
                    with naming(self.path):
                        new.chmod(0o600)  # The old file may be private.
                yield stream
                with naming(self.path):
                    stream.flush()
                    can_rename = _can_stand_in(new, stream.fileno(), self._target)
                    if durable or not can_rename:
                        os.fsync(stream.fileno())
            with naming(self.path), uninterrupted():
                (_rename if can_rename else _overwrite)(new, self._target)
                with suppress(Busy):
                    _lock_inode(self._target)


@contextmanager
def changing(path: PathName) -> Iterator[LockedFile]:
    """Lock a file, and give it to the block to read, change and write.

    If the lock cannot be had, the error waits for the first write, so a caller that finds nothing
    to change needs no right to write. A lock that this process holds through `locked` will do.
    """
    with ExitStack() as held:
        try:
            target = _target(path)
            is_held = target in _locks_held
            file = LockedFile(path, target) if is_held else held.enter_context(locked(path))
        except OSError as error:
            file = LockedFile(path, None, error)
        yield file


@contextmanager
def replacing_bytes(path: PathName, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write a whole file without reading it. It changes only if the block succeeds."""
    with changing(path) as file, file.replacing(durable=durable) as stream:
        yield stream


@contextmanager
def replacing(path: PathName, *, durable: bool = True) -> Iterator[TextIO]:
    """Write a whole file as UTF-8 text, as `replacing_bytes` does."""
    with replacing_bytes(path, durable=durable) as raw:
        stream = io.TextIOWrapper(raw, "utf-8", newline="", line_buffering=raw.isatty())
        try:
            yield stream
        finally:
            stream.detach()


@contextmanager
def naming(path: PathName) -> Iterator[None]:
    """Make any OSError in the block name this file, and not a temporary one or none."""
    try:
        yield
    except OSError as error:
        error.filename = os.fspath(path)
        del error.filename2
        raise


def open_named(file: PathName | int, mode: str, name: PathName) -> BinaryIO:
    """Open a file for writing bytes, such that its errors name the user's file `name`."""
    with naming(name):
        raw = _NamedFile(file, mode)
    raw.name = os.fspath(name)
    return io.BufferedRandom(raw) if raw.readable() else io.BufferedWriter(raw)


class _NamedFile(io.FileIO):
    """A file whose failed writes have a file name, as Python's own do not."""

    def write(self, data: Any) -> int:
        with naming(self.name):
            return super().write(data)

    def close(self) -> None:
        with naming(getattr(self, "name", "")):  # It is also closed if it failed to open.
            super().close()


def _can_stand_in(new: Path, descriptor: int, target: Path) -> bool:
    """Give the new file the target's owner, group and mode, and say if a rename loses nothing."""
    try:
        old, made = target.stat(), os.fstat(descriptor)
    except FileNotFoundError:
        return True
    if old.st_nlink > 1:
        return False
    try:
        if sys.platform != "win32" and (old.st_uid, old.st_gid) != (made.st_uid, made.st_gid):
            os.fchown(descriptor, old.st_uid, old.st_gid)
    except OSError:
        return False
    # The mode comes last, because a change of owner clears some of its bits.
    os.chmod(new if sys.platform == "win32" else descriptor, stat.S_IMODE(old.st_mode))
    return True


def _overwrite(new: Path, target: Path) -> None:
    """Copy the new file's bytes into the target. Until they are all on disk, a whole copy stays."""
    copy = new.with_suffix(".copy")  # Under this name, nothing clears it away.
    with target.open("r+b", buffering=0) as file:
        _rename(new, copy)
        try:
            # The file grows first, so that a full disk is met before any old byte is lost.
            with copy.open("rb") as source:
                source.seek(file.seek(0, os.SEEK_END))
                _append(file, source)
        except OSError:
            copy.unlink()
            raise
        try:
            with copy.open("rb") as source, open(file.fileno(), "wb", closefd=False) as stream:
                stream.seek(0)
                shutil.copyfileobj(source, stream)
                stream.truncate()
            os.fsync(file.fileno())
        except OSError as error:
            error.strerror = f"{error.strerror}; its whole new text is in {copy}"
            raise
    copy.unlink()


def _append(file: BinaryIO, source: BinaryIO) -> None:
    """Add the rest of the source to an unbuffered file, or leave the file as long as it was."""
    size = file.seek(0, os.SEEK_END)
    try:
        while data := source.read(1 << 20):
            while data:
                data = data[file.write(data) :]
    except OSError:
        file.truncate(size)
        raise


def _rename(new: Path, target: Path) -> None:
    """Rename a file. Windows refuses while either is open, as in a virus scanner, so it waits."""
    if sys.platform != "win32":
        new.replace(target)
        return
    for pause in _PAUSES_FOR_A_READER:
        with suppress(PermissionError):
            new.replace(target)
            return
        time.sleep(pause)
    raise PermissionError(errno.EACCES, "It is open in another program, or protected")


@contextmanager
def locked(path: PathName) -> Iterator[LockedFile]:
    """Keep other writers off the file, or raise Busy at once. A killed process lets go.

    The lock is on a hidden file beside it, because each save gives the file itself a new inode.
    The filelock package does the same, but takes longer to import than most commands take to run.
    """
    from tttlang.textio.signals import temporary, uninterrupted

    target = _target(path)
    with ExitStack() as held:
        if target:
            with naming(path), uninterrupted():
                lock = held.enter_context(_acquire(_beside(target, "lock")))
                held.enter_context(temporary(lock.name))
                if sys.platform == "win32":  # It cannot remove a file that is open.
                    held.callback(lock.close)
                _locks_held[target] = held.enter_context(ExitStack())
                held.callback(_locks_held.pop, target)
                _lock_inode(target)
        yield LockedFile(path, target)


def _lock_inode(target: Path) -> None:
    """Lock the file itself too, since each hard link to it has a hidden lock file of its own."""
    if sys.platform != "win32":
        holder = _locks_held[target]
        holder.close()
        with suppress(FileNotFoundError, PermissionError):
            _lock(holder.enter_context(target.open("rb")))


def _acquire(path: Path) -> BinaryIO:
    """Return the lock file, open and locked."""
    while True:
        with ExitStack() as attempt:
            lock = attempt.enter_context(path.open("ab", buffering=0))
            _lock(lock)
            # The last holder may have removed the file between our opening and our locking it.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(lock.fileno()), path.stat()):
                    attempt.pop_all()
                    return lock


def _lock(file: BinaryIO) -> None:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # A file system that has no locks is no reason to refuse a save.
        if sys.platform == "win32":  # There that is EINVAL. For a held lock Wine sets no number.
            is_busy = error.errno != errno.EINVAL
        else:
            is_busy = error.errno in (errno.EAGAIN, errno.EACCES)
        if is_busy:
            raise Busy(errno.EBUSY, "Another ttt is writing to it") from None


def _target(path: PathName) -> Path | None:
    """Return the real file to replace, or None for a device or a pipe, which must stay."""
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


def is_same_file(one: PathName, other: PathName) -> bool:
    """Return whether two paths name one file, even a file that does not exist yet."""
    with suppress(OSError):
        if is_same_status(os.stat(one), os.stat(other)):
            return True
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def is_same_status(one: os.stat_result, other: os.stat_result) -> bool:
    """Return whether two results of `stat` are of one file.

    On Windows, pipes and all the files of some network drives have the inode number 0.
    """
    return one.st_ino != 0 and os.path.samestat(one, other)
