"""While the tree is dragged nothing else changes, so the rest of the scene is copied instead of drawn."""

from pygame import Rect

from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import Theme


class Backdrop:
    """A frame's pixels around a hole, and the controls of that frame."""

    def __init__(self, ui: Canvas, hole: Rect) -> None:
        width, height = ui.rect.size
        sides = (
            Rect(0, 0, width, hole.top),
            Rect(0, hole.bottom, width, height - hole.bottom),
            Rect(0, hole.top, hole.left, hole.height),
            Rect(hole.right, hole.top, width - hole.right, hole.height),
        )
        self._pieces = [(ui.surface.subsurface(side).copy(), side) for side in sides]
        self._controls = list(ui.controls.all)
        self._made_for: tuple[Rect, Theme] = ui.rect, ui.theme

    def suits(self, ui: Canvas) -> bool:
        return self._made_for == (ui.rect, ui.theme)

    def draw(self, ui: Canvas) -> None:
        ui.surface.blits(self._pieces)
        ui.controls.all += self._controls
