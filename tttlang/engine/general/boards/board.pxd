cimport cython

from tttlang.engine.search cimport Budget, SplitMix, u64

cdef int _GOING_ON, _DRAW, _NO_LIMIT
cdef u64 _ALL_BITS, _MIX_1, _MIX_2


cdef class Board:
    cdef readonly int width, height, cells, players
    # The turn passes even on a move that ends the game. `free` counts the free cells.
    cdef readonly int mover, free
    cdef public int outcome, turn_left
    # `move_count` is the game's own, and never exceeds `max_moves`.
    cdef readonly int move_count, max_moves, move_limit, turn_length
    cdef readonly bint has_turns, is_misere, allows_any_free_cell, lifts
    # The seat that can foul, or -1.
    cdef readonly int fouling_seat
    # The Zobrist key of the stones alone.
    cdef u64 stones_key
    cdef readonly unsigned char[::1] stones
    # The pairs that each seat has captured.
    cdef readonly int[::1] pairs
    # Ultimate's small boards, row by row: the winner's seat, FREE if open, or BLOCKED if full.
    cdef readonly unsigned char[::1] owners
    # The small board in which the next move must be, or -1.
    cdef readonly int due
    # The cell, the mover and any `turn_left` of each move so far.
    cdef readonly short[::1] played, turns_left
    cdef readonly unsigned char[::1] movers
    cdef int[::1] scratch
    # A search puts its own here, so that an `AskingBoard` can halt it on an error or Ctrl-C.
    cdef public Budget budget

    cdef int play(self, int cell) noexcept nogil
    cdef void take_back(self) noexcept nogil
    cdef bint is_legal(self, int cell) noexcept nogil
    cdef bint is_foul(self, int cell) noexcept nogil
    cdef int legal_cells(self, int[::1] out, int start) noexcept nogil
    cdef int outcome_of(self, int cell) noexcept nogil
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    cdef u64 key(self) noexcept nogil
    cdef u64 turned_key(self, u64 stones_key, int symmetry) noexcept nogil
    cdef int lifted_count(self) noexcept nogil
    cdef int lifted_cell(self, int index) noexcept nogil
    cdef int lifted_seat(self, int index) noexcept nogil
    cdef int stones_by_age(self, int seat, int[::1] out) noexcept nogil
    cdef int playout(self, SplitMix rng) noexcept nogil
    cdef int shuffling_playout(self, SplitMix rng, int[::1] cells, int count) noexcept nogil
    cdef void return_to(self, int move_count) noexcept nogil

    cdef int end_move(self, int cell, int outcome, bint has_legal_cell) noexcept nogil
    @cython.locals(count=int)
    cdef int forget_move(self) noexcept nogil
    cdef u64 key_with_turn(self, u64 key) noexcept nogil
    @cython.locals(x=int, y=int)
    cdef int turned(self, int cell, int symmetry) noexcept nogil
    cdef u64 mixed(self, u64 key, u64 number) noexcept nogil
