"""Buttons, switches and the like. Each function draws a widget and makes it live for this frame.

A `name` identifies a control, and is never shown. A `label` is only shown, and may be in any language.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from pygame import Rect
from pygame.typing import Point

from boardgames.ui.kit import icons, shapes, text
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import Key, Shortcut, caption
from boardgames.ui.kit.theme import BODY, GAP, RADIUS, SMALL, Colour, mix

Option = TypeVar("Option")
Action = Callable[[], object]
Style = Literal["plain", "primary", "quiet", "selected"]

_ICON = 18


class Command(NamedTuple):
    """An entry in a menu or a row of buttons. Its fields are in the order of `button`'s arguments."""

    name: str
    label: str
    action: Action | None
    """None when it cannot be used just now."""
    icon: str = ""
    keys: str = ""

    @property
    def shortcut(self) -> Shortcut:
        return Shortcut(self.keys, self.label, self.action)


def button(
    ui: Canvas,
    rect: Rect,
    name: str,
    label: str,
    action: Action | None,
    icon: str = "",
    keys: str = "",
    *,
    style: Style = "plain",
    icon_only: bool = False,
    size: float = BODY,
) -> None:
    """A button with no action is disabled. `keys` only appears in the tooltip."""
    theme = ui.theme
    face, ink = {
        "plain": (theme.raised, theme.text),
        "primary": (theme.accent, theme.on_accent),
        "quiet": (None, theme.text),
        "selected": (theme.accent_soft, theme.text),
    }[style]
    if action is None:
        face, ink = face and mix(theme.raised, theme.panel, 0.5), mix(theme.muted, theme.panel, 0.45)
    elif ui.hovered(name):
        face = mix(face, theme.text, 0.14) if face and style != "plain" else theme.hover
    if face:
        ui.box(rect, face)
    if style == "selected":
        ui.box(rect, theme.accent, outline=1.5)
    bold = style in ("primary", "selected")
    icon_room = ui.px(_ICON if icon_only else _ICON + GAP) if icon else 0
    label_room = rect.width - icon_room - ui.px(GAP)
    label_width = 0 if icon_only else ui.text_width(label, size, bold=bold)
    left = rect.centerx - (icon_room + min(label_width, label_room)) // 2
    if icon:
        draw_icon(ui, icon, (left + ui.px(_ICON) / 2, rect.centery), ink)
    if not icon_only:
        ui.text(label, Rect(left + icon_room, rect.top, label_room, rect.height), size, ink, bold=bold)
    needs_tip = icon_only or keys or label_width > label_room
    tooltip = f"{label}   {caption(keys)}".strip() if needs_tip else ""
    ui.add(Control(name, rect, on_click=action, focusable=action is not None, tooltip=tooltip))


icon_button = partial(button, style="quiet", icon_only=True)


def button_width(ui: Canvas, label: str, icon: str = "", size: float = BODY) -> float:
    """The units that a button needs to show its label whole, in any style."""
    return ui.text_width(label, size, bold=True) / ui.scale + (_ICON + GAP if icon else 0) + 1.5 * GAP


def button_cells(
    ui: Canvas, row: Rect, commands: Sequence[Command], gap: float = GAP, size: float = BODY
) -> list[Rect]:
    """A row shared among buttons: equally, unless a label needs more."""
    return ui.columns_for(row, [button_width(ui, each.label, each.icon, size) for each in commands], gap)


def draw_icon(ui: Canvas, name: str, centre: Point, colour: Colour) -> None:
    shapes.stamp(ui.surface, icons.icon(name, ui.px(_ICON), colour), centre)


def switch(
    ui: Canvas,
    rect: Rect,
    name: str,
    label: str,
    on: bool,
    toggle: Action,
    keys: str = "",
    size: float = BODY,
) -> None:
    theme, area = ui.theme, rect.copy()
    track = ui.take_left(area, 30).inflate(0, ui.px(18) - rect.height)
    ui.box(track, theme.accent if on else theme.outline, 9, outline=0 if on else 1.5)
    knob = (track.right - track.height / 2 if on else track.left + track.height / 2, track.centery)
    shapes.disc(ui.surface, theme.on_accent if on else theme.outline, knob, ui.px(6 if on else 5))
    if keys:
        keycap(ui, ui.take_right(area, 20, 4), keys)
    ui.text(label, area, size, theme.accent if ui.hovered(name) else theme.text)
    ui.add(Control(name, rect, on_click=toggle))


def keycap(ui: Canvas, rect: Rect, chords: str) -> Rect:
    """Draws each chord as a small key, against the right edge. Returns the room that is left."""
    right = rect.right
    for chord in reversed(chords.split()):
        cap = Rect(0, 0, max(ui.text_width(caption(chord), 12) + ui.px(10), ui.px(20)), ui.px(20))
        cap.midright = (right, rect.centery)
        ui.box(cap, ui.theme.raised, 5)
        ui.text(caption(chord), cap, 12, ui.theme.muted, align="centre")
        right = cap.left - ui.px(4)
    return Rect(rect.topleft, (right - rect.left, rect.height))


def choice(
    ui: Canvas,
    rect: Rect,
    name: str,
    options: Mapping[Option, str],
    current: Option,
    choose: Callable[[Option], object],
    size: float = BODY,
) -> None:
    """A row of options, one of them chosen. Each is a control named 'name.option'."""
    cells = ui.columns_for(rect, [button_width(ui, label, size=size) for label in options.values()], 4)
    for cell, (option, label) in zip(cells, options.items(), strict=True):
        style: Style = "selected" if option == current else "plain"
        key = getattr(option, "value", option)
        button(ui, cell, f"{name}.{key}", label, partial(choose, option), style=style, size=size)


def progress_bar(ui: Canvas, rect: Rect, share: float) -> None:
    track = rect.inflate(0, ui.px(6) - rect.height)
    ui.box(track, ui.theme.hover, 3)
    ui.box(Rect(track.topleft, (round(track.width * share), track.height)), ui.theme.accent, 3)


def slider(ui: Canvas, rect: Rect, name: str, value: int, most: int, change: Callable[[int], object]) -> None:
    """A whole number from 0 to `most`."""
    track = ui.inset(rect, GAP, 0)
    share = value / most if most else 0
    progress_bar(ui, track, share)
    shapes.disc(ui.surface, ui.theme.accent, (track.left + track.width * share, rect.centery), ui.px(8))

    def drag(position: Position) -> None:
        change(min(max(round((position[0] - track.left) / track.width * most), 0), most))

    def on_key(key: Key) -> bool:
        target = {"left": value - 1, "right": value + 1, "home": 0, "end": most}.get(key.chord)
        if target is not None:
            change(min(max(target, 0), most))
        return target is not None

    ui.add(Control(name, rect, on_press=drag, on_drag=drag, on_key=on_key))


def pill_rect(ui: Canvas, centre: Point, words: str, size: float = SMALL) -> Rect:
    height = text.line_height(ui.px(size)) + ui.px(4)
    rect = Rect(0, 0, ui.text_width(words, size, bold=True) + ui.px(size), height)
    rect.center = (round(centre[0]), round(centre[1]))
    return rect


def pill(ui: Canvas, centre: Point, words: str, face: Colour, ink: Colour, size: float = SMALL) -> Rect:
    """A short label on its own background, kept inside the window."""
    rect = pill_rect(ui, centre, words, size).clamp(ui.rect)
    ui.box(rect, face, RADIUS * size / SMALL)
    ui.text(words, rect, size, ink, bold=True, align="centre")
    return rect
