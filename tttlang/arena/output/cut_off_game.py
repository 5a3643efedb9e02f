"""Tells a match's own cut-off game from whatever else may end its file.

A killed match leaves the first part of a game, exactly as it writes one. A person may add a game
or a position that looks much the same, so on any doubt the lines are theirs.
"""

import re
from collections.abc import Iterator, Sequence

from tttlang.formats.script_writer import setup_lines
from tttlang.game import Game, Record, Rules
from tttlang.language.quoting import format_text

STRAY_START = re.compile(r'GA?M?|NO?T?|NOTE ?|NOTE "[0-9]*( m?| ms(:([^"\\]|\\.)*\\?)?)?')
"""What is left of a line that was cut just after a whole game."""

# The lines that a match writes, and the first parts of them that a cut can leave.
_POSITION = re.compile(r"ROW [^#]+|FIRST_PLAYER \d+")
_TAG = re.compile(
    r"TAG (game|round|date|opening_moves|moves|forfeit(_kind)?|termination|result|retries) .+"
)
_PLAY = re.compile(r'START|PLAYER_CHOICE \d+ \(\d+,\d+\)|RESIGN \d+|NOTE "?\d+ ms\b.*')
_QUOTED_VALUE = re.compile(r'(NOTE|TAG \w+) "([^"\\]|\\.)*["\\]?')
_PART_OF_A_LINE = re.compile(
    r'TAG [a-z_]+ ?|TAG (game|moves) \d+|PLAYER_CHOICE \d+ ?(\([\d,]*)?|NOTE "?\d* ?m?'
)
_KEYWORDS = ("ROW ", "FIRST_PLAYER ", "TAG ", "START", "PLAYER_CHOICE ", "RESIGN ", "NOTE ")
# A name may end as "#2" does.
_COMMENT = re.compile(r"\s#(?![0-9])")


def is_comment(line: str) -> bool:
    """Return whether a line holds a comment alone."""
    return line.lstrip().startswith("#")


def is_cut_game(record: Record, statements: Sequence[str]) -> bool:
    """Return whether these lines, which give the record, are a match's game that stops early."""
    game, tags, _ = record
    opening = [*setup_lines(game), f"TAG game {tags['game']}"]
    moves = tags.get("moves", "")
    lacks_moves = not re.fullmatch("[0-9]{1,9}", moves) or game.move_count < int(moves)
    lacks_resignation = "forfeit" in tags and len(game.players) == 2 and not game.outcome
    return (
        [_COMMENT.split(each)[0].rstrip() for each in statements[: len(opening)]]
        == [_COMMENT.split(each)[0] for each in opening]
        and not any(each.upper().startswith("UNDO") for each in statements)
        and ("START" not in statements or lacks_moves or lacks_resignation)
    )


def added_by_hand(lines: Sequence[str], game: Game) -> Iterator[str]:
    """Give as comments the lines of a cut-off game that the match did not write."""
    set_up, has_started, is_counted = set(setup_lines(game)), False, False
    for number, line in enumerate(lines, 1):
        text = line.strip()
        is_heading = not has_started and (text in set_up or _TAG.fullmatch(text))
        is_counted |= bool(is_heading) and text.startswith("TAG moves ")
        is_quoted = _QUOTED_VALUE.fullmatch(text)
        # Only a game with bots' notes begins without its count of moves: see arena/game_text.py.
        is_bots_note = is_quoted and text.startswith("NOTE") and has_started and not is_counted
        has_comment = not is_quoted and _COMMENT.search(text)
        is_ours = (is_heading or is_bots_note or _PLAY.fullmatch(text)) and not has_comment
        is_part = number == len(lines) and _is_part_of_a_line(text)
        has_started |= text == "START"
        if text and not (is_ours or is_part):
            yield _as_comment(line)


def kept_of_set_up(
    lines: Sequence[str], rules: Rules, names: Sequence[str], is_valid: bool
) -> list[str] | None:
    """Return what stays of a set-up that the match was writing, or None if it may be a person's.

    It has no game's number to prove it ours, so only one that breaks off within a line is removed.
    """
    rule_lines = list(setup_lines(Game.under(rules)))
    seats = range(1, rules.seats + 1)
    name_lines = {f"PLAYER_NAME {seat} {format_text(name)}" for seat in seats for name in names}
    *whole, last = [line.strip() for line in lines if line.strip() and not is_comment(line)]
    # We write the rules, then the names, and then any position.
    rules_part, later_part = whole[: len(rule_lines)], whole[len(rule_lines) :]
    if rules_part != rule_lines[: len(whole)]:
        return None
    if not all(line in name_lines or _POSITION.fullmatch(line) for line in later_part):
        return None

    is_past_rules, has_names = rules_part == rule_lines, not name_lines.isdisjoint(later_part)
    due = name_lines if is_past_rules else [rule_lines[len(whole)]]
    is_whole_line = last in due or (has_names and _POSITION.fullmatch(last))
    is_part = any(line.startswith(last) for line in due) or (
        has_names and last != "START" and _is_part_of_a_line(last)
    )
    if not (is_whole_line or is_part):
        return None
    breaks_off = lines[-1].strip(" ") == last  # It has no line ending.
    if breaks_off and (not is_valid or (is_past_rules and not is_whole_line)):
        return list(filter(is_comment, lines))
    # With an error in it, it would stop every later resume.
    return None if is_valid else list(map(_as_comment, lines))


def _is_part_of_a_line(text: str) -> bool:
    return bool(_PART_OF_A_LINE.fullmatch(text)) or any(k.startswith(text) for k in _KEYWORDS)


def _as_comment(line: str) -> str:
    """Return a line in a form that no longer runs."""
    return line if is_comment(line) or line.isspace() else f"# {line}"
