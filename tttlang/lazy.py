"""Lets a package offer names whose modules load only on first use."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A `__getattr__` for the package. `homes` gives the module of each name, or the name's own."""

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(homes[name])
        value = getattr(module, name, module)
        setattr(sys.modules[package], name, value)  # Later uses need no import.
        return value

    return get
