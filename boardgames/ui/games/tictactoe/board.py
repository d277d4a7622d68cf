"""The tic-tac-toe board. Square n is cell n - 1."""

from collections.abc import Sequence
from types import MappingProxyType

from pygame import Rect, Surface, Vector2

from boardgames.games.base import Turn
from boardgames.games.tictactoe import SQUARES, TicTacToeState, line_of
from boardgames.language import N_
from boardgames.ui.board.grid import GridView
from boardgames.ui.board.view import CHARCOAL, GUIDE
from boardgames.ui.games.tictactoe import art
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key
from boardgames.ui.kit.motion import ease_out
from boardgames.ui.kit.theme import faded, mix

_STROKE_SECONDS = 0.24
_MARK = 0.56  # as a share of a square


class TicTacToeBoard(GridView[TicTacToeState, int]):
    columns = 3
    margin = art.MARGIN
    brushes = MappingProxyType({"X": "X", "O": "O"})
    turns = (N_("X to move"), N_("O to move"))

    def background(self, size: int) -> Surface:
        return art.paper(size, self.app.settings.board_theme)

    def draw_token(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        ui.box(rect, art.PAPERS[self.app.settings.board_theme][0], 6)
        shapes.stamp(ui.surface, self._mark(round(rect.width * 0.66), "XO"[turn is Turn.MIN]), rect.center)

    def _mark(self, size: int, letter: str, drawn: float = 1) -> Surface:
        return art.mark(size, letter, self.app.settings.piece_theme, drawn)

    def painted(self, state: TicTacToeState, cell: int, brush: str) -> TicTacToeState:
        mark = brush if brush and state.cells[cell] != brush else "."
        return state._replace(cells=state.cells[:cell] + mark + state.cells[cell + 1 :])

    def with_turn(self, state: TicTacToeState, index: int) -> TicTacToeState:
        return state._replace(mover="XO"[index])

    def pick(self, cell: int) -> None:
        if cell + 1 in self.game.moves(self.picture.state):
            self.play(cell + 1)

    def move_key(self, key: Key) -> bool:
        if is_square := key.chord in map(str, SQUARES):
            self.choose(int(key.chord) - 1)
        return is_square

    def animate(self, before: TicTacToeState, moves: Sequence[int]) -> None:
        self.start_animation(_STROKE_SECONDS)
        self.app.play_sound("move")

    def draw_contents(self, ui: Canvas) -> None:
        picture, size = self.picture, round(self.pitch * _MARK)
        paper, grid = art.PAPERS[self.app.settings.board_theme]
        for square in picture.last:
            corner = self.cell_rect(square - 1, 0.86)
            shapes.rounded(ui.surface, mix(paper, grid, 0.25), corner, corner.width // 10)
        for cell, letter in enumerate(picture.state.cells):
            if letter != ".":
                drawn = ease_out(self.progress) if cell + 1 in picture.last else 1
                shapes.stamp(ui.surface, self._mark(size, letter, drawn), self.centre(cell))
            elif picture.playable and cell == self.hovered_cell(ui):
                shapes.stamp(ui.surface, self._mark(size, picture.state.mover), self.centre(cell), 0.16)
            if self.rect.width > ui.px(300):
                corner = self.cell_rect(cell, 0.78)
                ui.text(
                    str(cell + 1), Rect(corner.topleft, (ui.px(20), ui.px(16))), 13, mix(grid, CHARCOAL, 0.6)
                )
        if self.progress == 1:
            self._draw_winning_line(ui)
            self._draw_advice(ui)

    def _draw_winning_line(self, ui: Canvas) -> None:
        for letter in "XO":
            if line := line_of(self.picture.state.cells, letter):
                start, end = self.centre(line[0] - 1), self.centre(line[2] - 1)
                overshoot = (end - start).normalize() * self.pitch * 0.36
                ends = [start - overshoot, end + overshoot]
                shapes.stroke(ui.surface, faded(CHARCOAL, 0.8), ends, self.pitch / 24)

    def _draw_advice(self, ui: Canvas) -> None:
        for arrow in self.picture.arrows:
            frame = self.cell_rect(arrow.move - 1, 0.86)
            shapes.rounded(ui.surface, arrow.colour, frame, frame.width // 10, max(frame.width // 40, 2))
            self.draw_label(ui, Vector2(frame.midbottom), arrow.label, arrow.colour)
        for square, label in self.picture.scores:
            best = label == self.picture.scores[0][1]
            words, colour = (f"★ {label}", GUIDE) if best else (label, CHARCOAL)
            self.draw_label(ui, self.centre(square - 1), words, colour)
