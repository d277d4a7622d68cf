"""A message to acknowledge, or a question to confirm."""

from typing import TYPE_CHECKING

from pygame import Rect

from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.widgets import Action
from boardgames.ui.scene import Dialog

if TYPE_CHECKING:
    from boardgames.ui.app import App

_MOST_CHARACTERS = 900


def sentence(cause: str) -> str:
    """An error's text, which is written to follow a colon, as a sentence of its own."""
    starts_with_file = "." in cause.partition(" ")[0]
    return (cause if starts_with_file else cause[:1].upper() + cause[1:]).removesuffix(".") + "."


class MessageDialog(Dialog):
    width = 520

    def __init__(self, app: "App", title: str, words: str) -> None:
        super().__init__(app)
        self.title, self.words, self.focus = title, words, "OK"

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, self.words[:_MOST_CHARACTERS])
        self.draw_buttons(ui, area, {"OK": self.close})


class ConfirmDialog(Dialog):
    def __init__(
        self, app: "App", title: str, words: str, yes: str, action: Action, no: str = "Cancel"
    ) -> None:
        super().__init__(app)
        self.title, self.words, self.focus = title, words, yes
        self._yes, self._no, self._action = yes, no, action

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, self.words)
        self.draw_buttons(ui, area, {self._no: self.close, self._yes: self._confirm})

    def _confirm(self) -> None:
        self.close()
        self._action()
