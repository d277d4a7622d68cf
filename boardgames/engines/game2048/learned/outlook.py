"""What Master can expect from a board: its chance of the next large tile, and the points still to come.

The danger in 2048 follows the sum of the tiles: each set bit of the sum, from 64 up, is a tile that takes up
a cell. A *hazard* is minus the logarithm of a chance of getting through, so hazards add up along a game.
benchmarks/outlook_2048.py fits the figures to Master's games, and checks them against other games.
"""

import math
from itertools import accumulate
from typing import NamedTuple

from boardgames.engines.game2048.learned import stages
from boardgames.games.game2048 import WINNING_EXPONENT
from boardgames.games.tiles import MAX_EXPONENT

_BLOCK = 64  # in the sum of the tiles
_BLOCKS = (2 << MAX_EXPONENT) // _BLOCK
_LAG = 16  # by the time the last merges are made, the sum is about this far past the tile
_DEALT = 2.2  # the mean new tile
_UNSCORED = 0.4 / _DEALT  # points missed for each unit of the sum, as a dealt 4 scores nothing
_FADING = math.exp(-_BLOCK / _DEALT / 2048)  # of a danger in the network's eyes, with each block before it
_DOUBT = 1e-4  # an estimate is never a certainty


class Fit(NamedTuple):
    peak: float = 0.3
    """The hazard of a block with nine large tiles, such as the last before 32768."""
    ease: float = 15.0
    """Each large tile fewer divides the hazard by this."""
    gloom: float = 0.229
    """The share of the hazards in sight that shows in a corrected board's usual health."""
    roomy: float = 0.994
    """The usual health in the other stages, where the network alone sees no hazard coming."""
    slack: float = 0.15
    """Health that is short of the usual by no more than this, in logarithms, adds no hazard."""
    weight: float = 0.6
    """The added hazard for each unit beyond that."""


def next_large_tile(cells: bytes) -> int:
    return 1 << max(max(cells) + 1, WINNING_EXPONENT)


def _points_at(total: int) -> float:
    """The score of a game whose tiles are the bits of this sum."""
    return sum(bit - 1 << bit for bit in range(total.bit_length()) if total >> bit & 1) - _UNSCORED * total


def _between(table: list[float], total: int) -> float:
    block, rest = divmod(min(max(total - _LAG, 0), _BLOCKS * _BLOCK - 1), _BLOCK)
    return table[block] + (table[block + 1] - table[block]) * rest / _BLOCK


class Outlook:
    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._hazards = [fit.peak * fit.ease ** (block.bit_count() - 9) for block in range(_BLOCKS)]
        self._so_far = list(accumulate(self._hazards, initial=0.0))
        ahead = accumulate(self._hazards[::-1], lambda later, hazard: hazard + _FADING * later, initial=0.0)
        self._in_sight = list(ahead)[::-1]
        self._further = self._further_scores()

    def _further_scores(self) -> list[float]:
        """The usual further score from the start of each block."""
        further = [0.0] * (_BLOCKS + 1)
        for block in reversed(range(_BLOCKS)):
            gain = _points_at((block + 1) * _BLOCK) - _points_at(block * _BLOCK)
            through = math.exp(-self._hazards[block])
            further[block] = (1 - through) * _BLOCK + through * (gain + further[block + 1])
        return further

    def _usual_health(self, total: int) -> float:
        if not stages.is_crowded(stages.stage_of(total)):
            return self._fit.roomy
        return math.exp(-min(self._fit.gloom * _between(self._in_sight, total), 3))

    def chance(self, total: int, goal: int, health: float) -> float:
        """Of making the tile `goal`, from a board whose tiles add up to `total`."""
        usual = max(_between(self._so_far, goal + _LAG) - _between(self._so_far, total), 0)
        shortfall = math.log(self._usual_health(total) / max(health, _DOUBT))
        added = max(shortfall - self._fit.slack, 0) + max(min(shortfall, 0), -usual)
        return min(max(math.exp(-usual - self._fit.weight * added), _DOUBT), 1 - _DOUBT)

    def further_score(self, total: int, health: float) -> float:
        return _between(self._further, total) * health / self._usual_health(total)
