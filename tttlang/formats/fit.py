"""Chooses a board and a rule for a record that leaves them out, and says what would fit better."""

from tttlang.formats.assumptions import Assumptions
from tttlang.formats.transcript import GOMOKU_BOARD, GOMOKU_LENGTH, Transcript
from tttlang.game.errors import IllegalChoice
from tttlang.game.game import Game
from tttlang.game.values import MAX_SIDE, Board, default_players
from tttlang.language.diagnostics import Diagnostic

_ILLEGAL_CHOICES = ("game-over", "wrong-turn", "off-board", "cell-taken")
_RENJU_NAMES = ("renju", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "rif")


class Fit:
    def __init__(self, transcript: Transcript, assumed: Assumptions) -> None:
        self._transcript = transcript
        self._variant = transcript.variant.lower()
        board = assumed.board or GOMOKU_BOARD
        self.size = transcript.size or (board.width, board.height)
        length = assumed.win_length or transcript.usual_length
        self.rule = transcript.rule or (
            length,
            assumed.exact or (length == GOMOKU_LENGTH and self._needs_exact_five()),
        )

    def advised(self, diagnostic: Diagnostic, moves_made: int) -> Diagnostic:
        """The diagnostic, with help that speaks of options where a script's would of statements."""
        transcript = self._transcript
        advice = None
        if diagnostic.code == "off-board" and transcript.size is None:
            side = max(max(move.point) for move in transcript.moves)
            if side <= MAX_SIDE and all(min(move.point) > 0 for move in transcript.moves):
                side = max(side, 20) if side > GOMOKU_BOARD.width else side
                advice = f"the record gives no size; --size {side}x{side} fits its moves"
        elif diagnostic.code == "no-line-fits" and transcript.rule is None:
            option = self._fitting_length(range(min(3, max(self.size)), self.rule[0]), False)
            advice = f"the record gives no rule; try {option or f'--win-length {max(self.size)}'}"
        elif diagnostic.code == "game-over" and (cause := self._why_play_goes_on()):
            advice = f"{diagnostic.help}; {cause}"
        if diagnostic.code in _ILLEGAL_CHOICES and moves_made < len(transcript.moves):
            diagnostic = diagnostic._replace(message=f"move {moves_made + 1}: {diagnostic.message}")
        return diagnostic._replace(help=advice or diagnostic.help)

    def _needs_exact_five(self) -> bool:
        if self._variant.startswith("standard"):
            return True
        if not self._variant.startswith(_RENJU_NAMES):
            return False
        # In renju the first player's overline is a foul, so it must not be reported as a win.
        game = self._played(GOMOKU_LENGTH, False)
        if game is None or game.outcome is None or game.winner != game.first_player:
            return False
        return len(game.outcome.line or ()) > GOMOKU_LENGTH

    def _why_play_goes_on(self) -> str | None:
        length, exact = self.rule
        caro = "this is caro, where a five blocked at both ends does not win; ttt does not play it"
        if self._variant.startswith("caro"):
            return caro
        if self._transcript.rule is not None:
            return None
        if not exact and self._fits(length, True):
            return "the record gives no rule, and fits --exact, where a longer run does not win"
        if self._ends_on_a_blocked_five():
            return f"it looks as if {caro}"
        if option := self._fitting_length(range(length + 1, max(self.size) + 1), exact):
            return f"the record gives no rule, and fits {option}"
        return None

    def _fitting_length(self, lengths: range, exact: bool) -> str | None:
        return next((f"--win-length {k}" for k in lengths if self._fits(k, exact)), None)

    def _fits(self, length: int, exact: bool) -> bool:
        game = self._played(length, exact)
        return game is not None and (
            game.winner is None or game.move_count == len(self._transcript.moves)
        )

    def _ends_on_a_blocked_five(self) -> bool:
        game = self._played(*self.rule)
        if not (game and game.outcome and game.outcome.line and game.win_length == GOMOKU_LENGTH):
            return False
        first, second, *_, last = game.outcome.line
        dx, dy = second.x - first.x, second.y - first.y
        ends = ((first.x - dx, first.y - dy), (last.x + dx, last.y + dy))
        return all(end in game.board and game.player_at(end) for end in ends)

    def _played(self, length: int, exact: bool) -> Game | None:
        """The game up to its end or its first illegal move, or None if it cannot be set up."""
        try:
            players = default_players(min(self._transcript.player_count, 17))
            game = Game(Board(*self.size), players, win_length=length, exact=exact)
        except ValueError:
            return None
        for move in self._transcript.moves:
            try:
                game = game.play(move.point)
            except IllegalChoice:
                break
        return game
