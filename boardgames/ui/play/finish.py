"""What the panel says once a game is over: what it counted for, where it turned, and what to do next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.coach import wording
from boardgames.coach.analyst import Analyst
from boardgames.coach.review import Judgement
from boardgames.engines.base import LEVELS, MASTER
from boardgames.games.base import Turn
from boardgames.language import _, number, pgettext
from boardgames.session.results import best_score, rating_history
from boardgames.session.save_format import SavedGame
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession
from boardgames.training.rating import Skill
from boardgames.ui.analysis.columns import cells_of
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.play.new_game import remember_seats
from boardgames.ui.play.status import half_points
from boardgames.ui.shell.scene import Host

_MOST_MOVES_REVIEWED_UNASKED = 1500
_TURNING_POINT = "turning_point"


def _rating_change(
    earlier: list[SavedGame], this: list[SavedGame], level_ratings: Sequence[int]
) -> Sequence[Skill]:
    """The rating before this game and after it, or nothing if the game was not rated."""
    rated = len(rating_history(this, level_ratings)) > 1
    return rating_history(earlier + this, level_ratings)[-2:] if rated else ()


def _rating_line(before: Skill, after: Skill) -> str:
    rating = round(after.rating)
    change = number(rating - round(before.rating), "+").replace("-", "−")
    if after.provisional:
        return _("Your provisional rating is {rating} ({change}).", rating=rating, change=change)
    return _("Your rating is {rating} ({change}).", rating=rating, change=change)


def _a_level_up(seats: dict[Turn, Seat]) -> dict[Turn, Seat]:
    return {turn: replace(seat, level=seat.level + 1) if seat.level else seat for turn, seat in seats.items()}


class Finish:
    """Made when a game ends, and dropped if it goes on after all."""

    def __init__(
        self,
        app: Host,
        analyst: Analyst[Any, Any],
        level_ratings: Sequence[int],
        open_review: Callable[[int | None], None],
        open_mistakes: Action,
    ) -> None:
        self._app, self._analyst, self._session = app, analyst, analyst.session
        self._open_review, self._open_mistakes = open_review, open_mistakes
        session: AnySession = self._session
        self._ended_at = ended_at = session.ended_at
        played_here = bool(ended_at and session.people and not session.scratch)
        self.reviews = played_here and 0 < len(session.played.decisions) <= _MOST_MOVES_REVIEWED_UNASKED
        """Whether the game is reviewed unasked, to find its turning point."""
        saves = [saved for saved in app.saves.list() if saved.game.name == session.game.name]
        earlier = [saved for saved in saves if saved.ended_at and saved.ended_at < (ended_at or 0)]
        this = [saved for saved in saves if ended_at and saved.ended_at == ended_at][:1]
        self._best_before = best_score((saved for saved in saves if saved not in this), with_help=False)
        self._rating = app.worker.submit(partial(_rating_change, earlier, this, level_ratings))
        self._could_be_rated = session.counts and bool(level_ratings)

    def is_about(self, analyst: Analyst[Any, Any]) -> bool:
        return analyst is self._analyst and self._ended_at == self._session.ended_at

    def review(self) -> None:
        """Call on each frame. After a failure it does not try again."""
        self.reviews = False
        self._analyst.poll()
        self.reviews = True

    @property
    def is_new_best(self) -> bool:
        return self._session.unaided_points > self._best_before > 0

    def standing(self) -> str:
        """What the game did to the person's rating or best score, or to the running score."""
        session = self._session
        if session.game.traits.solo:
            return self._own_score()
        if len(session.people) != 1:
            names = [
                session.name_of(t) if seat.is_person else seat.strength for t, seat in session.seats.items()
            ]
            points = [half_points(score) for score in session.running_score.values()]
            score = f"{names[0]}: {points[0]}  ·  {names[1]}: {points[1]}"
            return score if session.ended_at and not session.scratch else ""
        if self._could_be_rated and not session.unaided:
            return _("A game with undo or hints is not rated.")
        change = self._rating.result() if self._rating.done() else ()
        return _rating_line(*change) if change else ""

    def _own_score(self) -> str:
        session = self._session
        if (own := session.own_state) is None:
            return ""
        if session.ai_from is not None:
            return _("Your own score is {score:,}. The rest is the AI's.", score=session.game.points(own))
        if self.is_new_best:
            return _(
                "A new best: {score:,}, up from {best:,}.",
                score=session.unaided_points,
                best=self._best_before,
            )
        if not session.unaided:
            return _("You made {score:,} before any undo or hint.", score=session.unaided_points)
        return (
            _("Your best is {best:,}.", best=self._best_before)
            if self._best_before
            else _("That is your first score to beat.")
        )

    def next_steps(self) -> list[Command]:
        """The first is the main one."""
        session = self._session
        label = _("Play again") if session.game.traits.solo else _("Rematch")
        steps = [Command("rematch", label, lambda: self._app.open_game(session.rematch()), keys="ctrl+n")]
        review = partial(self._open_review, None) if session.played.decisions else None
        steps.append(Command("review", pgettext("button", "Review"), review, keys="v"))
        if len(session.people) == 1 and not session.game.traits.solo and session.result:
            (person,) = session.people
            level, won = session.seats[person.opponent].level or MASTER, session.result.winner is person
            if won and level < MASTER:
                label = _("Next level: {level}", level=_(LEVELS[level + 1]))
                return [Command("next_level", label, self._play_next_level), *steps]
        if self._analyst.review.done and self._analyst.review.errors_of(session.people):
            steps.append(Command("mistakes", _("Learn from your mistakes"), self._open_mistakes))
        return steps

    def _play_next_level(self) -> None:
        session, harder = self._session, self._session.rematch()
        remember_seats(self._app, session.game, _a_level_up(session.seats))
        harder.set_seats(_a_level_up(harder.seats))
        self._app.open_game(harder)

    def draw(self, ui: Canvas, area: Rect) -> None:
        """Takes its room from the top of the area."""
        ui.text(self.standing(), ui.inset(ui.take_top(area, 20), 4, 0), 14, bold=True)
        if self.reviews or (self._analyst.review.done and self._session.played.decisions):
            self._draw_turning_point(ui, ui.take_top(area, 50))
        steps = self.next_steps()
        rows = [steps[:1], steps[1:]] if steps[0].name == "next_level" else [steps[:2], steps[2:]]
        for row in filter(None, rows):
            cells = widgets.button_cells(ui, ui.take_top(area, ROW, 6), row, 6, 14)
            for cell, step in zip(cells, row, strict=True):
                widgets.button(ui, cell, *step, style="primary" if step is steps[0] else "plain", size=14)

    def turning_point_heading(self, point: Judgement) -> str:
        """It says whose move that was, so that a winner does not take the blame."""
        session, played = self._session, self._session.played
        move = cells_of(played)[played.decisions.index(point.ply)] // len(session.seats) + 1
        if session.game.traits.solo:
            return _("The turning point, at move {number}", number=move)
        if len(session.people) != 1:
            side = _(session.game.sides[point.turn])
            return _("The turning point: {side}'s move {number}", side=side, number=move)
        if point.turn in session.people:
            return _("The turning point: your move {number}", number=move)
        return _("The turning point: the computer's move {number}", number=move)

    def _draw_turning_point(self, ui: Canvas, box: Rect) -> None:
        session, review, theme = self._session, self._analyst.review, ui.theme
        point = review.turning_point(session.result) if review.done else None
        ui.box(box, theme.hover if point and ui.hovered(_TURNING_POINT) else theme.background)
        area = ui.inset(box, 10, 6)
        if not review.done:
            ui.text(_("Looking for the turning point…"), ui.take_top(area, 20, 0), SMALL, theme.muted)
            widgets.progress_bar(ui, area, review.progress)
        elif point is None:
            ui.text(_("The review found no move to blame."), area, SMALL, theme.muted)
        else:
            widgets.draw_icon(ui, "next", ui.take_right(area, 18).center, theme.muted)
            ui.text(self.turning_point_heading(point), ui.take_top(area, 18, 0), 12, theme.muted)
            name = self._analyst.explainer.name(
                session.played.states[point.ply], session.played.moves[point.ply]
            )
            ui.text(wording.headline(name, point.verdict), area, 14, bold=True)
            ui.add(Control(_TURNING_POINT, box, on_click=partial(self._open_review, point.ply)))
