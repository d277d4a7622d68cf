"""Turns a search value, which means nothing to a player, into the slider's chance of staying alive.

It is a logistic fit to self-play, made by benchmarks/calibrate_2048.py.
"""

import math
from operator import mul
from typing import NamedTuple


class Fit(NamedTuple):
    horizon: int
    """The chance is that of lasting this many more slides, with good play."""
    weights: tuple[float, ...]
    """In the log-odds of lasting, one for each of `features`."""

    def chance(self, cells: bytes, tidiness: float) -> float:
        """An estimate, and so never 0 or 1."""
        terms = features(cells, max(tidiness, _DOUBT))
        return min(max(1 / (1 + math.exp(-sum(map(mul, self.weights, terms)))), _DOUBT), 1 - _DOUBT)


CLASSIC = Fit(100, (7.782, 2.271, -0.551, -0.751))
DUEL = Fit(25, (4.885, 3.295, -0.560, -0.797))

_DOUBT = 1e-12
_SPOTLESS = 0.01  # disorder that does no harm; it keeps small differences between tidy boards small
_LEAST_LARGE = 5  # tiles from 32 up wait long for a partner


def features(cells: bytes, tidiness: float) -> tuple[float, ...]:
    """`tidiness` is the value as a share of the best that these tiles allow: 1 is spotless, 0 is stuck."""
    total = sum(1 << exponent for exponent in cells if exponent)
    large_tiles = (total >> _LEAST_LARGE).bit_count()
    return 1.0, math.log(tidiness / (_SPOTLESS + max(1 - tidiness, 0))), large_tiles, total.bit_length()


def log_odds(chance: float) -> float:
    """Kept finite, so that choices in a hopeless position do not differ without limit."""
    chance = min(max(chance, 0.01), 1 - _DOUBT)
    return math.log(chance / (1 - chance))
