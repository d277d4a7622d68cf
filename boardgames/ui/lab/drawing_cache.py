"""Keeps the last drawing of a tree, so that a pan has only the newly bared strips to draw."""

from collections.abc import Callable, Hashable

from pygame import Rect, Surface

from boardgames.lab.pen import Pen, Rgb
from boardgames.lab.picture import View
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.lab.pen import SurfacePen

SETTLE_SECONDS = 0.25  # after a pan, one whole drawing mends the seams in thinned-out edges


class DrawingCache:
    def __init__(self) -> None:
        self.pen = SurfacePen(Surface((0, 0)))
        self._surface = self.pen.surface
        self._shown: Hashable = None
        self._origin = (0, 0)
        self._settles_at: float | None = None

    def draw(
        self,
        ui: Canvas,
        rect: Rect,
        view: View,
        paper: Rgb,
        content: Hashable,
        paint: Callable[[Pen, View], None],
    ) -> None:
        """`content` must change whenever `paint` would draw something else through the same view."""
        if self._surface.size != rect.size:
            self._surface = Surface(rect.size, 0, ui.surface)
        surface, (width, height) = self._surface, rect.size
        origin = round(view.origin[0] - rect.left), round(view.origin[1] - rect.top)
        across, down = origin[0] - self._origin[0], origin[1] - self._origin[1]
        shown = content, paper, rect.size, view.zoom, view.pitch, view.largest
        settled = self._settles_at is not None and ui.now >= self._settles_at and not ui.controls.pressed
        strips = []
        if shown != self._shown or settled or abs(across) >= width or abs(down) >= height:
            strips, self._settles_at = [surface.get_rect()], None
        elif across or down:
            surface.scroll(across, down)
            strips = [
                Rect(0 if across > 0 else width + across, 0, abs(across), height),
                Rect(0, 0 if down > 0 else height + down, width, abs(down)),
            ]
            self._settles_at = ui.now + SETTLE_SECONDS
        self._shown, self._origin, self.pen.surface = shown, origin, surface
        for strip in filter(None, strips):
            surface.set_clip(strip)
            surface.fill(paper)
            paint(self.pen, view._replace(area=(strip.x, strip.y, strip.width, strip.height), origin=origin))
        surface.set_clip(None)
        ui.surface.blit(surface, rect)
        self.pen.surface = ui.surface
        if self._settles_at is not None and not ui.controls.pressed:
            ui.redraw_in(self._settles_at - ui.now)
