"""The switch between languages, in which each has its own name in its own script."""

from pygame import Rect

from boardgames.language import _, current_language
from boardgames.language.catalogues import names
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import PAD
from boardgames.ui.shell.scene import Host


def switch_width(ui: Canvas) -> float:
    return sum(widgets.button_width(ui, name) + PAD for name in names().values())


def draw_switch(app: Host, ui: Canvas, row: Rect) -> None:
    widgets.choice(ui, row, "language", names(), app.language, lambda new: app.change_settings(language=new))


def caveat() -> str:
    if current_language() == "en":
        return ""
    return _("This translation was made by an AI model. No native speaker has checked it.")
