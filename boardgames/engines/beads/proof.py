"""A proof of a forced win, on disk and in play. `_checker` says what its claims mean."""

import json
import zlib
from array import array
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

from boardgames.engines.base import Proof
from boardgames.engines.beads import endgame
from boardgames.engines.beads.endgame import Endgames
from boardgames.games.beads import QUIET_PLY_LIMIT, BeadsState
from boardgames.paths import asset

SOLVED = ("compulsory",)
"""The rule sets that come with the opening of a proof."""
OPENING_BEADS = 11
"""The fewest in a position of that opening. The rest is ten times as large, and the search finds it again."""
_HEADER_BYTES = 128


class ForcedWin(NamedTuple):
    rules: str
    position: str
    """The side to move here wins."""
    claims: memoryview
    """Sorted 64-bit words."""

    def plies(self, state: BeadsState, *, attacking: bool) -> int | None:
        """The most plies to the next capture, if the proof holds the position and the clock leaves time."""
        key = (state.mover << 25 | state.other) << 1 | attacking
        at = bisect_left(self.claims, key << 13)
        if at == len(self.claims) or self.claims[at] >> 13 != key:
            return None
        plies = self.claims[at] & 8191
        return plies if len(state.earlier) + plies <= QUIET_PLY_LIMIT else None

    def opening(self) -> "ForcedWin":
        claims = array("Q", (claim for claim in self.claims if (claim >> 14).bit_count() >= OPENING_BEADS))
        return self._replace(claims=memoryview(claims))

    def is_lost(self, state: BeadsState) -> bool:
        return not endgame.barred(state) and self.plies(state, attacking=False) is not None

    def winning_moves(self, state: BeadsState, moves: list[int], endgames: Endgames) -> list[int]:
        """The moves that keep to the proof. Once a position has stood twice, the way on may be a draw."""
        plies = None if endgame.barred(state) else self.plies(state, attacking=True)

        def keeps_to_it(move: int, plies: int) -> bool:
            if ending := endgames.after(state, move):
                return ending.outcome is Proof.WIN
            left = self.plies(endgame.play(state, move), attacking=False)
            return left is not None and (move >> 10 > 0 or left < plies)

        return [] if plies is None else [move for move in moves if keeps_to_it(move, plies)]


def shipped(rules: str) -> Path:
    return asset("tables", rules, "opening.proof")


def save(win: ForcedWin, path: Path) -> None:
    header = {"format": 1, "rules": win.rules, "position": win.position, "crc": zlib.crc32(win.claims)}
    path.write_bytes(json.dumps(header).encode().ljust(_HEADER_BYTES - 1) + b"\n" + bytes(win.claims))


def load(path: Path) -> ForcedWin:
    """Raises OSError or ValueError."""
    data = memoryview(path.read_bytes())
    try:
        header, claims = json.loads(bytes(data[:_HEADER_BYTES])), data[_HEADER_BYTES:].cast("Q")
        if header["format"] == 1 and header["crc"] == zlib.crc32(claims):
            return ForcedWin(header["rules"], header["position"], claims)
    except (ValueError, TypeError, KeyError):
        pass
    raise ValueError("it is not a whole proof in format 1")
