"""The list of moves, to click and to arrow through."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.language import _, number
from boardgames.ui.analysis.columns import cells_of
from boardgames.ui.board.view import BOARD
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Key
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import SMALL
from boardgames.ui.play.context import MOVE_LIST, PlayContext


class MoveList:
    """Two moves a row. The last move made is lit."""

    def __init__(self, context: PlayContext) -> None:
        self._context, self._session = context, context.session
        self._list = ScrollList(MOVE_LIST)
        self._placed: tuple[object, Sequence[int]] = None, []

    @property
    def _per_row(self) -> int:
        return len(self._session.seats)

    @property
    def _cells(self) -> Sequence[int]:
        history = self._session.history
        if self._placed[0] is not history.end:
            self._placed = history.end, cells_of(history)
        return self._placed[1]

    def draw(self, ui: Canvas, area: Rect) -> None:
        session, decisions = self._session, self._session.history.decisions
        ui.box(area, ui.theme.line, outline=1)
        area = ui.inset(area, 4)
        steps = ui.take_bottom(area, 28, 2)
        lit = bisect_left(decisions, session.cursor) - 1
        rows = self._cells[-1] // self._per_row + 1 if decisions else 0
        row_in_view = self._cells[lit] // self._per_row if lit >= 0 else 0
        draw_row = partial(self._draw_row, ui, lit)
        self._list.draw(ui, area, rows, 25, draw_row, selected=row_in_view, on_key=self._on_key)
        if not decisions:
            ui.text(_("No moves yet"), area, SMALL, ui.theme.muted, align="centre")
        back, forward = session.last_decision is not None, not session.at_end
        buttons = (
            ("first", _("First position"), "home", back, partial(session.go_to, 0)),
            ("previous", _("Previous move"), "pageup", back, partial(session.step, -1)),
            ("next", _("Next move"), "pagedown", forward, partial(session.step, 1)),
            ("last", _("Latest position"), "end", forward, partial(session.go_to, len(session.history))),
        )
        for cell, (name, label, keys, allowed, action) in zip(ui.columns(steps, 4, 2), buttons, strict=True):
            widgets.icon_button(ui, cell, name, label, action if allowed else None, name, keys)

    def _draw_row(self, ui: Canvas, lit: int, row_index: int, row: Rect) -> None:
        history, theme = self._session.history, ui.theme
        margin = ui.take_left(row, 30 if len(history.decisions) < 1000 else 48, 6)
        ui.text(number(row_index + 1, "d"), margin, SMALL, theme.muted, align="right")
        for column, cell in enumerate(ui.columns(row, self._per_row, 2)):
            place = row_index * self._per_row + column
            index = bisect_left(self._cells, place)
            if place not in self._cells[index : index + 1]:
                continue
            ply, name = history.decisions[index], f"{MOVE_LIST}.{index + 1}"
            if index == lit or ui.hovered(name):
                ui.box(cell, theme.accent_soft if index == lit else theme.raised, 6)
            word, inside = self._session.game.shown(history.words[ply]), ui.inset(cell, 6, 0)
            shortened = ui.text(word, inside, 14, bold=index == lit).width < ui.text_width(word, 14)
            if ply + 1 < len(history) and history.turn_at(ply + 1) is Turn.CHANCE:
                ui.take_left(inside, 64)
                ui.text(history.words[ply + 1], inside, SMALL, theme.muted)
            go = partial(self._go_to, ply + 1)
            ui.add(Control(name, cell, on_click=go, focusable=False, tooltip=word if shortened else ""))

    def _go_to(self, ply: int) -> None:
        self._session.go_to(ply)
        self._context.move_focus(MOVE_LIST)

    def _on_key(self, key: Key) -> bool:
        steps = {"left": -1, "right": 1, "up": -self._per_row, "down": self._per_row}
        if key.chord in steps:
            self._session.step(steps[key.chord])
        elif key.chord in ("enter", "space"):
            self._context.board.cursor_shown = True
            self._context.move_focus(BOARD)
        else:
            return False
        return True
