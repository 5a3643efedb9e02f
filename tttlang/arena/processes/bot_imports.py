"""Lets a bot import the modules beside it, while none of them replaces another module.

A class's bots share a folder, and one student's statistics.py must not be what the others get from
`import statistics`. To put the folder last on the path would not be enough: editable installs are
found after the path, some standard modules exist on one system only, and many a bot puts its own
folder first.
"""

import os
import sys
from collections.abc import Collection
from importlib import machinery
from types import ModuleType


def is_taken(name: str, ignored_folders: Collection[str]) -> bool:
    """Whether a top-level module is standard, or is installed elsewhere than in these folders."""
    ignored = {os.path.realpath(folder) for folder in ignored_folders}
    path = [entry for entry in sys.path if os.path.realpath(entry) not in ignored]
    specs = (
        finder.find_spec(name, path if finder is machinery.PathFinder else None)
        for finder in sys.meta_path
        if hasattr(finder, "find_spec")
    )
    # Any folder on the path passes for a namespace package, which has no origin.
    return name in sys.stdlib_module_names or any(spec and spec.origin for spec in specs)


def add_bot_folder(folder: str, own_module: str = "") -> None:
    """Make a folder's modules importable, apart from those whose names are taken.

    `own_module` comes from the folder even if another copy of it is installed.
    """

    def hook(entry: str) -> _ModestFinder:
        if os.path.realpath(entry) != os.path.realpath(folder):
            raise ImportError  # Python then tries its other hooks.
        return _ModestFinder(entry, own_module)

    # A hook also catches the folder under other spellings, such as ".".
    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.pop(folder, None)
    sys.path.insert(0, folder)


class _ModestFinder(machinery.FileFinder):
    """Finds those of a folder's modules that replace no other."""

    def __init__(self, folder: str, own_module: str) -> None:
        super().__init__(
            folder,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )
        self._own_module = own_module
        self._being_looked_up: set[str] = set()

    def find_spec(self, name: str, target: ModuleType | None = None) -> machinery.ModuleSpec | None:
        # Another's finder, such as pytest's, may search the whole path, and so come back here.
        if name in self._being_looked_up:
            return None
        spec = super().find_spec(name, target)
        if spec is None or "." in name or name == self._own_module:
            return spec
        self._being_looked_up.add(name)
        try:
            return None if is_taken(name, [self.path]) else spec
        finally:
            self._being_looked_up.remove(name)
