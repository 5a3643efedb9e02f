"""The searches for any board, win length, rule and number of players.

A module with a .pxd beside it is plain Python that Cython compiles with the types given there.
Compiled or not, it must give the same answers. So it uses integers only, masks 64-bit arithmetic,
never divides a negative number, and touches no Python object in a `nogil` method. A stale
extension hides edits to its source. docs/engine-internals.md has a map and a glossary.
"""
