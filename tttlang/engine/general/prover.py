"""Answers one question exactly: can the attacker force a win within so many of their moves?

Three switches change the question, so that one of its answers comes much sooner:

    blocking_only   The defender's own lines are ignored. A "no" holds for the real game.
    forcing_only    The attacker makes only threats. A "yes" holds for the real game.
    narrow          The attacker tries only the likeliest moves. A "yes" holds for the real game.

Each answer comes with a zone, a bit for each cell: the answer would stand even if the side that
lost the argument owned every free cell outside it. Once one of that side's moves has failed, so
have all its moves outside that move's zone. Zones need a board of at most 64 cells, no limit on
the moves, and a rule under which an extra stone never hurts. Otherwise the zone is everything.
"""

from tttlang.engine.general.geometry import Geometry
from tttlang.engine.general.memory import zeros
from tttlang.engine.general.survey import Survey

UNLIMITED = 10_000
_UNLIMITED = UNLIMITED
_EVERYWHERE = 0xFFFFFFFFFFFFFFFF
# Erdős and Selfridge: with a potential under one half, the attacker to move cannot fill a window.
_ONE_HALF = 1 << 29
_MOST_WINDOWS_TO_PAIR = 1000
_NARROW_MOVES = 4

# A table entry is three words: key, zone, and   nodes spent << 16 | moves allowed << 1 | won.
# A bucket is two entries: the costliest so far, and the latest.
BUCKET_BYTES = 48


