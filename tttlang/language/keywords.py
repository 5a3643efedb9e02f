"""Each statement's form and meaning, for error messages and for help in every front end."""

from dataclasses import fields
from typing import NamedTuple

from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.lines import Exact

MAX_DEPTH = 100
"""How many variations can be open at once."""


class Usage(NamedTuple):
    """The help for one keyword: its form, an example, and what it does."""

    form: str
    example: str
    meaning: str

    def explained(self) -> str:
        """The help as three lines of text."""
        return f"{self.form}\n  {self.meaning}\n  for example: {self.example}"


# The help for a rule comes from its class, so that a new rule needs no entry here.
_RULE_WORDS = {
    name: Usage(f"RULE {name}", f"RULE {name}", rule.meaning)
    for name, rule in ALL_RULES.items()
    if not (fields(rule) or rule is Exact)
}
_RULE_STATEMENTS = {
    name: Usage(f"{name} {rule.arguments}", rule.example, rule.meaning)
    for name, rule in ALL_RULES.items()
    if rule.example
}
STATEMENTS = {
    "GAME": Usage(
        "GAME WxH|WxHxD|name",
        "GAME 3x3",
        "opens a game of W columns, H rows and D layers, or a named one",
    ),
    "PLAYERS": Usage("PLAYERS n", "PLAYERS 3", "sets the number of players, 2 to 16"),
    "WIN_LENGTH": Usage(
        "WIN_LENGTH k [EXACT]", "WIN_LENGTH 5", "k in a row wins; with EXACT, more does not"
    ),
    "RULE": Usage(f"RULE {'|'.join(_RULE_WORDS)}", "RULE GRAVITY", "adds that rule to the game"),
    **_RULE_STATEMENTS,
    "ROW": Usage("ROW text", "ROW X O .", "gives the next row of the starting position"),
    "PLAYER_SIGN": Usage("PLAYER_SIGN p sign", "PLAYER_SIGN 1 *", "sets what p's cells show"),
    "PLAYER_NAME": Usage("PLAYER_NAME p text", "PLAYER_NAME 1 Ada", "names player p"),
    "FIRST_PLAYER": Usage("FIRST_PLAYER p|RANDOM", "FIRST_PLAYER 2", "says who moves first"),
    "SEED": Usage("SEED n", "SEED 7", "fixes every random draw of the game"),
    "START": Usage("START", "START", "ends the set-up; the first move does so too"),
    "PLAYER_CHOICE": Usage(
        "PLAYER_CHOICE p cell", "PLAYER_CHOICE 1 (2,3)", "p takes a cell: (column,row), or b3"
    ),
    "UNDO": Usage("UNDO [n]", "UNDO 2", "takes back the last choice, or the last n"),
    "RESIGN": Usage("RESIGN p", "RESIGN 2", "p gives up"),
    "SHOW": Usage("SHOW", "SHOW", "draws the board"),
    "EXPECT": Usage(
        "EXPECT WINNER p|DRAW|UNFINISHED|TURN p|CELL cell p|MOVES n|ERROR code"
        "|BEST cell...|PERFECT [p]|SOLVED WINNER p [IN n]|SOLVED DRAW",
        "EXPECT WINNER 1",
        "fails unless the game stands so, or would with perfect play",
    ),
    "NOTE": Usage("NOTE text", "NOTE A corner holds.", "adds a note to the latest choice"),
    "VARIATION": Usage("VARIATION", "VARIATION", "begins an alternative to the latest choice"),
    "END_VARIATION": Usage("END_VARIATION", "END_VARIATION", "returns to the game as it stood"),
    "TAG": Usage("TAG key text", "TAG date 2026-03-01", "keeps a fact with the game"),
    "PLAYER_BOT": Usage(
        "PLAYER_BOT p spec", "PLAYER_BOT 2 strong", "a bot plays for p; human hands the seat back"
    ),
    "HINT": Usage("HINT", "HINT", "suggests a move"),
    "SOLVE": Usage("SOLVE", "SOLVE", "says who wins with perfect play"),
    "EXIT": Usage("EXIT", "EXIT", "ends the match, and leaves the shell"),
}

SHELL_COMMANDS = {
    "HELP": Usage("HELP [keyword]", "HELP UNDO", "lists the statements, or explains one"),
    "REDO": Usage("REDO", "REDO", "brings back what UNDO took"),
    "LIST": Usage("LIST", "LIST", "shows the script so far"),
    "SAVE": Usage("SAVE file", "SAVE match.ttt", "writes the script to a file"),
    "LOAD": Usage("LOAD file", "LOAD match.ttt", "goes on from the last game of a file"),
}

# The keywords that stand later in a line.
INNER_WORDS = {
    "EXACT": Usage("WIN_LENGTH k EXACT", "WIN_LENGTH 5 EXACT", "a run longer than k does not win"),
    **_RULE_WORDS,
    "FIRST": Usage(
        "TURN_LENGTH n FIRST m", "TURN_LENGTH 2 FIRST 1", "the first turn of the game is m choices"
    ),
    "RANDOM": Usage(
        "FIRST_PLAYER RANDOM", "FIRST_PLAYER RANDOM", "draws who moves first; SEED fixes the draw"
    ),
    "WINNER": Usage("EXPECT [SOLVED] WINNER p", "EXPECT WINNER 1", "claims a win for p"),
    "DRAW": Usage("EXPECT [SOLVED] DRAW", "EXPECT DRAW", "claims a draw"),
    "UNFINISHED": Usage("EXPECT UNFINISHED", "EXPECT UNFINISHED", "claims that the game goes on"),
    "MOVES": Usage("EXPECT MOVES n", "EXPECT MOVES 5", "claims that n choices lead here"),
    "TURN": Usage("EXPECT TURN p", "EXPECT TURN 2", "claims that p is to move"),
    "CELL": Usage("EXPECT CELL cell p", "EXPECT CELL b2 1", "claims that p's stone is on the cell"),
    "FREE": Usage("EXPECT CELL cell FREE", "EXPECT CELL b2 FREE", "claims that no stone is there"),
    "BEST": Usage("EXPECT BEST cell...", "EXPECT BEST a1 c3", "claims that just these are best"),
    "ERROR": Usage(
        "EXPECT ERROR code", "EXPECT ERROR cell-taken", "claims that the next line is refused so"
    ),
    "PERFECT": Usage(
        "EXPECT PERFECT [p]",
        "EXPECT PERFECT 1",
        "claims that every choice so far, or each of p's, was a best one",
    ),
    "SOLVED": Usage(
        "EXPECT SOLVED WINNER p [IN n]|DRAW",
        "EXPECT SOLVED DRAW",
        "claims the result of perfect play from here",
    ),
    "IN": Usage(
        "EXPECT SOLVED WINNER p IN n",
        "EXPECT SOLVED WINNER 1 IN 2",
        "claims that p's fastest forced win takes n more moves of p's own",
    ),
}

SHELL_USAGES = STATEMENTS | SHELL_COMMANDS
KEYWORDS = SHELL_USAGES | INNER_WORDS
