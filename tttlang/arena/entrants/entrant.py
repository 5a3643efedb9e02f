"""An entrant's description, how text on the command line gives one, and entrants' names."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from tttlang.arena.entrants.bot_files import bots_in
from tttlang.arena.entrants.parameters import spelling, split_spec
from tttlang.arena.errors import MatchError
from tttlang.arena.processes import functions
from tttlang.arena.value_checks import TIME_RANGES, Range, check_command, check_path, check_ranges
from tttlang.engine.specs import list_bots
from tttlang.game.values import MAX_NAME_LENGTH
from tttlang.textio.characters import REFUSED_CHARACTER
from tttlang.textio.display import printable

_COUNT = Range(1, 10**15, whole=True)
_RANGES = TIME_RANGES | dict.fromkeys(("threads", "depth", "nodes", "memory"), _COUNT)
# A key and a value, with no surrogate, which could not be sent as UTF-8.
_INFO_LINE = re.compile(r"[^\s\ud800-\udfff]+ [^\r\n\ud800-\udfff]+")
BRAIN_SETTINGS = ("threads", "depth", "nodes", "memory", "options", "send_board")

if TYPE_CHECKING:

    class _Spec:
        """Tells a type checker that a spec may be given as a function, and is read as text."""

        def __get__(self, entrant: object, owner: object) -> str: ...
        def __set__(self, entrant: object, spec: str | Callable[..., Any]) -> None: ...


@dataclass(frozen=True)
class Entrant:
    """One who plays: `spec` is "strong", "py:bot.py:choose", "pbrain:COMMAND" or a function.

    `folder` is where its program runs. The four times are its own, in place of the match's.
    A Python bot gets its `parameters` as keyword arguments, and they become part of its spec.
    The rest is for brains: `memory` is in megabytes, and `options` are further INFO lines.
    """

    if TYPE_CHECKING:
        spec: _Spec = _Spec()
    else:
        spec: str
    name: str | None = None
    _: KW_ONLY
    folder: str | os.PathLike[str] | None = None
    move_time: float | None = None
    clock: float | None = None
    increment: float | None = None
    grace: float | None = None
    threads: int | None = None
    depth: int | None = None
    nodes: int | None = None
    memory: int | None = None
    options: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    send_board: bool = False
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)
    function: Callable[..., Any] | None = field(default=None, repr=False, hash=False)
    """The function that was given in place of a spec."""
    base: str = field(default="", repr=False)
    """The folder that relative paths start from, if it is not the current one."""

    def __post_init__(self) -> None:
        name, given = self.name, vars(self)["spec"]
        if callable(given):
            vars(self).update(spec=functions.spec_of(given), function=given)
        elif not isinstance(given, str):
            raise ValueError(f"a spec is text or a function, not {given!r}")
        self._join_parameters()
        check_command("spec", self.spec)
        if name is not None and not (
            isinstance(name, str)
            and 0 < len(name) <= MAX_NAME_LENGTH
            and name == name.strip()
            and not REFUSED_CHARACTER.search(name)
        ):
            raise ValueError(
                f"a name is 1 to {MAX_NAME_LENGTH} plain characters, not {name!r:.200}"
            )
        if not isinstance(self.folder, str | os.PathLike | None):
            raise ValueError(f"folder is a path, not {self.folder!r}")
        check_path("folder", self.folder or "")
        if not isinstance(self.send_board, bool):
            raise ValueError("send_board is true or false")
        check_ranges(vars(self), _RANGES, "{}")
        if not isinstance(self.options, Mapping) or not all(
            isinstance(value, str | int | float) and _INFO_LINE.fullmatch(f"{key} {value}")
            for key, value in self.options.items()
        ):
            raise ValueError("options is a table of keys, each with a number or a line of text")
        if self.kind != "pbrain":
            for setting in BRAIN_SETTINGS:
                if getattr(self, setting):
                    raise ValueError(f"{setting} is for brains, and {self.spec} is not one")

    def _join_parameters(self) -> None:
        """Put all the parameters both in the spec and in `parameters`.

        Names and the digest of a match come from the spec, so they need no other knowledge of them.
        """
        if not isinstance(self.parameters, Mapping):
            raise ValueError(f"parameters is a table of names and values, not {self.parameters!r}")
        if self.parameters and self.kind != "py":
            raise ValueError(f"parameters are for Python bots, and {self.spec} is not one")
        bare, in_spec = split_spec(self.spec)
        parameters = {**in_spec, **self.parameters}
        vars(self).update(spec=bare + spelling(parameters), parameters=parameters)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of earlier releases have no parameters.
        vars(self).update({"parameters": {}} | state)

    @property
    def kind(self) -> Literal["bot", "py", "pbrain"]:
        """Whether it is a built-in bot, a Python function or a Gomocup brain."""
        if self.spec.startswith("py:"):
            return "py"
        return "pbrain" if self.spec.startswith("pbrain:") else "bot"

    def info(self) -> dict[str, object]:
        """The INFO keys and values that tell a brain its own limits and options."""
        limits = {
            "thread_num": self.threads,
            "max_depth": self.depth,
            "max_node": self.nodes,
            "max_memory": self.memory and self.memory << 20,
        }
        options: dict[str, object] = {
            key: int(value) if isinstance(value, bool) else value
            for key, value in self.options.items()
        }
        return {**{key: value for key, value in limits.items() if value}, **options}


def entrants_from(text: str) -> list[Entrant]:
    """The entrants that one argument names: a spec, NAME=SPEC, or a folder of Python bots."""
    # A bot's options may follow a comma, so that an = in them comes before any colon.
    if re.split("[:,]", text.lower())[0] in (bot.name for bot in list_bots()):
        return [Entrant(text)]
    folder, parameters = split_spec(text)
    function = None
    if text.startswith("py:"):
        folder, _, function = folder.removeprefix("py:").rpartition(":")
    # py:package:function is a module, even though a package is a folder.
    if os.path.isdir(folder) and not (function and os.path.exists(f"{folder}/__init__.py")):
        return [
            Entrant(
                f"py:{path}:{function or found}",
                _as_name(os.path.basename(path)[:-3] + spelling(parameters)),
                parameters=parameters,
            )
            for path, found in bots_in(folder)
        ]
    if parts := re.fullmatch("([^:=]*)=(.*)", text, re.S):
        return [Entrant(parts[2], parts[1].strip())]
    return [Entrant(text)]


def with_unique_names(
    entrants: Iterable[Entrant], own_names: Mapping[int, str]
) -> tuple[Entrant, ...]:
    """The entrants, each with a name that no other has.

    One without a name takes that in `own_names` under its number, or else its spec. Raises
    MatchError if two were given the same name.
    """
    entrants = list(entrants)
    taken = [entrant.name for entrant in entrants if entrant.name]
    if twice := next((name for name in taken if taken.count(name) > 1), None):
        raise MatchError(f"two entrants are named {twice}")
    for number, entrant in enumerate(entrants):
        if entrant.name is None:
            spec = entrant.spec.removeprefix(f"py:{functions.SOURCE}:")
            name = base = _as_name(own_names.get(number) or spec)
            copies = 1
            while name in taken:
                copies += 1
                name = f"{base} #{copies}"
            taken.append(name)
            entrants[number] = replace(entrant, name=name)
    return tuple(entrants)


def _as_name(text: str) -> str:
    """The text made printable, and cut so that a name has room for a " #2" after it."""
    room = MAX_NAME_LENGTH - 4
    return printable(text if len(text) <= room else f"…{text[1 - room :]}").strip() or "?"
