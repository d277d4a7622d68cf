"""Learn from your mistakes: each error of the game is set as a question."""

from enum import Enum, auto
from typing import Any

from boardgames.coach import wording
from boardgames.coach.analyst import Analyst
from boardgames.coach.explanation import Explanation
from boardgames.coach.review import Judgement
from boardgames.coach.survey import ERRORS
from boardgames.engines.base import Verdict
from boardgames.games.text import with_stop
from boardgames.language import N_, _, pgettext
from boardgames.session.tree import AnyNode
from boardgames.ui.analysis import marks
from boardgames.ui.analysis.base import CoachScene
from boardgames.ui.analysis.why import WhyScene
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import BOARD, Arrow, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import ROW, SMALL, Colour, Theme
from boardgames.ui.kit.widgets import Command

_MOST_QUESTIONS = 20  # of a long game's errors, the costliest


class Stage(Enum):
    WAITING = auto()
    ASKING = auto()
    RIGHT = auto()
    WRONG = auto()
    SHOWN = auto()
    DONE = auto()


def errors_to_learn(analyst: Analyst[Any, Any]) -> list[Judgement]:
    """A person's own, or both sides' if no person played."""
    session = analyst.session
    errors = analyst.review.errors_of(session.people or session.seats)
    return sorted(sorted(errors, key=lambda error: error.cost or 0)[-_MOST_QUESTIONS:], key=lambda e: e.ply)


