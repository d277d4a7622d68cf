"""The operating system's window: its size, its pixel density, its events and its text input."""

import os
import sys

import pygame

from boardgames.games.errors import InputError
from boardgames.language import _, translated
from boardgames.paths import asset
from boardgames.session.settings import Settings
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.shell.scene import APP_NAME

SMALLEST = (640, 480)
# pygame does not tell what a title bar and a task bar take. A centred window must clear either, in points.
_DESKTOP_MARGINS = (32, 120)
# There SDL runs a loop of its own, and does not return, for as long as the window is dragged or resized.
_HAS_MODAL_LOOP = sys.platform in ("win32", "darwin")


class Window:
    def __init__(self, settings: Settings) -> None:
        _start_display()
        self.native = pygame.Window(APP_NAME, SMALLEST, resizable=True, allow_high_dpi=True, hidden=True)
        wanted, room = (settings.window_width, settings.window_height), self._room()
        self.native.minimum_size = list(map(min, SMALLEST, room))
        self.native.size = list(map(min, map(max, wanted, SMALLEST), room))
        self.native.position = pygame.WINDOWPOS_CENTERED
        self.native.set_icon(pygame.transform.smoothscale(pygame.image.load(asset("icon.png")), (128, 128)))
        self.native.show()
        self.maximised, self.minimised, self.full_screen = settings.window_maximised, False, False
        if self.maximised:
            self.native.maximize()
        self._remembered_size = self.native.size
        self._typing: tuple[str, pygame.Rect] | None = None
        pygame.key.stop_text_input()
        self.set_full_screen(settings.full_screen)
        pygame.key.set_repeat(350, 45)

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        """Pixels to a point. The window's size and the mouse are in points, and the drawing is in pixels."""
        return self.surface.width / self.native.size[0]

    def _room(self) -> list[int]:
        """The largest size that leaves the whole window and its title bar on the screen."""
        scale = self.density if pygame.display.get_driver() == "windows" else 1  # only Windows gives pixels
        desktop = pygame.display.get_desktop_sizes()[0]
        return [int(side / scale) - margin for side, margin in zip(desktop, _DESKTOP_MARGINS, strict=True)]

    def events(self) -> list[pygame.Event]:
        if _HAS_MODAL_LOOP:
            # Unlike `get`, `wait` lets go of the GIL, so the AI thinks on while the window is dragged.
            first = pygame.event.wait(1)
            events = [first] * (first.type != pygame.NOEVENT) + pygame.event.get(pump=False)
        else:
            events = pygame.event.get()
        for event in events:
            self._follow(event.type)
        return events

    def _follow(self, event_type: int) -> None:
        match event_type:
            case pygame.WINDOWMINIMIZED:
                self.minimised = True
            case pygame.WINDOWMAXIMIZED:
                self.minimised, self.maximised = False, True
            case pygame.WINDOWRESTORED if not self.minimised and not self.full_screen:
                self.maximised = False
            case pygame.WINDOWRESTORED | pygame.WINDOWSHOWN | pygame.WINDOWEXPOSED:
                self.minimised = False

    def changed_settings(self, settings: Settings) -> dict[str, int]:
        """A size counts only if the player chose it, so a small screen leaves the stored one as it is."""
        changes: dict[str, int] = {}
        if self.maximised != settings.window_maximised:
            changes["window_maximised"] = self.maximised
        if not (self.maximised or self.full_screen) and self.native.size != self._remembered_size:
            self._remembered_size = changes["window_width"], changes["window_height"] = self.native.size
        return changes

    def type_into(self, control: Control | None) -> bool:
        """Text input is on only in a field, or an input method would swallow the shortcuts.

        Starting it again would forget a dead key, so that is done only when the focus moves. Returns
        whether it did, which drops any unfinished text.
        """
        typing = (control.name, control.caret) if control and control.on_text else None
        before, self._typing = self._typing, typing
        if typing and typing != before:  # an input method lists its candidates beside this
            pygame.key.set_text_input_rect([round(number / self.density) for number in typing[1]])
        if moved := (typing and typing[0]) != (before and before[0]):
            pygame.key.stop_text_input()
        if moved and typing:
            pygame.key.start_text_input()
        return moved

    def set_full_screen(self, on: bool) -> None:
        if on and not self.full_screen:
            self.native.set_fullscreen(desktop=True)
        elif self.full_screen and not on:
            self.native.set_windowed()
        self.full_screen = on

    def to_pixels(self, position: Position) -> Position:
        return round(position[0] * self.density), round(position[1] * self.density)

    def show(self, title: str) -> None:
        title = f"{translated(title)} – {_(APP_NAME)}" if title else _(APP_NAME)
        if self.native.title != title:
            self.native.title = title
        self.native.flip()

    def close(self) -> None:
        self.native.destroy()


def _start_display() -> None:
    hints = {
        "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
        "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
        "SDL_WINDOWS_DPI_SCALING": "1",
        "SDL_IME_SHOW_UI": "1",
        "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    }
    for name, value in hints.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"cannot open a window: {error}") from None
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError("cannot open a window: no display was found. The commands in --help need none")
    if driver == "x11":
        # Frames are drawn in software, so passing them through OpenGL would only cost time and memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_allow_screensaver(True)
