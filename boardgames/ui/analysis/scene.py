"""The analysis board. It reviews a game, and any move that is made on it starts a variation."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.coach.analyst import Analyst
from boardgames.coach.explanation import Line
from boardgames.coach.survey import ERRORS, Survey
from boardgames.engines.base import Verdict
from boardgames.games.text import with_stop
from boardgames.language import N_, _
from boardgames.session.session import AnySession
from boardgames.ui.analysis import charts, marks
from boardgames.ui.analysis.actions import Actions
from boardgames.ui.analysis.base import CoachScene
from boardgames.ui.analysis.candidates import Candidates
from boardgames.ui.analysis.cursor import Cursor
from boardgames.ui.analysis.tree_list import MOVES, TreeList
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import BOARD, CHARCOAL, Arrow, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Command

_TOP_HEIGHT = 176  # for the graph and its table, or for the position's moves
_EXPLORER_HEIGHT = 236


class AnalysisScene(CoachScene):
    def __init__(
        self,
        analyst: Analyst[Any, Any],
        like: BoardView[Any, Any],
        ply: int | None = None,
        *,
        exploring: bool = False,
        play_out: Callable[[AnySession], None] | None = None,
    ) -> None:
        """It opens on the position before a ply of the game, or else on the one on show.

        `play_out` opens a scratch game, where that is on offer.
        """
        super().__init__(analyst, like)
        session = self.session
        self.title = N_("Review") if self._has_review and not exploring else N_("Analysis")
        self.focus = MOVES
        self.cursor = Cursor(session)
        self.board.on_step = self.cursor.step
        self._actions = Actions(analyst, self.board, self.cursor, play_out)
        self._moves = TreeList(session, self._choose, self._on_list_key)
        self._candidates = Candidates(analyst, self.play)
        self.bar = charts.EvaluationBar(self.board)
        self._wants_lines, self._all_moves = exploring, False
        self._shown = session.node if ply is None else session.played.nodes[ply]
        # What the analyst has answered, for this frame.
        self.survey: Survey[Any] | None = None
        self.lines: dict[Any, Line[Any, Any]] = {}
        self.verdict: Verdict | None = None
        self.reason = ""

    @property
    def _has_review(self) -> bool:
        return bool(self.session.played.decisions) and not self.session.scratch

    @property
    def exploring(self) -> bool:
        """Whether the position's best lines take the place of the review's graph."""
        return self._wants_lines or self.session.in_variation or not self._has_review

    def enter(self) -> None:
        super().enter()
        self.cursor.show(self._shown)

    def leave(self) -> None:
        """The game is left as it was played, at its latest position."""
        super().leave()
        self._shown = self.session.node
        self.session.show(self.session.played.end)

    def play(self, *moves: Any) -> None:
        self.session.explore(*moves)
        self.cursor.show(self.session.node)
        if not self.board.cursor_shown:  # so that Space and the arrows go on working after a click
            self.move_focus(MOVES)

    def _choose(self, node: Any) -> None:
        self.cursor.choose(node)
        self.move_focus(MOVES)

    def _toggle_lines(self) -> None:
        if self.session.in_variation and self._has_review:
            self.session.leave_variation()
        else:
            self._wants_lines ^= True

    def _choose_view(self, all_moves: bool) -> None:
        self._wants_lines, self._all_moves = True, all_moves

    # The frame

    def ask(self) -> None:
        session, analyst, node = self.session, self.analyst, self.cursor.move
        self._animate()
        self.verdict = analyst.verdict(node.parent, node.move) if node and node.parent else None
        self.survey = analyst.draft(session.node) if self.cursor.can_move and self._needs_survey else None
        self.reason = self._reason() if self.verdict else ""
        wants_lines = self.survey and self.exploring and not self._all_moves
        self.lines = (analyst.best_lines(session.node) if wants_lines else None) or {}
        if node and node.parent and self.verdict and self.verdict not in ERRORS:  # the least urgent
            merit = analyst.explanation(node.parent, node.move)
            self.reason += f"\n{merit.played.reason.words}" if merit else ""
        if reading := self._reading():
            self.bar.move_to(reading)

    @property
    def _needs_survey(self) -> bool:
        """At the end of the game the review's last move says enough."""
        return self.exploring or self.cursor.looks_ahead

    def _animate(self) -> None:
        session, before = self.session, self._shown
        if session.node is not before:
            self._shown = session.node
            self.board.reset()
            if session.last_decision == before.ply and session.history.passes(before):
                self.board.animate(before.state, session.history.moves[before.ply : session.cursor])

    def _reading(self) -> charts.Reading | None:
        session, analyst = self.session, self.analyst
        if outcome := self.game.outcome(session.state):
            return charts.Reading.of_outcome(self.game, outcome)
        if self.survey:
            return charts.Reading.of_rating(analyst.engine, session.state, self.survey.best_rating)
        last = None if self.exploring else analyst.review.by_ply.get(session.last_decision or 0)
        if last and (survey := analyst.survey(session.played.nodes[last.ply])):
            state, move = session.played.states[last.ply], session.played.moves[last.ply]
            return charts.Reading.of_rating(analyst.engine, state, survey.rating(move))
        return None

    def _reason(self) -> str:
        node, engine = self.cursor.move, self.analyst.engine
        if not (node and node.parent and (survey := self.analyst.survey(node.parent))):
            return ""
        state = node.parent.state
        outlook = with_stop(engine.describe(state, survey.rating(node.move)))
        if self.verdict not in ERRORS:
            return outlook
        explanation = self.analyst.explanation(node.parent, node.move)
        fault = (explanation.played.reason.words or outlook) if explanation else "…"
        best, label = self.name(node.parent, survey.best), engine.label(state, survey.best_rating)
        # Translators: {score} is a label such as "+1.2" or "Win in 3".
        return "\n".join((fault, _("{move} was better ({score}).", move=best, score=label)))

    def picture(self) -> Picture[Any, Any]:
        session, survey, node = self.session, self.survey, self.cursor.move
        ply, arrows = session.last_decision, []
        if self.cursor.looks_ahead and node:
            arrows.append(marks.played_arrow(node.move, self.verdict))
        if survey and arrows and self.verdict in ERRORS:
            arrows.append(Arrow(survey.best, _("Better")))
        elif survey and self.exploring and not (arrows and node and node.move == survey.best):
            arrows.append(Arrow(survey.best))
        pointed_at = self._candidates.pointed_at
        if survey and pointed_at in survey.ratings and all(arrow.move != pointed_at for arrow in arrows):
            arrows.append(Arrow(pointed_at, colour=CHARCOAL))
        # Beside the played and the better move, a third would be one too many.
        last = (
            ()
            if ply is None or (self.cursor.looks_ahead and self.verdict in ERRORS)
            else session.history.moves[ply : session.cursor]
        )
        return Picture(session.state, last, arrows, playable=self.cursor.can_move)

    def card(self) -> tuple[str, str]:
        """A headline for the move in question, and the words under it."""
        session, review, node = self.session, self.analyst.review, self.cursor.move
        if not self.exploring and session.at_end:
            headline = _("The end of the game") if session.result else _("The latest position")
            if review.done and not review.errors:
                return headline, _("No move was a mistake. Make a move on the board to try another idea.")
            return headline, _("Press Next mistake, or step through with ← and →. Make any move to try it.")
        if not (node and node.parent):
            return _("Try any move"), self._invitation()
        if not self.verdict:
            return self.name(node.parent, node.move), "…"
        return self.headline(node.parent, node.move, self.verdict), self.reason

    def _invitation(self) -> str:
        """A game for one has no other side to play for, so it gives the outlook instead."""
        if not self.game.traits.solo:
            return _("Play for either side. A different move starts a variation.")
        if not self.survey:
            return ""
        return with_stop(self.analyst.engine.describe(self.session.state, self.survey.best_rating))

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui, charts.BAR_WIDTH - 4)
        bar = Rect(0, board.top, ui.px(charts.BAR_WIDTH), board.height)
        bar.centerx = (board.right + panel.left) // 2
        self._candidates.pointed_at = None
        self._draw_panel(ui, panel)  # first, so that the board can show the move under the mouse
        self.board.draw(ui, board, self.picture())
        self.bar.draw(ui, bar)

    def _draw_panel(self, ui: Canvas, panel: Rect) -> None:
        ui.panel(panel)
        area, actions = ui.inset(panel, 12), self._actions
        header = self.draw_header(ui, area)
        widgets.icon_button(
            ui, ui.take_right(header, ROW), "menu", _("Menu"), actions.open_menu, "menu", "f10"
        )
        to_move = self.exploring and self.cursor.can_move and not self.game.traits.solo
        if to_move:
            words = _("{side} to move", side=_(self.game.sides[self.session.turn]))
        else:
            words = self.game.rules_title(self.game.rules)
        ui.text(words, header.move(0, ui.px(2)), SMALL, ui.theme.muted)
        top = ui.take_top(area, _EXPLORER_HEIGHT if self.exploring and self._all_moves else _TOP_HEIGHT, 4)
        (self._draw_candidates if self.exploring else self._draw_review)(ui, top)
        judged = self.exploring or not self.session.at_end
        colour = marks.colour_of(ui.theme, self.verdict if judged else None)
        marks.draw_card(ui, ui.take_top(area, 112, 4), *self.card(), colour)
        self._draw_move_buttons(ui, ui.take_top(area, ROW))
        footer = ui.take_bottom(area, ROW) if self._has_review else None
        ui.box(area, ui.theme.line, outline=1)
        area = ui.inset(area, 4)
        steps = ui.columns(ui.take_bottom(area, 28, 2), 4, 2)
        self._moves.draw(ui, area, self.cursor.move if judged else None, self.analyst.review)
        for cell, command in zip(steps, actions.steps(), strict=True):
            widgets.icon_button(ui, cell, *command)
        if footer:
            toggle = ui.take_right(footer, 104, 6)
            widgets.button(ui, footer, *actions.learn(), size=13.5)
            widgets.button(ui, toggle, *self._lines_command(), size=13.5)

    def _lines_command(self) -> Command:
        label = (
            _("To the game") if self.session.in_variation else _("Graph") if self.exploring else _("Explore")
        )
        return Command("explore", label, self._toggle_lines, keys="l")

    def _draw_review(self, ui: Canvas, area: Rect) -> None:
        session, review = self.session, self.analyst.review
        table = ui.take_bottom(area, 20 * (1 + len(session.seats)), 4)
        charts.draw_graph(
            ui, area, self.game, review, session.played.decisions, session.cursor, self.cursor.go_to
        )
        charts.draw_table(ui, table, session, review)

    def _draw_candidates(self, ui: Canvas, area: Rect) -> None:
        # Translators: the explorer lists every move of the position, with its result.
        views, state = {False: _("Best lines"), True: _("Explorer")}, self.session.state
        widgets.choice(
            ui, ui.take_top(area, 28, 4), "all_moves", views, self._all_moves, self._choose_view, SMALL
        )
        ui.box(area, ui.theme.background)
        area = ui.inset(area, 4)
        if self.survey and self._all_moves:
            self._candidates.draw_all(ui, area, state, self.survey)
        elif self.survey:
            self._candidates.draw_lines(ui, area, state, self.survey, self.lines)
        else:
            outcome = self.game.outcome(state)
            words = with_stop(outcome.reason) if outcome else _("Thinking…")
            ui.text(words, area, SMALL, ui.theme.muted, align="centre")

    def _draw_move_buttons(self, ui: Canvas, row: Rect) -> None:
        actions = self._actions
        if self.exploring:
            for command in actions.edits():
                widgets.icon_button(ui, ui.take_left(row, 48, 6), *command, style="plain")
        else:
            previous, following = actions.errors()
            widgets.icon_button(ui, ui.take_left(row, 42, 6), *previous, style="plain")
            widgets.button(
                ui, ui.take_left(row, row.width / ui.scale - 76, 6), *following, style="primary", size=14
            )
        widgets.button(ui, row, *actions.why(), size=14)

    # Keys

    def _on_list_key(self, key: Key) -> bool:
        if key.chord in ("up", "down"):
            self.cursor.step(len(self.session.seats) * (1 if key.chord == "down" else -1))
        elif key.chord == "enter":
            self.board.cursor_shown = True
            self.move_focus(BOARD)
        else:
            return False
        return True

    def _arrow(self, step: int) -> None:
        if self.app.controls.focus in (BOARD, MOVES, None):
            self.move_focus(MOVES)
            self.cursor.step(step)
        else:
            self.app.controls.step_focus("left" if step < 0 else "right")

    def _play_best(self) -> None:
        if self.survey:
            self.play(self.survey.best)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("left right", _("Step through the moves")),
            Shortcut("left", "", partial(self._arrow, -1)),
            Shortcut("right", "", partial(self._arrow, 1)),
            Shortcut("space", _("Play the best move"), self._play_best),
            Shortcut("l", _("Explore, or go back to the game"), self._toggle_lines),
            Shortcut(
                "o", _("The explorer, or the best lines"), partial(self._choose_view, not self._all_moves)
            ),
            *self._actions.shortcuts(),
            Shortcut("v", _("Close the review"), self.app.back),
        ]
