"""A game's rules, each with a picture."""

from typing import TYPE_CHECKING

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.ui.boards.base import Arrow, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import GAP, PAD, SMALL
from boardgames.ui.scene import Scene
from boardgames.ui.scenes.catalog import scene_for

if TYPE_CHECKING:
    from boardgames.ui.app import App
    from boardgames.ui.play.scene import Rule


class RulesScene(Scene):
    def __init__(self, app: "App", game: AnyGame) -> None:
        super().__init__(app)
        self.title = f"How to play {game.title}"
        self._game, self._kind = type(game)(), scene_for(game)

    def draw(self, ui: Canvas) -> None:
        app, game, rules = self.app, self._game, self._kind.illustrated_rules
        area = ui.centred(min(ui.rect.width / ui.scale - 2 * PAD, 1060), 668)
        header = self.draw_header(ui, area)
        if lesson := self._kind.lesson:
            button = ui.take_right(header, 220)
            widgets.button(
                ui, button, "Take the 1-minute lesson", lambda: app.push(lesson(app)), style="primary"
            )
        for name, words in reversed(list(game.rule_sets.items())):
            row = ui.inset(ui.take_bottom(area, 22, 0), GAP, 0)
            ui.text(f"{name.capitalize()} rules", ui.take_left(row, 130), SMALL, bold=True)
            ui.text(words, row, SMALL, ui.theme.muted)
        rows = -(-len(rules) // 2)
        height = min(area.height / ui.scale / max(rows, 1) - 12, 260)
        for first in range(0, len(rules), 2):
            for card, rule in zip(
                ui.columns(ui.take_top(area, height, 12), 2, 12), rules[first:], strict=False
            ):
                self._draw_rule(ui, card, rule)

    def _draw_rule(self, ui: Canvas, card: Rect, rule: "Rule") -> None:
        ui.panel(card)
        area, state = ui.inset(card, 10), self._game.parse_position(rule.position)
        arrows = [Arrow(self._game.parse_move(state, rule.arrow))] if rule.arrow else []
        board = ui.take_left(area, area.height / ui.scale, PAD)
        self._kind.board_kind(self.app, self._game).draw(ui, board, Picture(state, arrows=arrows))
        ui.text(rule.heading, ui.take_top(area, 34, 0), 17, bold=True)
        ui.paragraph(rule.words, area)
