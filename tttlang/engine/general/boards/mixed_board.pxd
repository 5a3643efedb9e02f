cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.boards.fouls cimport Fouls
from tttlang.engine.general.boards.layout cimport Layout
from tttlang.engine.general.boards.packed_windows cimport PackedWindows
from tttlang.engine.search cimport SplitMix, u64

cdef int _GOING_ON, _DRAW, _FREE
cdef u64 _MULTIPLIER, _INCREMENT, _ALL_BITS


cdef class MixedBoard(Board):
    cdef Py_ssize_t stride, words_a_seat
    cdef int win_length, lose_length, owner_bits, overline_fails
    cdef bint closed_five_fails, has_gravity, has_only_runs
    cdef Layout layout
    cdef PackedWindows windows
    cdef Fouls fouls
    cdef u64[::1] counts, saved_counts
    cdef int[::1] lowest, saved_lowest
    cdef unsigned char[::1] saved_stones

    cdef int play(self, int cell) noexcept nogil
    cdef void take_back(self) noexcept nogil
    cdef bint is_legal(self, int cell) noexcept nogil
    cdef bint is_foul(self, int cell) noexcept nogil
    @cython.locals(end=int)
    cdef int legal_cells(self, int[::1] out, int start) noexcept nogil
    @cython.locals(is_last=bint)
    cdef int outcome_of(self, int cell) noexcept nogil
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    cdef int playout(self, SplitMix rng) noexcept nogil
    @cython.locals(
        seat=int, turn_left=int, outcome=int, left=int, moves_left=int, bits=u64, index=int, cell=int
    )
    cdef int shuffling_playout(self, SplitMix rng, int[::1] cells, int count) noexcept nogil

    @cython.final
    @cython.locals(runs=int)
    cdef int verdict(self, int cell, int seat, bint fills_window) noexcept nogil
    @cython.final
    @cython.locals(judgement=int, ray=int, length=int, before=int, after=int)
    cdef int judge_runs(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(is_closed=bint)
    cdef bint is_line(self, int seat, int length, int before, int after) noexcept nogil
    @cython.final
    @cython.locals(at=int)
    cdef bint makes_shape(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(at=Py_ssize_t, end=Py_ssize_t, first=u64, full=u64, ones=u64)
    cdef bint fills_window(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(at=Py_ssize_t, end=Py_ssize_t, first=u64, word=u64, full=u64, ones=u64, counts=u64)
    cdef bint count_stone(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void put(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(seat=int, column=int, at=Py_ssize_t, end=Py_ssize_t, first=u64)
    cdef void remove(self, int cell) noexcept nogil
    @cython.final
    cdef int free_above(self, int cell) noexcept nogil
