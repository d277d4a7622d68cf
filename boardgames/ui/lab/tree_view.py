"""The tree on the screen: panning, zooming, folding, and picking a node by mouse or keys."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from itertools import pairwise, zip_longest

from pygame import Rect

from boardgames.lab.figures import Figures
from boardgames.lab.looks import Looks
from boardgames.lab.picture import Picture, View, paint_legend
from boardgames.lab.trace import Spot, Trace
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import ARROWS, Key, Shortcut
from boardgames.ui.kit.theme import GAP, SMALL
from boardgames.ui.lab.camera import Camera
from boardgames.ui.lab.drawing_cache import DrawingCache
from boardgames.ui.lab.pen import palette_for
from boardgames.ui.shell.scene import Host
from boardgames.ui.shell.waiting import wait_for

NAME = "tree"
ZOOM_STEP = 1.25
DRAG_DISTANCE = 5  # design units; a shorter drag is a click
WIDEST_UNFOLDED = 1250  # a wider tree could not be read whole, so it opens folded
SURELY_WIDE = 400  # nodes
MOST_SIBLINGS = 200  # on show in a folded tree; laying out many thousands would stall the window
DEEPEST_AT_A_GLANCE = 5  # levels of boards that fit the smallest window

Pick = Callable[[Spot], object]


class TreeView:
    def __init__(self, app: Host, trace: Trace, *, may_fold: bool = True) -> None:
        self.app, self.trace = app, trace
        self.camera = Camera()
        self.selected: Spot | None = None
        self.on_node: Pick = self.toggle_fold
        """A click on a node, or Enter."""
        self.on_edge: Pick | None = None
        self.on_text: Callable[[str], object] | None = None
        """Gets what is typed while the tree has the focus."""
        self.keeps_focus = False
        """Whether a click leaves the arrow keys with the tree."""
        self.view: View | None = None
        self._figures = Figures(trace)
        self._by_hand: dict[Spot, bool] = {}
        self._open: set[Spot] = {trace.root}
        self._narrowed: dict[Spot, list[Spot]] = {}
        self._picture: Picture | None = None
        self._to_show: Spot | None = trace.root
        self._cache = DrawingCache()
        self._pressed_at, self._mouse_at, self._dragging = (0, 0), (0, 0), False
        self._scale = 1.0
        self.repaint: Callable[[Canvas], None] | None = None
        """Draws the last frame's picture again, from where the camera is now."""
        self.paper = Rect()
        """The part of the window that `repaint` covers."""
        self.folding = False
        """Whether all is folded but the way to the current node."""
        if trace.size > SURELY_WIDE or (may_fold and self.picture.layout.width > WIDEST_UNFOLDED):
            self.folding, self._picture = True, None
        self._narrow_to(trace.root)

    @property
    def picture(self) -> Picture:
        if not (self.folding or any(self._by_hand.values())):
            return self._unfolded
        if self._picture is None:
            self._picture = Picture(
                self.trace, self.is_folded, self._figures, self._narrowed if self.folding else None
            )
        return self._picture

    @property
    def dragged(self) -> bool:
        return self._dragging and self.app.controls.pressed == NAME

    @cached_property
    def _unfolded(self) -> Picture:
        return Picture(self.trace, figures=self._figures)

    def is_folded(self, spot: Spot) -> bool:
        return self._by_hand.get(spot, self.folding and spot not in self._open)

    def toggle_fold(self, spot: Spot) -> None:
        if spot.children:
            before = self.picture.layout.x[spot]
            self._narrow_to(spot)
            self._by_hand[spot], self._picture = not self.is_folded(spot), None
            x, y = self.camera.centre
            self.camera.centre = x + self.picture.layout.x[spot] - before, y  # the node stays under the mouse
            self.selected = self.selected and spot

    def toggle_folding(self) -> None:
        if self.folding:
            wait_for(self.app, "Laying out the tree…", lambda: self._unfolded, lambda _: self._flip_folding())
        else:
            self._flip_folding()

    def _flip_folding(self) -> None:
        self.folding, self._by_hand, self._picture, self.selected = not self.folding, {}, None, None
        self.camera, self._to_show = Camera(), self.trace.root
        self.camera.whole = not self.folding

    def look_at(self, spot: Spot) -> None:
        self._to_show = spot

    def follow(self, spot: Spot) -> None:
        """Unfolds the way to a node, and brings it into view."""
        way = {above for above in spot.lineage() if above.children}
        if self.folding and way != self._open:
            self._picture = None
        self._open, self._to_show = way, spot
        self._narrow_to(spot)
        if self.selected and self.selected.parent not in way:
            self.selected = None

    def follow_while_narrow(self, line: Sequence[Spot]) -> None:
        """Unfolds a line from the root only as far as leaves the root's own moves in sight."""
        self.follow(line[0])
        for above, spot in pairwise(line) if self.folding else ():
            self.follow(spot)
            if self.picture.layout.width > WIDEST_UNFOLDED or self.picture.levels > DEEPEST_AT_A_GLANCE:
                self.follow(above)
                return

    def select(self, spot: Spot) -> None:
        for above in spot.lineage()[:-1]:
            if self.is_folded(above):
                self._by_hand[above], self._picture = False, None
        self._narrow_to(spot)
        self.selected = self._to_show = spot

    def _narrow_to(self, spot: Spot) -> None:
        """Of each very wide node on the way to this one, shows the block of children that leads there."""
        way = spot.lineage()
        for above, below in zip_longest(way, way[1:]):
            shown = self._narrowed.get(above)
            if len(above.children) > MOST_SIBLINGS and (shown is None or (below and below not in shown)):
                first = below.index() // MOST_SIBLINGS * MOST_SIBLINGS if below else 0
                self._narrowed[above], self._picture = above.children[first : first + MOST_SIBLINGS], None

    def shortcuts(self) -> list[Shortcut]:
        pans = [Shortcut(f"shift+{arrow}", "", partial(self._nudge, arrow)) for arrow in ARROWS]
        return [
            Shortcut("+ =", "Zoom in", lambda: self._magnify(ZOOM_STEP)),
            Shortcut("-", "Zoom out", lambda: self._magnify(1 / ZOOM_STEP)),
            Shortcut("f", "Fit the whole tree", self.camera.fit),
            Shortcut("z", "Fold or unfold the tree", self.toggle_folding),
            Shortcut("shift+left shift+right", "Pan, also up and down"),
            *pans,
        ]

    def draw(
        self, ui: Canvas, rect: Rect, looks: Looks, version: Hashable, always: Sequence[Spot] = ()
    ) -> None:
        """`version` must change whenever the looks do."""
        area, palette = rect.copy(), palette_for(ui.theme)
        bar = ui.inset(ui.take_bottom(area, 38, 0), GAP, 4)
        self.paper, self._scale = ui.inset(area, 2, 0), ui.scale
        self.repaint = partial(self._paint, ui.inset(area, 12, 2), looks, version, always)
        self.repaint(ui)
        control = Control(NAME, ui.inset(area, 4), on_press=self._press, on_drag=self._drag)
        control.on_release, control.on_wheel, control.on_key = self._release, self._wheel, self._on_key
        control.on_text = self.on_text
        ui.add(control)
        self._draw_tools(ui, bar)
        with ui.clipped(bar):
            start = (bar.left + ui.px(4), bar.centery)
            paint_legend(self._cache.pen, self.trace, start, ui.scale * 0.95, palette)

    def _paint(
        self, frame: Rect, looks: Looks, version: Hashable, always: Sequence[Spot], ui: Canvas
    ) -> None:
        palette, picture = palette_for(ui.theme), self.picture
        view = self.camera.view(picture, frame, ui.scale, ui.now)
        if spot := self._to_show:
            shown = next(above for above in reversed(spot.lineage()) if above in picture.layout.x)
            self.camera.show(picture, view, shown, ui.now, self.app.duration(0.2) if self.view else 0)
            view, self._to_show = self.camera.view(picture, frame, ui.scale, ui.now), None
        if self.camera.glide:
            ui.redraw_in()
        self.view = view
        paint = partial(picture.paint, looks=looks, palette=palette, always=always)
        self._cache.draw(ui, self.paper, view, palette.paper, (picture, version), paint)
        with ui.clipped(self.paper):
            if self.selected in picture.layout.x and self.selected and (self.keeps_focus or ui.focused(NAME)):
                with_notes = bool(looks(self.selected).notes)
                ring = Rect(picture.bounds(view, self.selected, with_notes=with_notes)).inflate(
                    ui.px(2), ui.px(10)
                )
                if not self._figures.label(self.selected):  # an unnamed root, which may stand at the very top
                    ring.top, ring.height = ring.top + ui.px(8), ring.height - ui.px(8)
                ui.box(ring, ui.theme.accent, outline=2.5)

    def _draw_tools(self, ui: Canvas, bar: Rect) -> None:
        fit, zoom_in, zoom_out = (ui.take_right(bar, 30, 2) for _ in range(3))
        fold, label = ui.take_right(bar, 58, 2), "Unfold" if self.folding else "Fold"
        widgets.button(ui, fold, "fold", label, self.toggle_folding, keys="z", style="quiet", size=SMALL)
        smaller, larger = partial(self._magnify, 1 / ZOOM_STEP), partial(self._magnify, ZOOM_STEP)
        widgets.icon_button(ui, zoom_out, "zoom_out", "Zoom out", smaller, "minus", "-")
        widgets.icon_button(ui, zoom_in, "zoom_in", "Zoom in", larger, "plus", "+")
        widgets.icon_button(ui, fit, "fit", "Fit the whole tree", self.camera.fit, "fit", "f")

    def _magnify(self, factor: float) -> None:
        if self.view:
            self.camera.magnify(self.view, factor, Rect(self.view.area).center)

    def _nudge(self, arrow: str) -> None:
        if self.view:
            self.camera.pan(self.view, *(-80 * self._scale * step for step in ARROWS[arrow]))

    def _wheel(self, across: float, up: float) -> None:
        if self.view and up:
            self.camera.magnify(self.view, ZOOM_STEP**up, self.app.controls.mouse)
        if self.view and across:
            self.camera.pan(self.view, -40 * self._scale * across, 0)

    def _press(self, position: Position) -> None:
        self._pressed_at, self._mouse_at, self._dragging = position, position, False
        if not self.keeps_focus:
            self.app.controls.focus = None

    def _drag(self, position: Position) -> None:
        self._dragging |= math.dist(position, self._pressed_at) > DRAG_DISTANCE * self._scale
        if self._dragging and self.view:
            self.camera.pan(self.view, position[0] - self._mouse_at[0], position[1] - self._mouse_at[1])
            self._mouse_at = position

    def _release(self, position: Position) -> None:
        if self._dragging or self.view is None:
            return
        if spot := self.picture.node_at(self.view, position):
            self.on_node(spot)
        elif self.on_edge and (spot := self.picture.edge_at(self.view, position, 12 * self._scale)):
            self.on_edge(spot)

    def _on_key(self, key: Key) -> bool:
        spot = self.selected
        if key.chord == "enter" and spot:
            self.on_node(spot)
        elif key.chord not in ARROWS:
            return False
        elif spot is None or spot not in self.picture.layout.x:
            self.select(self.trace.root)
        elif key.chord == "up":
            self.select(spot.parent or spot)
        elif key.chord == "down":
            self.select(spot.children[0] if spot.children else spot)
        else:
            row = self.picture.layout.rows[spot.level]
            if spot.parent and spot.parent in self._narrowed:
                row = spot.parent.children
            self.select(row[min(max(row.index(spot) + ARROWS[key.chord][0], 0), len(row) - 1)])
        return True
