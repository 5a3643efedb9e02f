cimport cython

from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.general.proofs.pairing cimport Pairing
from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport Search, i64, u64
from tttlang.engine.general.proofs.threats cimport MoveStack, ThreatScan

cdef int _UNLIMITED, _MOST_WINDOWS_TO_PAIR, _NARROW_MOVES
cdef int _FORCING, _BLOCKING, _SECOND_SEAT, _NARROW, _LAST_FOUL, _SALTS
cdef i64 _ONE_HALF
cdef u64 _EVERYWHERE


cdef class Prover(Search):
    cdef Position position
    cdef Geometry geom
    cdef ThreatScan threats
    cdef MoveStack candidates
    cdef Pairing pairing
    cdef public int attacker, moves_allowed
    cdef public bint blocking_only, forcing_only, narrow, counts_last_foul, learns
    cdef readonly bint attacker_wins, ran_out_of_moves
    cdef readonly int best
    cdef readonly u64 buckets
    cdef bint uses_zones, defender_can_foul, may_force_foul
    cdef u64 zone, question_key
    cdef u64[::1] salts, table

    cdef void work(self) noexcept nogil
    @cython.locals(attacking=bint, in_time=bint)
    cdef bint search(self, int allowed, int ply, int top) noexcept nogil
    cdef void scan(self, int allowed, bint attacking) noexcept nogil
    cdef bint is_short_of_moves(self, int allowed) noexcept nogil
    cdef bint conclude(self, bint won, int move, int ply) noexcept nogil
    cdef bint search_after(self, int cell, int allowed, int ply, int top) noexcept nogil
    @cython.locals(attacking=bint)
    cdef bint search_blocks(self, int cell, int allowed, int ply, int top) noexcept nogil
    @cython.locals(key=u64, packed=u64, slot=i64, known=i64, before=i64, then_allowed=int, won=bint, ran_out_before=bint)
    cdef bint search_remembering(self, int allowed, int ply, int top) noexcept nogil
    @cython.locals(zone=u64, untried=u64, attacking=bint)
    cdef bint search_moves(self, int allowed, int ply, int top) noexcept nogil
    @cython.locals(by_potential=bint, worth_pairing=bint)
    cdef bint is_held(self) noexcept nogil
    cdef u64 fork_zone(self) noexcept nogil
    cdef void guard_targets(self, int wanted) noexcept nogil
    @cython.locals(result=u64)
    cdef u64 mirrored(self, u64 zone, int symmetry, bint backwards) noexcept nogil
    cpdef list favourites(self, int most)
