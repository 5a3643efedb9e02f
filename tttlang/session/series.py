"""One game after another between the same players, with the score, saved after every move."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tttlang.game import Game, Player, Record
from tttlang.game.rng import Rng, fresh_seed
from tttlang.interpreter import events
from tttlang.session.journal import new_state_file
from tttlang.session.seats import seat_key
from tttlang.session.session import Session
from tttlang.session.storage import Storage, WouldReplace
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import reason


class Series:
    """The games of one `ttt play`, all in one session and one file."""

    def __init__(
        self, storage: Storage, bots: Mapping[int, str], seed: int | None, draws_first: bool = False
    ) -> None:
        """Start with the storage's game if it has one. Otherwise call `begin`."""
        self.session: Session = storage.session
        self.save_error: str | None = None
        self.saved_in: str | None = None
        self._storage, self._bots, self._draws_first = storage, bots, draws_first
        self._seed = fresh_seed() if seed is None else seed
        self._path: str | None = None
        self._winners: Counter[Player | None] = Counter()
        self._games = 0
        if self.session.has_game:
            self.session.seat(bots)
            bits = self._next_rng().bits()
            if seed is not None or not self.session.has_own_seed:
                self.session.use_seed(bits)

    def keep_in(self, path: str) -> None:
        """Save to this file, and not to the state folder. Raises as `Storage.append_to` does."""
        self._storage.append_to(path)
        self._path = path

    def begin(self, game: Game) -> None:
        """Start a game with the bots seated, drawing who moves first if the series does that."""
        rng = self._next_rng()
        if self._draws_first:
            game = game.restart(first_player=rng.pick(game.players))
        self.session.begin(Record(game, {seat_key(n): spec for n, spec in self._bots.items()}))
        self.session.seat(self._bots)
        self.session.use_seed(rng.bits())

    def next_game(self) -> None:
        """Count the result of this game, and start another like it."""
        self._winners[self.session.game.winner] += 1
        self.begin(self.session.game.restart())

    def score(self) -> str:
        """Return a line with each player's wins, and the draws."""
        game = self.session.game
        winners = self._winners + Counter([game.winner] if game.outcome else [])
        wins = ", ".join(f"{player} {winners[player]}" for player in game.players)
        return f"Score: {wins}, {counted(winners[None], 'draw')}"

    def saving(self, steps: Iterator[events.Event]) -> Iterator[events.Event]:
        """Give the same events, each only once what it changed is on disk."""
        for event in steps:
            if isinstance(event, events.Moved | events.Undone | events.Resigned):
                self._save()
            yield event

    def _next_rng(self) -> Rng:
        self._games += 1
        return Rng(self._seed, self._games - 1)

    def _save(self) -> None:
        if self._path is not None:
            try:
                self._storage.save(self._path)
            except (OSError, WouldReplace) as error:
                self.save_error = printable(f"cannot write {self._path}: {reason(error)}")
            else:
                self.saved_in = self._path
                return
        # With no file of the user's, or one that has failed, the state folder keeps the games.
        try:
            path = str(new_state_file("play"))
            self._storage.forget_saved()
            self._storage.save(path)
        except OSError:
            return
        self._path = self.saved_in = path
