"""The shipped strategy by which White wins `compulsory`, as a source for the oracle.

It is a sorted list of *claims*. A claim says that White wins a position, with a capture or the end within so
many plies. One of White's moves, and all of Black's, slide to a claim with fewer plies or capture.
"""

import json
import zlib
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

from boardgames.engines.base import Proof
from boardgames.engines.beads.oracle import Ending
from boardgames.language import _
from boardgames.paths import asset

SOLVED = ("compulsory",)
"""The rule sets that come with a proof."""
FEWEST_BEADS = 11
"""The search finds the rest of the way to the tables."""
_HEADER_BYTES = 128


class Claim(NamedTuple):
    """It is stored as one word, of 25, 25, 1 and 13 bits from the top."""

    us: int
    them: int
    winner_moves: bool
    plies: int

    @staticmethod
    def unpack(word: int) -> "Claim":
        return Claim(word >> 39, word >> 14 & 0x1FFFFFF, bool(word >> 13 & 1), word & 8191)

    def pack(self) -> int:
        return ((self.us << 25 | self.them) << 1 | self.winner_moves) << 13 | self.plies


class ForcedWin(NamedTuple):
    claims: memoryview

    def ending(self, us: int, them: int) -> Ending | None:
        at = bisect_left(self.claims, Claim(us, them, False, 0).pack())
        if at == len(self.claims) or (claim := Claim.unpack(self.claims[at]))[:2] != (us, them):
            return None
        return Ending(Proof.WIN if claim.winner_moves else Proof.LOSS, claim.plies, exact=False)


def shipped(rules: str) -> Path:
    return asset("tables", rules, "opening.proof")


def load(path: Path) -> ForcedWin:
    """Raises OSError or ValueError."""
    data = memoryview(path.read_bytes())
    try:
        header, claims = json.loads(bytes(data[:_HEADER_BYTES])), data[_HEADER_BYTES:].cast("Q")
        if header["format"] == 1 and header["crc"] == zlib.crc32(claims):
            return ForcedWin(claims)
    except (ValueError, TypeError, KeyError):
        pass
    raise ValueError(_("it is not a whole proof in format 1"))
