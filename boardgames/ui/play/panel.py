"""The side panel of a game: the players, whose turn it is, the moves and the analysis."""

from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.games.notation import format_line
from boardgames.session.computer import Thought
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import GAP, ROW, SMALL
from boardgames.ui.kit.widgets import Action
from boardgames.ui.play.move_list import MoveList
from boardgames.ui.play.review_panel import ReviewPanel

if TYPE_CHECKING:
    from boardgames.ui.play.scene import GameScene

_MOST_OF_A_LINE = 10
_KEYS = {"Pause": "p", "Let the AI play": "p", "Step": "g", "One AI move": "g", "Review": "v"}


class Panel:
    def __init__(self, scene: "GameScene[Any, Any]") -> None:
        self._scene, self._session, self._actions = scene, scene.session, scene.actions
        self._moves = MoveList(scene)
        self._review = ReviewPanel(scene)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        ui.panel(rect)
        area, computer = ui.inset(rect, 12), self._scene.computer
        self._draw_header(ui, ui.take_top(area, ROW))
        if computer.reviewing and computer.review:
            self._review.draw(ui, area, computer.review)
            self._moves.draw(ui, area)
            return
        for turn in reversed(self._session.seats) if self._first_seat_below() else self._session.seats:
            self._draw_seat(ui, ui.take_top(area, 42, 2), turn)
        ui.take_top(area, 0, 6)
        self._draw_status(ui, ui.take_top(area, 62, 2))
        if buttons := self._buttons():
            self._draw_buttons(ui, ui.take_top(area, ROW), buttons)
        toolbar = ui.take_bottom(area, ROW)
        overlays = ui.take_bottom(area, 52)
        settings = self._scene.app.settings
        shows_words = settings.show_move or settings.show_thinking or self._scene.analysing
        analysis = ui.take_bottom(area, 100 if self._shows_thinking() else 40) if shows_words else None
        self._moves.draw(ui, area)
        if analysis:
            self._draw_analysis(ui, analysis)
        self._draw_overlays(ui, overlays)
        self._draw_toolbar(ui, toolbar)

    def _first_seat_below(self) -> bool:
        """The seats are listed as they sit at the board."""
        return self._scene.can_flip and not self._scene.board.flipped

    def _draw_header(self, ui: Canvas, row: Rect) -> None:
        game = self._session.game
        widgets.icon_button(ui, ui.take_left(row, ROW, 4), "back", "Back", self._scene.app.back, "escape")
        widgets.icon_button(ui, ui.take_right(row, ROW), "menu", "Menu", self._actions.open_menu, "f10")
        title = ui.text(game.title, row, 18, bold=True)
        ui.take_left(row, title.width / ui.scale)
        ui.text(game.rules.capitalize(), row.move(0, ui.px(2)), SMALL, ui.theme.muted)

    def _draw_seat(self, ui: Canvas, row: Rect, turn: Turn) -> None:
        session, theme = self._session, ui.theme
        seat, side = session.seats[turn], session.game.sides[turn]
        to_move = not session.outcome and session.turn is turn and len(session.seats) > 1
        if to_move:
            ui.box(row, theme.accent_soft)
            ui.box(
                Rect(row.left, row.top + ui.px(GAP), ui.px(3), row.height - 2 * ui.px(GAP)), theme.accent, 1.5
            )
        inside = ui.inset(row, 10, 0)
        token = ui.take_left(inside, 26, 10)
        self._scene.board.draw_token(ui, token.inflate(0, token.width - token.height), turn)
        self._scene.seat_detail(ui, inside, turn)
        name = seat.title or ("You" if len(session.people) == 1 else side)
        caption = self._scene.seat_caption(turn)
        if caption in (name, ""):
            ui.text(name, inside, bold=to_move)
        else:
            ui.take_top(inside, 3, 0)
            ui.text(name, ui.take_top(inside, 20, 0), bold=to_move)
            ui.text(caption, ui.take_top(inside, 16), 12, theme.muted)

    def _draw_status(self, ui: Canvas, area: Rect) -> None:
        headline, detail = self._scene.status()
        area = ui.inset(area, 4, 0)
        colour = ui.theme.accent if self._session.outcome else ui.theme.text
        ui.text(headline, ui.take_top(area, 24, 0), 20 if self._session.outcome else 16, colour, bold=True)
        ui.paragraph(detail, area, SMALL, ui.theme.muted)

    def _buttons(self) -> dict[str, Action | None]:
        """What is most likely wanted next. The first is the main one."""
        session, actions = self._session, self._actions
        alone = len(session.seats) == 1
        if own := self._scene.buttons():
            return own
        if session.outcome:
            review = actions.toggle_review if session.history.decisions else None
            return {"Play again" if alone else "Rematch": actions.rematch, "Review": review}
        if session.person_to_move:
            return {"Let the AI play": actions.play_or_pause, "One AI move": actions.step} if alone else {}
        if not session.at_end:
            return {"Play on from here": session.play_on}
        if session.people:
            return {"Resume": session.play_on} if session.paused else {}
        watching: dict[str, Action | None] = {"Play" if session.paused else "Pause": actions.play_or_pause}
        watching |= {"Step": actions.step} if session.paused else {self._scene.pace: actions.next_pace}
        return watching | ({"Take over": actions.take_over} if alone else {})

    def _draw_buttons(self, ui: Canvas, row: Rect, buttons: dict[str, Action | None]) -> None:
        quiet = self._scene.board.picture.playable and not self._scene.board.half_entered
        cells = ui.columns(row, len(buttons), 6)
        for index, (label, action) in enumerate(buttons.items()):
            style: widgets.Style = "plain" if index or quiet else "primary"
            name = "Speed" if label in self._scene.paces else "Pause" if label == "Play" else label
            icon, keys = ("speed", "") if name == "Speed" else ("", _KEYS.get(name, ""))
            widgets.button(
                ui, cells[index], label, action, icon=icon, style=style, name=name, keys=keys, size=13.5
            )

    def _shows_thinking(self) -> bool:
        return self._scene.app.settings.show_thinking or self._scene.analysing

    def _thought(self) -> Thought[Any, Any] | None:
        computer = self._scene.computer
        if self._scene.holding:
            return None
        thought = None if self._held_back() else computer.thought
        return thought or computer.choice_at(self._session.last_decision)

    def _held_back(self) -> bool:
        """Analysis made for a person would give the move away before the hint's last stage."""
        return 0 < self._scene.hint_stage < self._scene.hint_stages

    def _draw_analysis(self, ui: Canvas, rect: Rect) -> None:
        theme, thought = ui.theme, self._thought()
        ui.box(rect, theme.background)
        area = ui.inset(rect, 10, 5)
        row = ui.take_top(area, 30, 3)
        why = ui.take_right(row, 54).move(ui.px(5), 0)
        widgets.button(ui, why, "Why?", self._actions.why, name="Why this move?", keys="y", size=SMALL)
        if thought is None:
            waiting = (
                "Press Hint again for the move" if self._held_back() else "The AI's view will appear here"
            )
            ui.text(waiting, row, SMALL, theme.muted)
            return
        analysis, state = thought.analysis, thought.state
        words = thought.engine.describe(state, analysis.rating)
        if ui.text_width(words, SMALL, bold=True) <= row.width:
            ui.text(words, row, SMALL, bold=True)
        else:
            ui.paragraph(words, row.inflate(0, ui.px(4)), 12, bold=True)
        if self._shows_thinking():
            nodes = f"{analysis.nodes:,} node{'' if analysis.nodes == 1 else 's'}"
            work = f"Depth {analysis.depth}  ·  {nodes}  ·  {analysis.seconds:.2f} s"
            ui.text(work, ui.take_top(area, 19, 0), SMALL, theme.muted)
            line = format_line(self._session.game, state, analysis.line[:_MOST_OF_A_LINE])
            ui.paragraph("  ".join(line), area, SMALL)

    def _draw_overlays(self, ui: Canvas, area: Rect) -> None:
        app = self._scene.app
        cells = [cell for _ in range(2) for cell in ui.columns(ui.take_top(area, 26, 0), 2, 12)]
        for cell, (label, setting, key) in zip(cells, self._actions.overlays(), strict=False):
            on = getattr(app.settings, setting)
            widgets.switch(ui, ui.inset(cell, 2, 1), label, on, partial(app.toggle, setting), key, SMALL)

    def _draw_toolbar(self, ui: Canvas, row: Rect) -> None:
        undo, redo, hint, new_game = self._actions.toolbar()
        for item in (undo, redo):
            widgets.icon_button(
                ui, ui.take_left(row, 42, 6), item.icon, item.label, item.action, item.keys, "plain"
            )
        for cell, item in ((ui.take_left(row, 80, 6), hint), (row, new_game)):
            widgets.button(ui, cell, item.label, item.action, icon=item.icon, keys=item.keys, size=14)
