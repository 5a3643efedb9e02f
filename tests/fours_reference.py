"""A naive search for wins by continuous fours, which shares nothing with the engine."""

from reference import naive_foul

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class GaveUp(Exception):
    pass


def wins_by_fours(game, most_positions=2000):
    """Whether the mover wins by fours alone. It tries them all, or else raises GaveUp."""
    cells = frozenset(map(tuple, game.rules.geometry.points()))
    is_black, is_renju, failed = game.to_move == game.black, game.rule == "renju", set()

    def line(cell, step, offsets):
        return [(cell[0] + n * step[0], cell[1] + n * step[1]) for n in offsets]

    rows = (line(cell, step, range(5)) for cell in cells for step in DIRECTIONS)
    windows = sorted(row for row in rows if cells.issuperset(row))

    def gaps(own, other, held):
        near = (row for row in windows if row[0] in own or row[1] in own or row[2] in own)
        full = (row for row in near if len(own.intersection(row)) == held and other.isdisjoint(row))
        return sorted({cell for row in full for cell in row} - own)

    def is_five(cell, own, other, black):
        for step in DIRECTIONS:
            low, high = -1, 1
            while line(cell, step, [low])[0] in own:
                low -= 1
            while line(cell, step, [high])[0] in own:
                high += 1
            if high - low == 6:
                if not (game.rule == "caro" and other.issuperset(line(cell, step, [low, high]))):
                    return True
            elif high - low > 6 and not (game.exact or (is_renju and black)):
                return True
        return False

    def fives(own, other, black):
        return [cell for cell in gaps(own, other, 4) if is_five(cell, own, other, black)]

    def is_foul(cell, own, other, black):
        return is_renju and black and naive_foul(set(own), set(cells - own - other), cell)

    def blocks(own, other, threats):
        near = {at for step in DIRECTIONS for at in line(threats[0], step, range(-5, 6))}
        for cell in sorted(near & cells - own - other) if game.rule == "caro" else threats[:1]:
            later = other | {cell}
            if not any(at != cell and is_five(at, own, later, is_black) for at in threats):
                yield from [] if is_foul(cell, other, own, not is_black) else [later]

    def attack(own, other):
        if fives(own, other, is_black):
            return True
        if (own, other) in failed:
            return False
        if len(failed) > most_positions:
            raise GaveUp
        for cell in gaps(own, other, 3):
            more = own | {cell}
            threats = fives(more, other, is_black)
            if not threats or fives(other, more, not is_black):
                continue
            if is_foul(cell, own, other, is_black):
                continue
            if all(attack(more, later) for later in blocks(more, other, threats)):
                return True
        failed.add((own, other))
        return False

    stones = game.stones()
    own = frozenset(tuple(at) for at, owner in stones.items() if owner == game.to_move)
    return attack(own, frozenset(map(tuple, stones)) - own)
