"""Text in pixels. Each script in a string is shaped with its own font, on one baseline."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from io import BytesIO

import pygame
from pygame.typing import Point

from boardgames.paths import asset
from boardgames.ui.kit.theme import Colour

_FILES = {
    "Latn": "Inter-{weight}.otf",
    "Beng": "NotoSansBengali-{weight}.ttf",
    "Deva": "NotoSansDevanagari-{weight}.ttf",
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
_JOINERS = ("\u200c", "\u200d")
_OPEN_CONJUNCT = ("\u094d", "\u09cd", "\u094d\u200d", "\u09cd\u200d")  # a virama joins the next consonant


@cache
def _font_data(face: str, bold: bool) -> bytes:
    return asset("fonts", _FILES[face].format(weight="SemiBold" if bold else "Regular")).read_bytes()


@lru_cache(maxsize=192)
def _font(face: str, size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    if face == "other":
        path = pygame.font.match_font(_SYSTEM_FONTS)
        return pygame.Font(path, size) if path else _font("Latn", size, bold)
    font = pygame.Font(BytesIO(_font_data(face, bold)), max(size, 1))
    if face in ("Beng", "Deva"):
        font.set_script(face)
    return font


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, pygame.Font]]:
    text = _UNPRINTABLE.sub(" ", text[:_MOST_CHARACTERS])
    return [(run[0], _font(run.lastgroup or "Latn", size, bold)) for run in _RUNS.finditer(text)]


def line_height(size: int) -> int:
    return round(size * 1.4)


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for run, font in _runs(text, size, bold))


def _overhang(size: int) -> int:
    """A vowel sign under a conjunct reaches below the line."""
    return size // 3


def draw(
    surface: pygame.Surface, text: str, corner: Point, size: int, colour: Colour, bold: bool = False
) -> None:
    """One line, `line_height(size)` tall from its top left corner."""
    surface.blit(render(text, size, colour, bold), (corner[0], corner[1] - _overhang(size)))


def _ascent(run: str, font: pygame.Font, image: pygame.Surface) -> int:
    """SDL moves a run down when a mark rises above the font's ascent. A full stop after it shows how far."""
    if image.get_height() <= font.get_height():
        return font.get_ascent()
    alone, after = (font.render(f"{before}  .", True, "black") for before in ("", run))
    stop = after.subsurface(after.get_width() - font.size(".")[0], 0, font.size(".")[0], after.get_height())
    return font.get_ascent() + stop.get_bounding_rect().top - alone.get_bounding_rect().top


@lru_cache(maxsize=1024)
def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line, with its capitals centred. It is shared: do not draw on it."""
    height = line_height(size) + 2 * _overhang(size)
    surface = pygame.Surface((width(text, size, bold), height), pygame.SRCALPHA)
    capital_height = 0.727 * size
    baseline, left = round((line_height(size) + capital_height) / 2) + _overhang(size), 0
    for run, font in _runs(text, size, bold):
        if run_width := font.size(run)[0]:
            image = font.render(run, True, colour)
            surface.blit(
                image, (left, baseline - _ascent(run, font, image)), special_flags=pygame.BLEND_RGBA_MAX
            )
            left += run_width
    return surface


def can_cut(text: str, index: int) -> bool:
    """Whether the place is outside every letter with its signs, and every conjunct."""
    if not 0 < index < len(text):
        return True
    kind = unicodedata.category(text[index])
    in_conjunct = kind == "Lo" and text.endswith(_OPEN_CONJUNCT, 0, index)
    return not (in_conjunct or kind.startswith("M") or text[index] in _JOINERS)


def nearest_cut(text: str, index: int, step: int) -> int:
    """The first place from this one, to the left (-1) or right (1), where the text can be cut."""
    while not can_cut(text, index):
        index += step
    return index


def fitting(text: str, size: int, room: int, bold: bool = False) -> int:
    """How many characters from the start fit in the room, with no letter cut."""
    ends = range(1, min(len(text), room, _MOST_CHARACTERS) + 1)
    count = bisect_right(ends, room, key=lambda end: width(text[: nearest_cut(text, end, 1)], size, bold))
    return nearest_cut(text, count, -1)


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
        while len(rest) > (count := fitting(rest, size, room, bold) or nearest_cut(rest, 1, 1)):
            space = rest.rfind(" ", 0, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
