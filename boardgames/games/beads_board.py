"""The Twelve Beads board: 25 points joined by 56 lines.

Point 0 is a1, point 4 is e1 and point 24 is e5. A set of points is an integer with one bit for each.
"""

from collections.abc import Iterator

SIZE = 5
POINTS = range(SIZE * SIZE)
NAMES = tuple(f"{'abcde'[point % SIZE]}{point // SIZE + 1}" for point in POINTS)


def _rays(point: int, length: int) -> Iterator[tuple[int, ...]]:
    """The next `length` points along each drawn line through a point."""
    rank, file = divmod(point, SIZE)
    on_diagonal = (rank + file) % 2 == 0
    for right in (-1, 0, 1):
        for up in (-1, 0, 1):
            drawn = on_diagonal if right and up else bool(right or up)
            if drawn and 0 <= file + length * right < SIZE and 0 <= rank + length * up < SIZE:
                yield tuple(point + step * (up * SIZE + right) for step in range(1, length + 1))


NEIGHBOURS = tuple(tuple(near for (near,) in _rays(point, 1)) for point in POINTS)
JUMPS = tuple(tuple((over, landing) for over, landing in _rays(point, 2)) for point in POINTS)
LINES = tuple((point, near) for point in POINTS for near in NEIGHBOURS[point] if point < near)

_BY_NAME = sorted(POINTS, key=NAMES.__getitem__)


def points_in(bits: int) -> list[int]:
    """The points of a set, in the order of their names."""
    return [point for point in _BY_NAME if bits >> point & 1]
