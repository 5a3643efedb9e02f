"""Runs a `py:` entrant in a process of its own, so that it can be stopped.

Each request is a line of JSON: a new game's rules, or the moves made since the last request.
"""

import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import index

from tttlang import Board, Game, Player, Point


def _load(source: str, name: str) -> Callable[[Game], Point]:
    if source.endswith(".py"):
        sys.path.insert(0, os.path.dirname(os.path.abspath(source)))
        spec = spec_from_file_location("__entrant__", source)
        assert spec and spec.loader
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        sys.path.insert(0, os.getcwd())
        module = import_module(source)
    function: Callable[[Game], Point] = getattr(module, name)
    return function


def _serve(source: str, name: str) -> None:
    # The entrant's own prints and input() must not get mixed into the conversation.
    requests, answers = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w", buffering=1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    choose = _load(source, name)
    print("OK", file=answers)
    for line in requests:
        if line.strip() == "END":
            return
        request = json.loads(line)
        if "seed" in request:
            random.seed(request["seed"])
            players = [Player(*player) for player in request["players"]]
            game = Game(Board(*request["size"]), players, **request["rule"])
            continue
        for move in request["moves"]:
            game = game.play(move)
        answer = choose(game)
        try:
            x, y = map(index, answer)
        except (TypeError, ValueError):
            print(ascii(answer)[:60].replace("\n", " "), file=answers)
        else:
            print(f"{x},{y}", file=answers)


if __name__ == "__main__":
    try:
        _serve(*sys.argv[1:])
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        is_ours = frame.filename == __file__ or frame.filename.startswith("<")
        place = "" if is_ours else f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
        sys.stdout.flush()
        sys.exit(f"\n{type(error).__name__}: {' '.join(str(error).split())[:200]}{place}")