class MistakesScene(CoachScene):
    title = N_("Learn from your mistakes")

    def __init__(self, analyst: Analyst[Any, Any], like: BoardView[Any, Any]) -> None:
        super().__init__(analyst, like)
        self.focus, self.board.arrows_browse = BOARD, False
        self.board.arrows_move = True
        self.stage = Stage.WAITING
        self._errors: list[Judgement] = []
        self._index = 0
        self._missed: set[int] = set()
        """The questions that were not answered rightly at the first try."""
        self._answer: Any = None
        self._explanation: Explanation[Any, Any] | None = None
        self.lesson = ""
        """What was wrong with the move of the game, once the question is answered."""

    @property
    def _node(self) -> AnyNode:
        """The position that the question is about."""
        played = self.session.played
        return played.nodes[self._errors[self._index].ply] if self._index < len(self._errors) else played.end

    @property
    def _played(self) -> Any:
        return self.session.played.moves[self._node.ply]

    @property
    def _played_headline(self) -> str:
        return self.headline(self._node, self._played, self._errors[self._index].verdict)

    def ask(self) -> None:
        if self.stage is Stage.WAITING and self.analyst.review.done:
            self._errors = errors_to_learn(self.analyst)
            self._set(0)
        if self.stage not in (Stage.WAITING, Stage.DONE):
            self.analyst.survey(self._node)
        if self._answer is not None:
            self._explanation = self.analyst.explanation(self._node, self._answer)
        answered = self.stage in (Stage.RIGHT, Stage.SHOWN)
        fault = self.analyst.explanation(self._node, self._played) if answered else None
        self.lesson = fault.played.reason.words or fault.played.outlook if fault else ""

    def play(self, move: Any) -> None:
        """Any move that the review would not mark is right."""
        if self.stage is Stage.ASKING and (verdict := self.analyst.verdict(self._node, move)):
            self._answer, self.stage = move, Stage.WRONG if verdict in ERRORS else Stage.RIGHT
            self.board.reset()
            self.board.animate(self._node.state, [move])
            if self.stage is Stage.WRONG:
                self._missed.add(self._index)
            self.app.play_sound("win" if self.stage is Stage.RIGHT else "refuse")
            self.move_focus("continue")

    def _set(self, index: int) -> None:
        self._index, self._answer, self._explanation = index, None, None
        self.stage = Stage.ASKING if index < len(self._errors) else Stage.DONE
        self.board.reset()
        self.move_focus(BOARD if self.stage is Stage.ASKING else "continue")

    def _show_answer(self) -> None:
        if survey := self.analyst.survey(self._node):
            self._set(self._index)
            self._answer, self.stage = survey.best, Stage.SHOWN
            self._missed.add(self._index)
            self.move_focus("continue")

    def _skip(self) -> None:
        self._missed.add(self._index)
        self._set(self._index + 1)

    def _why(self) -> None:
        self.app.push(WhyScene(self.analyst, self.board, self._node, self._answer))

    def picture(self) -> Picture[Any, Any]:
        node = self._node
        if self.stage in (Stage.WAITING, Stage.DONE):
            return Picture(node.state)
        if self.stage in (Stage.RIGHT, Stage.WRONG):
            spots = self._explanation.played.reason.spots if self._explanation else ()
            return Picture(self.game.play(node.state, self._answer), [self._answer], spots=spots)
        arrows = [marks.played_arrow(self._played, self._errors[self._index].verdict)]
        arrows += [Arrow(self._answer, _("Better"))] * (self.stage is Stage.SHOWN)
        asking = self.stage is Stage.ASKING
        # The other side's last move is half of the question.
        last = [node.move] if asking and node.parent and not self.game.traits.chance else []
        return Picture(node.state, last, arrows, playable=asking)

    def words(self) -> tuple[str, str]:
        """A headline, and what to make of it."""
        count, node = len(self._errors), self._node
        if self.stage is Stage.WAITING:
            return _("Looking for mistakes…"), _("The game is being reviewed.")
        if self.stage is Stage.DONE:
            if not count:
                return _("Nothing to put right"), _("The review found no mistake of yours in this game.")
            return (
                _("That was the last one"),
                _(
                    "You found {found} of {total} at the first try.",
                    found=count - len(self._missed),
                    total=count,
                ),
            )
        if self.stage is Stage.ASKING:
            if self.game.traits.solo:
                return self._played_headline, _("Find a better move.")
            # Translators: {side} is a side's name as it stands, such as White, X or Player 1.
            task = _("Find a better move for {side}.", side=_(self.game.sides[self.game.turn(node.state)]))
            return self._played_headline, task
        story = self._explanation and self._explanation.played
        reason = wording.sentences(story.reason.words, story.outlook) if story else ""
        verdict = self.headline(node, self._answer, self.analyst.verdict(node, self._answer) or Verdict.GOOD)
        if self.stage is Stage.SHOWN:
            return verdict, reason
        heading = pgettext("answer", "Right") if self.stage is Stage.RIGHT else _("Wrong")
        return heading, f"{with_stop(verdict)}\n{reason}"

    def _colour(self, theme: Theme) -> Colour | None:
        return {Stage.RIGHT: theme.accent, Stage.WRONG: theme.danger}.get(self.stage)

    def _commands(self) -> list[Command]:
        """The one named 'continue' is the main one."""
        show = Command("show_answer", _("Show the answer"), self._show_answer, keys="h")
        why = Command("why", _("Why?"), self._why, keys="y")
        onward = Command("continue", _("Next"), lambda: self._set(self._index + 1), keys="k")
        return {
            Stage.WAITING: [],
            Stage.ASKING: [show, Command("skip", _("Skip"), self._skip, keys="k")],
            Stage.WRONG: [
                Command("continue", _("Try again"), lambda: self._set(self._index), keys="r"),
                why,
                show,
            ],
            Stage.RIGHT: [onward, why],
            Stage.SHOWN: [onward, why],
            Stage.DONE: [Command("continue", _("Done"), self.app.back)],
        }[self.stage]

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        self.board.draw(ui, board, self.picture())
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        row, count = ui.inset(ui.take_top(area, 24), 4, 0), len(self._errors)
        if self.stage is Stage.WAITING:
            widgets.progress_bar(ui, row, self.analyst.review.progress)
        elif count:
            ui.text(
                _("{question} of {total}", question=min(self._index + 1, count), total=count),
                ui.take_left(row, 60),
                SMALL,
                ui.theme.muted,
            )
            widgets.progress_bar(ui, row, (self._index + (self.stage in (Stage.RIGHT, Stage.SHOWN))) / count)
        marks.draw_card(ui, ui.take_top(area, 150), *self.words(), self._colour(ui.theme))
        for command in self._commands():
            style: widgets.Style = "primary" if command.name == "continue" else "plain"
            widgets.button(ui, ui.take_top(area, ROW + 4), *command, style=style)
        if self.lesson:
            ui.take_top(area, 0)
            colour = marks.colour_of(ui.theme, self._errors[self._index].verdict)
            marks.draw_card(ui, ui.take_top(area, 112), self._played_headline, self.lesson, colour)

    def shortcuts(self) -> list[Shortcut]:
        return [command.shortcut for command in self._commands() if command.keys]
