"""Plays a transcript straight on Game, which is many times as fast as the interpreter.

It only finds out whether the record is sound. The interpreter explains one that is not.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, cycle, islice

from tttlang.formats.transcripts.transcript import Transcript, TranscriptBranch
from tttlang.game import Choice, Game, Move, Player, Point, Record, Rules
from tttlang.game.describe import usual_spelling
from tttlang.game.errors import WrongTurn
from tttlang.game.signs import spare_signs
from tttlang.game.values import default_name, default_players
from tttlang.interpreter.interpreter import MAX_TAGS
from tttlang.language.diagnostics import Diagnostic


def signs_of(transcript: Transcript, seats: int) -> list[str]:
    """Each player's sign: the record's own, or else the next one that is free."""
    spare = spare_signs(transcript.signs.values())
    numbers = range(1, seats + 1)
    return [transcript.signs[n] if n in transcript.signs else next(spare) for n in numbers]


def starting_game(transcript: Transcript, rules: Rules) -> Game:
    """The game before its first move. Raises ValueError if it cannot be set up."""
    players = default_players(rules.seats)
    if transcript.names or transcript.signs:
        signs = enumerate(signs_of(transcript, rules.seats), 1)
        players = tuple(Player(transcript.names.get(n, default_name(n)), sign) for n, sign in signs)
    first = transcript.first_player
    stones = [Choice(_player(players, owner), Point(*at)) for owner, at, _ in transcript.position]
    return Game.under(rules, players, None if first is None else _player(players, first), stones)


def checked_record(transcript: Transcript, rules: Rules, number: int = 1) -> Record | None:
    """Play a transcript into a Record, or return None if these rules do not allow it."""
    line, moves = transcript.main_line, None
    try:
        game = starting_game(transcript, rules)
        if line.moves and line.has_annotated_moves:
            moves = _finish(game, line)
            game = moves[-1].game
        elif rules.added:
            game = _positions(game, line)[-1]
        else:
            _check_turns_go_round(game, line)
            game = game.play_all(line.moves)
        if transcript.resigned is not None:
            game = game.resign(_player(game.players, transcript.resigned))
    except ValueError:
        return None
    standing = game.status, game.winner and game.number_of(game.winner)
    if transcript.claim not in (None, standing) or len(transcript.tags) > MAX_TAGS:
        return None
    return Record(game, transcript.tags, number, note=line.notes.get(0), moves=moves)


def lifting_error(transcript: Transcript, rules: Rules) -> Diagnostic | None:
    """The error for the first legal move that lifts other stones than the record says."""

    def errors(game: Game, branch: TranscriptBranch) -> Iterator[Diagnostic]:
        for number, point in enumerate(branch.moves, 1):
            before, game = game, game.play(point)
            if transcript.lifted.get((branch, number)) not in (None, list(game.lifted)):
                cells = ", ".join(map(usual_spelling(game.board), game.lifted)) or "no stone"
                message = f"move {game.move_count} lifts {cells}, which is not what the record says"
                yield branch.places[number - 1].error(message)
            for variation in branch.alternatives(number):
                yield from errors(before, variation)

    try:
        return next(errors(starting_game(transcript, rules), transcript.main_line), None)
    except ValueError:  # The interpreter explains that better.
        return None


def _finish(start: Game, branch: TranscriptBranch) -> tuple[Move, ...]:
    """Play a branch and its variations, and make them into Moves."""
    games = _positions(start, branch)
    for number in branch.variations:
        for variation in branch.alternatives(number):
            _finish(games[number - 1], variation)
    return branch.finish(games[1:])


def _positions(start: Game, branch: TranscriptBranch) -> list[Game]:
    """The start, and the game after each move. Raises IllegalChoice, also for the wrong player."""
    games = list(accumulate(branch.moves, Game.play, initial=start))
    for game, player in zip(games, branch.players, strict=False):
        if game.to_move is not _player(game.players, player):
            raise WrongTurn
    return games


def _check_turns_go_round(game: Game, branch: TranscriptBranch) -> None:
    """Raise WrongTurn unless the record's players move one after another, as in a plain game."""
    rules, seat = game.rules, game.number_of(game.to_move or game.first_player) - 1
    one_round = [(seat + turn) % rules.seats + 1 for turn in range(rules.seats)]
    if branch.players != list(islice(cycle(one_round), len(branch.players))):
        raise WrongTurn


def _player(players: tuple[Player, ...], number: int) -> Player:
    if not 1 <= number <= len(players):
        raise ValueError(f"there is no player {number}")
    return players[number - 1]
