"""What solving some layers will take."""

from typing import NamedTuple

from boardgames.engines.beads.solution import _layout, _vectors
from boardgames.engines.beads.solution.layer import late_limit, sparse_limit
from boardgames.engines.beads.solution.memory import WORD_BYTES

# Fitted to the runs in docs/performance.md.
_SECONDS_A_SET = 60e-6
_SECONDS_A_WORD = 520e-9
_NARROW_SLOWDOWN = 1.7  # without wide.pxd
_INTERPRETED_SLOWDOWN = 100
_LEFT_BY_A_PLY = 0.88  # the share of a layer's remaining work
_BYTES_A_THREAD = 20e6


class Needs(NamedTuple):
    seconds: float
    memory: float
    disk: float


def work(beads: int) -> float:
    """The seconds that one core takes over a layer."""
    seconds = _SECONDS_A_SET * _layout.set_count(beads) + _SECONDS_A_WORD * _layout.plane_words(beads)
    if not _layout.COMPILED:
        return seconds * _INTERPRETED_SLOWDOWN
    return seconds if _vectors.USE_WIDE else seconds * _NARROW_SLOWDOWN


def work_done(layers: list[int], beads: int, ply: int) -> float:
    """The work up to the end of a ply of one of the layers."""
    return sum(work(layer) for layer in layers if layer <= beads) - work(beads) * _LEFT_BY_A_PLY ** (ply + 1)


def estimate(layers: list[int], threads: int) -> Needs:
    """The memory leaves out the smaller layers' files, which the system maps in and out as it has room."""
    memory = max(4 * _layout.plane_words(n) + 2 * (late_limit(n) + sparse_limit(n)) for n in layers)
    disk = sum(2.01 * _layout.plane_words(n) + 1.25 * late_limit(n) + 2048 for n in layers)
    seconds = sum(map(work, layers)) / threads
    return Needs(seconds, WORD_BYTES * memory + _BYTES_A_THREAD * threads, WORD_BYTES * disk)
