"""How a solved layer is stored. docs/solution.md describes the format.

Only the wins are kept for good, since a position is lost when every move leads to a win. The losses are
working files: the larger layers are solved from them, and they are deleted when the last layer is done.
"""

import mmap
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import comb
from pathlib import Path
from typing import NamedTuple

from boardgames.engines.beads.solution import _layout, _stored, header
from boardgames.engines.beads.solution.memory import BLOCK_BYTES, WORD_BYTES, Buffer, whole_blocks
from boardgames.games.beads import MAX_BEADS
from boardgames.language import _
from boardgames.paths import user_folder
from boardgames.storage import replacing

_MAGIC = b"BEADSSOL"
_PIECE_BYTES = BLOCK_BYTES << 12  # Ctrl-C is heard between pieces


class Plane(StrEnum):
    WINS = "wins"
    LOSSES = "losses"


class SliceCounts(NamedTuple):
    """Results for the mover, over all placements of so many beads a side."""

    mover: int
    other: int
    win: int
    draw: int
    loss: int


@dataclass(frozen=True)
class Summary:
    """What is known about a layer without reading its planes."""

    rules: str
    beads: int
    ply_limit: int
    wins: list[int]
    """Placements won by the side to move, for each number of beads that it has."""
    losses: list[int]
    horizon: int
    """Every win that is further off than this has its distance stored."""
    longest_win: int
    example: list[int]
    """The mover's and the other side's beads in one of the longest wins, if there is a win."""

    def slices(self) -> Iterator[SliceCounts]:
        for mover in range(max(1, self.beads - MAX_BEADS), min(MAX_BEADS, self.beads - 1) + 1):
            win, loss = self.wins[mover], self.losses[mover]
            placements = comb(25, self.beads) * comb(self.beads, mover)
            yield SliceCounts(mover, self.beads - mover, win, placements - win - loss, loss)


def rules_folder(rules: str, folder: Path | None = None) -> Path:
    return (folder or user_folder() / "solution") / rules


def layer_path(folder: Path, beads: int, plane: Plane) -> Path:
    return folder / f"{beads:02}.{plane}"


def plane_blocks(beads: int) -> int:
    return whole_blocks(_layout.plane_words(beads))


def write_layer(path: Path, summary: Summary, sections: Sequence[Buffer]) -> None:
    """The sections are a plane and, for the wins, the table of late wins. Each is of whole blocks."""
    blocks = sum(len(section) for section in sections) // BLOCK_BYTES
    fields = {"plane": path.suffix[1:], "blocks": blocks, "summary": asdict(summary)}
    checksums = bytearray()
    with replacing(path) as file:
        file.write(header.pack(_MAGIC, fields))
        for section in sections:
            for piece in _pieces(section):
                checksums += _stored.checksums(piece, len(checksums) // WORD_BYTES)
                file.write(piece)
        file.write(checksums)


def _pieces(blocks: Buffer) -> Iterator[memoryview]:
    return (memoryview(blocks)[start : start + _PIECE_BYTES] for start in range(0, len(blocks), _PIECE_BYTES))


class LayerFile:
    """A layer's file, mapped for as long as anything refers to it. Opening it checks only the header."""

    def __init__(self, folder: Path, rules: str, beads: int, plane: Plane) -> None:
        self.path = layer_path(folder, beads, plane)
        with self.path.open("rb") as file:
            fields = header.unpack(self.path, _MAGIC, file.read(BLOCK_BYTES))
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.summary = Summary(**fields["summary"])
        if (self.summary.rules, self.summary.beads, fields["plane"]) != (rules, beads, plane):
            raise header.damage(self.path, _("it holds another layer"))
        end = BLOCK_BYTES * (1 + fields["blocks"])
        if len(self._map) != end + WORD_BYTES * fields["blocks"]:
            raise header.damage(self.path, _("it has the wrong length"))
        self.blocks = memoryview(self._map)[BLOCK_BYTES:end]
        self.checksums = memoryview(self._map)[end:]

    def check_whole(self) -> None:
        checksums = bytearray()
        for piece in _pieces(self.blocks):
            checksums += _stored.checksums(piece, len(checksums) // WORD_BYTES)
        if checksums != self.checksums:
            raise header.damage(self.path, _("a block fails its checksum"))

    def expect_scattered_reads(self) -> None:
        """Stops the system from reading far ahead of each look-up."""
        if sys.platform != "win32":
            self._map.madvise(mmap.MADV_RANDOM)
