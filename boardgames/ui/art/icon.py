"""Paints the app's icon: python -m boardgames.ui.art.icon assets/icon.png"""

import sys

import pygame
from pygame import Surface, Vector2

from boardgames.ui.art import beads, slab
from boardgames.ui.kit import shapes


def icon(size: int = 512) -> Surface:
    surface = slab.wood(size, beads.WOOD)
    near, middle, far = size * 0.27, size * 0.5, size * 0.73
    corners = [(near, near), (far, near), (far, far), (near, far)]
    for line in ([*corners, corners[0], corners[2]], corners[1::2]):
        shapes.stroke(surface, beads.INLAY, line, size / 42)
    shapes.disc(surface, beads.INLAY, (middle, middle), size / 26)
    for index, corner in enumerate(corners):
        beads.draw_bead(surface, Vector2(corner), round(size * 0.16), white=index >= 2)
    outline = Surface((size, size), pygame.SRCALPHA)
    outline.fill((255, 255, 255, 0))
    shapes.rounded(outline, (255, 255, 255), outline.get_rect().inflate(-size // 32, -size // 32), size // 6)
    surface.blit(outline, special_flags=pygame.BLEND_RGBA_MIN)
    return surface


if __name__ == "__main__":
    pygame.image.save(icon(), sys.argv[1])
