"""Tests a bot completely: it is asked for a move in every position, and the solver judges each.

`run` audits many entrants, `auditor` walks through one bot's positions, `questioner` asks the bot,
`findings` holds what comes of it, and `report` writes that out.
"""
