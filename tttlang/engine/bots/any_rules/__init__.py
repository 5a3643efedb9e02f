"""The bots for rules that the compiled boards do not know. They play by `Game` alone.

`moves` has the bots. They are made of `tactics`, `alpha_beta` and `monte_carlo`, which spend a
`budget`, and take the order of their moves from `guide`.
"""
