"""Drawings as the pages of a PDF. A unit of a drawing is a point."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from io import BytesIO

from pydyf import PDF, Array, Dictionary, Stream, String  # type: ignore[import-untyped]

from boardgames.lab.pdf_fonts import EM, Typesetter
from boardgames.lab.pen import BASELINE, Box, Drawing, Pen, Point, Rgb

LONGEST_SIDE = 14_400  # points; readers refuse a larger page
_ARC = 0.4477  # how far from a corner the control points of a quarter circle lie, for a radius of 1


def to_pdf(drawings: Iterable[Drawing]) -> bytes:
    document, typesetter, resources = PDF(), Typesetter(), Dictionary()
    document.add_object(resources)
    for drawing in drawings:
        document.info.setdefault("Title", String(drawing.title))
        shrink = min(1, LONGEST_SIDE / max(drawing.size))
        width, height = (side * shrink for side in drawing.size)
        contents = Stream(compress=True)
        contents.set_matrix(shrink, 0, 0, -shrink, 0, height)  # a pen's y runs down the page
        contents.set_line_cap(1)
        contents.set_line_join(1)
        drawing.paint(_PdfPen(contents, typesetter))
        document.add_object(contents)
        page = {
            "Type": "/Page",
            "Parent": document.pages.reference,
            "MediaBox": Array([0, 0, width, height]),
            "Contents": contents.reference,
            "Resources": resources.reference,
        }
        document.add_page(Dictionary(page))
    resources["Font"] = typesetter.embed(document)
    file = BytesIO()
    document.write(file)
    return file.getvalue()


class _PdfPen:
    def __init__(self, stream: Stream, typesetter: Typesetter) -> None:
        self.stream, self.typesetter = stream, typesetter

    def _set_colours(self, fill: Rgb | None, outline: Rgb | None = None, width: float = 0) -> None:
        if fill:
            self.stream.set_color_rgb(*(part / 255 for part in fill))
        if outline:
            self.stream.set_color_rgb(*(part / 255 for part in outline), stroke=True)
            self.stream.set_line_width(width)

    def line(self, start: Point, end: Point, colour: Rgb, width: float) -> None:
        self._set_colours(None, colour, width)
        self.stream.move_to(*start)
        self.stream.line_to(*end)
        self.stream.stroke()

    def polygon(self, points: Sequence[Point], fill: Rgb, outline: Rgb, width: float) -> None:
        self._set_colours(fill, outline, width)
        self.stream.move_to(*points[0])
        for point in points[1:]:
            self.stream.line_to(*point)
        self.stream.fill_stroke_and_close()

    def box(self, box: Box, radius: float, fill: Rgb, outline: Rgb | None = None, width: float = 0) -> None:
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        self._set_colours(fill, outline, width)
        self.stream.move_to(left + radius, top)
        # Each corner, with the direction in which the outline arrives at it.
        for x, y, across, down in (
            (right, top, 1, 0),
            (right, bottom, 0, 1),
            (left, bottom, -1, 0),
            (left, top, 0, -1),
        ):
            dx, dy = across * radius, down * radius
            self.stream.line_to(x - dx, y - dy)
            self.stream.curve_to(x - dx * _ARC, y - dy * _ARC, x - dy * _ARC, y + dx * _ARC, x - dy, y + dx)
        if outline:
            self.stream.fill_stroke_and_close()
        else:
            self.stream.fill()

    def text(
        self, at: Point, words: str, size: float, colour: Rgb, bold: bool = False, left: bool = False
    ) -> None:
        glyphs, width = self.typesetter.shape(words, bold)
        unit, font = size / EM, None
        x, baseline = at[0] if left else at[0] - width * unit / 2, at[1] + BASELINE * size
        self._set_colours(colour)
        if not words.isascii():  # shaping reorders some scripts, and this lets them be copied and searched
            self.stream.begin_marked_content("Span", Dictionary({"ActualText": String(words)}))
        self.stream.begin_text()
        for glyph in glyphs:
            if glyph.font != font:
                self.stream.set_font_size(font := glyph.font, size)
            self.stream.set_text_matrix(
                1, 0, 0, -1, round(x + glyph.x * unit, 2), round(baseline - glyph.y * unit, 2)
            )
            self.stream.show_text(f"<{glyph.number:04x}>")
        self.stream.end_text()
        if not words.isascii():
            self.stream.end_marked_content()

    def sprite(
        self, key: Hashable, centre: Point, size: Point, scale: float, paint: Callable[[Pen], None]
    ) -> None:
        self.stream.push_state()
        self.stream.set_matrix(scale, 0, 0, scale, *centre)
        paint(self)
        self.stream.pop_state()
