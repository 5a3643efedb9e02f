"""The search that estimates moves under any rules, behind `strong`, `medium` and `analyse`.

`ranking` drives `alpha_beta`, which asks `evaluation` who stands better and which cells matter.
That follows the game's `windows`, whose states `patterns` has priced. The board alone says what is
legal and who wins, so a rule that the others do not know makes a bot weaker, and never wrong.

There are two *sides*: 0 is the seat to move at the root, and 1 is all the other seats together.
"""
