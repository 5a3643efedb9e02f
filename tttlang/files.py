"""Finding files, and writing them so that a failure loses nothing."""

import os
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: str | os.PathLike[str], *, durable: bool = True) -> Iterator[TextIO]:
    """A UTF-8 stream whose content takes the place of `path` only if the block succeeds."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # A rename would destroy a device or a pipe, and open() refuses a folder in clear words.
        with target.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = target.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(13, "Permission denied", str(path))
    temporary = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("x", encoding="utf-8", newline="") as stream:
            if target.exists():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def find_files(
    folder: str, extensions: Collection[str], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    """The files with these extensions, all the way down, in order of name."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders.sort()
        for name in sorted(names):
            path = os.path.join(parent, name)
            # macOS puts a binary "._name" beside each file in a zip. A pipe would never end.
            wanted = os.path.splitext(name)[1].lower() in extensions and not name.startswith("._")
            if wanted and (os.path.isfile(path) or not os.path.exists(path)):
                yield path


def reason(error: Exception) -> str:
    """Why a file could not be used, as the end of a sentence."""
    if isinstance(error, IsADirectoryError):
        return "it is a folder, not a file"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)
