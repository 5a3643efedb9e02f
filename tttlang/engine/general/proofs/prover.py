"""Answers one question exactly: can the attacker force a win within so many of their moves?

Three switches change the question, so that one of its answers comes much sooner:

    blocking_only   The defender's own lines are ignored, and further moves follow the plain rule.
                    A "no" holds for the real game, unless the defender can foul.
    forcing_only    The attacker makes only threats. A "yes" holds for the real game.
    narrow          The attacker tries only the likeliest moves. A "yes" holds for the real game.

The search is cut short in these ways, and `MoveStack` lists the moves that it leaves out.

    Cut                                                  Sound for
    A win is taken; a threat is blocked; a fork wins.    every rule, as `Position` judges them
    With no window in reach, the attacker cannot win.    a defender who will have a legal move
    A low potential or a pairing holds the attacker.     a defender who cannot foul
    Zones.                                               the plain rule

Each answer comes with a zone, a bit for each cell: the answer would stand even if the side that
lost the argument owned every free cell outside it. Once one of that side's moves has failed, so
have all its moves outside that move's zone. Zones need a board of at most 64 cells, and no limit
on the moves. Otherwise the zone is everything.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.proofs.pairing import Pairing
from tttlang.engine.general.proofs.threats import MoveStack, ThreatScan
from tttlang.engine.search import Search, random_keys

UNLIMITED = 10_000
_UNLIMITED = UNLIMITED
_EVERYWHERE = 0xFFFFFFFFFFFFFFFF
# Erdős and Selfridge: with a potential under one half, the attacker to move cannot fill a window.
_ONE_HALF = 1 << 29
_MOST_WINDOWS_TO_PAIR = 1000
_NARROW_MOVES = 4
# Random words that keep the questions apart in the table. Words 0 and 1 name the attacker.
_FORCING, _BLOCKING, _SECOND_SEAT, _NARROW, _LAST_FOUL, _SALTS = 2, 3, 4, 5, 6, 7

# A table entry is three words: key, zone, and   nodes spent << 16 | moves allowed << 1 | won.
# A bucket is two entries: the costliest so far, and the latest.
BUCKET_BYTES = 48


class Prover(Search):
    """The exact search. Set its question's fields, run it, and read `attacker_wins`."""

    def __init__(self, position: Position) -> None:
        Search.__init__(self)
        self.position, self.geom = position, position.geom
        self.threats = ThreatScan(position)
        self.candidates = MoveStack(position, self.budget, self.threats)
        self.pairing = Pairing(position, self.budget, self.threats)
        self.attacker = self.moves_allowed = 0
        self.blocking_only = self.forcing_only = self.narrow = False
        self.counts_last_foul = False
        """Whether a foul that the defender must make after the last allowed move is in time."""
        self.learns = False
        """Whether moves are ordered by how they have fared so far. That changes no answer."""
        self.attacker_wins = False
        self.best = -1
        """The mover's move that gets its way, or -1 if it has none or any legal move will do."""
        self.ran_out_of_moves = False
        """Whether allowing more moves might turn a "no" into a "yes"."""
        self.uses_zones = self.defender_can_foul = self.may_force_foul = False
        self.zone = self.question_key = 0
        self.salts = random_keys(1, _SALTS)  # Any seed but 0, which gave the stones' keys.
        self.use_table(256)

    def use_table(self, buckets: int) -> None:
        """Start on an empty transposition table of this size."""
        self.buckets = buckets
        self.table = zeros("Q", buckets * 6)

    def work(self) -> None:
        """Answer the question that the fields describe, for the present position."""
        is_restricted = self.position.is_restricted
        self.threats.attacker, self.candidates.forcing_only = self.attacker, self.forcing_only
        self.candidates.learns = self.learns and not self.forcing_only
        self.defender_can_foul = self.position.can_foul(1 - self.attacker) and not self.forcing_only
        self.may_force_foul = self.defender_can_foul and self.position.fouls.may_leave_no_move(
            self.moves_allowed
        )
        self.question_key = self.salts[self.attacker]
        if self.forcing_only:
            self.question_key ^= self.salts[_FORCING]
        if self.narrow:
            self.question_key ^= self.salts[_NARROW]
        if self.may_force_foul and self.counts_last_foul:
            self.question_key ^= self.salts[_LAST_FOUL]
        if self.blocking_only:
            self.question_key ^= self.salts[_BLOCKING]
            if is_restricted:
                # The plain rule only helps the attacker. What is spoiled by now stays so.
                self.question_key ^= self.position.keys[0] >> 1
                self.position.is_restricted = False
        self.uses_zones = (
            self.geom.cells <= 64
            and self.moves_allowed == _UNLIMITED
            and not (self.position.is_restricted or self.forcing_only)
        )
        self.best, self.ran_out_of_moves = -1, False
        self.attacker_wins = self.search(self.moves_allowed, 0, 0)
        self.position.is_restricted = is_restricted

    def search(self, allowed: int, ply: int, top: int) -> bool:
        """Whether the attacker wins. Sets `zone` too. Once halted, its answers mean nothing.

        `top` is where the stack of candidates is free.
        """
        if ply > self.position.max_ply:
            self.budget.halted = True
        if self.budget.spend(self.geom.windows + self.geom.cells):
            return False
        attacking = self.position.mover == self.attacker
        self.ran_out_of_moves |= self.is_short_of_moves(allowed)
        self.scan(allowed, attacking)

        own_threat = self.threats.attacker_threat if attacking else self.threats.defender_threat
        if own_threat >= 0:
            self.zone = self.geom.bit[own_threat]
            if not attacking:
                self.guard_targets(1)
            return self.conclude(attacking, own_threat, ply)
        if self.threats.target_count == 0:
            self.zone = 0
            if not self.may_force_foul or self.position.free == 0:
                return self.conclude(False, -1, ply)
            if allowed == 0:
                in_time = self.counts_last_foul and not attacking
                return self.conclude(in_time and not self.position.has_legal_move(), -1, ply)
        block = self.threats.defender_threat if attacking else self.threats.attacker_threat
        if block >= 0:
            return self.search_blocks(block, allowed, ply, top)
        if attacking and self.threats.fork >= 0:
            self.zone = self.fork_zone()
            return self.conclude(True, self.threats.fork, ply)
        if self.forcing_only and not attacking and self.threats.fork < 0:
            return self.conclude(False, -1, ply)
        return self.search_remembering(allowed, ply, top)

    def scan(self, allowed: int, attacking: bool) -> None:
        """Scan the windows that each side has time to fill, given the attacker's moves left."""
        defender_reach = 0 if self.blocking_only else allowed - attacking
        self.threats.attacker_reach = min(allowed, 3) if self.forcing_only else allowed
        self.threats.defender_reach = (
            min(defender_reach, 2) if self.forcing_only else defender_reach
        )
        self.threats.scan()

    def is_short_of_moves(self, allowed: int) -> bool:
        """Whether the limit on moves hides any of the attacker's ways to win."""
        if self.defender_can_foul:
            return 2 * allowed <= self.position.free
        return allowed < (3 if self.forcing_only else self.geom.length)

    def conclude(self, won: bool, move: int, ply: int) -> bool:
        """End a node with its answer: widen the zone if it must be, and note the root's move."""
        # The defender's extra stones could make threats, which no zone accounts for.
        if not self.uses_zones or (won and not self.blocking_only):
            self.zone = _EVERYWHERE
        if ply == 0:
            self.best = move
        return won

    def search_after(self, cell: int, allowed: int, ply: int, top: int) -> bool:
        """Whether the attacker wins after the mover takes this cell."""
        if self.position.mover == self.attacker and allowed != _UNLIMITED:
            allowed -= 1
        self.position.place(cell)
        won = self.search(allowed, ply + 1, top)
        self.position.lift(cell)
        return won

    def search_blocks(self, cell: int, allowed: int, ply: int, top: int) -> bool:
        """Whether the attacker wins, where the mover must stop a win on this cell."""
        attacking = self.position.mover == self.attacker
        if self.position.forbids(cell):
            return self.conclude(not attacking, -1, ply)
        won = self.search_after(cell, allowed, ply, top)
        if won != attacking and self.position.closed_five_fails:
            other = self.position.other_block(1 - self.position.mover, cell)
            if other >= 0:
                cell, won = other, self.search_after(other, allowed, ply, top)
        self.zone |= self.geom.bit[cell]
        if self.uses_zones and not won and attacking:
            # The block is forced only while no stones outside the zone give a win instead.
            self.scan(allowed, attacking)
            self.guard_targets(2)
        return self.conclude(won, cell, ply)

    def search_remembering(self, allowed: int, ply: int, top: int) -> bool:
        """Whether the attacker wins, from the table or else by a search that is then stored.

        A win holds for any larger allowance of moves, and a failure for any smaller one.
        """
        symmetry = self.position.least_symmetry()
        key = self.position.keys[symmetry] ^ self.question_key
        if self.position.mover:
            key ^= self.salts[_SECOND_SEAT]
        slot = self.position.slot_of(key, self.buckets) * 6
        known = slot if self.table[slot] == key else slot + 3
        if ply and self.table[known] == key:
            won = (self.table[known + 2] & 1) == 1
            then_allowed = (self.table[known + 2] & 0xFFFF) >> 1
            if then_allowed <= allowed if won else then_allowed >= allowed:
                if not won and then_allowed != _UNLIMITED:
                    self.ran_out_of_moves = True
                self.zone = self.mirrored(self.table[known + 1], symmetry, True)
                return self.conclude(won, -1, ply)

        before, ran_out_before = self.budget.nodes, self.ran_out_of_moves
        self.ran_out_of_moves = self.is_short_of_moves(allowed)
        won = self.search_moves(allowed, ply, top)
        if not (won or self.ran_out_of_moves):
            allowed = _UNLIMITED
        self.ran_out_of_moves |= ran_out_before
        if not self.budget.halted:
            packed = ((self.budget.nodes - before) << 16) | (allowed << 1) | won
            if self.table[slot] != key and packed < self.table[slot + 2]:
                slot += 3
            self.table[slot] = key
            self.table[slot + 1] = self.mirrored(self.zone, symmetry, False)
            self.table[slot + 2] = packed
        return won

    def search_moves(self, allowed: int, ply: int, top: int) -> bool:
        """Whether the attacker wins, by trying the mover's candidates until one succeeds."""
        attacking = self.position.mover == self.attacker
        if attacking and not (self.forcing_only or self.defender_can_foul) and self.is_held():
            return self.conclude(False, -1, ply)
        # If every move fails, the zone is all of theirs together. Only a move that lies in each
        # of the zones so far still needs trying.
        zone = self.fork_zone() if self.threats.fork >= 0 else 0
        untried = _EVERYWHERE
        end = self.candidates.push(top)
        last = min(end, top + _NARROW_MOVES) if attacking and self.narrow else end
        for index in range(top, last):
            cell = self.candidates.take_best(index, end)
            if self.uses_zones and not untried & self.geom.bit[cell]:
                continue
            if self.candidates.dominator[index] >= 0:
                zone |= self.geom.bit[self.candidates.dominator[index]]
                continue
            won = self.search_after(cell, allowed, ply, end)
            if self.candidates.learns:
                self.candidates.note(cell, won == attacking)
            if self.budget.halted or won == attacking:
                self.zone |= self.geom.bit[cell]
                return self.conclude(won, cell, ply)
            untried &= self.zone
            zone |= self.zone
        self.zone = zone
        return self.conclude(not attacking, -1, ply)

    def is_held(self) -> bool:
        """Whether a pairing or the potential shows that the attacker, to move, can fill nothing."""
        by_potential = self.threats.potential < _ONE_HALF
        # A pairing leaves a smaller zone, so it is worth finding even when the potential is low.
        worth_pairing = self.uses_zones or not by_potential
        if (
            worth_pairing
            and self.threats.target_count <= _MOST_WINDOWS_TO_PAIR
            and self.pairing.find()
        ):
            self.zone = self.pairing.paired_cells
            return True
        if by_potential:
            self.zone = 0
            self.guard_targets(self.geom.length)
        return by_potential

    def fork_zone(self) -> int:
        """The three cells of the fork that the latest scan found, as a zone."""
        one = self.threats.winning_cell_after_fork(self.threats.fork_one)
        other = self.threats.winning_cell_after_fork(self.threats.fork_other)
        return self.geom.bit[self.threats.fork] | self.geom.bit[one] | self.geom.bit[other]

    def guard_targets(self, wanted: int) -> None:
        """Widen the zone until it has this many free cells of each of the attacker's windows."""
        if not self.uses_zones:
            return
        length = self.geom.length
        for index in range(self.threats.target_count):
            base = self.threats.targets[index] * length
            missing = wanted
            for entry in range(base, base + length):
                cell = self.geom.window_cells[entry]
                if self.position.owner[cell] < 0 and self.zone & self.geom.bit[cell]:
                    missing -= 1
            for entry in range(base, base + length):
                cell = self.geom.window_cells[entry]
                if (
                    missing > 0
                    and self.position.owner[cell] < 0
                    and not self.zone & self.geom.bit[cell]
                ):
                    self.zone |= self.geom.bit[cell]
                    missing -= 1

    def mirrored(self, zone: int, symmetry: int, backwards: bool) -> int:
        """A zone's image under a symmetry or, with `backwards`, under its inverse."""
        if symmetry == 0 or zone == _EVERYWHERE:
            return zone
        result = 0
        for cell in range(self.geom.cells):
            image = self.geom.images[cell * self.geom.symmetries + symmetry]
            if zone & self.geom.bit[image if backwards else cell]:
                result |= self.geom.bit[cell if backwards else image]
        return result

    def favourites(self, most: int) -> list[int]:
        """Sensible moves, for when a proof singles none out. They are fouls only if all are."""
        self.threats.attacker, self.candidates.forcing_only = 1 - self.position.mover, False
        self.threats.attacker_reach = self.threats.defender_reach = _UNLIMITED
        self.threats.scan()
        threat = self.threats.attacker_threat
        if threat >= 0 and not self.position.forbids(threat):
            return [threat]
        end = self.candidates.push(0)
        cells = []
        for index in range(min(end, most)):
            cells.append(self.candidates.take_best(index, end))
        return cells or self.position.choices()[:1]
