"""The numbers that the compiled modules and their callers agree on."""

import mmap

from boardgames.games.beads import Path, captured

RULES = ("traditional", "compulsory", "single")
"""Compiled code knows a rule set by its place here."""

# A score is in hundredths of a bead, for the side to move.
BEAD = 100
WIN = 16_000
"""Less the plies to the end of the game."""
TABLE_WIN = 15_000
"""Less the plies to a capture that leads to a won table position."""
PROVEN = 14_000
"""Every score beyond this is a forced result; no evaluation comes near."""
LIKELY_WIN = 10 * BEAD
"""A table win whose way may lead through a third repetition."""
INFINITE = WIN + 1

MAX_PLY = 120
"""Only captures are searched beyond this, 23 at the most."""
MOVE_ROOM = 1 << 17
"""More than the moves of any position: 12 beads with 8,796 routes each."""

# A table entry is 0 for a draw, else 2 * plies + 1 for a loss and 2 * plies + 2 for a win.
DRAWN = 0
UNKNOWN = 255
"""What a probe gives for a position with no sound table."""
PAGE_BITS = 12
"""A table has a checksum for each page of 4,096 entries."""


def pack(path: Path) -> int:
    """A move as compiled code knows it: 5 bits for its end, 5 for its start, 25 for the beads it takes."""
    return sum(1 << point for point in captured(path)) << 10 | path[0] << 5 | path[-1]


def zeroed(size: int) -> mmap.mmap:
    """Memory that costs nothing until it is touched."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
