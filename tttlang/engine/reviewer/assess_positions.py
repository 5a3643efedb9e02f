"""Proves or estimates the value of each position of a game, from the last to the first."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.any_rules.threats import safe_choice, winning_choice
from tttlang.engine.clock import MEGABYTE, Clock, thread_count
from tttlang.engine.general.boards.from_game import cell_of, point_of
from tttlang.engine.general.proofs.combined_solver import DeepProofs
from tttlang.engine.gomoku.native_bridge import plays
from tttlang.engine.interface import Limit, NoAnswer
from tttlang.engine.reviewer.allowances import Allowance
from tttlang.engine.reviewer.defences import longer_defence
from tttlang.engine.reviewer.estimates import GeneralEstimator, LearnedEstimator
from tttlang.engine.shared_solver import DRAW, LOSS, WIN
from tttlang.engine.solver import new_proofs
from tttlang.game import Game, Player, Point

HOPELESS = 0.2
"""Below this chance a position is taken to be lost, so no move is better in it by estimate."""
_MOST_OTHERS = 3
_LIKELY_DEFENCES = 20
_SAFE = 0.85  # A move with this chance is not worth a long search for its refutation.
# Refuting a move gets this part of what later positions left unspent, and at most so many limits.
_PART_OF_SAVINGS, _MOST_LIMITS_A_CHECK = 0.4, 6


@dataclass
class Assessment:
    """What is proved and estimated about one position, from the side of the player to move."""

    mover: Player
    """Who is to move or, once the game is over, the player whose side is taken."""
    result: int | None = None
    """WIN, DRAW or LOSS, if that is proved."""
    plies: int | None = None
    """The length of perfect play, if that is proved too."""
    best: Point | None = None
    """A move that is proved to keep the result, and the length if that is known."""
    win_at_once: Point | None = None
    block: Point | None = None
    """A move that stops every win that the next player threatens at once."""
    played_chance: float = 0.5
    other: Point | None = None
    """The best move by estimate other than the one played. If it seemed better, it was checked."""
    other_chance: float = 0.0
    as_good: float = 0.0
    """The gap in chance below which the estimates do not tell two moves apart."""
    longest: Point | None = None
    """Where the played move loses: itself if no move holds out longer, or else one that does."""

    @property
    def chance(self) -> float:
        """The mover's chance of winning: by the proof, or else by the best estimate."""
        if self.result is None:
            return max(self.played_chance, self.other_chance)
        return (1 + self.result) / 2

    def result_for(self, player: Player) -> int | None:
        """The result from this player's side. They may be the mover, since a turn can go on."""
        return self.result if player == self.mover or self.result is None else -self.result

    def chance_for(self, player: Player) -> float:
        """The chance from this player's side."""
        return self.chance if player == self.mover else 1 - self.chance


