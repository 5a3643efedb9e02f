"""Reads a whole match from a TOML file, whose relative paths start from its own folder."""

import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import fields
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

from tttlang.arena.entrants.entrant import BRAIN_SETTINGS, Entrant
from tttlang.arena.errors import MatchError, explaining_bad_values, explaining_os_errors
from tttlang.arena.setup.match_rules import match_rules
from tttlang.arena.setup.settings import PATHS, Settings
from tttlang.arena.value_checks import check_command, check_path
from tttlang.game.values import parse_size
from tttlang.load_and_save import read_variant
from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable
from tttlang.textio.files import PathName

# The keys that say what is played, each with its argument of match_rules and its type.
_GAME_KEYS = {
    "size": ("board", int | str),
    "win_length": ("win_length", int),
    "exact": ("exact", bool),
    "rule": ("rule", str),
    "players": ("seats", int),
    "variant": ("variant", str),
}
_SETTING_KEYS = [each.name for each in fields(Settings)]
_ENTRANT_KEYS = ["command", *(each.name for each in fields(Entrant) if each.repr)]
_ONLY_FOR = dict.fromkeys(BRAIN_SETTINGS, "pbrain") | {"parameters": "py"}
_MOST_LINES = 10_000


class Config(NamedTuple):
    """What a configuration file says, and the file's path."""

    entrants: list[Entrant]
    game: dict[str, Any]
    """Arguments for match_rules."""
    settings: dict[str, Any]
    path: PathName | None


def read_config(path: PathName) -> Config:
    """Read and check a configuration file. A MatchError names the file, and the line or key."""
    with explaining_bad_values():
        check_path("`config`", path)
    try:
        with explaining_os_errors("read", path), open(path, "rb") as stream:
            lines = list(islice(LineReader(stream), _MOST_LINES))
        if len(lines) == _MOST_LINES:
            raise ValueError(f"it has {_MOST_LINES:,} lines or more")
        return _config(tomllib.loads("\n".join(lines)), path)
    except (ValueError, Unreadable, RecursionError) as error:
        # Without their backticks, the names of settings stay as the file spells them.
        message = str(error).replace("`", "")
        if re.match(r"Unescaped '\\'|Invalid hex value|Escaped character", message):
            message += "; a path with backslashes goes in single quotes"
        raise MatchError(f"{path}: {message}") from None


def _config(table: Mapping[str, Any], path: PathName) -> Config:
    base = os.path.dirname(path)
    settings = _checked_keys(table, [*_GAME_KEYS, *_SETTING_KEYS, "entrant", "each"])
    shared = _checked_keys(settings.pop("each", {}), _ENTRANT_KEYS)
    tables = settings.pop("entrant", [])
    if not isinstance(tables, list):
        raise ValueError("write [[entrant]], with two brackets, above each entrant")
    entrants = []
    for number, own in enumerate(tables, 1):
        try:
            entrants.append(_entrant(_checked_keys(own, _ENTRANT_KEYS), shared, base))
        except ValueError as error:
            raise ValueError(f"entrant {number}: {error}") from None

    game: dict[str, Any] = {}
    for key, (argument, kind) in _GAME_KEYS.items():
        if key in settings:
            if not isinstance(value := settings.pop(key), kind):
                raise ValueError(f"{key} cannot be {value!r}")
            game[argument] = value
    if "board" in game:
        game["board"] = parse_size(str(game["board"]))
    if "rule" in game:
        game["rule"] = game["rule"].lower()
    if "variant" in game:
        check_path("variant", game["variant"])
        game["variant"] = read_variant(game["variant"], base)
    match_rules(**game)
    Settings.check_values(settings)
    for key in settings.keys() & PATHS:
        settings[key] = os.path.join(base, settings[key])
    return Config(entrants, game, settings, path)


def _entrant(own: dict[str, Any], shared: Mapping[str, Any], base: str) -> Entrant:
    if ("command" in own) == ("spec" in own):
        raise ValueError('give a command, for a brain, or a spec such as "strong"')
    if "command" in own:
        check_command("command", str(own["command"]))
        own["spec"] = f"pbrain:{own.pop('command')}"
    bare = Entrant(own["spec"])
    default = {
        key: value for key, value in shared.items() if _ONLY_FOR.get(key, bare.kind) == bare.kind
    }
    if bare.parameters and isinstance(own.setdefault("parameters", {}), dict):
        own["parameters"] = {**bare.parameters, **own["parameters"]}
    for key in ("options", "parameters"):
        if isinstance(default.get(key), dict) and isinstance(own.get(key), dict):
            own[key] = default[key] | own[key]
    default.pop("command", None)
    return Entrant(**default | own, base=base)


def _checked_keys(table: object, keys: Collection[str]) -> dict[str, Any]:
    """A copy of the table with _ for - in its keys, which must all be among `keys`."""
    if not isinstance(table, dict):
        raise ValueError(f"expected a table of keys, not {table!r}")
    known = {key.replace("-", "_"): value for key, value in table.items()}
    for key in known:
        if key not in keys:
            if key in _SETTING_KEYS or key in _GAME_KEYS:
                raise ValueError(f"{key} is for the whole match, so it goes above the first table")
            offer = "".join(f"; did you mean {near}?" for near in get_close_matches(key, keys, 1))
            raise ValueError(f"there is no key {key} here{offer}")
    return known
