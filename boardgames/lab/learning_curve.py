"""The plot of a 2048 training run: the mean score against the time spent."""

import math
from collections.abc import Sequence

from boardgames.lab import svg
from boardgames.lab.pen import LIGHT, Drawing, Pen, Point, blend

_TITLE = "2048: mean score at depth 1"
_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 690, 56, 336


def to_svg(curve: Sequence[Point]) -> str:
    """Each point is the minutes of training and the mean score."""
    return svg.to_svg(Drawing(_TITLE, (_WIDTH, _HEIGHT), lambda pen: _paint(pen, curve)))


def _ticks(most: float) -> list[float]:
    """Round numbers from 0 to `most` or just beyond."""
    power = 10.0 ** math.floor(math.log10(most / 6))
    step = next(power * digit for digit in (1, 2, 5, 10) if 6 * power * digit >= most)
    return [step * count for count in range(math.ceil(most / step) + 1)]


def _paint(pen: Pen, curve: Sequence[Point]) -> None:
    minutes, scores = (_ticks(max(*values, 0.001)) for values in zip(*curve, strict=True))

    def place(minute: float, score: float) -> Point:
        across, up = minute / minutes[-1], score / scores[-1]
        return _LEFT + (_RIGHT - _LEFT) * across, _BOTTOM - (_BOTTOM - _TOP) * up

    pen.box((0, 0, _WIDTH, _HEIGHT), 0, LIGHT.paper)
    pen.text((_LEFT, 26), _TITLE, 17, LIGHT.ink, bold=True, left=True)
    pen.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 42), "Minutes of training", 13, LIGHT.muted)
    for score in scores:
        pen.line(place(0, score), place(minutes[-1], score), blend(LIGHT.faint, LIGHT.paper, 0.6), 1)
        pen.text((_LEFT - 38, place(0, score)[1]), f"{score:,.0f}", 13, LIGHT.muted)
    for minute in minutes:
        pen.text((place(minute, 0)[0], _BOTTOM + 16), f"{minute:g}", 13, LIGHT.muted)
    places = [place(*point) for point in curve]
    for start, end in zip([places[0], *places], places, strict=False):
        pen.line(start, end, LIGHT.best, 2)
        pen.box((end[0] - 2.5, end[1] - 2.5, 5, 5), 2.5, LIGHT.best)
