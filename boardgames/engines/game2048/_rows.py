"""The row tables: where a row slides to, what that scores, and what the evaluation charges for the row.

A row is 20 bits, five for each exponent, the leftmost lowest. Four bits would end at the 32768 tile.
"""

from array import array
from collections.abc import Callable
from typing import Any

import cython

from boardgames.engines.game2048.weights import Weights, by_exponent
from boardgames.games.tiles import MAX_EXPONENT

_LARGEST = cython.declare(cython.int, MAX_EXPONENT)


@cython.cfunc
@cython.exceptval(check=False)
def _mirrored(row: cython.longlong) -> cython.longlong:
    return (row & 31) << 15 | (row >> 5 & 31) << 10 | (row >> 10 & 31) << 5 | row >> 15 & 31


@cython.cfunc
@cython.exceptval(check=False)
def _slid_left(row: cython.longlong) -> cython.longlong:
    """The row after the slide, with the points scored from bit 40 up."""
    slid: cython.longlong = 0
    gain: cython.longlong = 0
    shift: cython.int = -5
    can_merge_with: cython.longlong = 0
    while row:
        exponent: cython.longlong = row & 31
        row >>= 5
        if exponent and exponent == can_merge_with and exponent < _LARGEST:
            slid += 1 << shift
            gain += 2 << exponent
            can_merge_with = 0
        elif exponent:
            shift += 5
            slid |= exponent << shift
            can_merge_with = exponent
    return slid | gain << 40


@cython.ccall
def slide_row(row: cython.longlong) -> cython.longlong:
    """Bits 0-19: the row slid left. Bits 20-39: slid right. Above: the points, the same either way."""
    return _slid_left(row) | _mirrored(_slid_left(_mirrored(row))) << 20


@cython.final
@cython.cclass
class _Tariff:
    """The weights, worked out for each exponent."""

    _bulk: cython.longlong[::1]
    _zigzag: cython.longlong[::1]
    _step: cython.longlong[::1]
    _inside: cython.longlong[::1]
    _tile: cython.longlong
    _pair: cython.longlong

    def __init__(self, weights: Weights) -> None:
        self._bulk = array("q", by_exponent(weights.bulk, weights.bulk_power))
        self._zigzag = array("q", by_exponent(weights.zigzag, weights.zigzag_power))
        self._step = array("q", by_exponent(weights.step, weights.step_power))
        self._inside = array("q", by_exponent(weights.inside, weights.inside_power))
        self._tile = round(weights.tile)
        self._pair = round(weights.pair)

    @cython.ccall
    def cost(self, row: cython.longlong) -> cython.longlong:
        cost: cython.longlong = self._inside[row >> 5 & 31] + self._inside[row >> 10 & 31]
        rise: cython.longlong = 0
        fall: cython.longlong = 0
        last_tile: cython.longlong = 0
        shift: cython.int
        for shift in range(0, 20, 5):
            exponent: cython.longlong = row >> shift & 31
            if shift:
                change: cython.longlong = self._zigzag[exponent] - self._zigzag[row >> (shift - 5) & 31]
                rise += max(change, 0)
                fall += max(-change, 0)
            if not exponent:
                continue
            cost += self._tile + self._bulk[exponent]
            if exponent == last_tile:
                cost -= self._pair
            elif last_tile:
                cost += self._step[max(exponent, last_tile)] - self._step[min(exponent, last_tile)]
            last_tile = exponent
        return cost + min(rise, fall)


class _OnDemand(dict):  # type: ignore[type-arg]
    """Interpreted, filling a table would take seconds, so a row is worked out when it is first met."""

    def __init__(self, entry: Callable[[int], int]) -> None:
        self._entry = entry

    def __missing__(self, row: int) -> int:
        self[row] = entry = self._entry(row)
        return entry


def make_tables(weights: Weights) -> tuple[Any, Any]:
    """The slides and the costs, each indexed by a row."""
    tariff: _Tariff = _Tariff(weights)
    if not cython.compiled:
        return _OnDemand(slide_row), _OnDemand(tariff.cost)
    rows: cython.int = (_LARGEST + 1) << 15
    slides: cython.longlong[::1] = array("q", [0]) * rows
    costs: cython.int[::1] = array("i", [0]) * rows
    row: cython.int
    for row in range(rows):
        if max(row & 31, row >> 5 & 31, row >> 10 & 31) <= _LARGEST:
            slides[row] = slide_row(row)
            costs[row] = tariff.cost(row)
    return slides, costs
