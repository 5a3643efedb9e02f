"""Packs a function that has no file of its own to be named by, for a bot's process to unpack."""

import os
import pickle
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from tttlang.arena.processes.bot_imports import is_taken

SOURCE = "<function>"
"""What stands for the file in the spec of such a function."""


def spec_of(function: Callable[..., Any]) -> str:
    """The spec by which a match knows a function, which holds only its name."""
    function = _unwrapped(function)
    name = str(getattr(function, "__name__", type(function).__name__)).strip("<>")
    return f"py:{SOURCE}:{name if name.isidentifier() else 'function'}"


def packed(function: Callable[..., Any]) -> str:
    """One line that holds our import path and a copy of the function, with all that it uses.

    Raises ValueError if it cannot be copied.
    """
    name = spec_of(function).rpartition(":")[2]
    cloudpickle = import_module("cloudpickle")  # Only these entrants wait for it.
    # cloudpickle only names what is in a module, but one that was loaded from its file by hand, as
    # a test's may be, cannot be imported by that name.
    home = str(getattr(_unwrapped(function), "__module__", ""))
    is_lost = (
        home in sys.modules
        and home not in cloudpickle.list_registry_pickle_by_value()
        and not is_taken(home.partition(".")[0], [])
    )
    if is_lost:
        cloudpickle.register_pickle_by_value(sys.modules[home])
    try:
        copy = cloudpickle.dumps(function)
    except Exception as error:  # An object's own __reduce__ may raise anything.
        raise ValueError(
            f"the function {name} cannot be copied to a process of its own: {error}; "
            "make that object in its first call, or put the function in a file"
        ) from None
    finally:
        if is_lost:
            cloudpickle.unregister_pickle_by_value(sys.modules[home])
    path = [os.path.abspath(entry) for entry in sys.path]
    return b64encode(pickle.dumps((path, copy))).decode()


def unpacked(line: str) -> Any:
    """The function that `packed` gave this line for. It sets this process's import path."""
    path, copy = pickle.loads(b64decode(line))
    sys.path[:0] = path
    return pickle.loads(copy)


def _unwrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    return _unwrapped(function.func) if isinstance(function, partial) else function
