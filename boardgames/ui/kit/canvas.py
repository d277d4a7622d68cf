"""What a scene draws one frame on. A scene lays itself out afresh each frame, from the window's size."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from pygame import Rect, Surface

from boardgames.ui.kit import shapes, text
from boardgames.ui.kit.controls import Control, Controls
from boardgames.ui.kit.theme import BODY, GAP, RADIUS, Colour, Theme

DESIGN_SIZE = (940, 700)
"""Every window is at least this large in design units, so a layout that fits it is never clipped."""
_MOST_SHRINKING, _SMALLEST_TYPE = 0.75, 11


class Canvas:
    def __init__(
        self, surface: Surface, theme: Theme, controls: Controls | None = None, now: float = 0
    ) -> None:
        self.surface = surface
        self.rect = surface.get_rect()
        self.stage = self.rect
        """The part of the window that passing messages appear in."""
        self.theme = theme
        self.controls = controls or Controls()
        self.now = now
        self.scale = max(min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1]), 0.1)
        self.next_frame = math.inf
        self.interactive = True

    def px(self, units: float) -> int:
        return max(round(units * self.scale), 1) if units else 0

    def redraw_in(self, seconds: float = 0) -> None:
        """Asks for another frame. Without this the window sleeps until there is input."""
        self.next_frame = min(self.next_frame, self.now + seconds)

    def add(self, control: Control, *, ring: bool = True) -> None:
        """Makes a control live, and rings it if it has the keyboard focus. Tab goes in this order."""
        if ring and self.shows_focus(control.name):
            outside = control.rect.inflate(2 * self.px(3), 2 * self.px(3))
            shapes.rounded(self.surface, self.theme.text, outside, self.px(RADIUS + 3), self.px(2))
        if self.interactive:
            control.rect = control.rect.clip(self.surface.get_clip())
            self.controls.all.append(control)

    def hovered(self, name: str) -> bool:
        return self.interactive and self.controls.hover == name

    def focused(self, name: str) -> bool:
        return self.interactive and self.controls.focus == name

    def shows_focus(self, name: str) -> bool:
        return self.focused(name) and self.controls.keyboard_in_use

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def inert(self) -> Iterator[None]:
        """What is drawn meanwhile takes no input."""
        before, self.interactive = self.interactive, False
        try:
            yield
        finally:
            self.interactive = before

    def box(self, rect: Rect, colour: Colour, radius: float = RADIUS, outline: float = 0) -> None:
        shapes.rounded(self.surface, colour, rect, self.px(radius), self.px(outline))

    def panel(self, rect: Rect) -> None:
        self.box(rect, self.theme.panel, 1.5 * RADIUS)
        self.box(rect, self.theme.line, 1.5 * RADIUS, outline=1)

    def text_width(self, words: str, size: float = BODY, *, bold: bool = False) -> int:
        return text.width(words, self.px(size), bold)

    def _size_that(self, fits: Callable[[int], bool], size: float) -> int:
        """In pixels: the size, or one a little smaller if that saves words from being cut short."""
        smaller = range(self.px(size), self.px(max(size * _MOST_SHRINKING, _SMALLEST_TYPE)) - 1, -1)
        return next(filter(fits, smaller), self.px(size))

    def text(
        self,
        words: str,
        rect: Rect,
        size: float = BODY,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: str = "left",
    ) -> Rect:
        """One line, centred from top to bottom, and shrunk or shortened to fit. Returns where it went."""
        pixels = self._size_that(lambda pixels: text.width(words, pixels, bold) <= rect.width, size)
        return self._line(words, rect, pixels, colour, bold, align)

    def _line(
        self, words: str, rect: Rect, pixels: int, colour: Colour | None, bold: bool, align: str
    ) -> Rect:
        shown = text.shorten(words, pixels, rect.width, bold)
        anchor = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        place = Rect(0, 0, text.width(shown, pixels, bold), text.line_height(pixels))
        setattr(place, anchor, getattr(rect, anchor))
        text.draw(self.surface, shown, place.topleft, pixels, colour or self.theme.text, bold)
        return place

    def paragraph_height(self, words: str, width: int, size: float = BODY, *, bold: bool = False) -> int:
        return len(text.wrap(words, self.px(size), width, bold)) * text.line_height(self.px(size))

    def paragraph(
        self,
        words: str,
        rect: Rect,
        size: float = BODY,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: str = "left",
    ) -> int:
        """Wrapped text from the top of the rectangle, shrunk or cut short to fit. Returns its height."""

        def most_lines(pixels: int) -> int:
            return max((rect.height + text.line_height(pixels) // 4) // text.line_height(pixels), 1)

        pixels = self._size_that(lambda p: len(text.wrap(words, p, rect.width, bold)) <= most_lines(p), size)
        step, most = text.line_height(pixels), most_lines(pixels)
        lines = list(text.wrap(words, pixels, rect.width, bold))
        lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
        for index, line in enumerate(lines):
            row = Rect(rect.left, rect.top + index * step, rect.width, step)
            self._line(line, row, pixels, colour, bold, align)
        return len(lines) * step

    # Layout by cutting: each take_* removes a strip and a gap from `area`, and returns the strip.

    def take_top(self, area: Rect, units: float, gap: float = GAP) -> Rect:
        strip = Rect(area.left, area.top, area.width, self.px(units))
        area.top += strip.height + self.px(gap)
        area.height -= strip.height + self.px(gap)
        return strip

    def take_bottom(self, area: Rect, units: float, gap: float = GAP) -> Rect:
        strip = Rect(area.left, area.bottom - self.px(units), area.width, self.px(units))
        area.height -= strip.height + self.px(gap)
        return strip

    def take_left(self, area: Rect, units: float, gap: float = GAP) -> Rect:
        strip = Rect(area.left, area.top, self.px(units), area.height)
        area.left += strip.width + self.px(gap)
        area.width -= strip.width + self.px(gap)
        return strip

    def take_right(self, area: Rect, units: float, gap: float = GAP) -> Rect:
        strip = Rect(area.right - self.px(units), area.top, self.px(units), area.height)
        area.width -= strip.width + self.px(gap)
        return strip

    def take_paragraph(
        self, area: Rect, words: str, size: float = BODY, colour: Colour | None = None, gap: float = GAP
    ) -> None:
        """Draws a paragraph at the top of the area and removes the room that it took."""
        self.take_top(area, self.paragraph(words, area, size, colour) / self.scale, gap)

    def inset(self, rect: Rect, across: float, down: float | None = None) -> Rect:
        return rect.inflate(-2 * self.px(across), -2 * self.px(across if down is None else down))

    def columns(self, rect: Rect, count: int, gap: float = GAP) -> list[Rect]:
        pitch = (rect.width + self.px(gap)) / count
        edges = [rect.left + round(index * pitch) for index in range(count + 1)]
        return [Rect(a, rect.top, b - a - self.px(gap), rect.height) for a, b in pairwise(edges)]

    def columns_for(self, rect: Rect, needs: Sequence[float], gap: float = GAP) -> list[Rect]:
        """Equal columns if each has the units that it needs, and otherwise columns in proportion to those."""
        cells = self.columns(rect, len(needs), gap)
        if all(self.px(need) <= cell.width for need, cell in zip(needs, cells, strict=True)):
            return cells
        share, area = sum(cell.width for cell in cells) / self.scale / sum(needs), rect.copy()
        return [*(self.take_left(area, need * share, gap) for need in needs[:-1]), area]

    def centred(self, width: float, height: float) -> Rect:
        """A rectangle in the middle of the window."""
        rect = Rect(0, 0, self.px(width), self.px(height))
        rect.center = self.rect.center
        return rect
