"""Hands out the built-in engine, and loads it only once a game has need of it."""

from tttlang.engine.interface import SOLVING, Engine, Limit, NewEngine


def built_in(solving: Limit = SOLVING, moving: Limit | None = None) -> NewEngine:
    """Without `moving`, bots keep to their own specs, within the memory of `solving`."""

    def new_engine() -> Engine:
        from tttlang.engine.built_in import BuiltInEngine

        return BuiltInEngine(solving, moving or Limit(None, solving.memory, stop=solving.stop))

    return new_engine


BUILT_IN = built_in()
