"""A picture set on a page of its own, with a heading and a key: what SVG and PNG files show."""

from collections.abc import Callable

from boardgames.lab.looks import solved_or_blank
from boardgames.lab.pen import LIGHT, Pen, text_width
from boardgames.lab.picture import Picture, View, legend_width, paint_legend
from boardgames.lab.sentences import heading, summary
from boardgames.lab.trace import Spot, Trace

MARGIN = 24
HEADING_HEIGHT = 52
LEGEND_HEIGHT = 44


class Page:
    def __init__(
        self,
        trace: Trace,
        blank: bool = False,
        is_folded: Callable[[Spot], bool] = lambda spot: False,
        widest: float | None = None,
    ) -> None:
        """A tree wider than `widest` is shrunk to it, and its lowest levels lose their detail."""
        self.trace, self.looks = trace, solved_or_blank(trace, blank)
        self.always = [] if blank else trace.best_line(trace.last)
        self.picture = picture = Picture(trace, is_folded)
        self.lines = heading(trace), _task(trace) if blank else summary(trace)
        self.zoom = min(1.0, (widest or picture.layout.width) / picture.layout.width)
        words = max(text_width(self.lines[0], 17), text_width(self.lines[1], 12), legend_width(trace))
        self.width = max(picture.layout.width * self.zoom, words) + 2 * MARGIN
        self.pitch = picture.pitch + min(picture.layout.width / 40, 60)
        tree_height = (picture.levels - 1) * self.pitch + picture.last_height
        self.height = tree_height + HEADING_HEIGHT + LEGEND_HEIGHT + 2 * MARGIN

    def paint(self, pen: Pen, scale: float = 1) -> None:
        area = (0, 0, self.width * scale, self.height * scale)
        pen.box(area, 0, LIGHT.paper)
        pen.text((MARGIN * scale, (MARGIN + 6) * scale), self.lines[0], 17 * scale, LIGHT.ink, True, True)
        pen.text((MARGIN * scale, (MARGIN + 30) * scale), self.lines[1], 13 * scale, LIGHT.muted, False, True)
        left = (self.width - self.picture.layout.width * self.zoom) / 2
        origin = left * scale, (MARGIN + HEADING_HEIGHT) * scale
        view = View(area, origin, self.zoom * scale, self.pitch * scale, scale, 0 if self.zoom == 1 else 2)
        self.picture.paint(pen, view, self.looks, LIGHT, self.always)
        paint_legend(pen, self.trace, (MARGIN * scale, (self.height - MARGIN - 4) * scale), scale, LIGHT)


def _task(trace: Trace) -> str:
    if trace.problem.entry.prunes:
        return "Fill in each node's value, α and β, and cross out the branches that are skipped."
    return "Fill in the value of each node, and mark the best move."
