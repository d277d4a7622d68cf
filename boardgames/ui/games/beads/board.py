"""The Twelve Beads board."""

import math
from collections.abc import Sequence
from itertools import pairwise
from types import MappingProxyType

from pygame import Rect, Surface, Vector2

from boardgames.games.base import Turn
from boardgames.games.beads import Beads, BeadsMove, BeadsState, captured, is_capture
from boardgames.games.beads_board import SIZE, points_in
from boardgames.language import N_, _
from boardgames.ui.board.grid import GridView
from boardgames.ui.board.view import ALERT, BOARD, CHARCOAL, GUIDE, WHITE, Arrow
from boardgames.ui.games.beads import art
from boardgames.ui.games.beads.entry import MoveEntry
from boardgames.ui.kit import icons, shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Position
from boardgames.ui.kit.motion import clamp, ease
from boardgames.ui.kit.theme import Colour, faded

_SLIDE_SECONDS, _JUMP_SECONDS = 0.18, 0.25
_BEAD = 0.29  # radius, as a share of the distance between points
_TRAIL = (255, 240, 170)
_MOST_SCORES = 16


def _turned(index: int) -> int:
    """A point as a cell, or a cell as a point: ranks run up and rows run down."""
    row, column = divmod(index, SIZE)
    return (SIZE - 1 - row) * SIZE + column


