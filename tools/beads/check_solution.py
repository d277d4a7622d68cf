"""Checks a random sample of each layer of a solution against its successors.

    uv run tools/beads/check_solution.py FOLDER [--sample N] [--seed S]

FOLDER is one rule set's. This shares nothing with the solver but the readable rules in `games`: it reads the
files as docs/solution.md describes them. A position must be stored as a win exactly when some move leaves the
other side with only moves to stored wins, in time for the 100-ply rule. Besides N positions drawn evenly from
a layer, it tries N / 4 of its late wins, the latest among them, and a position two slides before each.
"""

import argparse
import json
import mmap
import random
import struct
import sys
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations, product
from math import inf
from pathlib import Path

from boardgames.games.beads import MAX_BEADS, Beads, BeadsState, is_capture
from boardgames.games.beads_board import NAMES, NEIGHBOURS, POINTS

ORDER = "b1 d1 e2 e4 d5 b5 a4 a2 a1 e1 e5 a5 c1 e3 c5 a3 c2 d3 c4 b3 b2 d2 d4 b4 c3"
PLACES = [NAMES.index(name) for name in ORDER.split()]
BLOCK = 4096
INNERS = [sorted(sum(1 << place for place in some) for some in combinations(range(9), n)) for n in range(10)]


def images() -> Iterator[list[int]]:
    """For each symmetry, the point that lands on each place."""
    for mirror, flip, transpose in product((False, True), repeat=3):
        squares = [divmod(point, 5)[:: -1 if transpose else 1] for point in PLACES]
        yield [5 * (4 - rank if flip else rank) + (4 - file if mirror else file) for rank, file in squares]


IMAGES = list(images())
EDGE = sum(1 << point for point in PLACES[:16])


def read_off(beads: int, points: list[int]) -> int:
    return sum((beads >> point & 1) << place for place, point in enumerate(points))


def ring_order(ring: int) -> tuple[int, int, int]:
    return ring & 255, ring >> 8 & 15, ring >> 12


@cache
def standard_image(edge: int) -> tuple[int, list[int]]:
    return min(
        ((read_off(edge, image[:16]), image) for image in IMAGES), key=lambda pair: ring_order(pair[0])
    )


@cache
def standard_rings() -> list[int]:
    rings, seen = [], set()
    for ring in sorted(range(1 << 16), key=ring_order):
        if ring not in seen:
            rings.append(ring)
            edge = sum(1 << point for place, point in enumerate(PLACES[:16]) if ring >> place & 1)
            seen.update(read_off(edge, image[:16]) for image in IMAGES)
    return rings


