"""Why?: plays out what follows a move, with words, and then what follows the better one."""

from functools import partial
from typing import Any

from pygame import Rect

from boardgames.coach import wording
from boardgames.coach.analyst import Analyst
from boardgames.coach.explanation import Explanation, Story
from boardgames.games.base import Turn
from boardgames.games.text import with_stop
from boardgames.language import N_, _
from boardgames.session.tree import AnyNode
from boardgames.ui.analysis import marks
from boardgames.ui.analysis.base import CoachScene
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import ALERT, CHARCOAL, GUIDE, Arrow, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import ROW, SMALL

_PAUSE_SECONDS = 1.1  # between moves, to read the arrow


class WhyScene(CoachScene):
    title = N_("Why?")

    def __init__(
        self, analyst: Analyst[Any, Any], like: BoardView[Any, Any], node: AnyNode, move: Any
    ) -> None:
        """Explains a move from the node's position. Nothing is added to the game."""
        super().__init__(analyst, like, playable=False)
        self._node, self._move = node, move
        self._word = self.game.show_move(node.state, move)
        self.explanation: Explanation[Any, Any] | None = None
        self.shows_better = False
        self.ply = 0
        """How many moves of the line have been made."""
        self._next_move_at: float | None = None
        self._steps = ScrollList("steps")
        self.board.on_step = self._step

    @property
    def story(self) -> Story[Any, Any] | None:
        if not self.explanation:
            return None
        return self.explanation.better if self.shows_better else self.explanation.played

    def ask(self) -> None:
        explanation = self.analyst.explanation(self._node, self._move)  # a new one, if the language changes
        if explanation is not self.explanation:
            self.explanation = explanation
            self._tell(better=False)
        if self.story and self._next_move_at is not None:
            if self.app.now >= self._next_move_at:
                self._go_to(self.ply + 1)
                if self.ply == len(self.story.line.moves):
                    return
                self._next_move_at = max(self.board.animation_end, self.app.now) + _PAUSE_SECONDS
            self.app.wake_at(self._next_move_at)

    def _tell(self, better: bool) -> None:
        """Plays a line from its start."""
        self.shows_better, self.ply, self._next_move_at = better, 0, self.app.now + _PAUSE_SECONDS
        self.board.reset()

    def _go_to(self, ply: int) -> None:
        """Also stops the line from playing by itself."""
        self._next_move_at = None
        if self.story and 0 <= ply <= len(self.story.line.moves) and ply != self.ply:
            self.board.reset()
            if ply == self.ply + 1:
                self.board.animate(self.story.line.states[self.ply], [self.story.line.moves[self.ply]])
            self.ply = ply

    def _step(self, plies: int) -> None:
        self._go_to(self.ply + plies)

    def _open_tree(self) -> None:
        """The Lab searches less deeply, so it is told the verdict that it may not reach."""
        if (survey := self.analyst.survey(self._node)) and self.explanation:
            best = self.game.show_move(self._node.state, survey.best)
            choice = _("The engine, which looks much further than this tree, prefers {move}.", move=best)
            verdict = self.headline(self._node, self._move, self.explanation.verdict)
            words = wording.sentences(with_stop(verdict), choice if self.explanation.better else "")
            self.app.open_lab(self.game, self._node.state, words)

    def picture(self) -> Picture[Any, Any]:
        if not (self.story and self.explanation):
            return Picture(self._node.state, arrows=[Arrow(self._move, colour=CHARCOAL)])
        line, ply = self.story.line, self.ply
        at_fault = bool(self.explanation.better) and not self.shows_better
        colour = CHARCOAL if ply else ALERT if at_fault else GUIDE
        by_seat = self.game.turn(line.states[ply]) is not Turn.CHANCE
        arrows = [Arrow(move, colour=colour) for move in line.moves[ply : ply + 1] if by_seat]
        spots = self.story.reason.spots if ply == 1 else ()
        return Picture(line.states[ply], line.moves[:ply][-1:], arrows, spots=spots)

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        self.board.draw(ui, board, self.picture())
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        explanation, story = self.explanation, self.story
        if not (explanation and story):
            marks.draw_card(
                ui, ui.take_top(area, 150), self.name(self._node, self._move), _("Working it out…")
            )
            return
        headline, colour = self.headline(self._node, self._move, explanation.verdict), None
        if explanation.better:
            best = explanation.better.line.moves[0]
            word = self.game.show_move(self._node.state, best)
            options = {False: _("Played: {move}", move=self._word), True: _("Better: {move}", move=word)}
            widgets.choice(
                ui, ui.take_top(area, ROW), "better", options, self.shows_better, self._tell, SMALL
            )
            headline = (
                _("{move} is better", move=self.name(self._node, best)) if self.shows_better else headline
            )
            colour = ui.theme.accent if self.shows_better else marks.colour_of(ui.theme, explanation.verdict)
        words = "\n".join(filter(None, (story.reason.words, story.outlook)))
        marks.draw_card(ui, ui.take_top(area, 150), headline, words, colour)
        replay, tree = ui.columns(ui.take_bottom(area, ROW), 2, 6)
        count, draw_step = len(story.captions), partial(self._draw_step, ui, story)
        self._steps.draw(ui, area, count, 38, draw_step, selected=max(self.ply - 1, 0))
        again = partial(self._tell, self.shows_better)
        widgets.button(ui, replay, "replay", _("Play it again"), again, "play", "r", size=14)
        widgets.button(ui, tree, "search_tree", _("Search tree"), self._open_tree, "tree", "y", size=14)

    def _draw_step(self, ui: Canvas, story: Story[Any, Any], index: int, row: Rect) -> None:
        name, theme = f"step.{index + 1}", ui.theme
        if index + 1 == self.ply or ui.hovered(name):
            ui.box(row, theme.accent_soft if index + 1 == self.ply else theme.raised, 6)
        ui.add(Control(name, row, on_click=partial(self._go_to, index + 1), focusable=False))
        inside = ui.inset(row, 10, 0)
        height = min(ui.paragraph_height(story.captions[index], inside.width, SMALL), inside.height)
        colour = theme.text if index < self.ply else theme.muted
        ui.paragraph(story.captions[index], inside.inflate(0, height - inside.height), SMALL, colour)

    def shortcuts(self) -> list[Shortcut]:
        has_better = self.explanation and self.explanation.better
        other = partial(self._tell, not self.shows_better) if has_better else None
        return [
            Shortcut("left pageup", _("Previous move"), partial(self._step, -1)),
            Shortcut("right pagedown", _("Next move"), partial(self._step, 1)),
            Shortcut("b", _("The better move, or the played one"), other),
            Shortcut("r", _("Play it again"), partial(self._tell, self.shows_better)),
            Shortcut("y", _("Search tree"), self._open_tree),
        ]
