"""A board of square cells, with a keyboard cursor. The editor can paint on it."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from pygame import Rect, Vector2

from boardgames.games.base import Move, State
from boardgames.ui.board import slab
from boardgames.ui.board.view import BOARD, CHARCOAL, WHITE, BoardView, Picture
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import ARROWS, Key


class GridView(BoardView[State, Move]):
    """Cells are numbered row by row from the top left."""

    columns: int
    margin: float
    brushes: Mapping[str, str]
    """For setting up a position: what a cell can hold, with a label for each."""
    turns: Sequence[str]
    """For setting up a position: what may come next."""
    on_pick: Callable[[int], object] | None = None
    """If set, it gets each clicked cell, and no moves are made."""

    @cached_property
    def cursor(self) -> int:
        """The cell that the keys act on. It starts in the middle."""
        return self.columns**2 // 2

    @abstractmethod
    def pick(self, cell: int) -> None:
        """A person clicked a cell, or pressed Enter on it."""

    @abstractmethod
    def painted(self, state: State, cell: int, brush: str) -> State:
        """The state with the brush's piece on a cell, or with the cell emptied if that was there already."""

    @abstractmethod
    def with_turn(self, state: State, index: int) -> State:
        """The state with `turns[index]` to come next."""

    @property
    def pitch(self) -> float:
        return self.rect.width * (1 - 2 * self.margin) / self.columns

    def centre(self, cell: int) -> Vector2:
        row, column = divmod(self._as_shown(cell), self.columns)
        corner = Vector2(self.rect.topleft) + Vector2(self.rect.width * self.margin)
        return corner + Vector2(column + 0.5, row + 0.5) * self.pitch

    def cell_rect(self, cell: int, share: float = 1) -> Rect:
        size, centre = round(self.pitch * share), self.centre(cell)
        return Rect(round(centre.x - size / 2), round(centre.y - size / 2), size, size)

    def cell_at(self, position: Position) -> int | None:
        cells = range(self.columns**2)
        return next((cell for cell in cells if self.cell_rect(cell).collidepoint(position)), None)

    def _as_shown(self, cell: int) -> int:
        return self.columns**2 - 1 - cell if self.flipped else cell

    def draw(self, ui: Canvas, rect: Rect, picture: Picture[State, Move]) -> None:
        super().draw(ui, rect, picture)
        for spot in picture.spots if self.progress == 1 else ():
            self._draw_spot(ui, (self.columns - int(spot[1:])) * self.columns + ord(spot[0]) - ord("a"))
        if not (self._play or self.on_pick):
            return
        if ui.shows_focus(BOARD):
            outside = rect.inflate(2 * ui.px(5), 2 * ui.px(5))
            radius = slab.corner_radius(rect.width) + ui.px(5)
            shapes.rounded(ui.surface, ui.theme.text, outside, radius, ui.px(2))
        if self.cursor_shown and ui.focused(BOARD) and self.uses_cursor:
            frame = self.cell_rect(self.cursor, 0.94)
            ui.box(frame, WHITE, 14, outline=6)
            ui.box(ui.inset(frame, 1.5), CHARCOAL, 13, outline=3)
        control = Control(BOARD, rect, on_press=self.press, on_release=self.release, on_key=self.on_key)
        control.on_right_press = self.right_press
        ui.add(control, ring=False)

    def _draw_spot(self, ui: Canvas, cell: int) -> None:
        radius, width = self.pitch * 0.42, max(self.pitch * 0.03, 2)
        shapes.disc(ui.surface, WHITE, self.centre(cell), radius + ui.px(1.5), width + 2 * ui.px(1.5))
        shapes.disc(ui.surface, CHARCOAL, self.centre(cell), radius, width)

    def hovered_cell(self, ui: Canvas) -> int | None:
        return self.cell_at(ui.controls.mouse) if self._play and ui.hovered(BOARD) else None

    @property
    def uses_cursor(self) -> bool:
        return self.picture.playable or self.on_pick is not None

    def press(self, position: Position) -> None:
        self.cursor_shown = False
        if (cell := self.cell_at(position)) is not None:
            self.cursor = cell
            self.choose(cell)

    def right_press(self, position: Position) -> None:
        """The other mouse button went down."""

    def release(self, position: Position) -> None:
        """The mouse button came up."""

    def on_key(self, key: Key) -> bool:
        if key.chord not in ("enter", "space", *ARROWS) or not self.uses_cursor:
            return False
        if self.arrows_browse and key.chord in ("left", "right") and not self.cursor_shown:
            return False
        self.app.controls.keyboard_in_use = True
        if not self.cursor_shown:
            self.cursor_shown = True
        elif key.chord in ARROWS:
            row, column = divmod(self._as_shown(self.cursor), self.columns)
            across, down = ARROWS[key.chord]
            row, column = (min(max(n, 0), self.columns - 1) for n in (row + down, column + across))
            self.cursor = self._as_shown(row * self.columns + column)
        else:
            self.choose(self.cursor)
        return True

    def choose(self, cell: int) -> None:
        if self.on_pick:
            self.on_pick(cell)
        elif self.picture.playable:
            self.pick(cell)