class Layer:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        magic, version, length, _ = struct.unpack_from("<8sIII", self.data)
        if (magic, version) != (b"BEADSSOL", 1):
            sys.exit(f"{path} is not a layer in format 1")
        header = json.loads(self.data[20 : 20 + length])
        self.summary = header["summary"]
        self.beads, self.horizon = self.summary["beads"], self.summary["horizon"]
        self.shift = max(self.beads, 6)
        self.rings = [ring for ring in standard_rings() if 0 <= self.beads - ring.bit_count() <= 9]
        self.starts = list(accumulate((len(self.inners(ring)) for ring in self.rings), initial=0))
        self.start_of = dict(zip(self.rings, self.starts, strict=False))
        plane_blocks = -(-(self.starts[-1] << self.shift) // (8 * BLOCK))
        self.late = memoryview(self.data)[BLOCK * (1 + plane_blocks) : BLOCK * (1 + header["blocks"])].cast(
            "Q"
        )

    def inners(self, ring: int) -> list[int]:
        return INNERS[self.beads - ring.bit_count()]

    def address(self, state: BeadsState) -> int:
        mover, occupied = state.mover, state.white | state.black
        ring, image = standard_image(occupied & EDGE)
        number = self.start_of[ring] + self.inners(ring).index(read_off(occupied, image[16:]))
        return number << self.shift | read_off(mover, [point for point in image if occupied >> point & 1])

    def state(self, address: int) -> BeadsState:
        number = address >> self.shift
        at = bisect_right(self.starts, number) - 1
        places = self.inners(self.rings[at])[number - self.starts[at]] << 16 | self.rings[at]
        points = [point for place, point in enumerate(PLACES) if places >> place & 1]
        mover = sum(1 << point for index, point in enumerate(points) if address >> index & 1)
        return BeadsState(mover, sum(1 << point for point in points) - mover, True)

    def is_won(self, address: int) -> bool:
        return bool(self.data[BLOCK + address // 8] >> address % 8 & 1)

    def distance(self, address: int) -> int:
        """Of a win: exact beyond the horizon, and otherwise the horizon."""
        slot = (address * 0x9E3779B97F4A7C15 % 2**64 >> 32) * len(self.late) >> 32
        while entry := self.late[slot]:
            if entry >> 8 == address:
                return entry & 255
            slot = (slot + 1) % len(self.late)
        return self.horizon


class Checker:
    def __init__(self, folder: Path) -> None:
        self.layers = {layer.beads: layer for layer in map(Layer, sorted(folder.glob("*.wins")))}
        if not self.layers or len(self.layers) != max(self.layers):
            sys.exit(f"{folder} does not hold every layer from 01.wins up")
        self.game = Beads(self.layers[1].summary["rules"])
        self.limit = self.layers[1].summary["ply_limit"]

    def locate(self, state: BeadsState) -> tuple[Layer, int]:
        layer = self.layers[(state.white | state.black).bit_count()]
        return layer, layer.address(state)

    def plies_to_lose(self, state: BeadsState) -> float:
        """By what is stored for its successors. It is infinite if some move escapes."""
        slides, plies = [], 0
        for move in self.game.board_moves(state):
            layer, address = self.locate(self.game.play(state, move))
            if not layer.is_won(address):
                return inf
            plies = 1
            if not is_capture(move):
                slides.append((layer, address))
        return max([plies, *(1 + layer.distance(address) for layer, address in slides)])

    def plies_to_win(self, state: BeadsState) -> float:
        plies = inf
        for move in self.game.board_moves(state):
            lost = self.plies_to_lose(self.game.play(state, move))
            if not is_capture(move):
                plies = min(plies, 1 + lost)
            elif lost <= self.limit:  # a capture starts the count afresh
                return 1
        return plies

    def agrees(self, state: BeadsState) -> bool:
        layer, address = self.locate(state)
        plies = self.plies_to_win(state)
        if not layer.is_won(address):
            return plies > self.limit
        # A win two plies on may be at any distance up to the horizon, and counts as being at it.
        stored = layer.distance(address)
        return (
            plies == stored
            if stored > layer.horizon + 2
            else stored <= max(plies, layer.horizon) <= layer.horizon + 2
        )

    def sample(self, beads: int, size: int, rng: random.Random) -> Iterator[BeadsState]:
        for _ in range(size):
            movers = 0
            while not max(1, beads - MAX_BEADS) <= movers <= min(MAX_BEADS, beads - 1):
                movers = rng.getrandbits(beads).bit_count()
            points = [1 << point for point in rng.sample(POINTS, beads)]
            sides, white_to_move = (sum(points[:movers]), sum(points[movers:])), rng.random() < 0.5
            yield BeadsState(*sides[:: 1 if white_to_move else -1], white_to_move)
        layer = self.layers[beads]
        # The table is in no order, so a stretch of it is a fair sample.
        start = rng.randrange(max(1, len(layer.late) - 100 * size))
        entries = [entry for entry in layer.late[start : start + 100 * size] if entry]
        latest = sorted(entries, key=lambda entry: -(entry & 255))[: size // 8]
        states = [layer.state(entry >> 8) for entry in entries[: size // 8] + latest]
        if layer.summary["example"]:
            states += [BeadsState(*layer.summary["example"], True)] * (size // 100 + 1)
        for state in states:
            if state.other:
                yield state
                yield BeadsState(
                    *slid_back(state.white, slid_back(state.black, state.white, rng)[0], rng), True
                )


def slid_back(beads: int, others: int, rng: random.Random) -> tuple[int, int]:
    """The two sides, with one of the first side's beads a step away if any can move."""
    steps = [
        1 << point | 1 << near
        for point in POINTS
        for near in NEIGHBOURS[point]
        if beads >> point & 1 and not (beads | others) >> near & 1
    ]
    return beads ^ rng.choice(steps or [0]), others


def check(folder: Path, size: int, seed: int) -> int:
    """Prints a line for each layer, and returns how many positions were wrong."""
    checker, rng, wrong = Checker(folder), random.Random(seed), 0
    for beads in sorted(checker.layers)[1:]:
        states = list(dict.fromkeys(checker.sample(beads, size, rng)))
        faults = [state for state in states if not checker.agrees(state)]
        print(
            f"{checker.game.rules}, {beads} beads: {len(states)} positions, {len(faults)} wrong", flush=True
        )
        for state in faults[:5]:
            print(f"  {checker.game.format_position(state)}")
        wrong += len(faults)
    return wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    sys.exit(check(args.folder, args.sample, args.seed) > 0)
