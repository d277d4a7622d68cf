"""The list of keys."""

from pygame import Rect

from boardgames.language import N_
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import PAD
from boardgames.ui.shell.scene import Dialog, Host


class KeysDialog(Dialog):
    # Translators: the list of keyboard shortcuts.
    title = N_("Keys")
    width = 820

    def __init__(self, app: Host, shortcuts: list[Shortcut]) -> None:
        super().__init__(app)
        self._shortcuts = [shortcut for shortcut in shortcuts if shortcut.label]

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        rows = (len(self._shortcuts) + 1) // 2
        height = min(28, 560 / rows)
        for index in range(rows):
            cells = ui.columns(ui.take_top(area, height, 0), 2, 2.5 * PAD)
            for cell, shortcut in zip(cells, self._shortcuts[index::rows], strict=False):
                ui.text(shortcut.label, widgets.keycap(ui, cell, shortcut.chords), 14)
        ui.take_top(area, 0)
