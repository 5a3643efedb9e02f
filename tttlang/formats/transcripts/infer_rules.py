"""Chooses the rules for a record, and says which settings would fit one that fails."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from tttlang.formats.options import OptionName, ReadOptions
from tttlang.formats.transcripts.transcript import BadRecord, Place, Transcript, TranscriptBranch
from tttlang.formats.transcripts.validate import checked_record, starting_game
from tttlang.game import Board, Game, Rules
from tttlang.game.errors import BadRules, IllegalChoice
from tttlang.game.row_numbers import cell_name
from tttlang.game.rules import CLASSIC_LENGTH, GOMOKU_BOARD, GOMOKU_LENGTH
from tttlang.game.values import MAX_SIDE, MIN_PLAYERS
from tttlang.language.diagnostics import Diagnostic

_LARGE_GOMOKU_SIDE = 20
_SHOWN = 40


def rules_for(transcript: Transcript, options: ReadOptions) -> Rules:
    """The rules that the record states, or else the options, or else custom. Raises BadRecord."""
    is_overruled = transcript.unknown_rule and _gives_a_rule(options)
    given = options if is_overruled else transcript.stated or options
    length, seats = given.win_length, transcript.player_count
    if length is None and not given.added:
        length = GOMOKU_LENGTH if given.rule else transcript.usual_length
    if seats is None:
        seats = given.seats or MIN_PLAYERS
    try:
        size = transcript.size
        board = Board(*size) if size else given.board or options.board or GOMOKU_BOARD
        if length is not None and length < 1:
            raise ValueError("a line is at least 1 long")
        return Rules.given(board, length, given.exact, given.rule, seats, given.added)
    except BadRules as error:
        help = None
        if given.added:
            help = "the record gives no rule, and the variant does not suit its board or players"
        elif error.code == "no-line-fits" and transcript.stated is None and not given.rule:
            side = max(board.width, board.height)
            short = Rules(board, side, seats=seats)
            settings = _first_that_fits(
                transcript, short, _lengths(min(CLASSIC_LENGTH, side), side)
            )
            help = (
                f"the record gives no rule; try {options.spell(settings or {'win_length': side})}"
            )
        raise BadRecord(transcript.place, str(error), help, error.code) from None
    except ValueError as error:
        raise BadRecord(transcript.place, str(error), code="out-of-range") from None


def unknown_rule_warning(
    transcript: Transcript, rules: Rules, options: ReadOptions
) -> Diagnostic | None:
    """The warning that says what was assumed for a rule that is not known, unless the user said."""
    if not transcript.unknown_rule or _gives_a_rule(options):
        return None
    name, where = transcript.unknown_rule
    shown = name[:_SHOWN] + "…" * (len(name) > _SHOWN)
    message = f"the rule '{shown}' is not known, so this game is read as {rules}"
    help = f"if that is wrong, give the rule, such as {options.spell({'rule': 'renju'})}"
    return (where() if callable(where) else where).warning("unknown-rule", message, help)


def _gives_a_rule(options: ReadOptions) -> bool:
    return bool(options.win_length or options.exact or options.rule or options.added)


def without_unclaimed_foul(transcript: Transcript, rules: Rules) -> tuple[Rules, Diagnostic] | None:
    """The rules by which to read renju that went on past a foul, and the warning about it.

    It is None for any other game.
    """
    if rules.rule != "renju" or transcript.claim:
        return None
    try:
        start = starting_game(transcript, rules)
    except ValueError:
        return None
    resigns = transcript.resigned is not None
    for game, place in _unclaimed_fouls(start, transcript.main_line, resigns):
        assert game.last_choice
        cell = cell_name(game.last_choice.point, game.board)
        foul = f"move {game.move_count}: {cell} is a foul ({game.foul})"
        message = f"{foul}, but play goes on, so this game is read without the renju rule"
        free = replace(rules, rule=None)
        # Black's overline must neither end the game nor be made a win.
        record = checked_record(transcript, free)
        is_exact = record is None or _is_won_by_blacks_overline(record.game)
        return replace(free, exact=is_exact), place.warning("unclaimed-foul", message)
    return None


def with_option_help(
    diagnostic: Diagnostic, transcript: Transcript, rules: Rules, options: ReadOptions
) -> Diagnostic:
    """The diagnostic, with help that names settings where a script's would name statements."""
    if rules.added:  # What follows guesses only among the rules of gomoku.
        return diagnostic
    advice = None
    if diagnostic.code == "off-board" and transcript.size is None:
        stones = (stone.point for stone in transcript.position)
        numbers = list(chain.from_iterable([*stones, *_all_points(transcript.main_line)]))
        if min(numbers) > 0 and (side := max(numbers)) <= MAX_SIDE:
            side = max(side, _LARGE_GOMOKU_SIDE) if side > GOMOKU_BOARD.width else side
            board = options.spell({"board": Board(side, side)})
            advice = f"the record gives no size; {board} fits its moves"
    elif diagnostic.code == "game-over" and transcript.stated is None:
        longest = max(rules.board.width, rules.board.height)
        others: list[dict[OptionName, object]] = [
            {"exact": True},
            {"rule": "caro"},
            {"rule": "caro", "exact": True},
        ]
        candidates = chain(others, _lengths((rules.win_length or 0) + 1, longest))
        if settings := _first_that_fits(transcript, rules, candidates):
            advice = (
                f"{diagnostic.help}; the record gives no rule, and fits {options.spell(settings)}"
            )
            if "rule" in settings:
                advice += ", where a five blocked at both ends does not win"
            elif "exact" in settings:
                advice += ", where a longer run does not win"
    return diagnostic._replace(help=advice or diagnostic.help)


def _lengths(shortest: int, longest: int) -> Iterator[dict[OptionName, object]]:
    return ({"win_length": length} for length in range(shortest, longest + 1))


def _first_that_fits(
    transcript: Transcript, rules: Rules, candidates: Iterable[dict[OptionName, object]]
) -> dict[OptionName, object] | None:
    """The first change to the rules under which no move of the main line comes after the end."""
    points = transcript.main_line.moves
    for changes in candidates:
        try:
            game = starting_game(transcript, replace(rules, **changes))  # type: ignore[arg-type]
        except ValueError:
            continue
        try:
            for point in points:
                game = game.play(point)
        except IllegalChoice:
            if game.outcome:
                continue
        # A game that ends too soon in a variation has to be played whole to tell.
        if not transcript.main_line.variations or checked_record(transcript, game.rules):
            return changes
    return None


def _all_points(branch: TranscriptBranch) -> Iterator[tuple[int, int]]:
    yield from branch.moves
    for variation in chain.from_iterable(branch.variations.values()):
        yield from _all_points(variation)


def _unclaimed_fouls(
    game: Game, branch: TranscriptBranch, goes_on: bool
) -> Iterator[tuple[Game, Place]]:
    """Each foul after which its line goes on, with the place of the move."""
    for number, point in enumerate(branch.moves, 1):
        for variation in branch.alternatives(number):
            yield from _unclaimed_fouls(game, variation, False)
        try:
            game = game.play(point)
        except IllegalChoice:
            return
        if game.foul and (goes_on or number < len(branch.moves)):
            yield game, branch.places[number - 1]


def _is_won_by_blacks_overline(game: Game) -> bool:
    line = game.outcome.line if game.outcome else None
    return game.winner == game.black and len(line or ()) > GOMOKU_LENGTH
