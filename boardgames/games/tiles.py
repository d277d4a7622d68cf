"""The 2048 board: sliding, merging, and how a board is written.

A board is 16 bytes, row by row from the top left. Each is a tile's exponent: 0 is empty, 3 is the 8 tile.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from boardgames.games.errors import MalformedError
from boardgames.games.text import quoted

DIRECTIONS = ("up", "down", "left", "right")
MAX_EXPONENT = 17
EMPTY = bytes(16)
CELL_NAMES = tuple(f"{'abcd'[cell % 4]}{4 - cell // 4}" for cell in range(16))
EXAMPLE = "2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,0"

# The cells of each direction, line by line, each line starting at the wall that the tiles move to.
_LANES = {
    "left": [4 * row + column for row in range(4) for column in range(4)],
    "right": [4 * row + column for row in range(4) for column in (3, 2, 1, 0)],
    "up": [4 * row + column for column in range(4) for row in range(4)],
    "down": [4 * row + column for column in range(4) for row in (3, 2, 1, 0)],
}
_GATHER = {direction: itemgetter(*lanes) for direction, lanes in _LANES.items()}
_SCATTER = {direction: itemgetter(*map(lanes.index, range(16))) for direction, lanes in _LANES.items()}
_EXPONENTS = {str(1 << exponent): exponent for exponent in range(1, MAX_EXPONENT + 1)}
_EXPONENTS |= dict.fromkeys("0.-_", 0)


def _stops(line: Sequence[int]) -> dict[int, int]:
    """Where each tile of a line comes to rest. Two that rest in one place merge."""
    stops: dict[int, int] = {}
    last, can_merge_with = -1, 0
    for place, exponent in enumerate(line):
        if not exponent:
            continue
        if exponent == can_merge_with < MAX_EXPONENT:
            can_merge_with = 0
        else:
            last, can_merge_with = last + 1, exponent
        stops[place] = last
    return stops


@cache
def _slide_line(line: tuple[int, ...]) -> tuple[bytes, int]:
    after, gain = bytearray(4), 0
    for place, stop in _stops(line).items():
        if after[stop]:
            after[stop] += 1
            gain += 1 << after[stop]
        else:
            after[stop] = line[place]
    return bytes(after), gain


@lru_cache(maxsize=8)  # a move is usually checked and then played
def slide(cells: bytes, direction: str) -> tuple[bytes, int]:
    """The board after a slide, and the points scored."""
    lanes = _GATHER[direction](cells)
    a, gain_a = _slide_line(lanes[:4])
    b, gain_b = _slide_line(lanes[4:8])
    c, gain_c = _slide_line(lanes[8:12])
    d, gain_d = _slide_line(lanes[12:])
    return bytes(_SCATTER[direction](a + b + c + d)), gain_a + gain_b + gain_c + gain_d


def journeys(cells: bytes, direction: str) -> dict[int, int]:
    """The cell that each tile slides to, for animation."""
    lanes = _LANES[direction]
    return {
        lanes[first + place]: lanes[first + stop]
        for first in range(0, 16, 4)
        for place, stop in _stops([cells[cell] for cell in lanes[first : first + 4]]).items()
    }


def tile(exponent: int) -> int:
    return 1 << exponent if exponent else 0


def format_board(cells: bytes) -> str:
    return "/".join(",".join(str(tile(e)) for e in cells[first : first + 4]) for first in range(0, 16, 4))


def parse_board(text: str) -> bytes:
    """Reads sixteen tiles from text that is already plain."""
    rows: list[list[str]] = []
    for number, line in enumerate(text.split("\n"), start=1):
        for row in re.split(r"[/\])]", line):
            words = re.findall(r"[^\s,;|\[\]()\"']+", row)
            for word in words:
                if word not in _EXPONENTS:
                    raise MalformedError(
                        f"{quoted(word)} is not a tile; write 0 or a power of two from 2 to 131072", number
                    )
            if words:
                rows.append(words)
    for number, words in enumerate(rows, start=1):
        if len(rows) > 1 and len(words) != 4:
            raise MalformedError(f"row {number}, {quoted(','.join(words))}, needs 4 tiles, as in {EXAMPLE}")
    if sum(map(len, rows)) != 16:
        raise MalformedError(f"{quoted(text)} is not 4 rows of 4 tiles, as in {EXAMPLE}")
    return bytes(_EXPONENTS[word] for words in rows for word in words)