class Assessor:
    """Assesses every position of one game, by proofs where it can and otherwise by estimates.

    The limit's time and nodes are for each position, and what one leaves over is saved.
    """

    def __init__(self, game: Game, limit: Limit) -> None:
        self._limit, self._has_two_players = limit, len(game.players) == 2
        self._points = [point for _, point in game.choices]
        self._games = list(accumulate(self._points, Game.play, initial=game.restart()))
        half = max(1, limit.memory // 2)
        threads = thread_count(limit) if limit.seconds else 1  # More do not repeat themselves.
        self._proofs = new_proofs(self._games[-1], Clock(), half * MEGABYTE, threads)
        self.estimator: GeneralEstimator | LearnedEstimator
        if plays(game.rules):
            self.estimator = LearnedEstimator(game.rules, half, threads)
        else:
            self.estimator = GeneralEstimator(half)
        self._began, self._assessed, self._estimated = time.monotonic(), 0, 0.0

    def assess_all(self, on_position: Callable[[], None] | None = None) -> list[Assessment]:
        """An assessment of the position before each move, and of the one after the last."""
        found = [self._assess_last(self._games[-1])]
        for game, played in zip(self._games[-2::-1], self._points[::-1], strict=True):
            if on_position:
                on_position()
            self._proofs.take_back(cell_of(game, played))
            found.append(self._assess(game, played, found[-1]))
        found.reverse()
        if self._has_two_players:
            self._carry_forward(found)
        return found

    def _assess_last(self, game: Game) -> Assessment:
        if game.to_move:
            return self._assess(game, None, Assessment(game.to_move))
        side = game.winner or game.first_player
        if not self._has_two_players:
            return Assessment(side)
        return Assessment(side, WIN if game.winner else DRAW, 0)

    def _assess(self, game: Game, played: Point | None, after: Assessment) -> Assessment:
        self._assessed += 1
        mover = game.to_move
        assert mover
        found = Assessment(mover, played_chance=after.chance_for(mover) if played else 0.0)
        found.as_good = self.estimator.as_good
        blocks = self._note_threats(game, found, after)
        if self._has_two_players and found.win_at_once:
            found.result, found.plies, found.best = WIN, 1, found.win_at_once
        elif self._has_two_players:
            # A move that is proved to win, or that was forced, hands its value back.
            result = after.result_for(mover)
            if result == WIN or (result is not None and blocks == [played]):
                found.result, found.best = result, played
            # A win that was too long to measure is longer still a move earlier, unless that move
            # strayed, and a short way is then soon found.
            is_long = result in (WIN, LOSS) and after.plies is None
            self._prove(game, found, 0.3, 0.05 if is_long else 0.3)
            may_be_lost = found.result is None and result == LOSS
            is_variant = isinstance(self._proofs, GameProofs)
            if may_be_lost and is_variant and (share := self._share_of_savings()):
                # Before a move is blamed, try harder to show that the game was lost already.
                self._prove(game, found, share, 0.05)
            if found.block and not blocks and found.result == DRAW:
                found.block = found.best  # Of the many that may stop the win, this keeps the draw.
        if played and found.result == WIN and after.result is None:
            # Before a move is said to miss a win, try harder to show that it keeps it.
            with self._proofs.after(cell_of(game, played)):
                self._prove(game.play(played), after, 0.5, 0.3)
        is_settled = found.result is not None and (after.result is not None or not played)
        if not (is_settled or found.win_at_once or found.result == LOSS):
            self._estimate(game, played, after, found)
        return found

    def _note_threats(self, game: Game, found: Assessment, after: Assessment) -> list[Point]:
        """Note a win at once and a block. Gives any moves that threats are known to force."""
        if isinstance(self._proofs, GameProofs):
            found.win_at_once = winning_choice(game)
            # Here a choice can also give the rival a win that was not there, as under gravity.
            if after.win_at_once and after.mover != found.mover and not found.win_at_once:
                found.block = safe_choice(game, after.win_at_once, self._allowance(1).clock)
            return []
        position = self._proofs.position
        if wins := position.winning_cells(position.mover):
            found.win_at_once = point_of(game, wins[0])
            return []
        following = (position.mover + 1) % position.players
        blocks = position.blocks(following)
        for cell in blocks:
            position.play(cell)
            if not position.winning_cells(following):
                found.block = point_of(game, cell)
            position.take_back(cell)
        return [point_of(game, cell) for cell in blocks]

    def _prove(self, game: Game, found: Assessment, share: float, length_share: float) -> None:
        """Fills in the result and then its length, each if its share of the limit is enough."""
        proofs, mover = self._proofs, self._proofs.mover
        with suppress(NoAnswer):
            if found.result is None or (found.result == WIN and found.best is None):
                self._allow_proofs(share)
                winner, best = proofs.value()
                found.result = DRAW if winner is None else WIN if winner == mover else LOSS
                found.best = point_of(game, proofs.or_favourite(best))
            if found.result != DRAW:
                self._allow_proofs(length_share)
                found.plies, best = proofs.plies_to_win(mover if found.result == WIN else 1 - mover)
                found.best = point_of(game, proofs.or_favourite(best))

    def _estimate(
        self, game: Game, played: Point | None, after: Assessment, found: Assessment
    ) -> None:
        """Looks for another move that is better, and stays so when it is checked."""
        refuted: list[Point] = []
        for attempt in range(1, _MOST_OTHERS + 1):
            share = 0.3 / attempt**2
            self._estimated += 1.5 * share
            chance, other, other_chance = self.estimator.compare(
                game, played, found.played_chance, refuted, self._allowance(share)
            )
            if after.result is None and played:
                found.played_chance = chance
            if other is None:
                return
            seems_better = other_chance > max(HOPELESS, found.played_chance + found.as_good)
            if seems_better and played:
                other_chance = self._checked(game, other, other_chance, share / 2)
            if found.other is None or other_chance > found.other_chance:
                found.other, found.other_chance = other, other_chance
            if not seems_better or other_chance >= HOPELESS:
                return
            refuted.append(other)

    def _checked(self, game: Game, move: Point, chance: float, share: float) -> float:
        """The chance after a move that seemed better, once proofs and search have tested it."""
        mover, proofs = self._proofs.mover, self._proofs
        if not self._has_two_players:
            return self.estimator.check(game, move, chance, self._allowance(share))
        with proofs.after(cell_of(game, move)) as won_by:
            with suppress(NoAnswer):
                self._allow_proofs(share)
                winner = won_by if won_by >= 0 else proofs.value().winner
                return 0.5 if winner is None else float(winner == mover)
            chance = self.estimator.check(game, move, chance, self._allowance(share))
            with suppress(NoAnswer):
                is_in_doubt = HOPELESS <= chance < _SAFE
                share = self._share_of_savings()
                if is_in_doubt and isinstance(proofs, DeepProofs) and share > 0:
                    self._allow_proofs(share)
                    return 0.0 if proofs.wins_by_threats(1 - mover) else chance
        return chance

    def _share_of_savings(self) -> float:
        """How many unspent limits one check may take. A game's last moves cost next to nothing."""
        seconds, nodes = self._limit.seconds, self._limit.nodes
        by_time = (time.monotonic() - self._began) / seconds if seconds else 0.0
        by_nodes = self._proofs.nodes / nodes + self._estimated if nodes else 0.0
        saved = max(0, self._assessed - max(by_time, by_nodes))
        return min(_PART_OF_SAVINGS * saved, _MOST_LIMITS_A_CHECK)

    def _carry_forward(self, found: list[Assessment]) -> None:
        """Pass proven results on to later positions that lack one, and weigh each lost move.

        Any move keeps a loss, and the move that a proof named keeps its result.
        """
        steps = zip(pairwise(found), self._points, pairwise(self._games), strict=True)
        for (before, after), played, (game, following) in steps:
            is_kept = before.result == LOSS or before.best == played
            if after.result is None and before.result is not None and is_kept:
                after.result = before.result_for(after.mover)
                with self._proofs.after(cell_of(game, played)):
                    self._prove(following, after, 0.2, 0.2)
            if before.chance < HOPELESS and after.result_for(before.mover) == LOSS:
                self._weigh_defence(game, played, before, after)
            self._proofs.play(cell_of(game, played))

    def _weigh_defence(
        self, game: Game, played: Point, before: Assessment, after: Assessment
    ) -> None:
        """Finds out, if it can, whether any move holds out longer than the played one."""
        if before.plies is not None and after.plies is not None:
            before.longest = played if after.plies + 1 == before.plies else before.best
            return
        points = [at for at in (before.other, before.block) if at]
        points += [point_of(game, cell) for cell in self._proofs.favourites(_LIKELY_DEFENCES)]
        cells = [cell_of(game, at) for at in dict.fromkeys([*points, *game.legal_points()])]
        with suppress(NoAnswer):
            self._allow_proofs(0.3)
            longer = longer_defence(self._proofs, cell_of(game, played), cells, after.plies or 0)
            if longer is None:
                before.result, before.longest = LOSS, played
            else:
                before.longest = point_of(game, longer)

    def _allow_proofs(self, share: float) -> None:
        clock, nodes = self._allowance(share)
        self._proofs.allow(nodes, clock)

    def _allowance(self, share: float) -> Allowance:
        return Allowance.of(self._limit, share)
