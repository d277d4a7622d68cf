"""The three ways to meet puzzles: the rated stream, by theme, and one a day."""

from datetime import date
from typing import NamedTuple

from pygame import Rect

from boardgames import language
from boardgames.games.beads import Beads
from boardgames.language import N_, _, ngettext, number
from boardgames.training import puzzles
from boardgames.training.attempt import LineAttempt
from boardgames.training.progress import ALL_RULES, Progress, ProgressFile
from boardgames.training.puzzles import Goal, Puzzle, Theme
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import PAD, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.practice import words
from boardgames.ui.practice.exercise import ExerciseScene, Lapse
from boardgames.ui.shell.scene import Host

_RESULTS_SHOWN = 6


class Result(NamedTuple):
    lapse: Lapse | None
    gain: int
    """In rating."""


def on_offer(progress: Progress, theme: Theme | None = None) -> list[Puzzle]:
    """The puzzles of the chosen rule set."""
    chosen = (puzzle for puzzle in puzzles.shipped() if progress.rules in (ALL_RULES, puzzle.rules))
    return [puzzle for puzzle in chosen if theme in (None, *puzzle.themes)]


def next_puzzle(progress: Progress, theme: Theme | None = None) -> Puzzle:
    return puzzles.next_for(on_offer(progress, theme), progress.skill.rating, progress.tried)


class PuzzleScene(ExerciseScene):
    """Only the stream that has no theme is rated, since a theme gives part of the answer away."""

    def __init__(self, app: Host, progress: ProgressFile, theme: Theme | None = None) -> None:
        super().__init__(app, progress)
        self._theme = theme
        self._results: list[Result] = []
        self.title = words.THEMES[theme].title if theme else N_("Rated puzzles")
        self._show(self._choose())

    @property
    def rated(self) -> bool:
        return self._theme is None

    def _choose(self) -> Puzzle:
        return next_puzzle(self.progress.current, self._theme)

    def _show(self, puzzle: Puzzle) -> None:
        self.puzzle, self._noted = puzzle, False
        game = Beads(puzzle.rules)
        attempt = LineAttempt(game, game.parse_position(puzzle.position), puzzle.goal, puzzle.solution)
        self.begin(attempt, puzzle.last_path)

    def onward(self) -> Command:
        return Command("next", _("Next puzzle"), lambda: self._show(self._choose()))

    def on_lapse(self, lapse: Lapse) -> None:
        self._note(lapse)

    def on_solved(self) -> None:
        self._note(None)

    def _note(self, lapse: Lapse | None) -> None:
        """The first thing that happens decides."""
        if not self._noted:
            puzzle, before = self.puzzle, self.progress.current.skill.rating
            solved, rated = lapse is None, self.rated and lapse is not Lapse.HINT
            self.progress.change(lambda progress: progress.note(puzzle, solved=solved, rated=rated))
            self._noted = True
            self._results.append(Result(lapse, round(self.progress.current.skill.rating) - round(before)))

    def draw_standing(self, ui: Canvas, area: Rect) -> None:
        row, skill = ui.take_top(area, 36), self.progress.current.skill
        if self._theme:
            ui.text(_(words.THEMES[self._theme].meaning), row, colour=ui.theme.muted)
        else:
            ui.take_left(row, ui.text(str(skill), row, 28, bold=True).width / ui.scale)
            caption = _("Your rating, still settling") if skill.provisional else _("Your rating")
            ui.text(caption, row.move(0, ui.px(4)), SMALL, ui.theme.muted)
        cells = ui.columns(ui.take_top(area, 24, PAD), _RESULTS_SHOWN, 4)
        for cell in cells:
            ui.box(cell, ui.theme.raised, 5)
        marks = {None: ("check", ui.theme.accent), Lapse.HINT: ("hint", ui.theme.muted)}
        for cell, result in zip(cells, self._results[-_RESULTS_SHOWN:], strict=False):
            icon, colour = marks.get(result.lapse, ("close", ui.theme.danger))
            if result.gain:
                ui.text(
                    number(result.gain, "+").replace("-", "−"), cell, SMALL, colour, bold=True, align="centre"
                )
            else:
                widgets.draw_icon(ui, icon, cell.center, colour)

    def draw_task(self, ui: Canvas, area: Rect) -> None:
        self.draw_standing(ui, area)
        self.draw_goal(ui, area)
        if self.attempt.finished:  # until then they would be hints
            themes = ", ".join(_(words.THEMES[theme].title) for theme in self.puzzle.themes)
            facts = _(
                "Puzzle {name}, of difficulty about {difficulty}\nThemes: {themes}",
                name=self.puzzle.id,
                difficulty=self.puzzle.difficulty,
                themes=themes,
            )
            ui.take_paragraph(area, facts, SMALL, ui.theme.muted, PAD)

    def praise(self) -> str:
        end = self.attempt.state
        mine, theirs = end.other.bit_count(), end.mover.bit_count()
        if self.attempt.game.outcome(end):
            point = _("The other side cannot move, and loses.") if theirs else _("The last bead is taken.")
        elif self.puzzle.goal is Goal.WIN:
            point = ngettext(
                "You lead by {count} bead to {theirs}, and with best play that wins.",
                "You lead by {count} beads to {theirs}, and with best play that wins.",
                mine,
                theirs=theirs,
            )
        else:
            point = _(
                "The beads stand {mine} to {theirs}, and with best play that is a draw.",
                mine=mine,
                theirs=theirs,
            )
        return f"{point}\n\n{'  '.join(self.puzzle.solution)}"


class DailyScene(PuzzleScene):
    def __init__(self, app: Host, progress: ProgressFile, day: date) -> None:
        self._day = day
        super().__init__(app, progress)
        self.title = N_("Daily puzzle")

    @property
    def rated(self) -> bool:
        return False

    def _choose(self) -> Puzzle:
        return puzzles.daily(puzzles.shipped(), self._day)

    def onward(self) -> Command:
        return Command("next", _("More practice"), self.app.back)

    def on_solved(self) -> None:
        super().on_solved()
        self.progress.change(lambda progress: progress.days.add(self._day))

    def draw_standing(self, ui: Canvas, area: Rect) -> None:
        row = ui.take_top(area, 28, PAD)
        ui.text(language.day(self._day), row, colour=ui.theme.muted)
        if streak := self.progress.current.streak(self._day):
            ui.text(_("Days in a row: {days}", days=streak), row, bold=True, align="right")
