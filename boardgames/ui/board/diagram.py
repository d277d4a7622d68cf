"""The board of a game with no view of its own: its diagram, over a button for each legal move."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect, Surface, Vector2

from boardgames.games.base import Turn
from boardgames.games.notation import format_line
from boardgames.language import _
from boardgames.ui.board import slab
from boardgames.ui.board.view import BOARD, CHARCOAL, BoardView
from boardgames.ui.kit import shapes, widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import PAD, ROW

_MOVES_A_ROW, _MOVES_A_PAGE = 5, 15


class DiagramView(BoardView[Any, Any]):
    _page = 0
    _last_move = ""

    def background(self, size: int) -> Surface:
        return slab.finish(slab.plain(size, slab.PAPER))

    def draw_token(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        shapes.disc(ui.surface, ui.theme.text, rect.center, rect.width * 0.4, ui.px(3) * (turn is Turn.MIN))

    def reset(self) -> None:
        self._page, self._last_move = 0, ""

    def animate(self, before: Any, moves: Sequence[Any]) -> None:
        self._last_move = " ".join(format_line(self.game, before, moves))  # with chance's answer
        self.app.play_sound("move")

    def draw_contents(self, ui: Canvas) -> None:
        area = self.rect.inflate(-self.rect.width // 8, -self.rect.height // 8)
        if self._play:
            self._draw_moves(ui, area)
        if self._last_move:
            words = _("Last move: {move}", move=self._last_move)
            self.draw_label(ui, Vector2(area.midtop) + Vector2(0, ui.px(PAD)), words, CHARCOAL)
        lines = self.game.diagram(self.picture.state).splitlines() or [""]
        columns = max(*map(len, lines), 1)
        width = max(int(min(area.width / columns, area.height / len(lines) / 1.6, area.width / 12)), 1)
        top, left = area.centery - len(lines) * width * 0.8, area.centerx - columns * width / 2
        for row, line in enumerate(lines):
            for column, letter in enumerate(line):  # a cell for each, as in a terminal
                cell = Rect(left + (column - 1) * width, top + row * width * 1.6, 3 * width, width * 1.6)
                ui.text(letter, cell, width * 1.15 / ui.scale, CHARCOAL, align="centre")

    def _draw_moves(self, ui: Canvas, area: Rect) -> None:
        picture, moves = self.picture, self.game.moves(self.picture.state)
        arrows = [arrow for arrow in picture.arrows if not arrow.made]
        marks = {move: (label, CHARCOAL) for move, label in picture.scores}
        marks |= {a.move: (a.label or f"★ {marks.get(a.move, [''])[0]}", a.colour) for a in arrows}
        pages = -(-len(moves) // _MOVES_A_PAGE)
        if pages > 1:
            label = _("More moves ({page} of {pages})", page=self._page % pages + 1, pages=pages)
            turn_page = partial(setattr, self, "_page", self._page + 1)
            widgets.button(ui, ui.take_bottom(area, ROW, PAD), f"{BOARD}.more", label, turn_page)
            moves = sorted(moves, key=lambda move: all(move != arrow.move for arrow in arrows))
        shown = moves[self._page % max(pages, 1) * _MOVES_A_PAGE :][:_MOVES_A_PAGE]
        rows = [ui.take_bottom(area, ROW + 12, PAD) for _first in shown[::_MOVES_A_ROW]]
        cells = [cell for row in rows[::-1] for cell in ui.columns(row, min(len(shown), _MOVES_A_ROW))]
        for cell, move in zip(cells, shown, strict=False):
            word = self.game.format_move(picture.state, move)
            action = partial(self.play, move) if picture.playable else None
            widgets.button(ui, cell, f"{BOARD}.{word}", word, action, size=18)
            if move in marks:
                self.draw_label(ui, Vector2(cell.midtop), *marks[move], 12)
