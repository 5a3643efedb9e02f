"""Why a file could not be read or written, in plain words."""

import errno
import os
import sys

_ERROR_INVALID_NAME = 123


def reason(error: Exception) -> str:
    """Return why a file could not be used, as the end of a sentence."""
    if isinstance(error, OSError) and sys.platform == "win32":
        error = _as_elsewhere(error)
    if isinstance(error, IsADirectoryError):
        return "it is a folder, not a file"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)


def _as_elsewhere(error: OSError) -> OSError:
    """Return the error that other systems give, where Windows's own does not name the cause."""
    name = error.filename if isinstance(error.filename, str) else ""
    code = getattr(error, "winerror", None)  # None where the error is from open().
    if isinstance(error, PermissionError) and code is None and os.path.isdir(name):
        return IsADirectoryError()
    if error.errno == errno.EINVAL and code in (None, _ERROR_INVALID_NAME) and name:
        if "*" in name or "?" in name:
            return OSError(errno.ENOENT, "No file matches it")
        return OSError(errno.EINVAL, "Windows allows no such name")
    if error.errno == errno.ENOEXEC:
        return OSError(errno.ENOEXEC, "It is no program; a script needs its interpreter before it")
    return error


class Unreadable(Exception):
    """The input is not text, so it has no lines to point at."""
