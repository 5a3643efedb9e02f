"""The transposition table of `WinSearch`, which its threads share without a lock.

An entry is two words: what is known, and that word XOR the position's key. If two threads write
at once, the halves no longer give any key, and the entry is only lost. What is known is packed as

    work << 48 | best cell + 1 << 32 | most << 16 | least

where a win takes from `least` to `most` choices, and `work` grows with the search that showed it.
"""

from tttlang.engine.general.arrays import zeros

NEVER = 0xFFFF
"""The length of a win that cannot be forced."""

_UNKNOWN, _LOW_HALF = NEVER << 16, 0xFFFFFFFF
_BUCKET_BYTES, _FIRST_BUCKETS, _NODES_A_BUCKET, _GROWTH = 64, 256, 8, 8


class WinTable:
    """Bounds on the lengths of wins, in buckets of four entries. It grows up to `memory` bytes."""

    def __init__(self, memory: int) -> None:
        self.most_buckets = max(1, memory // _BUCKET_BYTES)
        self.buckets = min(self.most_buckets, _FIRST_BUCKETS)
        self.words = zeros("Q", 8 * self.buckets)
        self.busy = zeros("Q", 1024)

    def probe(self, key: int) -> int:
        """What is known of a position. One that is not here gets bounds that say nothing."""
        at = 8 * ((key & _LOW_HALF) * self.buckets >> 32)
        for _ in range(4):
            word = self.words[at]
            if word ^ self.words[at + 1] == key and word:
                return word
            at += 2
        return _UNKNOWN

    def store(self, key: int, word: int) -> None:
        """Keep what is known, in the position's own entry or in place of the cheapest one."""
        at = chosen = 8 * ((key & _LOW_HALF) * self.buckets >> 32)
        least_work = _LOW_HALF
        for _ in range(4):
            old = self.words[at]
            if old ^ self.words[at + 1] == key:
                chosen = at
                break
            if old >> 48 < least_work:
                chosen, least_work = at, old >> 48
            at += 2
        self.words[chosen], self.words[chosen + 1] = word, word ^ key

    def make_room(self, nodes: int) -> None:
        """Grow to suit a search of so many nodes. No search may be running."""
        buckets = self.buckets
        while buckets < self.most_buckets and buckets * _NODES_A_BUCKET < nodes:
            buckets *= _GROWTH
        if buckets == self.buckets:
            return
        # The old table is there until its entries are moved, so it must be small beside the new.
        if buckets * _GROWTH > self.most_buckets:
            buckets = self.most_buckets
        old, self.buckets = self.words, buckets
        self.words = zeros("Q", 8 * buckets)
        for at in range(0, len(old), 2):
            if word := old[at]:
                self.store(word ^ old[at + 1], word)

    def is_busy(self, key: int) -> bool:
        """Whether some thread seems to be searching the position. It is only a hint."""
        return self.busy[key >> 54] == key

    def mark_busy(self, key: int, is_busy: bool) -> None:
        """Note that this thread has begun to search the position, or has finished."""
        self.busy[key >> 54] = key if is_busy else 0
