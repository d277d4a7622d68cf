"""Big news, such as a result: a heading on the panel, and a flourish that leaves the position in view."""

import math
import random
from enum import Enum, auto
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from boardgames.ui.board import slab
from boardgames.ui.kit import icons, shapes, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.motion import clamp, ease_out
from boardgames.ui.kit.theme import HEADING, SMALL, Colour
from boardgames.ui.shell.scene import Host

_FLOURISH_SECONDS = 1.6
_GOLD, _ON_GOLD = (240, 190, 60), (48, 32, 0)
_CONFETTI = (_GOLD, (255, 255, 255), (20, 160, 146), (226, 84, 64), (80, 120, 230))
_SCRAPS = 70


class Mood(Enum):
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    MILESTONE = auto()
    """A feat after which the game goes on."""


_SOUNDS = {Mood.WIN: "win", Mood.DRAW: "draw", Mood.LOSS: "end", Mood.MILESTONE: "fanfare"}
_ICONS = {Mood.WIN: "trophy", Mood.DRAW: "equal", Mood.LOSS: "flag", Mood.MILESTONE: "star"}


class News(NamedTuple):
    mood: Mood
    headline: str
    detail: str
    spot: Vector2 | None = None
    """Where on the board a milestone was reached."""


def _colours(ui: Canvas, mood: Mood) -> tuple[Colour, Colour]:
    """A face, and the ink for it."""
    quiet = {Mood.DRAW: (ui.theme.accent, ui.theme.on_accent), Mood.LOSS: (ui.theme.hover, ui.theme.text)}
    return quiet.get(mood, (_GOLD, _ON_GOLD))


def draw_heading(ui: Canvas, area: Rect, news: News) -> None:
    """Takes its room from the top of the area."""
    face, ink = _colours(ui, news.mood)
    row = ui.inset(ui.take_top(area, 46, 4), 4, 0)
    emblem = ui.take_left(row, 42, 10).center
    shapes.disc(ui.surface, face, emblem, ui.px(21))
    shapes.stamp(ui.surface, icons.icon(_ICONS[news.mood], ui.px(25), ink), emblem)
    fits = ui.text_width(news.headline, 26, bold=True) <= row.width
    ui.text(news.headline, row, 26 if fits else HEADING, bold=True)
    height = ui.paragraph(news.detail, ui.inset(area, 4, 0), SMALL + 1, ui.theme.muted)
    ui.take_top(area, height / ui.scale)


class Announcer:
    """Times the sound and the flourish of the latest news."""

    def __init__(self, app: Host) -> None:
        self._app = app
        self._starts = -math.inf
        self._sound = ""

    def announce(self, mood: Mood, not_before: float) -> None:
        self._starts, self._sound = max(not_before, self._app.now), _SOUNDS[mood]

    def update(self) -> None:
        if self._sound and self._app.now >= self._starts:
            self._app.play_sound(self._sound)
            self._sound = ""
        elif self._sound:
            self._app.wake_at(self._starts)

    def draw(self, ui: Canvas, board: Rect, news: News) -> None:
        gone, lasts = self._app.now - self._starts, self._app.duration(_FLOURISH_SECONDS)
        if gone >= 0:
            _draw_flourish(ui, board, news, clamp(gone / lasts) if lasts else 1)


def _draw_flourish(ui: Canvas, board: Rect, news: News, progress: float) -> None:
    """`progress` runs from 0 to 1. What is left at 1 lies on the rim, clear of the position."""
    face, ink = _colours(ui, news.mood)
    radius, shown = slab.corner_radius(board.width), ease_out(5 * progress)
    if progress < 1:
        _draw_motion(ui, board, news, progress)
        ui.redraw_in()
    if news.mood is not Mood.LOSS:
        width = ui.px(4)
        # The frame closes in from both sides, in a draw slowly enough to see the two halves meet.
        reach = round(
            (board.width / 2 + width + 1) * (ease_out(1.5 * progress) if news.mood is Mood.DRAW else shown)
        )
        frame = board.inflate(2 * width, 2 * width)
        for left in (frame.left, frame.right - reach):
            with ui.clipped(Rect(left, frame.top, reach, frame.height)):
                shapes.rounded(ui.surface, face, frame, radius + width, width + 1)
    widgets.pill(ui, (board.centerx, board.top + ui.px(10) * shown), news.headline, face, ink, HEADING)


def _draw_motion(ui: Canvas, board: Rect, news: News, progress: float) -> None:
    if news.mood is Mood.LOSS:  # the light dips, and comes back
        veil = (0, 0, 0, 8 * round(11 * math.sin(math.pi * progress)))
        shapes.rounded(ui.surface, veil, board, slab.corner_radius(board.width))
    elif news.mood is Mood.WIN:
        for origin, heading in ((board.bottomleft, 25), (board.bottomright, -25)):
            _draw_confetti(ui, board, Vector2(origin), range(heading - 22, heading + 22), 2.7, progress)
    elif news.mood is Mood.MILESTONE:
        spot = news.spot or Vector2(board.center)
        with ui.clipped(board):
            for delay in (0, 0.15, 0.3):
                if 0 < (share := clamp(1.6 * (progress - delay))) < 1:
                    reach, width = board.width * (0.1 + 0.7 * ease_out(share)), ui.px(9 * (1 - share))
                    pygame.draw.circle(ui.surface, _GOLD, spot, reach, width)
        _draw_confetti(ui, board, spot, range(360), 1.3, progress)


def _draw_confetti(
    ui: Canvas, board: Rect, origin: Vector2, angles: range, speed: float, progress: float
) -> None:
    """Scraps thrown at these angles from straight up. The seed is fixed, so no frame need remember them."""
    dice = random.Random(angles.start)
    for _ in range(_SCRAPS):
        velocity = Vector2(0, -speed * dice.uniform(0.35, 1)).rotate(dice.choice(angles))
        drift = velocity * ease_out(progress) * 0.45 + Vector2(0, 0.55 * progress**2)
        centre, spin = origin + drift * board.width, dice.uniform(-900, 900) * progress
        size = board.width / 70 * clamp(4 * (1 - progress))
        corners = [centre + Vector2(size, 0).rotate(spin + angle) for angle in (30, 150, 210, 330)]
        pygame.draw.polygon(ui.surface, dice.choice(_CONFETTI), corners)
