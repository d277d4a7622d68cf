"""A list of actions to pick one from."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import GAP, PAD, ROW, mix
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.scene import Dialog, Host

_MOST_IN_A_COLUMN = 9


class MenuDialog(Dialog):
    def __init__(self, app: Host, title: str, items: Sequence[Command]) -> None:
        super().__init__(app)
        self.title, self._items = title, items
        self._columns = 1 + (len(items) > _MOST_IN_A_COLUMN)
        self.width = 700 if self._columns > 1 else 440
        self.focus = next((item.name for item in items if item.action), None)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(i.keys, i.label, partial(self._pick, i.action)) for i in self._items if i.action]

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        rows = -(-len(self._items) // self._columns)
        block = ui.take_top(area, rows * (ROW + 2))
        for index, column in enumerate(ui.columns(block, self._columns, PAD)):
            for item in self._items[index * rows : (index + 1) * rows]:
                self._draw_item(ui, ui.take_top(column, ROW, 2), item)

    def _draw_item(self, ui: Canvas, row: Rect, item: Command) -> None:
        ink = ui.theme.text if item.action else mix(ui.theme.muted, ui.theme.panel, 0.45)
        if item.action:
            if ui.hovered(item.name):
                ui.box(row, ui.theme.hover)
            ui.add(Control(item.name, row, on_click=partial(self._pick, item.action)))
        inside = ui.inset(row, GAP, 0)
        if item.icon:
            widgets.draw_icon(ui, item.icon, ui.take_left(inside, 22).center, ink)
        ui.text(item.label, widgets.keycap(ui, inside, item.keys), colour=ink)

    def _pick(self, action: widgets.Action) -> None:
        self.close()
        action()
