"""A transcript as the statements that play it, each placed where the record says it."""

from collections.abc import Iterator

from tttlang.formats.transcripts.transcript import Place, Transcript, TranscriptBranch
from tttlang.formats.transcripts.validate import signs_of
from tttlang.game import Point, Rules
from tttlang.game.values import MAX_NAME_LENGTH
from tttlang.language import ast
from tttlang.language.parser import statement_of


def opening_line(transcript: Transcript, rules: Rules) -> ast.Line:
    """The GAME line that stands for the start of a record."""
    place, board = transcript.place, rules.board
    layers = rules.geometry.layers if rules.added else 1
    opening = ast.NewGame(place.span, board.width // layers, board.height, place.span, layers)
    return place.line(opening)


def statements(transcript: Transcript, rules: Rules) -> Iterator[ast.Line]:
    """The lines of the script that would play a transcript's game."""
    place, span = transcript.place, transcript.place.span
    yield opening_line(transcript, rules)
    yield from map(place.line, _setup(transcript, rules))
    yield from _note(transcript.main_line.notes.get(0), place)
    yield from _moves(transcript.main_line)
    if transcript.resigned is not None:
        yield place.line(ast.Resign(span, ast.Number(transcript.resigned, span)))
    if transcript.claim:
        status, winner = transcript.claim
        claimed = None if winner is None else ast.Number(winner, span)
        yield place.line(ast.Expect(span, False, status, claimed, span))


def _setup(transcript: Transcript, rules: Rules) -> Iterator[ast.Statement]:
    span = transcript.place.span
    yield ast.Players(span, ast.Number(rules.seats, span))
    if rules.win_length:
        yield ast.WinLength(span, ast.Number(rules.win_length, span), rules.exact)
    if rules.rule:
        yield ast.Rule(span, rules.rule)
    # These rules are known to go together, so no error can point into the text of one.
    yield from filter(None, (statement_of(t) for rule in rules.added for t in rule.statements()))
    if transcript.first_player is not None:
        yield ast.FirstPlayer(span, ast.Number(transcript.first_player, span))
    for player, sign in transcript.signs.items():
        yield ast.PlayerSign(span, ast.Number(player, span), ast.Text(sign, span))
    for player, name in transcript.names.items():
        if len(name) > MAX_NAME_LENGTH:
            yield ast.Invalid(span, "too-large", f"a name has at most {MAX_NAME_LENGTH} characters")
        else:
            yield ast.PlayerName(span, ast.Number(player, span), ast.Text(name, span))
    for key, value in transcript.tags.items():
        yield ast.Tag(span, ast.Text(key, span), ast.Text(value, span))
    if transcript.position:
        signs = signs_of(transcript, rules.seats)
        rows = [["."] * rules.board.width for _ in range(rules.board.height)]
        for player, (x, y), _ in transcript.position:
            rows[y - 1][x - 1] = signs[player - 1]
        yield from (ast.Row(span, ast.Text(row, span), row) for row in map(" ".join, rows))


def _moves(branch: TranscriptBranch) -> Iterator[ast.Line]:
    for number, (point, place) in enumerate(zip(branch.moves, branch.places, strict=True), 1):
        at = place.span
        cell = ast.Cell(Point(*point), at)
        if branch.players:
            yield place.line(ast.PlayerChoice(at, ast.Number(branch.players[number - 1], at), cell))
        else:
            yield place.line(ast.ShortMove(at, cell))
        yield from _note(branch.notes.get(number), place)
        for variation in branch.alternatives(number):
            yield place.line(ast.Variation(at))
            yield from _moves(variation)
            yield place.line(ast.EndVariation(at))


def _note(note: str | None, place: Place) -> Iterator[ast.Line]:
    for text in () if note is None else note.split("\n"):
        yield place.line(ast.Note(place.span, ast.Text(text, place.span)))
