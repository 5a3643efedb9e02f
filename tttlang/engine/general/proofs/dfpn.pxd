cimport cython

from tttlang.engine.general.proofs.dfpn_moves cimport Expander
from tttlang.engine.general.proofs.dfpn_graph cimport ProofGraph
from tttlang.engine.general.boards.listed_position cimport ListedPosition
from tttlang.engine.search cimport Search, u64

cdef int _PASS, _LOWER, _ENDLESS, _DEFENCES_TO_COME


cdef class Dfpn(Search):
    cdef readonly ListedPosition position
    cdef ProofGraph graph
    cdef Expander expander
    cdef public int attacker, order
    cdef int root, choice, runner_up
    cdef u64[::1] salts

    cdef void work(self) noexcept nogil
    cdef bint is_stopped(self, int ply) noexcept nogil
    @cython.locals(salt=u64)
    cdef int node_here(self, int order) noexcept nogil
    @cython.locals(attacking=bint, is_new=bint, enough=int)
    cdef void search(self, int node, int proof_limit, int disproof_limit, int ply) noexcept nogil
    cdef void enter(self, int node, int edge) noexcept nogil
    cdef void leave(self, int edge) noexcept nogil
    @cython.locals(attacking=bint, is_passing=bint, total=int, own=int, other=int, least=int)
    cdef void update(self, int node) noexcept nogil
    @cython.locals(plies=int)
    cdef void conclude(self, int node, bint attacking) noexcept nogil
    cdef int proved_child(self, int node) noexcept nogil
    cdef void replay_at_its_order(self, int edge, int model, int ply) noexcept nogil
    cdef bint replay(self, int node, int model, int ply) noexcept nogil
    cdef bint replay_after(self, int node, int edge, int model, int ply) noexcept nogil
