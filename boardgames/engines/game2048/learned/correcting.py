"""A run that learns Master's corrections: a relay of short legs, most of them on crowded boards.

A leg plays one stage, from a board that an earlier leg handed on, so the run can dwell on the few stages
where games are lost.
"""

import mmap
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import prod
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from boardgames.engines.base import Stop
from boardgames.engines.game2048.learned import archive, stages
from boardgames.engines.game2048.learned._corrector import Corrector, round_off
from boardgames.engines.game2048.learned._patterns import Patterns
from boardgames.engines.game2048.learned._search import UNIT
from boardgames.engines.game2048.learned.network import Corrections, Network, table_bits
from boardgames.engines.native import zeroed_huge

KIND = "corrections checkpoint"
BITS = 24
_STAGES, _LAST_STAGE_TO_32768 = 240, 127
_FOCUS = 4  # each large tile more makes a crowded stage's legs this many times as frequent
_BEYOND_32768 = 0.05  # those stages are much like the earlier ones
_ROOMY = 200.0  # the frequency of the other stages, which are played only to bring boards along
_WAITING = 2000  # boards kept for the start of each stage
_DARING = 0.55  # see Corrector.run
_TRIALS = 0.125  # the share of legs that dare nothing, and so measure the progress
_COOLING = 100_000_000  # moves; the scale on which the rate falls, and the daring faster
_LEAST_KEPT = 0.01  # smaller corrections are dropped, so that the file packs into 24 MB


class Progress(NamedTuple):
    seconds: float
    moves: int
    """Those learned from."""
    tile_rates: dict[str, float]
    """At depth 1: the product of the shares of the latest trials that got through each stage on the way."""


def _frequency(stage: int) -> float:
    if not stages.is_crowded(stage):
        return _ROOMY
    return float(_FOCUS ** stage.bit_count() * (1 if stage <= _LAST_STAGE_TO_32768 else _BEYOND_32768))


class Correcting:
    def __init__(self, network: Network, bits: int = BITS, values: mmap.mmap | None = None) -> None:
        self.seconds = 0.0
        self.moves = 0
        self._network = network
        self._patterns = Patterns(network.slide_table, bits)
        self._values = zeroed_huge(16 << bits) if values is None else values
        self._waiting: list[list[int]] = [[0], *([] for _ in range(_STAGES))]

    @classmethod
    def resume(cls, network: Network, path: Path) -> "Correcting":
        """Raises ArchiveError."""

        def sizes(header: dict[str, Any]) -> list[int]:
            if header["network"] != network.fingerprint:
                raise archive.ArchiveError("it was made for other weights")
            header["seconds"], header["moves"] = float(header["seconds"]), int(header["moves"])
            header["waiting"] = [list(map(int, header["waiting"][stage])) for stage in range(_STAGES + 1)]
            return [16 << table_bits(header)]

        header, (values,) = archive.read(path, KIND, sizes)
        run = cls(network, table_bits(header), values)
        run.seconds, run.moves, run._waiting = header["seconds"], header["moves"], header["waiting"]
        return run

    def save(self, path: Path) -> None:
        header = {"bits": self._patterns.bits, "network": self._network.fingerprint, "waiting": self._waiting}
        header |= {"seconds": self.seconds, "moves": self.moves}
        archive.write(path, KIND, header, [self._values], level=0)

    def learn(self, seconds: float, threads: int, seed: int, stop: Stop) -> Progress:
        started, rate = perf_counter(), (1 + self.moves / _COOLING) ** -0.5
        most_daring = _DARING * rate / max(self.moves / _COOLING, 1) ** 0.5
        frequencies = list(accumulate(map(_frequency, range(_STAGES))))
        legs, jams = [0] * _STAGES, [0] * _STAGES

        def work(thread: int) -> int:
            dice, moves = Random(f"correct {seed} {thread} {self.moves}"), 0
            corrector = Corrector(self._network, self._patterns, self._values, UNIT, dice.getrandbits(63))
            while perf_counter() < started + seconds and not stop.is_set():
                (stage,) = dice.choices(range(_STAGES), cum_weights=frequencies)
                # While few boards have come so far, an earlier stage is played to bring more.
                while stage and dice.randrange(_WAITING // 10) >= len(self._waiting[stage]):
                    stage -= 1
                # Often the better of two, as Master brings fewer muddled boards than a leg does.
                start = max(dice.choices(self._waiting[stage], k=dice.randint(1, 2)), key=corrector.worth)
                learns = stages.is_crowded(stage)
                daring = most_daring if learns and dice.random() > _TRIALS else 0
                hands_back = not stages.is_crowded(stage + 1)
                board, played = corrector.run(start, stages.end(stage), rate * learns, daring, hands_back)
                moves += played if learns else 0
                legs[stage] += not daring
                jams[stage] += not daring and not board
                if board:
                    self._hand_on(board, self._waiting[stage + 1], dice)
            return moves

        with ThreadPoolExecutor(threads) as pool:
            self.moves += sum(pool.map(work, range(threads)))
        self.seconds += perf_counter() - started
        through = [
            1 - jams[stage] / legs[stage] if legs[stage] else bool(self._waiting[stage + 1])
            for stage in range(_STAGES)
        ]
        rates = {
            str(tile): round(float(prod(through[: tile // stages.WIDTH])), 3) for tile in (8192, 16384, 32768)
        }
        return Progress(round(self.seconds, 3), self.moves, rates)

    @staticmethod
    def _hand_on(board: int, waiting: list[int], dice: Random) -> None:
        if len(waiting) < _WAITING:
            waiting.append(board)
        else:
            waiting[dice.randrange(_WAITING)] = board

    def corrections(self) -> Corrections:
        weights = zeroed_huge(2 << self._patterns.bits)
        round_off(self._values, weights, self._patterns.bits, UNIT, _LEAST_KEPT)
        return Corrections(self._patterns.bits, weights, self._network.fingerprint)
