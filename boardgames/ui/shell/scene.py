"""What the app asks of a scene and of a dialog, and what they may ask of it."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.language import N_, _, translated
from boardgames.session.jobs import Worker
from boardgames.session.saves import Saves
from boardgames.session.session import AnySession
from boardgames.session.settings import Settings
from boardgames.ui.kit import shapes, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Controls
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import HEADING, PAD, ROW
from boardgames.ui.kit.widgets import Command

APP_NAME = N_("Board Games")


class Host(Protocol):
    """The app, as scenes, dialogs and boards see it. `App` documents each member."""

    now: float
    language: str
    controls: Controls
    saves: Saves
    worker: Worker

    @property
    def settings(self) -> Settings: ...
    @property
    def top(self) -> "Layer": ...
    def change_settings(self, **changes: Any) -> None: ...
    def toggle(self, setting: str) -> None: ...
    def duration(self, seconds: float) -> float: ...
    def wake_at(self, moment: float) -> None: ...
    def play_sound(self, name: str) -> None: ...
    def toast(self, words: str, offer: Command | None = None) -> None: ...
    def warn(self, words: str, title: str = ...) -> None: ...
    def guarded(self) -> AbstractContextManager[None]: ...
    def push(self, scene: "Scene") -> None: ...
    def back(self) -> None: ...
    def open_dialog(self, dialog: "Dialog") -> None: ...
    def close_dialog(self, dialog: "Dialog") -> None: ...
    def open_game(self, session: AnySession) -> None: ...
    def open_lab(
        self, game: AnyGame | None = None, state: Any = None, verdict: str | None = None
    ) -> None: ...
    def open_practice(self, *, course: bool = False) -> None: ...
    def open_settings(self) -> None: ...
    def open_keys(self) -> None: ...


class Layer(ABC):
    """A scene or a dialog. Only the topmost takes input."""

    title = ""
    """A constant is marked with `N_`, and translated as it is drawn."""

    def __init__(self, app: Host) -> None:
        self.app = app
        self.focus: str | None = None
        """The name of the control that gets the keys when this layer comes to the top."""

    @abstractmethod
    def draw(self, ui: Canvas) -> None: ...

    def update(self) -> None:  # noqa: B027
        """Called before each frame, even when the window is minimised."""

    def move_focus(self, name: str) -> None:
        """Takes effect now, or when the dialog that has the keys closes."""
        self.focus = name
        if self.app.top is self:
            self.app.controls.focus = name

    def shortcuts(self) -> list[Shortcut]:
        """The keys that work now. `?` lists them."""
        return []

    def on_key(self, key: Key) -> bool:
        """Sees the keys that the focused control did not use. Returns whether it used this one."""
        return False


class Scene(Layer):
    english_only = False
    """Whether the window speaks English while this scene is on top."""

    def enter(self) -> None:
        """Called each time the scene comes to the top."""

    def leave(self) -> None:
        """Called each time it stops being on top. Stop any background work here."""

    def open_file(self, path: Path) -> bool:
        """Sees a file that was dropped on the window. Unless it returns True, that is opened as a record."""
        return False

    def draw_header(self, ui: Canvas, area: Rect, title: str | None = None) -> Rect:
        """Takes a row with the way back and the title from the area, and returns what is left of that row."""
        row = ui.take_top(area, ROW)
        widgets.icon_button(ui, ui.take_left(row, ROW), "back", _("Back"), self.app.back, "back", "escape")
        heading = ui.text(translated(title or self.title), row, HEADING, bold=True)
        ui.take_left(row, heading.width / ui.scale, PAD)
        return row


class Dialog(Layer):
    """A box as tall as its content. Escape or a click outside closes it."""

    width = 460

    @abstractmethod
    def draw_body(self, ui: Canvas, area: Rect) -> None:
        """Draws rows taken from the top of the area with `ui.take_top`."""

    def close(self) -> None:
        self.app.close_dialog(self)

    @property
    def cancel_button(self) -> Command:
        return Command("cancel", _("Cancel"), self.close)

    def draw(self, ui: Canvas) -> None:
        margin = 1.5 * PAD
        area = ui.inset(ui.centred(self.width, ui.rect.height / ui.scale), margin, margin + PAD / 2)
        trial = area.copy()
        with ui.inert(), ui.clipped(Rect()):
            self._draw_content(ui, trial)
        box = ui.centred(self.width, (trial.top - area.top) / ui.scale + 2 * margin - PAD / 2)
        shapes.fill(ui.surface, (0, 0, 0, 130), ui.rect)
        ui.add(Control("outside", ui.rect, on_click=self.close, focusable=False))
        ui.add(Control("dialog", box, focusable=False))
        ui.panel(box)
        area.top = box.top + ui.px(margin)
        self._draw_content(ui, area)

    def _draw_content(self, ui: Canvas, area: Rect) -> None:
        heading = ui.take_top(area, 28, 12)
        cross = ui.take_right(heading, 28)
        ui.text(translated(self.title), heading, HEADING, bold=True)
        self.draw_body(ui, area)
        widgets.icon_button(ui, cross, "close", _("Close"), self.close, "close", "escape")

    def draw_buttons(self, ui: Canvas, area: Rect, *commands: Command) -> None:
        """A closing row of buttons, the last of them the main one."""
        ui.take_top(area, 0)
        cells = widgets.button_cells(ui, ui.take_top(area, ROW + 4), commands)
        for cell, command in zip(cells, commands, strict=True):
            widgets.button(ui, cell, *command, style="primary" if cell is cells[-1] else "plain")