class Prover(Survey):
    def __init__(self, geometry: Geometry, exact: bool) -> None:
        Survey.__init__(self, geometry, exact)
        self.blocking_only = self.narrow = False
        self.moves_allowed = 0
        self.attacker_wins = False
        self.best = -1
        """The mover's move that gets its way, or -1 if it has none or any move will do."""
        self.ran_out_of_moves = False
        """Whether allowing more moves might turn a "no" into a "yes"."""
        self.uses_zones = False
        self.zone = 0
        self.question_key = 0
        self.salts = zeros("Q", 6)
        for index in range(6):
            self.salts[index] = self.random()
        self.buckets = 0
        self.use_table(256)

    def use_table(self, buckets: int) -> None:
        self.buckets = buckets
        self.table = zeros("Q", buckets * 6)

    def work(self) -> None:
        exact = self.exact
        self.question_key = self.salts[self.attacker]
        if self.forcing_only:
            self.question_key ^= self.salts[2]
        if self.narrow:
            self.question_key ^= self.salts[5]
        if self.blocking_only:
            self.question_key ^= self.salts[3]
            if exact:
                # Letting overlines win only helps the attacker. What is spoiled by now stays so.
                self.question_key ^= self.keys[0] >> 1
                self.exact = False
        unlimited = self.moves_allowed == _UNLIMITED
        self.uses_zones = self.cells <= 64 and unlimited and not (self.exact or self.forcing_only)
        self.best, self.ran_out_of_moves = -1, False
        self.attacker_wins = self.search(self.moves_allowed, 0, 0)
        self.exact = exact

    def search(self, allowed: int, ply: int, top: int) -> bool:
        """Sets `zone` too. Once the search is halted, its answers mean nothing."""
        if ply > self.max_ply:
            self.halted = True
        if self.spend(self.windows + self.cells):
            return False
        attacking = self.mover == self.attacker
        self.ran_out_of_moves |= self.is_cramped(allowed)
        self.attacker_reach = allowed
        self.defender_reach = 0 if self.blocking_only else allowed - attacking
        if self.forcing_only:
            self.attacker_reach = min(allowed, 3)
            self.defender_reach = min(self.defender_reach, 2)
        self.find_threats()

        own_threat = self.attacker_threat if attacking else self.defender_threat
        if own_threat >= 0:
            self.zone = self.bit[own_threat]
            if not attacking:
                self.guard_targets(1)
            return self.conclude(attacking, own_threat, ply)
        if self.target_count == 0:
            self.zone = 0
            return self.conclude(False, -1, ply)
        block = self.defender_threat if attacking else self.attacker_threat
        if block >= 0:
            return self.search_forced(block, allowed, ply, top)
        if attacking and self.fork >= 0:
            self.zone = self.fork_zone()
            return self.conclude(True, self.fork, ply)
        if self.forcing_only and not attacking and self.fork < 0:
            return self.conclude(False, -1, ply)
        return self.search_remembering(allowed, ply, top)

    def is_cramped(self, allowed: int) -> bool:
        """Whether the limit on moves hides any of the attacker's windows."""
        return allowed < (3 if self.forcing_only else self.length)

    def conclude(self, won: bool, move: int, ply: int) -> bool:
        # The defender's extra stones could make threats, which no zone accounts for.
        if not self.uses_zones or (won and not self.blocking_only):
            self.zone = _EVERYWHERE
        if ply == 0:
            self.best = move
        return won

    def search_after(self, cell: int, allowed: int, ply: int, top: int) -> bool:
        if self.mover == self.attacker and allowed != _UNLIMITED:
            allowed -= 1
        self.place(cell)
        won = self.search(allowed, ply + 1, top)
        self.lift(cell)
        return won

    def search_forced(self, cell: int, allowed: int, ply: int, top: int) -> bool:
        won = self.search_after(cell, allowed, ply, top)
        self.zone |= self.bit[cell]
        if self.uses_zones and not won and self.mover == self.attacker:
            # The block is forced only while no stones outside the zone give a win instead.
            self.attacker_reach = allowed
            self.find_threats()
            self.guard_targets(2)
        return self.conclude(won, cell, ply)

    def search_remembering(self, allowed: int, ply: int, top: int) -> bool:
        symmetry = self.least_symmetry()
        key = self.keys[symmetry] ^ self.question_key
        if self.mover:
            key ^= self.salts[4]
        slot = self.slot_of(key, self.buckets) * 6
        known = slot if self.table[slot] == key else slot + 3
        if ply and self.table[known] == key:
            won = (self.table[known + 2] & 1) == 1
            then_allowed = (self.table[known + 2] & 0xFFFF) >> 1
            if then_allowed <= allowed if won else then_allowed >= allowed:
                if not won and then_allowed != _UNLIMITED:
                    self.ran_out_of_moves = True
                self.zone = self.mirrored(self.table[known + 1], symmetry, True)
                return self.conclude(won, -1, ply)

        before, ran_out_before = self.nodes, self.ran_out_of_moves
        self.ran_out_of_moves = self.is_cramped(allowed)
        won = self.search_moves(allowed, ply, top)
        if not (won or self.ran_out_of_moves):
            allowed = _UNLIMITED
        self.ran_out_of_moves |= ran_out_before
        if not self.halted:
            facts = ((self.nodes - before) << 16) | (allowed << 1) | won
            if self.table[slot] != key and facts < self.table[slot + 2]:
                slot += 3
            self.table[slot] = key
            self.table[slot + 1] = self.mirrored(self.zone, symmetry, False)
            self.table[slot + 2] = facts
        return won

    def search_moves(self, allowed: int, ply: int, top: int) -> bool:
        attacking = self.mover == self.attacker
        if attacking and not self.forcing_only and self.is_drawn():
            return self.conclude(False, -1, ply)
        zone = self.fork_zone() if self.fork >= 0 else 0
        untried = _EVERYWHERE
        end = self.list_moves(top)
        last = min(end, top + _NARROW_MOVES) if attacking and self.narrow else end
        for index in range(top, last):
            cell = self.take_best(index, end)
            if self.uses_zones and not untried & self.bit[cell]:
                continue
            if self.better_move[index] >= 0:
                zone |= self.bit[self.better_move[index]]
                continue
            won = self.search_after(cell, allowed, ply, end)
            if self.halted or won == attacking:
                self.zone |= self.bit[cell]
                return self.conclude(won, cell, ply)
            untried &= self.zone
            zone |= self.zone
        self.zone = zone
        return self.conclude(not attacking, -1, ply)

    def is_drawn(self) -> bool:
        by_potential = self.potential < _ONE_HALF
        # A pairing leaves a smaller zone, so it is worth finding even when the potential is low.
        worth_pairing = self.uses_zones or not by_potential
        if worth_pairing and self.target_count <= _MOST_WINDOWS_TO_PAIR and self.find_pairing():
            self.zone = self.paired_cells
            return True
        if by_potential:
            self.zone = 0
            self.guard_targets(self.length)
        return by_potential

    def fork_zone(self) -> int:
        return self.bit[self.fork] | self.bit[self.fork_one] | self.bit[self.fork_other]

    def guard_targets(self, wanted: int) -> None:
        """Widen the zone until it has this many free cells of each of the attacker's windows."""
        if not self.uses_zones:
            return
        for index in range(self.target_count):
            base = self.targets[index] * self.length
            missing = wanted
            for entry in range(base, base + self.length):
                cell = self.shape.window_cells[entry]
                if self.owner[cell] < 0 and self.zone & self.bit[cell]:
                    missing -= 1
            for entry in range(base, base + self.length):
                cell = self.shape.window_cells[entry]
                if missing > 0 and self.owner[cell] < 0 and not self.zone & self.bit[cell]:
                    self.zone |= self.bit[cell]
                    missing -= 1

    def mirrored(self, zone: int, symmetry: int, backwards: bool) -> int:
        if symmetry == 0 or zone == _EVERYWHERE:
            return zone
        result = 0
        for cell in range(self.cells):
            image = self.shape.images[cell * self.shape.symmetries + symmetry]
            if zone & self.bit[image if backwards else cell]:
                result |= self.bit[cell if backwards else image]
        return result

    def favourite(self) -> int:
        """A sensible move, for when the proof does not single one out."""
        self.attacker, self.forcing_only = 1 - self.mover, False
        self.attacker_reach = self.defender_reach = _UNLIMITED
        self.find_threats()
        if self.attacker_threat >= 0:
            return self.attacker_threat
        end = self.list_moves(0)
        if end:
            return self.take_best(0, end)
        cell = 0
        while self.owner[cell] >= 0:
            cell += 1
        return cell
