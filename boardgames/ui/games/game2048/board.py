"""The 2048 board."""

import math
from collections.abc import Callable, Sequence
from types import MappingProxyType

from pygame import Rect, Surface, Vector2

from boardgames.games.base import Turn
from boardgames.games.game2048 import Move2048, Placement, State2048
from boardgames.games.tiles import EMPTY, MAX_EXPONENT, journeys, slide, tile
from boardgames.language import N_, _
from boardgames.ui.board.grid import GridView
from boardgames.ui.board.view import CHARCOAL, GUIDE, WHITE
from boardgames.ui.games.game2048 import art
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Position
from boardgames.ui.kit.keys import ARROWS, Key, caption
from boardgames.ui.kit.motion import clamp, ease_out

_MOVE_SECONDS = 0.24  # the tiles slide for the first half, and pop for the second
_SWIPE = 0.2  # of a cell
_NOTCH = (238, 219, 180)
_WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}


def direction_of(key: Key) -> str | None:
    """WASD goes by position, so it is ZQSD on AZERTY; the keys that bear those letters work too."""
    if key.ctrl or key.alt:
        return None
    return key.name if key.name in ARROWS else _WASD.get(key.place) or _WASD.get(key.name)


class TilesBoard(GridView[State2048, Move2048]):
    columns = 4
    margin = art.MARGIN
    brushes = MappingProxyType({str(e): str(tile(e)) for e in range(1, MAX_EXPONENT + 1)})
    # Translators: in the position editor, whose turn comes next.
    turns = (N_("Slide next"), N_("New tile next"))
    exponent_to_place = 1
    on_slide: Callable[[str], object] | None = None
    """Gets every slide that is asked for, legal or not. If it is not set, a legal one is played."""
    _before = EMPTY
    _direction: str | None = None
    _swipe_from: Position | None = None

    @property
    def uses_cursor(self) -> bool:
        return self.on_pick is not None or (self.picture.playable and bool(self.picture.state.due))

    def background(self, size: int) -> Surface:
        return art.tray(size, self.app.settings.board_theme)

    def draw_token(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        sprite = art.tile(rect.width, 3 if turn is Turn.MAX else 6, self.app.settings.piece_theme)
        shapes.stamp(ui.surface, sprite, rect.center)

    def painted(self, state: State2048, cell: int, brush: str) -> State2048:
        cells = bytearray(state.cells)
        cells[cell] = int(brush) if brush and cells[cell] != int(brush) else 0
        return State2048(bytes(cells), due=state.due if state.due == 1 else 0)

    def with_turn(self, state: State2048, index: int) -> State2048:
        return State2048(state.cells, due=index)

    def pick(self, cell: int) -> None:
        if self.picture.state.due and not self.picture.state.cells[cell]:
            self.play(Placement(cell, self.exponent_to_place))

    def press(self, position: Position) -> None:
        self._swipe_from = None if self.uses_cursor else position
        super().press(position)

    def release(self, position: Position) -> None:
        if self._swipe_from is not None:
            swipe, self._swipe_from = Vector2(position) - Vector2(self._swipe_from), None
            if swipe.length() >= self.pitch * _SWIPE:
                self._slide(max(ARROWS, key=lambda direction: swipe.dot(ARROWS[direction])))

    def move_key(self, key: Key) -> bool:
        direction = direction_of(key)
        if direction and (self.arrows_move or key.name not in ARROWS):
            self._slide(direction)
        elif key.chord in ("2", "4"):
            self.exponent_to_place = int(key.chord) // 2
        else:
            return False
        return True

    def _slide(self, direction: str) -> None:
        if self.on_slide:
            self.on_slide(direction)
        elif self.picture.playable and direction in self.game.moves(self.picture.state):
            self.play(direction)

    def animate(self, before: State2048, moves: Sequence[Move2048]) -> None:
        self._before = before.cells
        self._direction = moves[0] if isinstance(moves[0], str) else None
        self.start_animation(_MOVE_SECONDS if self._direction else _MOVE_SECONDS / 2)
        self.app.play_sound("merge" if self.game.gain(before, moves[0]) else "slide")

    def draw_contents(self, ui: Canvas) -> None:
        picture = self.picture
        if self._direction and self.progress < 0.5:
            share = ease_out(2 * self.progress)
            for start, end in journeys(self._before, self._direction).items():
                self._draw_tile(ui, self._before[start], self.centre(start).lerp(self.centre(end), share))
        else:
            self._draw_resting(ui, clamp(2 * self.progress - 1) if self._direction else self.progress)
        hovered = self.hovered_cell(ui) if picture.playable and picture.state.due else None
        if hovered is not None and not picture.state.cells[hovered]:
            self._draw_tile(ui, self.exponent_to_place, self.centre(hovered), opacity=0.45)
        for move in picture.last:
            self._mark_last(ui, move)
        self._draw_advice(ui)

    def _draw_resting(self, ui: Canvas, pop: float) -> None:
        slid, merged = self._before, set()
        if pop < 1 and self._direction:
            slid = slide(self._before, self._direction)[0]
            ends = journeys(self._before, self._direction)
            merged = {end for start, end in ends.items() if slid[end] != self._before[start]}
        for cell, exponent in enumerate(self.picture.state.cells):
            swollen = 1 + 0.13 * math.sin(math.pi * pop)
            scale = swollen if cell in merged else 1 if slid[cell] else ease_out(pop)
            if exponent:
                self._draw_tile(ui, exponent, self.centre(cell), scale=scale)

    def _draw_tile(
        self, ui: Canvas, exponent: int, centre: Vector2, opacity: float = 1, scale: float = 1
    ) -> None:
        sprite = art.tile(round(self.pitch * art.TILE_SHARE), exponent, self.app.settings.piece_theme)
        shapes.stamp(ui.surface, sprite, centre, opacity, scale)

    def _edge(self, direction: str) -> Vector2:
        """The middle of the tray's rim on one side."""
        outwards = Vector2(ARROWS[direction])
        return Vector2(self.rect.center) + outwards * self.rect.width * (1 - self.margin) / 2

    def _mark_last(self, ui: Canvas, move: Move2048) -> None:
        """A notch on the side that the tiles went to, and a dot on the new tile."""
        if isinstance(move, str):
            centre, out = self._edge(move), Vector2(ARROWS[move]) * self.rect.width * 0.007
            wing = out.rotate(90) * 2.4
            chevron = [centre - out + wing, centre + out, centre - out - wing]
            shapes.stroke(ui.surface, _NOTCH, chevron, max(self.rect.width / 200, 1))
        elif self.progress == 1 and self.picture.state.cells[move.cell]:
            dot = self.centre(move.cell) + Vector2(0.34, -0.34) * self.pitch
            shapes.disc(ui.surface, (150, 120, 84), dot, self.pitch * 0.028)

    def _draw_advice(self, ui: Canvas) -> None:
        for rank, (move, label) in enumerate(self.picture.scores):
            colour, words = (CHARCOAL, label) if rank else (GUIDE, f"★ {label}")
            if isinstance(move, str):
                self.draw_label(ui, self._edge(move), f"{caption(move)} {words}", colour)
            else:
                place = self.centre(move.cell) + Vector2(0, move.exponent - 1.5) * ui.px(28)
                self.draw_label(ui, place, f"{tile(move.exponent)}: {words}", colour, 12)
        for arrow in self.picture.arrows:
            if isinstance(arrow.move, str) and arrow.made:
                words = f"{caption(arrow.move)} {arrow.label}".strip()
                self.draw_label(ui, self._edge(arrow.move), words, arrow.colour)
            elif isinstance(arrow.move, str):
                # Between the middle two rows or columns, where it hides no number, and clear of any score.
                out = Vector2(ARROWS[arrow.move]) * self.pitch
                centre = Vector2(self.rect.center) - out * (1.05 if self.picture.scores else 0)
                shaft = [centre + out * 0.95, centre + out * 1.7]
                shapes.arrow(ui.surface, WHITE, [shaft[0], shaft[1] + out * 0.04], self.pitch * 0.125)
                shapes.arrow(ui.surface, arrow.colour, shaft, self.pitch * 0.095)
                self.draw_label(ui, centre + out * 0.92, arrow.label, arrow.colour)
            else:
                frame = self.cell_rect(arrow.move.cell, art.TILE_SHARE)
                ui.box(frame, WHITE, 12, outline=5)
                ui.box(frame, arrow.colour, 12, outline=3.5)
                advice = _("{tile} here", tile=str(tile(arrow.move.exponent)))
                words = arrow.label if arrow.made else f"{advice}  {arrow.label}".strip()
                self.draw_label(ui, Vector2(frame.midbottom), words, arrow.colour)
