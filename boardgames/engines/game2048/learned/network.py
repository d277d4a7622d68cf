"""The learned network as players use it: its shape, its weights, and what its worth means in points."""

import mmap
import os
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.engines.game2048.checks import in_range
from boardgames.engines.game2048.learned import archive
from boardgames.engines.game2048.learned._board import FEWEST_CELLS, MOST_CELLS, SlideTable
from boardgames.engines.game2048.learned._patterns import FEWEST_BITS, MOST_BITS
from boardgames.paths import asset

KIND, CORRECTIONS = "weights", "corrections"
STRIDE = 256
"""The step in the sum of the tiles from one entry of `Network.points` to the next."""
OVERRIDE = "BOARDGAMES_2048_WEIGHTS"


class Shape(NamedTuple):
    cells: int = MOST_CELLS
    """In each of the four tuples."""
    ranked_from: int = 7
    """From this exponent up, the network sees only the order of the tiles."""
    horizon: int = 2048
    """A move this far ahead counts 1/e times as much as the next one."""

    @property
    def size(self) -> int:
        return 4 << 4 * self.cells

    @classmethod
    def of(cls, header: dict[str, Any]) -> "Shape":
        shape = cls(*map(int, header["shape"]))
        if not (FEWEST_CELLS <= shape.cells <= MOST_CELLS and 7 <= shape.ranked_from < 16 <= shape.horizon):
            raise ValueError(shape)
        return shape


class Corrections(NamedTuple):
    """What Master adds to the network's sums. The other levels play without them."""

    bits: int
    """In an index of the table."""
    weights: mmap.mmap
    network: int
    """The fingerprint of the network that they were learned for."""

    def write(self, path: Path) -> None:
        archive.write(
            path, CORRECTIONS, {"bits": self.bits, "network": self.network}, [self.weights], level=6
        )


@dataclass(frozen=True)
class Network:
    shape: Shape
    slide_table: SlideTable
    weights: mmap.mmap
    points: list[int]
    """For each sum of the tiles, the further score of a board whose worth is 1."""
    corrections: Corrections | None = None

    @property
    def fingerprint(self) -> int:
        """Tells one training's weights from another's, without reading them all."""
        return zlib.crc32(self.weights[: 1 << 16])

    def further_score(self, total: int, worth: float) -> float:
        """`total` is the sum of the tiles."""
        while total >= STRIDE * (len(self.points) - 1) > 0:
            total -= 1 << total.bit_length() - 1  # too few games came so far: do without the largest tile
        entry, rest = divmod(total, STRIDE)
        low, high = (self.points[min(at, len(self.points) - 1)] for at in (entry, entry + 1))
        return worth * (low + (high - low) * rest / STRIDE)

    def write(self, path: Path) -> None:
        archive.write(path, KIND, {"shape": self.shape, "points": self.points}, [self.weights], level=6)


def read(path: Path) -> Network:
    """Raises ArchiveError."""

    def sizes(header: dict[str, Any]) -> list[int]:
        if min(header["points"]) < 0:
            raise ValueError("points")
        return [2 * Shape.of(header).size]

    header, (weights,) = archive.read(path, KIND, sizes)
    shape = Shape.of(header)
    return Network(shape, SlideTable(shape.ranked_from), weights, header["points"])


def table_bits(header: dict[str, Any]) -> int:
    return in_range("bits", int(header["bits"]), FEWEST_BITS, MOST_BITS)


def corrections_beside(weights: Path) -> Path:
    return weights.with_suffix(f".{CORRECTIONS}")


def read_corrected(path: Path) -> Network:
    """The network, with the corrections that lie beside it, if any do. Raises ArchiveError."""
    network, beside = read(path), corrections_beside(path)
    if not beside.exists():
        return network
    try:
        header, (weights,) = archive.read(beside, CORRECTIONS, lambda header: [2 << table_bits(header)])
        if header.get("network") != network.fingerprint:
            raise archive.ArchiveError("it was made for other weights")
    except archive.ArchiveError as error:
        raise archive.ArchiveError(f"{beside.name}: {error}") from error
    return replace(network, corrections=Corrections(table_bits(header), weights, network.fingerprint))


def chosen_path() -> Path:
    return Path(os.environ.get(OVERRIDE) or asset("networks", "2048.weights")).expanduser()


@cache
def loading(path: Path) -> Future[Network]:
    """Reads a file once, on a thread of its own. Every engine shares the result."""
    reader = ThreadPoolExecutor(1, "weights")
    future = reader.submit(read_corrected, path)
    reader.shutdown(wait=False)
    return future
