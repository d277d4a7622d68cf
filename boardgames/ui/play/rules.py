"""A game's rules, each with a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pygame import Rect

from boardgames.games.notation import parse_line
from boardgames.language import _, translated
from boardgames.ui.board.view import Arrow, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import GAP, PAD, SMALL
from boardgames.ui.shell.scene import Scene


@dataclass(frozen=True)
class Rule:
    """One illustrated rule, marked with `N_`. Its arrow, if it has one, is a move from its position."""

    heading: str
    words: str
    position: str
    arrow: str = ""


class RulesScene(Scene):
    def __init__(self, board: BoardView[Any, Any], rules: Sequence[Rule], lesson: type[Scene] | None) -> None:
        super().__init__(board.app)
        self._game, self._board, self._rules, self._lesson = board.game, board, rules, lesson

    def update(self) -> None:
        self.title = _("How to play {game}", game=_(self._game.title))

    def draw(self, ui: Canvas) -> None:
        app, game, rules = self.app, self._game, self._rules
        area = ui.centred(min(ui.rect.width / ui.scale - 2 * PAD, 1060), 668)
        header = self.draw_header(ui, area)
        if lesson := self._lesson:
            take = widgets.Command("lesson", _("Take the 1-minute lesson"), lambda: app.push(lesson(app)))
            widgets.button(
                ui,
                ui.take_right(header, max(widgets.button_width(ui, take.label), 220)),
                *take,
                style="primary",
            )
        for name, words in reversed(list(game.rule_sets.items())):
            row = ui.inset(ui.take_bottom(area, 22, 0), GAP, 0)
            # Translators: {name} is that of a rule set, such as Traditional.
            ui.text(_("{name} rules", name=game.rules_title(name)), ui.take_left(row, 160), SMALL, bold=True)
            ui.text(translated(words), row, SMALL, ui.theme.muted)
        rows = -(-len(rules) // 2)
        height = min(area.height / ui.scale / max(rows, 1) - 12, 260)
        for first in range(0, len(rules), 2):
            cards = ui.columns(ui.take_top(area, height, 12), 2, 12)
            for card, rule in zip(cards, rules[first:], strict=False):
                self._draw_rule(ui, card, rule)

    def _draw_rule(self, ui: Canvas, card: Rect, rule: Rule) -> None:
        ui.panel(card)
        area, state = ui.inset(card, 10), parse_line(self._game, rule.position)[2]
        arrows = [Arrow(self._game.parse_move(state, rule.arrow))] if rule.arrow else []
        board = ui.take_left(area, area.height / ui.scale, PAD)
        self._board.draw(ui, board, Picture(state, arrows=arrows))
        ui.text(translated(rule.heading), ui.take_top(area, 34, 0), 17, bold=True)
        ui.paragraph(translated(rule.words), area)
