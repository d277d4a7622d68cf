"""The settings."""

from functools import partial

from pygame import Rect

from boardgames import __version__
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.scene import Dialog


class SettingsDialog(Dialog):
    title = "Settings"

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        self._draw_choice(ui, area, "theme", ("dark", "light"))
        self._draw_choice(ui, area, "animation", ("off", "fast", "normal", "slow"))
        for label, setting, keys in (("Sound", "sound", "m"), ("Full screen", "full_screen", "f11")):
            on = getattr(self.app.settings, setting)
            widgets.switch(ui, ui.take_top(area, 30), label, on, partial(self.app.toggle, setting), keys)
        about = f"Version {__version__}. Your games are kept in {self.app.saves.folder}"
        ui.take_paragraph(area, about, SMALL, ui.theme.muted)
        self.draw_buttons(ui, area, {"Done": self.close})

    def _draw_choice(self, ui: Canvas, area: Rect, setting: str, values: tuple[str, ...]) -> None:
        row, label = ui.take_top(area, ROW), setting.capitalize()
        ui.text(label, ui.take_left(row, 100))
        options = {value: value.capitalize() for value in values}
        current = getattr(self.app.settings, setting)
        widgets.choice(
            ui, row, label, options, current, lambda new: self.app.change_settings(**{setting: new})
        )
