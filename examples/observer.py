"""Logs a script's games as they are played: python examples/observer.py examples/classic.ttt"""

import sys
from pathlib import Path

import tttlang
from tttlang import Diagnostic, events


def log(event: events.Event) -> None:
    match event:
        case events.Started(game, number):
            print(f"game {number}: {game.rules}")
        case events.Moved(game) if game.last_choice:
            player, point = game.last_choice
            print(f"  {game.move_count}. {player.name} takes {point.name}")
        case events.VariationOpened():
            print("  a variation begins")
        case events.VariationClosed():
            print("  the variation ends")
        case events.Closed(record):
            print(f"  {record.game.status}")
        case Diagnostic():
            print(event, file=sys.stderr)


if __name__ == "__main__":
    result = tttlang.run(Path(sys.argv[1]), observer=log)
    sys.exit(0 if result.ok else 1)
