"""The course, one exercise at a time."""

from pygame import Rect

from boardgames.language import N_, _
from boardgames.training.attempt import EndingAttempt
from boardgames.training.course import EXERCISES
from boardgames.training.progress import Progress, ProgressFile
from boardgames.training.puzzles import Goal
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import PAD, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.practice.exercise import ExerciseScene
from boardgames.ui.shell.scene import Host


def first_unpassed(progress: Progress) -> int:
    return next((index for index, each in enumerate(EXERCISES) if each.name not in progress.course), 0)


class CourseScene(ExerciseScene):
    title = N_("Course")

    def __init__(self, app: Host, progress: ProgressFile) -> None:
        super().__init__(app, progress)
        self._show(first_unpassed(progress.current))

    def _show(self, index: int) -> None:
        self.begin(EXERCISES[index].attempt())
        self.index, self._exercise = index, EXERCISES[index]

    def _turn(self, step: int) -> widgets.Action | None:
        index = self.index + step
        return (lambda: self._show(index)) if 0 <= index < len(EXERCISES) else None

    def onward(self) -> Command:
        turn = self._turn(1)
        return (
            Command("next", _("Next"), turn)
            if turn
            else Command("next", _("On to the puzzles"), self.app.back)
        )

    def on_solved(self) -> None:
        name = self._exercise.name
        self.progress.change(lambda progress: progress.course.add(name))

    def praise(self) -> str:
        return _(self._exercise.moral)

    def prompt(self) -> str:
        if not isinstance(self.attempt, EndingAttempt):
            return super().prompt()
        if self.attempt.goal is Goal.DRAW:
            return _("Moves left to hold out: {moves}", moves=self.attempt.moves_left)
        distance = _("Moves to the next capture, with best play: {moves}", moves=self.attempt.moves_left)
        return "\n".join((_("You are still winning."), distance)) if self.attempt.moves else distance

    def draw_task(self, ui: Canvas, area: Rect) -> None:
        exercise, passed = self._exercise, self.progress.current.course
        row = ui.take_top(area, 26, 0)
        later, earlier = ui.take_right(row, 26, 2), ui.take_right(row, 26)
        step = _(
            "Step {step} of {steps}: {chapter}",
            step=self.index + 1,
            steps=len(EXERCISES),
            chapter=_(exercise.chapter),
        )
        ui.text(step, row, SMALL, ui.theme.muted)
        widgets.icon_button(ui, earlier, "earlier", _("The step before"), self._turn(-1), "previous")
        widgets.icon_button(ui, later, "later", _("The step after"), self._turn(1), "next")
        for cell, each in zip(ui.columns(ui.take_top(area, 12), len(EXERCISES), 3), EXERCISES, strict=True):
            widgets.progress_bar(ui, cell, each.name in passed)
        ui.text(_(exercise.heading), ui.take_top(area, 36, 4), 24, bold=True)
        ui.take_paragraph(area, _(exercise.task), gap=PAD)
        self.draw_goal(ui, area)
