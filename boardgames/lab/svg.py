"""A drawing as SVG."""

from collections.abc import Callable, Hashable, Sequence
from html import escape

from boardgames.lab.pen import BASELINE, Box, Drawing, Pen, Point, Rgb

FONTS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, 'Noto Sans Bengali', sans-serif"


def to_svg(drawing: Drawing) -> str:
    pen = _SvgPen()
    drawing.paint(pen)
    width, height = map(_number, drawing.size)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" text-anchor="middle" '
        'stroke="none" stroke-linecap="round" stroke-linejoin="round">'
    )
    title = f"<title>{escape(drawing.title)}</title>"
    return "\n".join([head, title, "<defs>", *pen.sprites, "</defs>", *pen.parts, "</svg>\n"])


def hex_colour(colour: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _stroke(colour: Rgb | None, width: float) -> str:
    return f' stroke="{hex_colour(colour)}" stroke-width="{_number(width)}"' if colour else ""


class _SvgPen:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.sprites: list[str] = []
        self._ids: dict[Hashable, str] = {}

    def line(self, start: Point, end: Point, colour: Rgb, width: float) -> None:
        self.parts.append(
            '<path d="M{} {}L{} {}"{}/>'.format(*map(_number, (*start, *end)), _stroke(colour, width))
        )

    def polygon(self, points: Sequence[Point], fill: Rgb, outline: Rgb, width: float) -> None:
        corners = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
        self.parts.append(f'<polygon points="{corners}" fill="{hex_colour(fill)}"{_stroke(outline, width)}/>')

    def box(self, box: Box, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0) -> None:
        place = 'x="{}" y="{}" width="{}" height="{}" rx="{}"'.format(*map(_number, (*box, radius)))
        self.parts.append(f'<rect {place} fill="{hex_colour(fill)}"{_stroke(outline, width)}/>')

    def text(
        self, at: Point, words: str, size: float, colour: Rgb, bold: bool = False, left: bool = False
    ) -> None:
        if words.strip():
            place = f'x="{_number(at[0])}" y="{_number(at[1] + BASELINE * size)}" font-size="{_number(size)}"'
            style = ' font-weight="600"' * bold + ' text-anchor="start"' * left
            self.parts.append(f'<text {place} fill="{hex_colour(colour)}"{style}>{escape(words)}</text>')

    def sprite(
        self, key: Hashable, centre: Point, size: Point, scale: float, paint: Callable[[Pen], None]
    ) -> None:
        if key not in self._ids:
            self._ids[key], inner = f"s{len(self._ids)}", _SvgPen()
            paint(inner)
            self.sprites.append(f'<g id="{self._ids[key]}">{"".join(inner.parts)}</g>')
        move = f"translate({_number(centre[0])} {_number(centre[1])})" + f" scale({scale:.3g})" * (scale != 1)
        self.parts.append(f'<use xlink:href="#{self._ids[key]}" transform="{move}"/>')
