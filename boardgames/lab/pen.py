"""What a picture is drawn with. The window and each picture format supply a pen, and share all the rest."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

Rgb = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""
Tint = Callable[[Rgb], Rgb]

MOVE_MARK = (0, 110, 100)  # the last move on a small board
LETTER_WIDTH = 0.6  # of the type size; a guess, since a layout must not depend on the fonts at hand
BASELINE = 0.36  # of the type size: how far the baseline lies below the middle of a line of text


class Pen(Protocol):
    def line(self, start: Point, end: Point, colour: Rgb, width: float) -> None: ...

    def polygon(self, points: Sequence[Point], fill: Rgb, outline: Rgb, width: float) -> None: ...

    def box(
        self, box: Box, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0
    ) -> None: ...

    def text(
        self, at: Point, words: str, size: float, colour: Rgb, bold: bool = False, left: bool = False
    ) -> None:
        """Centred on the point, or starting from it."""

    def sprite(
        self, key: Hashable, centre: Point, size: Point, scale: float, paint: Callable[["Pen"], None]
    ) -> None:
        """A small drawing of this size about (0, 0). Equal keys draw alike, so a pen may keep the result."""


class Drawing(NamedTuple):
    """What every picture format is made from."""

    title: str
    size: Point
    paint: Callable[[Pen], None]


@dataclass(frozen=True)
class Palette:
    paper: Rgb
    ink: Rgb
    muted: Rgb
    faint: Rgb
    """What was pruned."""
    best: Rgb
    on_best: Rgb
    current: Rgb
    current_fill: Rgb
    cut: Rgb
    max_fill: Rgb
    min_fill: Rgb
    chance_fill: Rgb


LIGHT = Palette(
    paper=(255, 255, 255),
    ink=(38, 34, 30),
    muted=(94, 87, 78),
    faint=(166, 160, 151),
    best=(6, 104, 96),
    on_best=(255, 255, 255),
    current=(168, 96, 0),
    current_fill=(255, 214, 120),
    cut=(190, 36, 28),
    max_fill=(218, 232, 250),
    min_fill=(250, 224, 218),
    chance_fill=(232, 224, 248),
)
DARK = Palette(
    paper=(36, 34, 32),
    ink=(240, 236, 229),
    muted=(184, 177, 167),
    faint=(108, 103, 97),
    best=(94, 206, 190),
    on_best=(10, 36, 33),
    current=(242, 190, 92),
    current_fill=(110, 78, 16),
    cut=(255, 128, 112),
    max_fill=(46, 68, 102),
    min_fill=(102, 56, 52),
    chance_fill=(76, 60, 108),
)


def blend(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def disc(pen: Pen, at: Point, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0) -> None:
    pen.box((at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), radius, fill, outline, width)


def cross(pen: Pen, at: Point, reach: float, colour: Rgb, width: float) -> None:
    for side in (-reach, reach):
        pen.line((at[0] - reach, at[1] - side), (at[0] + reach, at[1] + side), colour, width)


def text_width(words: str, size: float) -> float:
    return len(words) * size * LETTER_WIDTH
