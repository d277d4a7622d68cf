"""The way into practice: the course, today's puzzle, the rated stream and the themes."""

from datetime import date
from functools import partial
from typing import NamedTuple

from pygame import Rect

from boardgames.games.beads import Beads, BeadsState
from boardgames.language import N_, _, current_language
from boardgames.paths import user_folder
from boardgames.training import puzzles
from boardgames.training.course import EXERCISES
from boardgames.training.progress import ALL_RULES, ProgressFile
from boardgames.training.puzzles import Theme
from boardgames.ui.board.view import Picture
from boardgames.ui.games.beads.board import BeadsBoard
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import HEADING, PAD, ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.practice import words
from boardgames.ui.practice.course import CourseScene, first_unpassed
from boardgames.ui.practice.puzzle import DailyScene, PuzzleScene, next_puzzle, on_offer
from boardgames.ui.shell.scene import Host, Scene


class Card(NamedTuple):
    heading: str
    words: str
    position: str
    command: Command


class PracticeScene(Scene):
    title = N_("Practise Twelve Beads")

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        puzzles.shipped()  # if they can't be read, that is said before the scene opens
        self.progress = ProgressFile(user_folder(), app.warn)
        self._board = BeadsBoard(app, Beads())

    def enter(self) -> None:
        self.progress.refresh()
        self._today, progress = date.today(), self.progress.current
        self._language = current_language()
        self._cards = [self._course_card(), self._daily_card(), self._rated_card()]
        self._states = [self._board.game.parse_position(card.position) for card in self._cards]
        offers = {theme: on_offer(progress, theme) for theme in Theme}
        self._tallies = {
            theme: (sum(progress.tried.get(puzzle.id, False) for puzzle in offer), len(offer))
            for theme, offer in offers.items()
        }

    def update(self) -> None:
        if (self._today, self._language) != (date.today(), current_language()):
            self.enter()

    def _course_card(self) -> Card:
        progress = self.progress
        passed = sum(each.name in progress.current.course for each in EXERCISES)
        about = _("Shots, sacrifices, the strong points and the basic endings.")
        label = (
            _("Start")
            if not passed
            else _("Continue")
            if passed < len(EXERCISES)
            else _("Go through it again")
        )
        return Card(
            _("Course"),
            _("You have passed {passed} of its {steps} steps.", passed=passed, steps=len(EXERCISES))
            if passed
            else about,
            EXERCISES[first_unpassed(progress.current)].position,
            Command("course", label, self.open_course, keys="c"),
        )

    def _daily_card(self) -> Card:
        progress, app, today = self.progress, self.app, self._today
        puzzle, solved = puzzles.daily(puzzles.shipped(), today), today in progress.current.days
        done = "✓ " + _("Solved. Days in a row: {days}", days=progress.current.streak(today))
        label = _("See it again") if solved else _("Solve")
        return Card(
            _("Daily puzzle"),
            done if solved else _("The same for everyone, and a new one tomorrow."),
            puzzle.position,
            Command("daily", label, lambda: app.push(DailyScene(app, progress, today)), keys="d"),
        )

    def _rated_card(self) -> Card:
        progress = self.progress.current
        solved = sum(progress.tried.values())
        standing = _(
            "Your rating: {rating}\nPuzzles solved, of any kind: {solved}",
            rating=progress.skill,
            solved=solved,
        )
        return Card(
            _("Rated puzzles"),
            standing if progress.tried else _("They grow harder as your rating rises."),
            next_puzzle(progress).position,
            Command("rated", _("Solve"), self._open_puzzles, keys="p"),
        )

    def open_course(self) -> None:
        self.app.push(CourseScene(self.app, self.progress))

    def _open_puzzles(self, theme: Theme | None = None) -> None:
        self.app.push(PuzzleScene(self.app, self.progress, theme))

    def _choose_rules(self, rules: str) -> None:
        self.progress.change(lambda progress: setattr(progress, "rules", rules))
        self.enter()

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(card.command.keys, card.heading, card.command.action) for card in self._cards]

    def draw(self, ui: Canvas) -> None:
        area = ui.centred(min(ui.rect.width / ui.scale - 3 * PAD, 1020), 668)
        self.draw_header(ui, area)
        rules, themes = ui.take_bottom(area, ROW - 4, 12), ui.take_bottom(area, 112, PAD)
        for rect, card, state in zip(ui.columns(area, 3, PAD), self._cards, self._states, strict=True):
            self._draw_card(ui, rect, card, state)
        ui.text(_("Puzzles by theme"), ui.take_top(themes, 28), 17, bold=True)
        for cell, theme in zip(ui.columns(themes, len(Theme), 12), Theme, strict=True):
            self._draw_theme(ui, cell, theme)
        ui.text(_("Rules for rated and themed puzzles"), ui.take_left(rules, 240), SMALL, ui.theme.muted)
        # Translators: all three rule sets.
        options = {name: Beads.rules_title(name) for name in Beads.rule_sets} | {ALL_RULES: _("All three")}
        chosen = self.progress.current.rules
        widgets.choice(ui, ui.take_left(rules, 440), "rules", options, chosen, self._choose_rules, SMALL)

    def _draw_card(self, ui: Canvas, rect: Rect, card: Card, state: BeadsState) -> None:
        ui.panel(rect)
        area = ui.inset(rect, PAD)
        button, about, heading = (
            ui.take_bottom(area, ROW + 6),
            ui.take_bottom(area, 40, 2),
            ui.take_bottom(area, 28),
        )
        board = Rect(0, 0, 1, 1).fit(area)
        self._board.flipped = not state.white_to_move
        self._board.draw(ui, board, Picture(state))
        ui.add(Control(f"{card.command.name}.board", board, on_click=card.command.action, focusable=False))
        ui.text(card.heading, heading, HEADING, bold=True)
        ui.paragraph(card.words, about, 14, ui.theme.muted)
        widgets.button(ui, button, *card.command, style="primary")

    def _draw_theme(self, ui: Canvas, cell: Rect, theme: Theme) -> None:
        name, named, (solved, total) = f"theme.{theme}", words.THEMES[theme], self._tallies[theme]
        ui.panel(cell)
        if total:
            if ui.hovered(name):
                ui.box(cell, ui.theme.hover, 12)
            ui.add(Control(name, cell, on_click=partial(self._open_puzzles, theme), tooltip=_(named.meaning)))
        area = ui.inset(cell, PAD, 14)
        ui.text(_(named.title), ui.take_top(area, 24, 2), bold=True, colour=None if total else ui.theme.muted)
        ui.text(
            _("{solved} of {total} solved", solved=solved, total=total)
            if total
            else _("None in these rules"),
            area,
            SMALL,
            ui.theme.muted,
        )
