"""The board of a followed game, on which a person enters each new tile."""

from pygame import Rect, Vector2

from boardgames.games.game2048 import Move2048, Placement, State2048
from boardgames.ui.board.view import BOARD, Picture
from boardgames.ui.games.game2048.board import TilesBoard, direction_of
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Position
from boardgames.ui.kit.keys import Key

_PLUS = (196, 176, 150)


class EntryBoard(TilesBoard):
    """A click enters a 2 and a right-click a 4. The keys 2 and 4 do so at the cursor, or under the mouse."""

    _mouse: Position | None = None

    @property
    def _awaits_tile(self) -> bool:
        return self.picture.playable and bool(self.picture.state.due)

    def reset(self) -> None:
        super().reset()
        self.exponent_to_place = 1

    def draw(self, ui: Canvas, rect: Rect, picture: Picture[State2048, Move2048]) -> None:
        if ui.controls.mouse != self._mouse and ui.hovered(BOARD):
            self.cursor_shown = False  # or it would be unclear which of the two a key acts on
        self._mouse, cells = ui.controls.mouse, picture.state.cells
        if picture.state != self.picture.state and picture.playable and picture.state.due:
            empty = (cell for cell in range(16) if not cells[cell])
            self.cursor = min(empty, key=self._steps_from_cursor)
        super().draw(ui, rect, picture)

    def _steps_from_cursor(self, cell: int) -> int:
        return abs(cell // 4 - self.cursor // 4) + abs(cell % 4 - self.cursor % 4)

    def draw_contents(self, ui: Canvas) -> None:
        if self._awaits_tile:
            for cell, exponent in enumerate(self.picture.state.cells):
                if not exponent and cell != self.hovered_cell(ui):
                    for arm in (Vector2(self.pitch * 0.07, 0), Vector2(0, self.pitch * 0.07)):
                        ends = [self.centre(cell) - arm, self.centre(cell) + arm]
                        shapes.stroke(ui.surface, _PLUS, ends, self.pitch * 0.02)
        super().draw_contents(ui)

    def hovered_cell(self, ui: Canvas) -> int | None:
        return None if self.cursor_shown else super().hovered_cell(ui)

    def right_press(self, position: Position) -> None:
        self.cursor_shown = False
        self._enter(self.cell_at(position), 2)

    def on_key(self, key: Key) -> bool:
        if not self._awaits_tile:
            return super().on_key(key)
        if key.chord == "space":
            return True  # it makes the hinted slide, so held down it must not enter tiles as well
        used = super().on_key(Key(direction) if (direction := direction_of(key)) else key)
        self.app.controls.keyboard_in_use = False  # a ring round the board would blink at every move
        return used

    def move_key(self, key: Key) -> bool:
        if not (self._awaits_tile and key.chord in ("2", "4")):
            return False if key.chord in ("2", "4") else super().move_key(key)
        cell = self.cursor if self.cursor_shown else self.cell_at(self.app.controls.mouse)
        if self.picture.state.cells.count(0) == 1:
            cell = self.picture.state.cells.index(0)
        self.cursor_shown |= cell is None
        self._enter(cell, int(key.chord) // 2)
        return True

    def _enter(self, cell: int | None, exponent: int) -> None:
        if self._awaits_tile and cell is not None and not self.picture.state.cells[cell]:
            self.play(Placement(cell, exponent))
