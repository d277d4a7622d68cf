"""The review's graph and table, and the evaluation bar."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from boardgames.coach.review import Review, standing
from boardgames.coach.survey import ERRORS
from boardgames.engines.base import AnyEngine, Proof, Rating
from boardgames.engines.wording import result_label
from boardgames.games.base import AnyGame, Outcome, Turn
from boardgames.language import N_, _, number, percent
from boardgames.session.seats import player_name
from boardgames.session.session import AnySession
from boardgames.ui.analysis import marks
from boardgames.ui.board.view import BoardView
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control, Position
from boardgames.ui.kit.motion import ease_out
from boardgames.ui.kit.theme import SMALL, mix

# Translators: the three kinds of error, from the least. They head narrow columns.
_HEADINGS = (N_("Inaccuracy"), N_("Mistake"), N_("Blunder"))
_MOST_MARKS = 40  # beyond this, only the costliest errors are marked
_IVORY, _SLATE = (255, 252, 240), (84, 78, 72)
_SLIVER = 0.025  # of the bar stays with a lost side, since a bar of one colour looks empty
BAR_WIDTH = 28
_BAR_SECONDS = 0.25


def draw_graph(
    ui: Canvas,
    rect: Rect,
    game: AnyGame,
    review: Review,
    plies: list[int],
    ply: int,
    go: Callable[[int], None],
) -> None:
    """`plies` are those of the game's decisions. The labels have rows of their own, clear of the curve."""
    theme, judgements, last = ui.theme, review.judgements, max(review.total - 1, 1)
    ui.box(rect, theme.background)
    plot = ui.inset(rect, 10, 2)
    ahead = [_("{side} ahead", side=side) for side in map(_, game.sides.values())]
    above, below = (_("In good shape"), _("In danger")) if game.traits.solo else ahead
    ui.text(above, ui.take_top(plot, 15, 5), 11, theme.muted)
    ui.text(below, ui.take_bottom(plot, 15, 5), 11, theme.muted)

    def point(index: int) -> tuple[float, float]:
        return plot.left + plot.width * index / last, plot.bottom - plot.height * judgements[index].standing

    stride = max(2 * review.total // plot.width, 1)  # no more points than there is room for
    points = [point(index) for index in range(0, len(judgements), stride)]
    base = plot.bottom if game.traits.solo else plot.centery
    if len(points) > 1:
        area = [(points[0][0], base), *points, (points[-1][0], base)]
        pygame.draw.polygon(ui.surface, mix(theme.background, theme.accent, 0.25), area)
    ui.surface.fill(theme.line, (plot.left, base, plot.width, ui.px(1)))
    for shift in range(ui.px(1.4) if len(points) > 1 else 0):
        pygame.draw.aalines(ui.surface, theme.accent, False, [(x, y - shift) for x, y in points])
    x = plot.left + plot.width * min(bisect_left(plies, ply), last) // last
    ui.surface.fill(theme.muted, (x, plot.top - ui.px(3), ui.px(1), plot.height + 2 * ui.px(3)))
    for error in sorted(review.errors, key=lambda error: error.cost or 0)[-_MOST_MARKS:]:
        marks.draw_shape(ui, point(bisect_left(plies, error.ply)), error.verdict)

    def scrub(position: Position) -> None:
        index = round((position[0] - plot.left) / plot.width * last)
        go(plies[min(max(index, 0), len(plies) - 1)])

    ui.add(Control("graph", rect, on_press=scrub, on_drag=scrub, focusable=False))


def _row_name(ui: Canvas, room: int, session: AnySession, turn: Turn) -> str:
    """The player, if that fits and tells the rows apart, or else the side."""
    game, seats = session.game, session.seats
    names = {t: seat.strength or player_name(game, seats, t) for t, seat in seats.items()}
    shared = game.traits.solo and session.ai_from is not None
    clear = len(set(names.values())) == len(names) and not shared
    return names[turn] if clear and ui.text_width(names[turn], SMALL) <= room else _(game.sides[turn])


def draw_table(ui: Canvas, rect: Rect, session: AnySession, review: Review) -> None:
    """Each side's accuracy and errors. The headings are the graph's key."""
    theme, area = ui.theme, ui.inset(rect, 4, 0)

    def cells(row: Rect) -> list[Rect]:
        right = [ui.take_right(row, width, 0) for width in (62, 62, 78, 54)]
        return [row.inflate(ui.px(16), 0).move(ui.px(8), 0), *right[::-1]]

    row = ui.take_top(area, 20, 0)
    if review.done:
        accuracy, *errors = cells(row)[1:]
        ui.text(_("Accuracy"), accuracy, 11, theme.muted, align="right")
        for cell, verdict, heading in zip(errors, ERRORS, _HEADINGS, strict=True):
            place = ui.text(_(heading), cell, 11, theme.muted, align="right")
            marks.draw_shape(ui, (place.left - ui.px(8), cell.centery), verdict)
    else:
        ui.text(
            _("Reviewing… {progress}", progress=percent(review.progress)),
            ui.take_left(row, 112),
            12,
            theme.muted,
        )
        widgets.progress_bar(ui, row, review.progress)
    for turn in session.game.sides:
        name, accuracy, *errors = cells(ui.take_top(area, 20, 0))
        ui.text(_row_name(ui, name.width, session, turn), name, SMALL)
        share = review.accuracy(turn) if review.done else None
        ui.text("–" if share is None else percent(share / 100), accuracy, SMALL, bold=True, align="right")
        for cell, verdict in zip(errors, ERRORS, strict=True):
            count = review.counts[turn, verdict]
            colour = marks.colour_of(theme, verdict) if count else theme.muted
            ui.text(number(count), cell, SMALL, colour, align="right")


class Reading(NamedTuple):
    standing: float
    """How well MAX stands, from 0 to 1."""
    figure: str
    """It is written at the leader's end of the bar, and so needs no sign."""

    @staticmethod
    def of_rating(engine: AnyEngine, state: Any, rating: Rating) -> "Reading":
        share, traits = standing(engine, state, rating), engine.game.traits
        if traits.solo:
            return Reading(share, percent(share))
        if rating.outcome:
            return Reading(share, result_label(Proof.DRAW if rating.outcome is Proof.DRAW else Proof.WIN))
        if traits.points:  # its score is about the board, and not about who leads
            return Reading(share, percent(max(share, 1 - share)))
        lead = abs(rating.score)
        return Reading(share, number(lead, ".1f" if lead < 10 else ".0f"))

    @staticmethod
    def of_outcome(game: AnyGame, outcome: Outcome) -> "Reading":
        if game.traits.solo:
            return Reading(0, percent(0))
        if outcome.winner:
            return Reading(float(outcome.winner is Turn.MAX), result_label(Proof.WIN))
        return Reading(0.5, result_label(Proof.DRAW))


class EvaluationBar:
    """Each side's share grows from its own piece. In a game for one, it shows the board's health."""

    def __init__(self, board: BoardView[Any, Any]) -> None:
        self._board = board
        self._from = self.standing = 0.5
        self.figure = ""
        self._arrives = self._seconds = 0.0

    def move_to(self, reading: Reading) -> None:
        self.figure = reading.figure
        if reading.standing != self.standing:
            app = self._board.app
            self._from, self.standing = self._shown, reading.standing
            self._seconds = app.duration(_BAR_SECONDS)
            self._arrives = app.now + self._seconds

    @property
    def _shown(self) -> float:
        left = self._arrives - self._board.app.now
        share = ease_out(1 - left / self._seconds) if left > 0 else 1
        return self._from + (self.standing - self._from) * share

    def draw(self, ui: Canvas, rect: Rect) -> None:
        board, solo, theme = self._board, self._board.game.traits.solo, ui.theme
        if not solo:
            below, above = (Turn.MAX, Turn.MIN)[:: -1 if board.flipped else 1]
            board.draw_token(ui, ui.inset(ui.take_top(rect, 20, 4), 4, 0), above)
            board.draw_token(ui, ui.inset(ui.take_bottom(rect, 20, 4), 4, 0), below)
        share = self._shown if solo else min(max(self._shown, _SLIVER), 1 - _SLIVER)
        filled = Rect(rect.topleft, (rect.width, round(rect.height * share)))
        if not board.flipped:
            filled.bottom = rect.bottom
        at_max_end = solo or self.standing >= 0.5
        take = ui.take_bottom if at_max_end != board.flipped else ui.take_top
        place = take(rect.copy(), 22)
        layers = (
            ((rect, theme.raised, theme.text), (filled, theme.accent, theme.on_accent))
            if solo
            else ((rect, _SLATE, _IVORY), (filled, _IVORY, _SLATE))
        )
        for part, face, ink in layers:  # the figure is in both, so that it shows on whichever is behind it
            with ui.clipped(part):
                ui.box(rect, face, 4)
                ui.text(self.figure, place.inflate(place.width, 0), 9.5, ink, bold=True, align="centre")
        ui.box(rect, mix(theme.outline, _SLATE, 0.6), 4, outline=1)
        if not solo:
            ui.surface.fill(theme.accent, (rect.left, rect.centery - ui.px(1), rect.width, ui.px(2)))
        if board.app.now < self._arrives:
            ui.redraw_in()
