"""Sets up a position, to play or to analyse."""

from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.games.errors import InputError
from boardgames.games.notation import parse_line
from boardgames.session.history import History
from boardgames.session.session import Session
from boardgames.ui.boards.base import BOARD, Picture
from boardgames.ui.dialogs.message import sentence
from boardgames.ui.dialogs.new_game import NewGameDialog
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import PAD, ROW, SMALL
from boardgames.ui.play.layout import board_and_panel
from boardgames.ui.scene import Scene
from boardgames.ui.scenes.catalog import scene_for

if TYPE_CHECKING:
    from boardgames.ui.app import App

_ERASER = ""
_BRUSHES_A_ROW = 5


class EditorScene(Scene):
    title = "Set up a position"

    def __init__(self, app: "App", game: AnyGame, state: Any) -> None:
        super().__init__(app)
        self.focus, self._game = BOARD, game
        self.board = scene_for(game).board_kind(app, game)
        self.state: Any = state
        self._brush: str = next(iter(self.board.brushes))
        self.board.on_pick = lambda cell: self._set(self.board.painted(self.state, cell, self._brush))
        self._field = TextField("Position", multiline=True, on_change=self._read_field)
        self._problem = ""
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

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("left up down right", "Move the cursor"), Shortcut("enter", "Put or remove a piece")]

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        self.board.draw(ui, board, Picture(self.state))
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        ui.take_paragraph(
            area, "Choose a piece and click the board. Click it again to remove it.", SMALL, ui.theme.muted
        )
        self._draw_brushes(ui, area)
        turn = self._game.turn(self.state)
        indices = range(len(self.board.turns))
        current = next(
            (i for i in indices if self._game.turn(self.board.with_turn(self.state, i)) is turn), 0
        )
        turns = dict(enumerate(self.board.turns))
        widgets.choice(ui, ui.take_top(area, ROW, PAD), "Turn", turns, current, self._set_turn, 14)
        left, right = ui.columns(ui.take_top(area, ROW, PAD), 2, 4)
        widgets.button(ui, left, "Clear the board", self._clear, size=14)
        widgets.button(ui, right, "Start position", partial(self._set, self._game.start()), size=14)
        ui.text("Or type or paste it", ui.take_top(area, 18, 4), SMALL, ui.theme.muted)
        self._field.draw(ui, ui.take_top(area, 78), 14)
        left, right = ui.columns(ui.take_bottom(area, ROW + 4), 2)
        if self._problem:
            ui.paragraph(self._problem, area, SMALL, ui.theme.warning)
        elif outcome := self._game.outcome(self.state):
            ui.paragraph(f"This game is over: {outcome.reason}.", area, SMALL, ui.theme.warning)
        elif notice := self._game.notice(self.state):
            ui.paragraph(notice, area, SMALL, ui.theme.warning)
        widgets.button(ui, left, "Analyse", None if self._problem else self._analyse)
        widgets.button(ui, right, "Play", None if self._problem else self._play, style="primary")

    def _draw_brushes(self, ui: Canvas, area: Rect) -> None:
        brushes = [*self.board.brushes.items(), (_ERASER, "Erase")]
        across = min(len(brushes), _BRUSHES_A_ROW)
        for first in range(0, len(brushes), across):
            cells = ui.columns(ui.take_top(area, ROW, 4), across, 4)
            for cell, (brush, label) in zip(cells, brushes[first:], strict=False):
                style: widgets.Style = "selected" if brush == self._brush else "plain"
                choose = partial(setattr, self, "_brush", brush)
                widgets.button(ui, cell, label, choose, style=style, size=12 if len(brushes) > across else 14)
        ui.take_top(area, 0, 12)

    def _set_turn(self, index: int) -> None:
        self._set(self.board.with_turn(self.state, index))

    def _clear(self) -> None:
        state = self.state
        for cell in range(self.board.columns**2):
            state = self.board.painted(state, cell, _ERASER)
        self._set(state)

    def _position(self) -> Any:
        return self._game.parse_position(self._game.format_position(self.state))

    def _play(self) -> None:
        self.app.open_dialog(NewGameDialog(self.app, self._game, self._position()))

    def _analyse(self) -> None:
        scene = scene_for(self._game)(self.app, Session(History(self._game, self._position())))
        scene.analysing = True
        self.app.push(scene)
