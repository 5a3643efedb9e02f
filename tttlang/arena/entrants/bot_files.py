"""Finds the bots in Python files by reading them. Nothing here runs their code."""

import ast
import os
import warnings
from pathlib import Path

from tttlang.arena.processes.bot_imports import is_taken
from tttlang.textio.errors import reason

DEFAULT_FUNCTION = "choose"


def bot_function(path: str) -> str | None:
    """The name of a file's bot: `choose`, or else its only public function of one argument."""
    functions = _functions(_parsed(path))
    if DEFAULT_FUNCTION in functions:
        return DEFAULT_FUNCTION
    return functions[0] if len(functions) == 1 else None


def bots_in(folder: str) -> list[tuple[str, str]]:
    """The path and function of each bot in a folder.

    A broken file is listed too, for the match to report. Raises ValueError if there is no bot.
    """
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise ValueError(f"cannot read {folder}: {reason(error)}") from None
    paths = [os.path.join(folder, name) for name in names if name[0] not in "._"]
    trees = {path: _parsed(path) for path in paths if path.lower().endswith(".py")}
    imported = {name for tree in trees.values() for name in _imports(tree)}
    # Whoever imports statistics does not get a classmate's statistics.py.
    shared = {
        name
        for name in imported & {Path(path).stem for path in trees}
        if not is_taken(name, [folder, os.curdir])
    }
    bots = [
        (path, bot_function(path) or DEFAULT_FUNCTION)
        for path, tree in trees.items()
        # A module that the bots share is not a bot.
        if DEFAULT_FUNCTION in _functions(tree) or Path(path).stem not in shared
    ]
    if not bots:
        raise ValueError(f"there are no .py bots in {folder}")
    return bots


def _parsed(path: str) -> ast.Module:
    """The file's syntax tree, which is empty if the file cannot be read or parsed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(Path(path).read_bytes() if os.path.isfile(path) else "")
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse("")


def _functions(tree: ast.Module) -> list[str]:
    """The names that a bot could go by: public functions of one argument, and any `choose`."""
    names = []
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            needed = len(node.args.posonlyargs + node.args.args) - len(node.args.defaults)
            if node.name == DEFAULT_FUNCTION or (needed == 1 and node.name[0] != "_"):
                names.append(node.name)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == DEFAULT_FUNCTION:
            names.append(DEFAULT_FUNCTION)
    return names


def _imports(tree: ast.Module) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return names
