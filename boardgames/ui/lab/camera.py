"""Pan, zoom and fit."""

from dataclasses import dataclass

from pygame import Rect

from boardgames.lab.figures import SMALLEST_TYPE, VALUE_SIZE
from boardgames.lab.pen import Point
from boardgames.lab.picture import MOST_SPREAD, Picture, View
from boardgames.lab.trace import Spot
from boardgames.ui.kit.motion import ease_out

# Zooms are in design units, before the window's own scale.
LEGIBLE = 0.62
LARGEST_FIT = 1.45
LARGEST = 2.5
MOST_NODES = 900  # nodes drawn in one frame; beyond this they are thinned out
FOOT = 18  # room under the last level for the mark of a fold
STRETCH = 1.7  # the most that levels are spread to fill the height


@dataclass
class _Glide:
    start: Point
    end: Point
    began: float
    seconds: float


class Camera:
    """Until it is moved by hand it frames the tree by itself, as wholly as stays legible."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self.centre: Point = (0, 0)
        """What is in the middle of the view: across in the tree's own units, and down in levels."""
        self.automatic = True
        self.whole = False
        """Whether the automatic frame holds the whole tree, however small that makes it."""
        self.projected = False
        """Whether the automatic frame fills the width, for the back of a room."""
        self.spread = 1.0
        self.glide: _Glide | None = None

    def fit(self) -> None:
        self.automatic = self.whole = True

    def view(self, picture: Picture, rect: Rect, scale: float, now: float) -> View:
        width, height = rect.width / scale, rect.height / scale
        below = picture.levels - 1
        tallest = height / (below * picture.pitch + picture.last_height + FOOT)
        fitting = min(width / picture.layout.width, tallest, LARGEST if self.projected else LARGEST_FIT)
        if self.automatic:
            whole = self.whole or (self.projected and fitting * scale * VALUE_SIZE > SMALLEST_TYPE)
            self.zoom = fitting if whole else max(fitting, _legible(picture, width, scale))
            spare = 0.94 * width / (picture.layout.width * self.zoom)
            self.spread = min(max(spare, 1), MOST_SPREAD) if self.projected else 1
        self.zoom = min(max(self.zoom, fitting * 0.8), LARGEST)
        largest = max(self.zoom, min(tallest, 1))
        node = (picture.last_height + FOOT) * largest
        pitch = max(
            picture.pitch * self.zoom, min((height - node) / max(below, 1), STRETCH * picture.pitch * largest)
        )

        if glide := self.glide:
            share = ease_out((now - glide.began) / glide.seconds) if glide.seconds else 1
            x, y = (a + (b - a) * share for a, b in zip(glide.start, glide.end, strict=True))
            self.centre, self.glide = (x, y), glide if share < 1 else None
        slack = 0 if self.automatic else 0.35
        self.centre = (
            _within(self.centre[0], picture.layout.width, width / (self.zoom * self.spread), slack),
            _within(self.centre[1], below + node / pitch, height / pitch, slack),
        )
        zoom, pitch = self.zoom * self.spread * scale, pitch * scale
        origin = round(rect.centerx - self.centre[0] * zoom), round(rect.centery - self.centre[1] * pitch)
        crowded = sum(len(row) > 50 for row in picture.layout.rows)
        grain = max(3 * scale, rect.width * min(crowded, rect.height / pitch + 1) / MOST_NODES)
        area = rect.x, rect.y, rect.width, rect.height
        return View(area, origin, zoom, pitch, largest * scale, grain, self.spread)

    def pan(self, view: View, across: float, down: float) -> None:
        """Moves the picture by so many pixels."""
        self.automatic, self.glide = False, None
        self.centre = self.centre[0] - across / view.zoom, self.centre[1] - down / view.pitch

    def magnify(self, view: View, factor: float, about: Point) -> None:
        """Keeps the point of the tree under `about` where it is."""
        factor = min(factor, LARGEST / self.zoom)
        offset = about[0] - view.area[0] - view.area[2] / 2, about[1] - view.area[1] - view.area[3] / 2
        shrunken = view.zoom / view.spread < view.largest - 1e-9
        levels_spread = 1 if shrunken else factor  # a shrunken tree keeps its height
        self.pan(view, -offset[0] * (1 - 1 / factor), -offset[1] * (1 - 1 / levels_spread))
        self.zoom *= factor

    def show(self, picture: Picture, view: View, spot: Spot, now: float, seconds: float) -> None:
        """Glides until a node is well inside the view."""
        left, top, width, height = view.area
        x, y, node_width, node_height = picture.bounds(view, spot)
        across, down = self.centre
        margin = min(node_width, width / 8)
        if not (left <= x - margin / 2 and x + node_width + margin <= left + width):
            across = picture.layout.x[spot]
        if not (top <= y and y + node_height <= top + height):
            down = spot.level + node_height / 2 / view.pitch
        if (across, down) != self.centre:
            self.glide = _Glide(self.centre, (across, down), now, seconds)


def _legible(picture: Picture, width: float, scale: float) -> float:
    """The least zoom for the automatic frame. To show all of a wide root, only values need be legible."""
    moves = sum(sum(picture.figures.extent(spot)) for row in picture.layout.rows[1:2] for spot in row)
    return min(LEGIBLE, max(width / (moves or 1), 1.01 * SMALLEST_TYPE / VALUE_SIZE / scale))


def _within(centre: float, length: float, seen: float, slack: float) -> float:
    """Keeps the tree in view, with at most a share `slack` of the view left empty beyond an end."""
    reach = max(length - seen, 0) / 2 + slack * seen
    return min(max(centre, length / 2 - reach), length / 2 + reach)
