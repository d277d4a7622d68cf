"""Routes the mouse and the keyboard to the controls that the last frame drew."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import Rect, Vector2

from boardgames.ui.kit.keys import ARROWS, Key

Position = tuple[int, int]


@dataclass
class Control:
    """A part of the window that takes input. Its name is what lasts from one frame to the next."""

    name: str
    rect: Rect
    on_click: Callable[[], object] | None = None
    """Also called for Enter and Space."""
    on_press: Callable[[Position], object] | None = None
    on_drag: Callable[[Position], object] | None = None
    on_release: Callable[[Position], object] | None = None
    on_right_press: Callable[[Position], object] | None = None
    on_wheel: Callable[[float, float], object] | None = None
    on_key: Callable[[Key], bool] | None = None
    """Returns whether it used the key."""
    on_text: Callable[[str], object] | None = None
    caret: Rect = field(default_factory=Rect)
    """Where typed text goes."""
    focusable: bool = True
    tooltip: str = ""


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []
        self.mouse: Position = (-1, -1)
        self.hover: str | None = None
        self.pressed: str | None = None
        self.focus: str | None = None
        self.keyboard_in_use = False
        """The focus is shown only then."""
        self.unfinished_text = ""
        """What an input method is still composing."""

    def named(self, name: str | None) -> Control | None:
        return next((control for control in self.all if control.name == name), None)

    def under_mouse(self) -> list[Control]:
        """Topmost first."""
        return [control for control in reversed(self.all) if control.rect.collidepoint(self.mouse)]

    def move(self, position: Position) -> None:
        self.mouse = position
        self.hover = next((control.name for control in self.under_mouse()), None)
        if (held := self.named(self.pressed)) and held.on_drag:
            held.on_drag(position)

    def press(self, position: Position) -> None:
        self.pressed, self.keyboard_in_use = None, False
        self.move(position)
        if control := self.named(self.hover):
            self.pressed = control.name
            # A clicked button takes no focus, so the keys keep going where they went before.
            if control.focusable and not control.on_click:
                self.focus = control.name
            if control.on_press:
                control.on_press(position)

    def release(self, position: Position) -> None:
        control, self.pressed = self.named(self.pressed), None
        self.move(position)
        if control and control.on_release:
            control.on_release(position)
        if control and control.on_click and control.rect.collidepoint(position):
            control.on_click()

    def right_press(self, position: Position) -> None:
        self.move(position)
        if (control := self.named(self.hover)) and control.on_right_press:
            control.on_right_press(position)

    def wheel(self, across: float, up: float) -> None:
        if scroll := next((control.on_wheel for control in self.under_mouse() if control.on_wheel), None):
            scroll(across, up)

    def text(self, typed: str) -> None:
        self.unfinished_text = ""
        if (control := self.named(self.focus)) and control.on_text:
            control.on_text(typed)

    def key(self, key: Key) -> bool:
        """Offers a key to the focused control. Returns whether it was used."""
        control = self.named(self.focus)
        if self.unfinished_text and control and control.on_text:
            return True  # Enter, Backspace and the arrows belong to the input method
        if key.name in ("tab", *ARROWS):
            self.keyboard_in_use = True
        if key.name == "tab":
            self._cycle(-1 if key.shift else 1)
        elif control and control.on_key and control.on_key(key):
            pass
        elif control and control.on_click and key.chord in ("enter", "space"):
            control.on_click()
        else:
            return False
        return True

    def step_focus(self, arrow: str) -> None:
        """Moves the focus to the nearest control in an arrow's direction."""
        here = self.named(self.focus)
        if here is None:
            self._cycle(1)
            return
        heading, origin = Vector2(ARROWS[arrow]), Vector2(here.rect.center)

        def offset(control: Control) -> Vector2:
            return Vector2(Rect(origin, (0, 0)).clamp(control.rect).topleft) - origin

        def distance(control: Control) -> float:
            return offset(control).dot(heading) + 3 * abs(offset(control).cross(heading))

        ahead = [c for c in self.all if c.focusable and offset(c).dot(heading) > 0]
        self.focus = min(ahead, key=distance, default=here).name

    def _cycle(self, step: int) -> None:
        names = [control.name for control in self.all if control.focusable]
        if names:
            start = names.index(self.focus) if self.focus in names else -1 if step > 0 else 0
            self.focus = names[(start + step) % len(names)]
