"""Text in pixels. Each script in a string is shaped with its own font, on one baseline."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from io import BytesIO

import pygame

from boardgames.paths import asset
from boardgames.ui.kit.theme import Colour

_FILES = {
    "regular": "Inter-Regular.otf",
    "bold": "Inter-SemiBold.otf",
    "Beng": "NotoSansBengali-Regular.ttf",
    "Deva": "NotoSansDevanagari-Regular.ttf",
}
# Joiners and the danda belong to the run that they follow.
_RUNS = re.compile(
    "(?P<Beng>[\u0980-\u09ff][\u0980-\u09ff\u0964\u0965\u200c\u200d]*)"
    "|(?P<Deva>[\u0900-\u097f][\u0900-\u097f\u200c\u200d]*)"
    "|(?P<other>[\u2e80-\ud7ff]+)"
    "|[^\u0900-\u09ff\u2e80-\ud7ff]+"
)
# Chinese, Japanese and Korean fonts are too large to ship, so the system's are used.
_SYSTEM_FONTS = "notosanscjksc,notosanscjkjp,microsoftyahei,malgungothic,pingfangsc,arialunicodems"
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
# SDL cannot make a surface as wide as a very long line, and no window could show one.
_MOST_CHARACTERS = 1000


@cache
def _font_data(face: str) -> bytes:
    return asset("fonts", _FILES[face]).read_bytes()


@lru_cache(maxsize=96)
def _font(face: str, size: int) -> pygame.Font:
    pygame.font.init()
    if face == "other":
        path = pygame.font.match_font(_SYSTEM_FONTS)
        return pygame.Font(path, size) if path else _font("regular", size)
    font = pygame.Font(BytesIO(_font_data(face)), max(size, 1))
    if face in ("Beng", "Deva"):
        font.set_script(face)
    return font


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, pygame.Font]]:
    text = _UNPRINTABLE.sub(" ", text[:_MOST_CHARACTERS])
    latin = "bold" if bold else "regular"
    return [(run[0], _font(run.lastgroup or latin, size)) for run in _RUNS.finditer(text)]


def line_height(size: int) -> int:
    return round(size * 1.4)


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for run, font in _runs(text, size, bold))


@lru_cache(maxsize=1024)
def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line, `line_height(size)` tall, with its capitals centred. It is shared: do not draw on it."""
    surface = pygame.Surface((width(text, size, bold), line_height(size)), pygame.SRCALPHA)
    capital_height = 0.727 * size
    baseline, left = round((line_height(size) + capital_height) / 2), 0
    for run, font in _runs(text, size, bold):
        if run_width := font.size(run)[0]:
            image = font.render(run, True, colour)
            surface.blit(image, (left, baseline - font.get_ascent()), special_flags=pygame.BLEND_RGBA_MAX)
            left += run_width
    return surface


def fitting(text: str, size: int, room: int, bold: bool = False) -> int:
    """How many characters from the start fit in the room."""
    ends = range(1, min(len(text), room, _MOST_CHARACTERS) + 1)
    return bisect_right(ends, room, key=lambda end: width(text[:end], size, bold))


@lru_cache(maxsize=1024)
def shorten(text: str, size: int, room: int, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    return text[: fitting(text, size, room - width("…", size, bold), bold)].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    """Breaks at spaces, and inside a word only if it is too long for a line."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > (count := max(fitting(rest, size, room, bold), 1)):
            space = rest.rfind(" ", 0, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
