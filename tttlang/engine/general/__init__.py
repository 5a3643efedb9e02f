"""The searches, in plain Python that Cython compiles with the types in the .pxd files.

Compiled or not, they must give the same answers. So they use integers only, mask 64-bit
arithmetic, never divide a negative number, and touch no Python object outside `__init__` and
`Task.consult`. A stale extension hides edits to its source: install again after each.
"""
