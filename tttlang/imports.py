"""Lets a name be imported from where it is not defined: lazily, or from the module that it left."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Stored pickles and installed commands name the module that a class or function had at the time.
# For each module of a release that is gone, this says where its public names are now.
_MOVED = {
    "arena.brain": {"main": "arena.gomocup.brain"},
    "engine.gomoku.findings": {
        "Analysis": "engine.gomoku.results",
        "Candidate": "engine.gomoku.results",
    },
    "engine.reviewing": {
        "Review": "engine.reviewer.verdicts",
        "Verdict": "engine.reviewer.verdicts",
    },
    "engine.solving": {"CellValue": "engine.interface", "Solution": "engine.interface"},
    "interpreter.script": {"ScriptResult": "interpreter.results"},
    "language.script": {
        "Script": "language.whole_script",
        "ScriptLine": "language.whole_script:_StoredLine",
    },
    "rl.aec": {"Env": "rl.pettingzoo_env"},
    "rl.hall": {"Hall": "rl.batch:EnvBatch"},
    "rl.single": {"GymEnv": "rl.gymnasium_env"},
    "rl.vector": {"VectorEnv": "rl.vector_env"},
}


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """Make a module's `__getattr__`, which imports each name when it is first used.

    A name's home is `module:name` below `tttlang`, or only the module if the name is the same or
    is that of the module itself.
    """

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home, _, new_name = homes[name].partition(":")
        module = import_module(f"tttlang.{home}")
        value = getattr(module, new_name or name, module)
        setattr(sys.modules[package], name, value)  # Later uses need no import.
        return value

    return get


class MovedModules:
    """An import hook that stands in for the modules of earlier releases."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Claim the import if the module is one that has moved."""
        is_moved = name.startswith("tttlang.") and name.removeprefix("tttlang.") in _MOVED
        return ModuleSpec(name, self) if is_moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        """Give the empty module the names that it once had."""
        homes = _MOVED[module.__name__.removeprefix("tttlang.")]
        vars(module)["__getattr__"] = lazy_names(module.__name__, homes)
