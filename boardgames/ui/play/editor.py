"""Sets up a position, to play or to analyse."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.games.notation import parse_line
from boardgames.language import N_, _, current_language
from boardgames.session.history import History
from boardgames.session.session import AnySession, Session
from boardgames.ui.board.grid import GridView
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import BOARD, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import PAD, ROW, SMALL
from boardgames.ui.play.new_game import NewGameDialog
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Scene

_ERASER = ""
_BRUSHES_A_ROW = 5
_CELLS = "cells"


def _brush_at(grid: GridView[Any, Any], state: Any, cell: int) -> str:
    """The piece on a cell is the one whose brush would empty it."""
    emptied = grid.painted(state, cell, _ERASER)
    return next((brush for brush in grid.brushes if grid.painted(state, cell, brush) == emptied), _ERASER)


class EditorScene(Scene):
    title = N_("Set up a position")

    def __init__(self, board: BoardView[Any, Any], state: Any, analyse: Callable[[AnySession], None]) -> None:
        """A board with no cells to paint is set up by its text alone."""
        super().__init__(board.app)
        self.focus, self._game, self.board, self._open_analysis = "position", board.game, board, analyse
        self.state: Any = state
        if isinstance(board, GridView):
            self.focus, self._brush = BOARD, next(iter(board.brushes))
            board.on_pick = lambda cell: self._set(board.painted(self.state, cell, self._brush))
        self._field = TextField("position", multiline=True, on_change=self._read_field)
        self._problem = ""
        self._problem_language = current_language()
        self._pressed_cell: int | None = None
        self._set(state)

    def _set(self, state: Any) -> None:
        self._field.set_text(self._game.format_position(state))
        self._read_field()
        self.state = state

    def _read_field(self) -> None:
        """The text is the position: whatever the reader would refuse cannot be played."""
        try:
            self.state, self._problem = parse_line(self._game, self._field.text)[2], ""
        except InputError as error:
            self._problem = sentence(error.cause)

    def update(self) -> None:
        if self._problem_language != current_language():
            self._problem_language = current_language()
            self._read_field()

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("left up down right", _("Move the cursor")),
            Shortcut("enter", _("Place or remove")),
        ]

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        grid = self.board if isinstance(self.board, GridView) else None
        dragging = ui.controls.pressed == _CELLS
        self.board.draw(
            ui, board, Picture(self._dragged(grid, ui.controls.mouse) if grid and dragging else self.state)
        )
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        if grid:
            press, release = partial(self._press, grid), partial(self._release, grid)
            ui.add(Control(_CELLS, board, on_press=press, on_release=release, focusable=False))
            self._draw_brushes(ui, area, grid)
            self._draw_turns(ui, area, grid)
        left, right = ui.columns(ui.take_top(area, ROW, PAD), 2, 4)
        clear = partial(self._clear, grid) if grid else None
        widgets.button(ui, left, "clear", _("Clear the board"), clear, size=14)
        # Translators: a button that sets up the position in which a game starts.
        widgets.button(
            ui, right, "reset", _("Start position"), partial(self._set, self._game.start()), size=14
        )
        words = _("Or type or paste it") if grid else _("Type or paste a position")
        ui.text(words, ui.take_top(area, 18, 4), SMALL, ui.theme.muted)
        self._field.draw(ui, ui.take_top(area, 78), 14)
        left, right = ui.columns(ui.take_bottom(area, ROW + 4), 2)
        if self._problem:
            ui.paragraph(self._problem, area, SMALL, ui.theme.warning)
        elif outcome := self._game.outcome(self.state):
            words = _("This game is over: {reason}.", reason=outcome.reason)
            ui.paragraph(words, area, SMALL, ui.theme.warning)
        elif notice := self._game.notice(self.state):
            ui.paragraph(notice, area, SMALL, ui.theme.warning)
        widgets.button(ui, left, "analyse", _("Analyse"), None if self._problem else self._analyse)
        label, action = self.main_action()
        widgets.button(ui, right, "play", label, None if self._problem else action, style="primary")

    def main_action(self) -> tuple[str, widgets.Action]:
        return _("Play"), self._play

    def _press(self, grid: GridView[Any, Any], position: Position) -> None:
        """It may be a click or the start of a drag, so nothing changes until the release."""
        self._pressed_cell, grid.cursor_shown = grid.cell_at(position), False
        self.move_focus(BOARD)

    def _release(self, grid: GridView[Any, Any], position: Position) -> None:
        if (cell := grid.cell_at(position)) is not None and cell == self._pressed_cell:
            grid.cursor = cell
            grid.choose(cell)
        elif (state := self._dragged(grid, position)) != self.state:
            self._set(state)

    def _dragged(self, grid: GridView[Any, Any], position: Position) -> Any:
        """The position with the pressed piece moved here. A piece that was here takes its place."""
        state, start, end = self.state, self._pressed_cell, grid.cell_at(position)
        if start is None or end is None or start == end or _brush_at(grid, state, start) == _ERASER:
            return state
        for cell, other in ((start, end), (end, start)):
            state = grid.painted(grid.painted(state, cell, _ERASER), cell, _brush_at(grid, self.state, other))
        return state

    def _draw_brushes(self, ui: Canvas, area: Rect, grid: GridView[Any, Any]) -> None:
        words = _(
            "Choose what to place, and click the board. Click it again to remove it, or drag it to move it."
        )
        ui.take_paragraph(area, words, SMALL, ui.theme.muted)
        size = 12 if len(grid.brushes) >= _BRUSHES_A_ROW else 14
        brushes = [*((brush, _(label)) for brush, label in grid.brushes.items()), (_ERASER, _("Erase"))]
        across = min(len(brushes), _BRUSHES_A_ROW)
        for first in range(0, len(brushes), across):
            cells = ui.columns(ui.take_top(area, ROW, 4), across, 4)
            for cell, (brush, label) in zip(cells, brushes[first:], strict=False):
                style: widgets.Style = "selected" if brush == self._brush else "plain"
                choose = partial(setattr, self, "_brush", brush)
                widgets.button(ui, cell, f"brush.{brush}", label, choose, style=style, size=size)
        ui.take_top(area, 0, 12)

    def _draw_turns(self, ui: Canvas, area: Rect, grid: GridView[Any, Any]) -> None:
        states, turn = [grid.with_turn(self.state, i) for i in range(len(grid.turns))], self._game.turn
        current = next((i for i, state in enumerate(states) if turn(state) is turn(self.state)), 0)
        row, labels = ui.take_top(area, ROW, PAD), dict(enumerate(map(_, grid.turns)))
        widgets.choice(ui, row, "turn", labels, current, lambda index: self._set(states[index]), 14)

    def _clear(self, grid: GridView[Any, Any]) -> None:
        state = self.state
        for cell in range(grid.columns**2):
            state = grid.painted(state, cell, _ERASER)
        self._set(state)

    def _position(self) -> Any:
        return self._game.parse_position(self._game.format_position(self.state))

    def _play(self) -> None:
        self.app.open_dialog(NewGameDialog(self.app, self._game, self._position()))

    def _analyse(self) -> None:
        self._open_analysis(Session(History(self._game, self._position())))
