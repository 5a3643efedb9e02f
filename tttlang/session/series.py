"""One game after another between the same players, with the score, saved after every move."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.rng import Rng, fresh_seed
from tttlang.game.values import Player
from tttlang.interpreter import events
from tttlang.session.journal import new_state_file
from tttlang.session.seats import seat_key
from tttlang.session.session import Session
from tttlang.session.storage import Storage, WouldReplace
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import reason


class Series:
    def __init__(
        self, storage: Storage, bots: Mapping[int, str], seed: int | None, draws_first: bool = False
    ) -> None:
        """The storage's game, if it has one, is the first. Otherwise call `begin`."""
        self.session: Session = storage.session
        self.save_fault: str | None = None
        self.saved_in: str | None = None
        self._storage, self._bots, self._draws_first = storage, bots, draws_first
        self._seed = fresh_seed() if seed is None else seed
        self._path: str | None = None
        self._winners: Counter[Player | None] = Counter()
        self._games = 0
        if self.session.has_game:
            self.session.seat(bots)
            bits = self._next_chance().bits()
            if seed is not None or not self.session.has_own_seed:
                self.session.use_seed(bits)

    def keep_in(self, path: str) -> None:
        """Raises as Storage.append_to does. Without this, the games go to the state folder."""
        self._storage.append_to(path)
        self._path = path

    def begin(self, game: Game) -> None:
        chance = self._next_chance()
        if self._draws_first:
            game = game.restart(first_player=chance.pick(game.players))
        self.session.begin(Record(game, {seat_key(n): spec for n, spec in self._bots.items()}))
        self.session.seat(self._bots)
        self.session.use_seed(chance.bits())

    def next_game(self) -> None:
        self._winners[self.session.game.winner] += 1
        self.begin(self.session.game.restart())

    def score(self) -> str:
        game = self.session.game
        winners = self._winners + Counter([game.winner] if game.outcome else [])
        wins = ", ".join(f"{player} {winners[player]}" for player in game.players)
        return f"Score: {wins}, {counted(winners[None], 'draw')}"

    def saving(self, happenings: Iterator[events.Event]) -> Iterator[events.Event]:
        """The same events, each passed on only once what it changed is on disk."""
        for event in happenings:
            if isinstance(event, events.Moved | events.Undone | events.Resigned):
                self._save()
            yield event

    def _next_chance(self) -> Rng:
        self._games += 1
        return Rng(self._seed, self._games - 1)

    def _save(self) -> None:
        if self._path is not None:
            try:
                self._storage.save(self._path)
            except (OSError, WouldReplace) as error:
                self.save_fault = printable(f"cannot write {self._path}: {reason(error)}")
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
