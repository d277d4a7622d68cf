"""The moves of the position on show: the best three lines, or every move with its result."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.coach.analyst import BEST_LINES, Analyst
from boardgames.coach.explanation import Line
from boardgames.coach.survey import Survey
from boardgames.coach.wording import MARKS
from boardgames.engines.base import Proof
from boardgames.language import _, current_language
from boardgames.ui.analysis import marks
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import SMALL

_ICONS = {Proof.WIN: "plus", Proof.DRAW: "equal", Proof.LOSS: "minus"}


class Candidates:
    def __init__(self, analyst: Analyst[Any, Any], play: Callable[..., None]) -> None:
        """`play` is given the moves that were clicked."""
        self._analyst, self._play = analyst, play
        self._list = ScrollList("explorer")
        self._listed: tuple[Survey[Any], str, list[tuple[Any, str]]] | None = None
        self.pointed_at: Any = None
        """The move under the mouse, for the board to show."""

    def _labelled(self, state: Any, survey: Survey[Any]) -> list[tuple[Any, str]]:
        if not self._listed or self._listed[0] is not survey or self._listed[1] != current_language():
            labels = self._analyst.engine.label_moves(state, list(survey.ratings.items()))
            self._listed, self._list.top = (survey, current_language(), labels), 0
        return self._listed[2]

    def draw_lines(
        self, ui: Canvas, area: Rect, state: Any, survey: Survey[Any], lines: Mapping[Any, Line[Any, Any]]
    ) -> None:
        """A click on a later move of a line plays the line as far as that."""
        game, height = self._analyst.engine.game, area.height / BEST_LINES / ui.scale
        for rank, (move, label) in enumerate(self._labelled(state, survey)[:BEST_LINES], start=1):
            row = self._add_row(ui, ui.take_top(area, height, 0), f"line.{rank}", move)
            top = ui.take_top(row, height / 2, 0).move(0, ui.px(2))
            self._draw_move(ui, top, state, survey, move, label)
            if not (line := lines.get(move)):
                continue
            if len(line.moves) == 1:
                ui.text(self._analyst.explainer.gist(line), row.move(0, -ui.px(2)), 12, ui.theme.muted)
            for ply in range(1, len(line.moves)):
                word, name = game.show_move(line.states[ply], line.moves[ply]), f"line.{rank}.{ply + 1}"
                if (width := ui.text_width(word, 12) + ui.px(8)) > row.width:
                    break
                cell = ui.take_left(row, width / ui.scale, 0).move(0, -ui.px(2))
                ui.text(word, cell, 12, ui.theme.accent if ui.hovered(name) else ui.theme.muted)
                ui.add(
                    Control(name, cell, on_click=partial(self._play, *line.moves[: ply + 1]), focusable=False)
                )

    def draw_all(self, ui: Canvas, area: Rect, state: Any, survey: Survey[Any]) -> None:
        labelled, game = self._labelled(state, survey), self._analyst.engine.game
        proven = sum(rating.outcome is not None for rating in survey.ratings.values())
        note = (
            _("Words are exact results, and figures estimates") if proven else _("These scores are estimates")
        )
        note = _("Every result is exact") if proven == len(labelled) else note
        ui.text(note, ui.inset(ui.take_bottom(area, 16, 0), 8, 0), 11, ui.theme.muted)

        def draw_row(index: int, row: Rect) -> None:
            move, label = labelled[index]
            row = self._add_row(ui, row, f"explorer.{game.format_move(state, move)}", move)
            self._draw_move(ui, row, state, survey, move, label)

        self._list.draw(ui, area, len(labelled), 23, draw_row)

    def _add_row(self, ui: Canvas, row: Rect, name: str, move: Any) -> Rect:
        if ui.hovered(name) or ui.shows_focus(name):
            ui.box(row, ui.theme.raised, 6)
            self.pointed_at = move
        ui.add(Control(name, row, on_click=partial(self._play, move)))
        return ui.inset(row, 8, 0)

    def _draw_move(
        self, ui: Canvas, row: Rect, state: Any, survey: Survey[Any], move: Any, label: str
    ) -> None:
        engine, row = self._analyst.engine, row.copy()
        verdict, outcome = survey.verdict(engine, state, move), survey.rating(move).outcome
        colour = marks.colour_of(ui.theme, verdict)
        if outcome:
            widgets.draw_icon(ui, _ICONS[outcome], ui.take_right(row, 18, 4).center, colour)
        ui.take_right(row, ui.text(label, row, SMALL, colour, align="right").width / ui.scale)
        word = engine.game.show_move(state, move)
        ui.text(f"{word} {MARKS.get(verdict, '')}", row, 14, colour, bold=move == survey.best)
