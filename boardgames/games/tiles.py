"""The 2048 board: sliding, merging, and how a board is written.

A board is 16 bytes, row by row from the top left. Each is a tile's exponent: 0 is empty, 3 is the 8 tile.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from boardgames.games.grid.cells import EMPTY_CELL
from boardgames.games.grid.reader import Grid
from boardgames.language import N_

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
_DIRECTION_SETS = [tuple(d for bit, d in enumerate(DIRECTIONS) if bits >> bit & 1) for bits in range(16)]
_POINTS = r"""["']?\s*+[:=]?\s*+(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d),?"""
_GRID = Grid(
    4,
    dict.fromkeys("0xo", EMPTY_CELL) | {str(1 << n): str(1 << n) for n in range(1, MAX_EXPONENT + 1)},
    N_(
        "{text} in {row} is not a tile, which is 0 or a power of two from 2 to 131072; "
        "a position looks like {example}"
    ),
    EXAMPLE,
    captions={
        "place": r"""(?<![a-z])(?<![a-z] )(place)\.?(?=[ \t]*+(?:score|target|["']|$))""",
        "score": rf"""["']?(?<![a-z_])(?<!best )(?<!high )(?<!top )(?<!max )score{_POINTS}""",
        "target": rf"(?<![a-z_])target{_POINTS}",
    },
)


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


@cache
def _line_freedom(line: bytes) -> int:
    """Bit 0 is set if the line can slide towards its start, and bit 1 if towards its end."""
    forwards, backwards = (_slide_line(tuple(way))[0] != way for way in (line, line[::-1]))
    return forwards | backwards << 1


def open_slides(cells: bytes) -> tuple[str, ...]:
    """The directions that change the board."""
    free = _line_freedom
    columns = free(cells[::4]) | free(cells[1::4]) | free(cells[2::4]) | free(cells[3::4])
    rows = free(cells[:4]) | free(cells[4:8]) | free(cells[8:12]) | free(cells[12:])
    return _DIRECTION_SETS[columns | rows << 2]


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


def read_board(text: str) -> tuple[bytes, dict[str, str]]:
    """The tiles, and whichever of place, score and target are written beside them."""
    cells, said = _GRID.read(text)
    return bytes(0 if cell == EMPTY_CELL else int(cell).bit_length() - 1 for cell in cells), said


def parse_board(text: str) -> bytes:
    return read_board(text)[0]
