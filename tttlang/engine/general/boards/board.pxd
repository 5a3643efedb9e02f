cimport cython

from tttlang.engine.search cimport Budget, SplitMix, u64

cdef int _GOING_ON, _DRAW, _FREE, _NO_LIMIT
cdef u64 _ALL_BITS, _MIX_1, _MIX_2


cdef class Board:
    cdef readonly int width, height, cells, players
    # The turn passes even on a move that ends the game. `free` counts the free cells.
    cdef readonly int mover, free
    cdef public int outcome, turn_left
    # `move_count` is the game's own, and never exceeds `max_moves`.
    cdef readonly int move_count, max_moves, move_limit, turn_length
    cdef readonly bint is_misere
    cdef readonly unsigned char[::1] stones
    # The pairs that each seat has captured.
    cdef readonly int[::1] pairs
    # Ultimate's small boards, row by row: the winner's seat, FREE if open, or BLOCKED if full.
    cdef readonly unsigned char[::1] owners
    # The small board in which the next move must be, or -1.
    cdef readonly int due
    # The cell, the mover and `turn_left` of each move so far.
    cdef readonly short[::1] played, turns_left
    cdef readonly unsigned char[::1] movers
    cdef int[::1] scratch
    # A search puts its own here, so that an `AskingBoard` can halt it on an error or Ctrl-C.
    cdef public Budget budget

    cdef int play(self, int cell) noexcept nogil
    cdef void take_back(self) noexcept nogil
    cdef bint is_legal(self, int cell) noexcept nogil
    cdef int legal_cells(self, int[::1] out, int start) noexcept nogil
    cdef int outcome_of(self, int cell) noexcept nogil
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    cdef u64 key(self) noexcept nogil
    cdef int lifted_count(self) noexcept nogil
    cdef int lifted_cell(self, int index) noexcept nogil
    cdef int lifted_seat(self, int index) noexcept nogil
    cdef int playout(self, SplitMix rng) noexcept nogil

    cdef int end_move(self, int cell, int outcome, bint has_legal_cell) noexcept nogil
    @cython.locals(count=int)
    cdef int forget_move(self) noexcept nogil
    cdef u64 key_with_turn(self, u64 key) noexcept nogil
    cdef u64 mixed(self, u64 key, u64 number) noexcept nogil
