"""How a person is getting on in one game: their rating or their scores, each with a graph."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from statistics import fmean

import pygame
from pygame import Rect

from boardgames.engines.base import LEVELS
from boardgames.games.base import AnyGame
from boardgames.language import _, digits, number, pgettext
from boardgames.session.daily import has_daily_game, streak
from boardgames.session.results import Tally, best_score, own_runs, results_by_level
from boardgames.session.save_format import SavedGame
from boardgames.session.seats import Seat
from boardgames.training.rating import Skill
from boardgames.ui.games import scene_for
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import PAD, SMALL

_MOST_GAMES_PLOTTED = 100
_RATING_MARGIN = 90


class Progress:
    def __init__(self, game: AnyGame, saves: Sequence[SavedGame]) -> None:
        self._game, self._scene = game, scene_for(game)
        self._tallies = {Seat(level): Tally() for level in LEVELS} | results_by_level(saves)
        self._runs = own_runs(saves)
        self._average = fmean([run.own_points for run in self._runs] or [0])
        self._best, self._best_helped = (best_score(saves, with_help=helped) for helped in (False, True))
        self._positions = [saved.own_position for saved in saves if saved.own_position is not None]
        self._streak = streak(saves, date.today()) if has_daily_game(game) else None

    @property
    def records(self) -> dict[str, str]:
        daily = {} if self._streak is None else {_("Daily games in a row"): number(self._streak, "d")}
        return self._scene.records(self._positions) | daily

    @property
    def keeps_scores(self) -> bool:
        return self._game.traits.solo and self._game.traits.points

    def draw_scores(self, ui: Canvas, area: Rect) -> None:
        figures = ui.take_left(area, 190, PAD)
        _draw_headline(ui, figures, _("Best score, unaided"), number(self._best))
        rows = {
            _("With undo or hints"): number(self._best_helped),
            _("Average"): number(self._average, ",.0f"),
        }
        for label, value in (rows | self.records).items():
            row = ui.take_top(figures, 21, 0)
            ui.take_right(row, ui.text(value, row, SMALL, bold=True, align="right").width / ui.scale, 4)
            ui.text(label, row, SMALL, ui.theme.muted)
        if runs := self._runs[-_MOST_GAMES_PLOTTED:]:
            scores = [run.own_points for run in runs]
            top = max(*scores, self._average, 1)
            average = _("Average {score:,.0f}", score=self._average)
            _draw_graph(ui, area, scores, (0, 1.1 * top), {self._average: average})
        else:
            _draw_placeholder(ui, area, _("The score of each game that you finish will be plotted here."))

    def draw_rating(self, ui: Canvas, area: Rect, history: Sequence[Skill]) -> None:
        figures, rated = ui.take_left(area, 190, PAD), len(history) - 1
        _draw_headline(ui, figures, _("Your rating"), digits(str(history[-1])) if rated else "–")
        words = _("Only games against the levels count, and only with no undo, hint or score on show.")
        if rated and history[-1].provisional:
            # Translators: a provisional rating is shown with a question mark, until more games are played.
            words += " " + _("The ? goes after a few more games.")
        ui.paragraph(words, figures, SMALL, ui.theme.muted)
        if not rated:
            _draw_placeholder(ui, area, _("Finish a game against the computer to get a rating."))
            return
        ratings = [skill.rating for skill in history[-_MOST_GAMES_PLOTTED:]]
        named = zip(self._scene.level_ratings, LEVELS.values(), strict=False)
        levels: dict[float, str] = {rating: f"{_(name)} {number(rating, 'd')}" for rating, name in named}
        # The next level up is always in view, as the thing to aim at.
        goal = next((level for level in levels if level > ratings[-1]), ratings[-1])
        span = min(ratings) - _RATING_MARGIN, max(*ratings, goal) + _RATING_MARGIN
        _draw_graph(ui, area, ratings, span, levels)

    def draw_tallies(self, ui: Canvas, area: Rect) -> None:
        # Translators: narrow column headings, over counts of games.
        headings = pgettext("games", "Won"), pgettext("games", "Drew"), pgettext("games", "Lost")
        helped = pgettext("games", "Helped")
        _draw_tally_row(ui, area, [_(self._scene.results_heading), *headings, helped], heading=True)
        for seat, tally in self._tallies.items():
            counts = (tally.wins, tally.draws, tally.losses, tally.helped)
            if area.height >= ui.px(20):
                _draw_tally_row(
                    ui, area, [seat.strength, *(number(count, "d") if count else "–" for count in counts)]
                )


def _draw_tally_row(ui: Canvas, area: Rect, cells: list[str], *, heading: bool = False) -> None:
    row = ui.take_top(area, 22, 0)
    ui.text(cells[0], ui.take_left(row, 96, 0), 14 if heading else SMALL, bold=heading)
    for cell, words in zip(
        [*(ui.take_left(row, 44, 0) for _column in range(3)), row], cells[1:], strict=True
    ):
        ui.text(words, cell, 12 if heading else SMALL, ui.theme.muted if heading else None, align="right")


def _draw_headline(ui: Canvas, area: Rect, label: str, figure: str) -> None:
    ui.text(label, ui.take_top(area, 18, 0), SMALL, ui.theme.muted)
    ui.text(figure, ui.take_top(area, 40, 4), 30, bold=True)


def _draw_placeholder(ui: Canvas, area: Rect, words: str) -> None:
    ui.box(area, ui.theme.background)
    inside = ui.inset(area, 8)
    inside.inflate_ip(0, ui.paragraph_height(words, inside.width, SMALL) - inside.height)
    ui.paragraph(words, inside, SMALL, ui.theme.muted, align="centre")


def _draw_graph(
    ui: Canvas, area: Rect, values: Sequence[float], span: tuple[float, float], guides: Mapping[float, str]
) -> None:
    """One point for each game. The guides are named in the margin, where the line cannot cross them."""
    theme, (low, high) = ui.theme, span
    ui.box(area, theme.background)
    plot = ui.inset(area, 12, 10)
    margin = ui.take_right(plot, 104, 10)

    def height_of(value: float) -> int:
        return round(plot.bottom - plot.height * (value - low) / (high - low))

    named_at = plot.bottom + ui.px(15)
    for value, name in sorted(guides.items()):
        if low <= value <= high:
            shapes.fill(ui.surface, theme.line, Rect(plot.left, height_of(value), plot.width, ui.px(1)))
            named_at = min(height_of(value), named_at - ui.px(14))
            label = Rect(margin.left, named_at - ui.px(8), margin.width, ui.px(16))
            ui.text(name, label, 12, theme.muted)
    step = plot.width / max(len(values) - 1, 1)
    points = [(plot.left + index * step, height_of(value)) for index, value in enumerate(values)]
    for start, end in pairwise(points):
        pygame.draw.aaline(ui.surface, theme.accent, start, end, ui.px(2))
    for point in points if step > ui.px(12) else points[-1:]:
        shapes.disc(ui.surface, theme.accent, point, ui.px(3.5))