class BeadsBoard(GridView[BeadsState, BeadsMove]):
    game: Beads
    can_flip = True
    columns = SIZE
    margin = art.MARGIN
    brushes = MappingProxyType({"w": N_("White"), "b": N_("Black")})
    turns = (N_("White to move"), N_("Black to move"))
    _entry: MoveEntry | None = None
    _flight: BeadsMove = ()
    """The legs that are being animated."""
    _legs_shown: tuple[BeadsMove, int] = ((), 0)
    """A move that was just entered, and how many of its legs the person has already seen."""
    _held_from: Position | None = None
    _was_selected = False
    _show_captures = False

    @property
    def entry(self) -> MoveEntry:
        if self._entry is None or self._entry.state is not self.picture.state:
            self._entry = MoveEntry(self.game, self.picture.state)
        return self._entry

    @property
    def path(self) -> BeadsMove:
        """The part of a move that has been entered."""
        return self._entry.path if self._entry and self.picture.playable else ()

    @property
    def half_entered(self) -> bool:
        return len(self.path) > 1

    def point(self, point: int) -> Vector2:
        return self.centre(_turned(point))

    def background(self, size: int) -> Surface:
        return art.board(size, self.app.settings.board_theme)

    def draw_token(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        self.draw_pile(ui, rect, turn, 1)

    def draw_pile(self, ui: Canvas, rect: Rect, turn: Turn, count: int) -> None:
        """A row of one side's beads on a strip of the board, without which black ones would be lost."""
        settings, half = self.app.settings, rect.height / 2
        shapes.rounded(ui.surface, art.BOARDS[settings.board_theme][0], rect, rect.height // 2)
        sprite = art.bead(max(round(half * 0.8), 1), turn is Turn.MAX, settings.piece_theme)
        step = (rect.width - rect.height) / max(count - 1, 1)
        for index in range(count):
            shapes.stamp(ui.surface, sprite, (rect.left + half + index * step, rect.top + half))

    def painted(self, state: BeadsState, cell: int, brush: str) -> BeadsState:
        bit = 1 << _turned(cell)
        if brush == "w":
            return BeadsState(state.white ^ bit, state.black & ~bit, state.white_to_move)
        if brush == "b":
            return BeadsState(state.white & ~bit, state.black ^ bit, state.white_to_move)
        return BeadsState(state.white & ~bit, state.black & ~bit, state.white_to_move)

    def with_turn(self, state: BeadsState, index: int) -> BeadsState:
        return BeadsState(state.white, state.black, index == 0)

    # Entering a move

    def reset(self) -> None:
        super().reset()
        self._entry, self._held_from, self._show_captures = None, None, False

    def cancel(self) -> bool:
        if not self.path:
            return False
        self.reset()
        return True

    def stop_chain(self) -> None:
        self._legs_shown = (self.path, len(self.path) - 1)
        self.play(self.path)

    def pick(self, cell: int) -> None:
        entry, point = self.entry, _turned(cell)
        if point in entry.targets:
            self._go_to(point, dragged=False)
        elif entry.in_chain:
            if point == entry.path[-1] and entry.can_stop:
                self.stop_chain()
            elif entry.can_stop:
                self._refuse(
                    _("Jump on to a marked point; click the bead to stop here. Esc takes the jumps back.")
                )
            else:
                self._refuse(
                    _("Jump on to a marked point; these rules allow no stop. Esc takes the jumps back.")
                )
        elif point in entry.movable:
            entry.follow(() if entry.path == (point,) else (point,))
        else:
            self._explain(point)

    def _explain(self, point: int) -> None:
        entry, had_bead = self.entry, bool(self.entry.path)
        state = entry.state
        own, empty = state.mover >> point & 1, not (state.mover | state.other) >> point & 1
        entry.follow(())
        if entry.must_capture and (own or (had_bead and empty)):
            self._show_captures = True
            self._refuse(_("You must capture in these rules. The arrows show where."))
        elif own:
            self._refuse(_("That bead is blocked: it has no empty point to go to."))
        elif had_bead and not empty:
            self._refuse(_("To capture, jump over that bead to the empty point straight behind it."))
        elif not empty:
            self._refuse(
                _("Move a white bead: it is White's turn.")
                if state.white_to_move
                else _("Move a black bead: it is Black's turn.")
            )

    def _refuse(self, why: str) -> None:
        self.app.toast(why)
        self.app.play_sound("refuse")

    def _go_to(self, point: int, *, dragged: bool) -> None:
        entry = self.entry
        entry.follow((*entry.path, point))
        if entry.targets:
            self._fly(() if dragged else entry.path[-2:])
            self.app.play_sound("capture")
        else:
            self._legs_shown = (entry.path, len(entry.path) - (1 if dragged else 2))
            self.play(entry.path)

    def press(self, position: Position) -> None:
        cell = self.cell_at(position)
        # A press on the chosen bead may start a drag, so what it means is settled on release.
        self._was_selected = cell is not None and self.path[-1:] == (_turned(cell),)
        if not self._was_selected:
            super().press(position)
        on_bead = cell is not None and self.path[-1:] == (_turned(cell),)
        self._held_from = position if on_bead else None

    def release(self, position: Position) -> None:
        held, self._held_from = self._held_from, None
        cell = self.cell_at(position)
        if held is None or cell is None or not self.path:
            return
        if _turned(cell) in self.entry.targets:
            self._go_to(_turned(cell), dragged=True)
        elif _turned(cell) == self.path[-1] and self._was_selected:
            self.pick(cell)
        elif _turned(cell) != self.path[-1] and self.entry.must_capture and not self.entry.in_chain:
            self._explain(_turned(cell))

    # Drawing

    def animate(self, before: BeadsState, moves: Sequence[BeadsMove]) -> None:
        (move,), (entered, legs) = moves, self._legs_shown
        self._legs_shown = ((), 0)
        self._fly(move[legs:] if move == entered else move)
        self.app.play_sound("capture" if is_capture(move) else "move")

    def _fly(self, path: BeadsMove) -> None:
        self._flight = path
        if len(path) > 1:
            self.start_animation((len(path) - 1) * (_JUMP_SECONDS if is_capture(path) else _SLIDE_SECONDS))
        else:
            self.animation_end = 0

    def draw_contents(self, ui: Canvas) -> None:
        picture, path = self.picture, self.path
        state = self.game.play(picture.state, path) if len(path) > 1 else picture.state
        if self.rect.width > ui.px(300):
            self._draw_coordinates(ui)
        resting = self.progress == 1 and not self.half_entered
        for move in [path] if self.half_entered else picture.last:
            # An arrow along the last move is a record and not advice, so it lies under the beads.
            along = [arrow for arrow in picture.arrows if resting and arrow.made]
            self._draw_trail(ui, move, along)
        if picture.playable:
            self._draw_choices(ui)
        self._draw_beads(ui, state)
        if resting:
            self._draw_advice(ui)
        elif self.progress == 1 and self.entry.can_stop and self._held_from is None:
            self._draw_badge(ui, path[-1], GUIDE, "check")

    def _draw_advice(self, ui: Canvas) -> None:
        picture = self.picture
        if picture.threats:
            for point in self.entry.threatened:
                self._draw_badge(ui, point, ALERT, "warning")
        if picture.nudge:
            self._draw_ring(ui, picture.nudge[0], GUIDE, 1.3)
            self._draw_badge(ui, picture.nudge[0], GUIDE, "hint")
        forced = {move[:2] for move in self.entry.legal} if self._show_captures else ()
        arrows = [*picture.arrows, *map(Arrow, forced)]
        for arrow in arrows:
            if not arrow.made:
                self._draw_arrow(ui, arrow.move, faded(arrow.colour, 0.88), 0.085)
        self._draw_scores(ui)
        for arrow in arrows:
            self.draw_label(ui, self._label_place(arrow), arrow.label, arrow.colour)

    def _label_place(self, arrow: Arrow[BeadsMove]) -> Vector2:
        """Above or below the bead that moves, and never on the bead's other arrow, which it would misname."""
        legs = [each.move[::-1][:2] if each.made else each.move[:2] for each in (arrow, *self.picture.arrows)]
        bead = self.point(legs[0][0])
        own, *others = (self.point(leg[1]).y - bead.y for leg in dict.fromkeys(legs) if leg[0] == legs[0][0])
        drop = next((drop for drop in (*others, own) if abs(drop) > 1), 1)
        return bead + Vector2(0, -0.42 if drop > 0 else 0.42) * self.pitch

    def _draw_coordinates(self, ui: Canvas) -> None:
        inset, box = self.pitch * 0.15, Rect(0, 0, ui.px(20), ui.px(20))
        ink = art.BOARDS[self.app.settings.board_theme][1]
        for index in range(SIZE):
            box.center = (round(self.point(index).x), round(self.rect.bottom - inset))
            ui.text("abcde"[index], box, 13, ink, bold=True, align="centre")
            box.center = (round(self.rect.left + inset), round(self.point(index * SIZE).y))
            ui.text(str(index + 1), box, 13, ink, bold=True, align="centre")

    def _draw_trail(self, ui: Canvas, move: BeadsMove, arrows: list[Arrow[BeadsMove]]) -> None:
        """A lit path, a hollow where the bead began, and a cross for each bead that it took."""
        for a, b in pairwise(move):
            shapes.stroke(ui.surface, _TRAIL, [self.point(a), self.point(b)], self.pitch * 0.05)
        shapes.disc(ui.surface, _TRAIL, self.point(move[0]), self.pitch * 0.14, self.pitch * 0.04)
        shapes.disc(ui.surface, faded(_TRAIL, 0.75), self.point(move[-1]), self.pitch * _BEAD * 1.24)
        for arrow in arrows:
            self._draw_arrow(ui, move, arrow.colour, 0.055, gap=0.32)
        for point in captured(move):
            shapes.disc(ui.surface, _TRAIL, self.point(point), self.pitch * 0.12)
            shapes.stamp(ui.surface, icons.icon("close", round(self.pitch * 0.22), ALERT), self.point(point))

    def _draw_choices(self, ui: Canvas) -> None:
        entry, hovered = self.entry, self.hovered_cell(ui)
        for point in entry.targets:
            if _turned(point) == hovered:
                shapes.disc(ui.surface, faded(GUIDE, 0.35), self.point(point), self.pitch * _BEAD)
            shapes.disc(ui.surface, WHITE, self.point(point), self.pitch * 0.135)
            shapes.disc(ui.surface, GUIDE, self.point(point), self.pitch * 0.115)
        if entry.path:
            self._draw_ring(ui, entry.path[-1], GUIDE, 1.26)
        elif hovered is not None and _turned(hovered) in entry.movable:
            self._draw_ring(ui, _turned(hovered), faded(GUIDE, 0.5), 1.26)

    def _draw_ring(self, ui: Canvas, point: int, colour: Colour, share: float) -> None:
        shapes.disc(ui.surface, colour, self.point(point), self.pitch * _BEAD * share, self.pitch * 0.05)

    def _draw_badge(self, ui: Canvas, point: int, colour: Colour, icon: str) -> None:
        centre = self.point(point) + Vector2(0.24, -0.24) * self.pitch
        shapes.disc(ui.surface, WHITE, centre, self.pitch * 0.135)
        shapes.disc(ui.surface, colour, centre, self.pitch * 0.118)
        shapes.stamp(ui.surface, icons.icon(icon, round(self.pitch * 0.17), WHITE), centre)

    def _draw_beads(self, ui: Canvas, state: BeadsState) -> None:
        mouse = Vector2(ui.controls.mouse)
        held = self._held_from is not None and ui.controls.pressed == BOARD and bool(self.path)
        dragging = held and mouse.distance_to(self._held_from or mouse) > self.pitch * 0.08
        moving = self.path[-1] if dragging else self._flight[-1] if self.progress < 1 else None
        for white, beads in ((True, state.white), (False, state.black)):
            for point in points_in(beads):
                if point != moving:
                    self._draw_bead(ui, self.point(point), white)
        if moving is None:
            return
        white = bool(state.white >> moving & 1)
        if dragging:
            self._draw_bead(ui, self.point(moving), white, opacity=0.3)
            self._draw_bead(ui, mouse, white, lift=1)
        else:
            self._draw_flight(ui, white)

    def _draw_bead(
        self, ui: Canvas, centre: Vector2, white: bool, lift: float = 0, opacity: float = 1
    ) -> None:
        radius, theme = max(round(self.pitch * _BEAD), 2), self.app.settings.piece_theme
        art.draw_bead(ui.surface, centre, radius, white, theme, lift=lift, opacity=opacity)

    def _draw_flight(self, ui: Canvas, white: bool) -> None:
        flight = self._flight
        legs = self.progress * (len(flight) - 1)
        for index, point in enumerate(captured(flight)):
            gone = clamp((legs - index - 0.5) * 2)
            self._draw_bead(ui, self.point(point), not white, opacity=1 - gone)
        leg, share = int(legs), legs % 1
        centre = self.point(flight[leg]).lerp(self.point(flight[leg + 1]), ease(share))
        lift = math.sin(math.pi * share) * (1.4 if is_capture(flight) else 0.3)
        self._draw_bead(ui, centre, white, lift=lift)

    def _draw_arrow(
        self, ui: Canvas, move: BeadsMove, colour: Colour, width: float, gap: float = 0.05
    ) -> None:
        """`width`, and the `gap` left before the last point, are shares of the distance between points."""
        points = [self.point(point) for point in move]
        points[0] = points[0].move_towards(points[1], self.pitch * 0.17)
        points[-1] = points[-1].move_towards(points[-2], self.pitch * gap)
        shapes.arrow(ui.surface, colour, points, max(self.pitch, ui.px(50)) * width)

    def _draw_scores(self, ui: Canvas) -> None:
        """Each score sits on its move's first leg. With a bead chosen, only that bead's are shown."""
        best_by_leg: dict[BeadsMove, str] = {}
        for move, label in self.picture.scores:
            if move[: len(self.path)] == self.path and len(best_by_leg) < _MOST_SCORES:
                best_by_leg.setdefault(move[:2], label)
        colours = {leg: GUIDE if leg == self.picture.scores[0][0][:2] else CHARCOAL for leg in best_by_leg}
        for leg, colour in colours.items():
            self._draw_arrow(ui, leg, faded(colour, 0.8), 0.035, gap=0.13)
        for leg, label in best_by_leg.items():
            reach = self.pitch * (1 if is_capture(leg) else 0.5)
            place = self.point(leg[0]).move_towards(self.point(leg[1]), reach)
            self.draw_label(ui, place, f"★ {label}" if colours[leg] == GUIDE else label, colours[leg], 12)
