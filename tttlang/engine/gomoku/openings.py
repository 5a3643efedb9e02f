"""Makes level openings, so that a match is decided by its players."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from tttlang.engine.clock import Clock
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.native_bridge import native, new_searcher, set_position
from tttlang.game import Game, Point, Rules
from tttlang.game.rng import Rng

LEVEL = 40
"""The greatest score of a level opening: a chance of winning from 45% to 55%."""
_NARROWEST, _WIDEST = 5, 9
_PATIENCE = 3000
"""After so many tries in a row that give nothing new, there is taken to be nothing more."""


def level_openings(rules: Rules, stones: range, nodes: int, seed: int) -> Iterator[Game]:
    """Openings that differ even when turned or mirrored, each level in a search of `nodes`."""
    rng, analyser, searcher = Rng(seed), Analyser(rules), new_searcher(rules)
    seen: set[Hashable] = set()

    def is_level(game: Game) -> bool:
        # Most openings fail a glance or a short search, which saves them the long one.
        if abs(set_position(searcher, game).score()) > 3 * LEVEL:
            return False
        for budget, most in ((nodes // 20 + 1, 2 * LEVEL), (nodes, LEVEL)):
            analyser.forget()
            if abs(analyser.analyse(game, Clock(), nodes=budget).candidates[0].score) > most:
                return False
        return True

    failures = 0
    while failures < _PATIENCE:
        failures += 1
        game = _random_opening(rules, rng.pick(stones), rng, searcher)
        if game is None or game.symmetric_key in seen:
            continue
        seen.add(game.symmetric_key)
        if is_level(game):
            failures = 0
            yield game


def _random_opening(rules: Rules, stones: int, rng: Rng, searcher: native.Searcher) -> Game | None:
    """Stones at random in a square somewhere on the board, unless they make a threat."""
    side = max(_NARROWEST + rng.below(_WIDEST - _NARROWEST + 1), int((2 * stones) ** 0.5) + 1)
    width, height = min(side, rules.board.width), min(side, rules.board.height)
    left = 1 + rng.below(rules.board.width - width + 1)
    top = 1 + rng.below(rules.board.height - height + 1)
    free = [Point(left + x, top + y) for y in range(height) for x in range(width)]
    game = Game.under(rules)
    for _ in range(min(stones, len(free))):
        game = game.play(free.pop(rng.below(len(free))))
        if game.outcome:
            return None
    set_position(searcher, game)
    return None if searcher.open_fours() or searcher.open_fours(of_rival=True) else game
