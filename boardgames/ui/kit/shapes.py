"""Smooth shapes. Each is drawn large and scaled down, and the small ones are cached."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from boardgames.ui.kit.theme import Colour

Points = tuple[tuple[float, float], ...]


def smooth(size: tuple[int, int], colour: Colour, paint: Callable[[Surface, int], object]) -> Surface:
    """Calls `paint(surface, zoom)` on an enlarged surface, and returns that at the given size."""
    zoom = 4 if size[0] * size[1] < 40_000 else 2
    large = Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))  # so that the edges fade to the colour and not to black
    paint(large, zoom)
    return pygame.transform.smoothscale(large, size)


def stamp(surface: Surface, sprite: Surface, centre: Point, opacity: float = 1, scale: float = 1) -> None:
    """Draws a sprite by its centre."""
    if scale != 1:
        sprite = pygame.transform.smoothscale_by(sprite, max(scale, 0))
    sprite.set_alpha(round(255 * opacity))
    surface.blit(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)))
    sprite.set_alpha(255)


@lru_cache(maxsize=256)
def disc_sprite(radius: int, colour: Colour, width: int = 0) -> Surface:
    def paint(large: Surface, zoom: int) -> None:
        pygame.draw.circle(large, colour, (radius * zoom, radius * zoom), radius * zoom, width * zoom)

    return smooth((2 * radius, 2 * radius), colour, paint)


def disc(surface: Surface, colour: Colour, centre: Point, radius: float, width: float = 0) -> None:
    """A filled circle, or a ring if it has a width."""
    stamp(surface, disc_sprite(max(round(radius), 1), colour, max(round(width), 1) if width else 0), centre)


def fill(surface: Surface, colour: Colour, rect: Rect) -> None:
    """Like Surface.fill, but a translucent colour blends."""
    rect = rect.clip(surface.get_clip())
    if len(colour) == 3:
        surface.fill(colour, rect)
    elif rect:
        veil = Surface(rect.size, pygame.SRCALPHA)
        veil.fill(colour)
        surface.blit(veil, rect)


def rounded(surface: Surface, colour: Colour, rect: Rect, radius: int, width: int = 0) -> None:
    """A rectangle with round corners: filled, or an outline if it has a width."""
    r = min(max(radius, width), rect.width // 2, rect.height // 2)
    if r < 1:
        fill(surface, colour, rect)
        return
    corners = disc_sprite(r, colour, width)
    for x, from_x in ((rect.left, 0), (rect.right - r, r)):
        for y, from_y in ((rect.top, 0), (rect.bottom - r, r)):
            surface.blit(corners, (x, y), (from_x, from_y, r, r))
    edge = width or r
    for y in (rect.top, rect.bottom - edge):
        fill(surface, colour, Rect(rect.left + r, y, rect.width - 2 * r, edge))
    sides = [(rect.left, width), (rect.right - width, width)] if width else [(rect.left, rect.width)]
    for x, thickness in sides:
        fill(surface, colour, Rect(x, rect.top + r, thickness, rect.height - 2 * r))


@lru_cache(maxsize=16)
def shadow_sprite(size: tuple[int, int], radius: int, blur: int, opacity: int) -> Surface:
    """A soft shadow for a rounded rectangle, `2 * blur` larger on every side."""
    shrink = max(blur // 4, 1)  # a blur hides the detail, so work small
    full = (size[0] + 4 * blur, size[1] + 4 * blur)
    small = Surface((full[0] // shrink, full[1] // shrink), pygame.SRCALPHA)
    body = small.get_rect().inflate(-4 * blur // shrink, -4 * blur // shrink)
    pygame.draw.rect(small, (0, 0, 0, opacity), body, border_radius=radius // shrink)
    for _ in range(2):
        small = pygame.transform.box_blur(small, max(blur * 2 // 3 // shrink, 1))
    return pygame.transform.smoothscale(small, full)


def paint_stroke(surface: Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """A thick line with round ends and joints, not smoothed."""
    corners = [Vector2(point) for point in points]
    for start, end in pairwise(corners):
        if start != end:
            side = (end - start).normalize().rotate(90) * width / 2
            pygame.draw.polygon(surface, colour, [start + side, end + side, end - side, start - side])
    for corner in corners:
        pygame.draw.circle(surface, colour, corner, width / 2)


@lru_cache(maxsize=48)
def _figure(colour: Colour, line: Points, width: float, area: Points) -> Surface:
    xs, ys = zip(*line, *area, strict=True)

    def paint(large: Surface, zoom: int) -> None:
        paint_stroke(large, colour, [(x * zoom, y * zoom) for x, y in line], width * zoom)
        if area:
            pygame.draw.polygon(large, colour, [(x * zoom, y * zoom) for x, y in area])

    return smooth((int(max(xs) + width) + 2, int(max(ys) + width) + 2), colour, paint)


def _draw_figure(
    surface: Surface, colour: Colour, line: Sequence[Point], width: float, area: Sequence[Point]
) -> None:
    left, top = (int(min(point[axis] for point in (*line, *area)) - width) - 1 for axis in (0, 1))

    def local(points: Sequence[Point]) -> Points:
        return tuple((round(point[0] - left, 1), round(point[1] - top, 1)) for point in points)

    surface.blit(_figure(colour, local(line), width, local(area)), (left, top))


def stroke(surface: Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    _draw_figure(surface, colour, points, width, ())


def polygon(surface: Surface, colour: Colour, points: Sequence[Point]) -> None:
    _draw_figure(surface, colour, (), 0, points)


def arrow(surface: Surface, colour: Colour, points: Sequence[Point], width: float) -> None:
    """A line through the points, with its head on the last."""
    tip = Vector2(points[-1])
    forward = (tip - Vector2(points[-2])).normalize()
    base, side = tip - forward * width * 2.3, forward.rotate(90) * width * 1.5
    _draw_figure(surface, colour, [*points[:-1], base], width, [tip, base + side, base - side])
