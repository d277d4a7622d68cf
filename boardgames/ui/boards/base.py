"""What all the boards share: a square grid of cells, a keyboard cursor, and a clock for animation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from pygame import Rect, Surface, Vector2

from boardgames.games.base import BoardGame, Move, State, Turn
from boardgames.ui.art import slab
from boardgames.ui.kit import shapes, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import ARROWS, Key
from boardgames.ui.kit.theme import Colour

if TYPE_CHECKING:
    from boardgames.ui.app import App

BOARD = "Board"
# The boards look the same in both themes, so their markings have colours of their own.
GUIDE = (0, 104, 96)
ALERT = (176, 26, 20)
CHARCOAL = (36, 32, 29)
WHITE = (255, 255, 255)
_LABEL_STEPS = (0, 0.55, -0.55, 1.1, -1.1)  # in label heights


@dataclass(frozen=True)
class Arrow(Generic[Move]):
    """A move drawn on the board."""

    move: Move
    label: str = ""
    colour: Colour = GUIDE
    made: bool = False
    """It is the move that led here, and no advice."""


@dataclass(frozen=True)
class Picture(Generic[State, Move]):
    """Everything that a board shows in one frame."""

    state: State
    last: Sequence[Move] = ()
    """The moves that led here: one by a seat, then any by chance."""
    arrows: Sequence[Arrow[Move]] = ()
    scores: Sequence[tuple[Move, str]] = ()
    """Best first."""
    nudge: Move | None = None
    """A hint's first stage: show where this move starts, and no more."""
    threats: bool = False
    playable: bool = False


class BoardView(ABC, Generic[State, Move]):
    """Cells are numbered row by row from the top left."""

    columns: int
    margin: float
    brushes: Mapping[str, str]
    """For setting up a position: what a cell can hold, with a label for each."""
    turns: Sequence[str]
    """For setting up a position: what may come next."""

    def __init__(
        self, app: "App", game: BoardGame[State, Move], play: Callable[[Move], object] | None = None
    ):
        """With no `play`, the board is only a picture."""
        self.app, self.game = app, game
        self._play = play
        self.on_pick: Callable[[int], object] | None = None
        """If set, it gets each clicked cell, and no moves are made."""
        self.picture: Picture[State, Move] = Picture(game.start())
        self.rect = Rect()
        self.flipped = False
        self.cursor = self.columns**2 // 2
        self.cursor_shown = False
        self.arrows_browse = False
        """Leave the left and right arrows to the move list, until the cursor is shown."""
        self._animation_start = self.animation_end = 0.0
        self._labels: list[Rect] = []

    # What each game supplies

    @abstractmethod
    def background(self, size: int) -> Surface: ...

    @abstractmethod
    def draw_contents(self, ui: Canvas) -> None:
        """Draws `self.picture` over the background."""

    @abstractmethod
    def draw_token(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        """A seat's piece, beside its name."""

    @abstractmethod
    def pick(self, cell: int) -> None:
        """A person clicked a cell, or pressed Enter on it."""

    @abstractmethod
    def animate(self, before: State, moves: Sequence[Move]) -> None:
        """These moves have just been played."""

    @abstractmethod
    def painted(self, state: State, cell: int, brush: str) -> State:
        """The state with the brush's piece on a cell, or with the cell emptied if that was there already."""

    @abstractmethod
    def with_turn(self, state: State, index: int) -> State:
        """The state with `turns[index]` to come next."""

    def reset(self) -> None:
        """The position has changed: drop any animation and any half-entered move."""
        self.animation_end = 0

    @property
    def half_entered(self) -> bool:
        """Whether part of a move has been made on the board, but not yet played."""
        return False

    def cancel(self) -> bool:
        """Takes back a half-entered move. Returns whether there was one."""
        return False

    # Geometry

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
        return next(
            (cell for cell in range(self.columns**2) if self.cell_rect(cell).collidepoint(position)), None
        )

    def _as_shown(self, cell: int) -> int:
        return self.columns**2 - 1 - cell if self.flipped else cell

    # Animation

    def start_animation(self, seconds: float) -> None:
        self._animation_start = self.app.now
        self.animation_end = self.app.now + self.app.duration(seconds)

    @property
    def progress(self) -> float:
        """Through the animation, from 0 to 1; 1 if there is none."""
        if self.app.now >= self.animation_end:
            return 1
        return (self.app.now - self._animation_start) / (self.animation_end - self._animation_start)

    # Drawing

    def draw(self, ui: Canvas, rect: Rect, picture: Picture[State, Move]) -> None:
        self.rect, self.picture, self._labels = rect, picture, []
        ui.surface.blit(self.background(rect.width), rect)
        self.draw_contents(ui)
        if self.progress < 1:
            ui.redraw_in()
        if not (self._play or self.on_pick):
            return
        if ui.shows_focus(BOARD):
            outside = rect.inflate(2 * ui.px(5), 2 * ui.px(5))
            shapes.rounded(
                ui.surface, ui.theme.text, outside, slab.corner_radius(rect.width) + ui.px(5), ui.px(2)
            )
        if self.cursor_shown and ui.focused(BOARD) and self.uses_cursor:
            frame = self.cell_rect(self.cursor, 0.94)
            ui.box(frame, WHITE, 14, outline=6)
            ui.box(ui.inset(frame, 1.5), CHARCOAL, 13, outline=3)
        control = Control(BOARD, rect, on_press=self.press, on_release=self.release, on_key=self.on_key)
        ui.add(control, ring=False)

    def draw_label(
        self, ui: Canvas, centre: Vector2, words: str, colour: Colour = GUIDE, size: float = 14
    ) -> None:
        """Keeps the label on the board, and moves it up or down if it would cover an earlier one."""
        if not words:
            return
        wanted = widgets.pill_rect(ui, centre, words, size)
        places = [wanted.move(0, round(step * wanted.height)).clamp(self.rect) for step in _LABEL_STEPS]
        place = next((place for place in places if place.collidelist(self._labels) < 0), places[0])
        self._labels.append(widgets.pill(ui, place.center, words, colour, WHITE, size))

    def hovered_cell(self, ui: Canvas) -> int | None:
        return self.cell_at(ui.controls.mouse) if self._play and ui.hovered(BOARD) else None

    # Input

    @property
    def uses_cursor(self) -> bool:
        return self.picture.playable or self.on_pick is not None

    def play(self, move: Move) -> None:
        if self._play:
            self._play(move)

    def press(self, position: Position) -> None:
        self.cursor_shown = False
        if (cell := self.cell_at(position)) is not None:
            self.cursor = cell
            self.choose(cell)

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
