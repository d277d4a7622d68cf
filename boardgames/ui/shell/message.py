"""A message to acknowledge, or a question to confirm."""

from pygame import Rect

from boardgames.games.text import with_stop
from boardgames.language import N_, _
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.shell.scene import Dialog, Host

PLEASE_NOTE = N_("Please note")
_MOST_CHARACTERS = 900


def sentence(cause: str) -> str:
    """An error's text, which is written to follow a colon, as a sentence of its own."""
    starts_with_file = "." in cause.partition(" ")[0]
    words = cause if starts_with_file else cause[:1].upper() + cause[1:]
    return with_stop(words.removesuffix(".").removesuffix("।"))  # the danda is Bengali's and Hindi's stop


class MessageDialog(Dialog):
    width = 520

    def __init__(self, app: Host, title: str, words: str) -> None:
        super().__init__(app)
        self.title, self.words, self.focus = title, words, "ok"

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, self.words[:_MOST_CHARACTERS])
        self.draw_buttons(ui, area, Command("ok", _("OK"), self.close))


class ConfirmDialog(Dialog):
    def __init__(self, app: Host, title: str, words: str, yes: str, action: Action, no: str = "") -> None:
        super().__init__(app)
        self.title, self.words, self.focus = title, words, "yes"
        self._action = action
        self._buttons = Command("no", no or _("Cancel"), self.close), Command("yes", yes, self._confirm)

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, self.words)
        self.draw_buttons(ui, area, *self._buttons)

    def _confirm(self) -> None:
        self.close()
        self._action()
