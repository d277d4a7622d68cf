"""The home scene: pick a game, or carry on with one."""

from functools import partial

from pygame import Rect

from boardgames.games.base import AnyGame
from boardgames.games.catalog import GAMES
from boardgames.games.notation import parse_line
from boardgames.language import _
from boardgames.session.save_format import SavedGame
from boardgames.ui.board.view import Picture
from boardgames.ui.games import scene_for
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.controls import Control
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import HEADING, PAD, ROW, SMALL, TITLE
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.new_game import NewGameDialog
from boardgames.ui.scenes import languages
from boardgames.ui.scenes.library import LibraryScene, draw_position, progress_of, who_plays
from boardgames.ui.shell import opening
from boardgames.ui.shell.scene import APP_NAME, Host, Scene

_CARD_TEXT_HEIGHT = 184


class HomeScene(Scene):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._games = [kind() for kind in GAMES.values()]
        self._unfinished: dict[str, SavedGame] = {}

    def enter(self) -> None:
        self._unfinished = {s.game.name: s for s in reversed(self.app.saves.list()) if not s.result}
        if longest := max(self._unfinished.values(), key=lambda saved: saved.decisions, default=None):
            self.app.worker.start(lambda stop, emit: self.app.saves.prepare(longest))

    def shortcuts(self) -> list[Shortcut]:
        numbered = enumerate(self._games, 1)
        games = (
            Shortcut(str(n), _("Play {game}", game=_(game.title)), partial(self._play, game))
            for n, game in numbered
        )
        return [
            *games,
            Shortcut("p", _("Twelve Beads puzzles and course"), self.app.open_practice),
            Shortcut("l", _("Search Lab"), self.app.open_lab),
            Shortcut("g", _("My games"), self._open_library),
            Shortcut("ctrl+o", _("Open a record"), partial(opening.ask_for_record, self.app)),
            Shortcut("ctrl+v", _("Paste a game or position"), partial(opening.paste, self.app)),
        ]

    def draw(self, ui: Canvas) -> None:
        width = min(ui.rect.width / ui.scale - 3 * PAD, 1020)
        board_side = (width + PAD) / len(self._games) - 3 * PAD
        area = ui.centred(width, min(board_side + _CARD_TEXT_HEIGHT + 168, 668))
        header, footer = ui.take_top(area, 56, PAD), ui.take_bottom(area, 48, PAD)
        corner = ui.inset(ui.take_right(header, 2 * ROW + 8), 0, 10)
        switch = ui.inset(ui.take_right(header, languages.switch_width(ui)), 0, 10)
        ui.text(_(APP_NAME), header, TITLE, bold=True)
        for card, game in zip(ui.columns(area, len(self._games), PAD), self._games, strict=True):
            self._draw_card(ui, card, game)
        buttons = (
            Command("practice", _("Twelve Beads puzzles"), self.app.open_practice, "hint"),
            Command("lab", _("Search Lab: watch the AI think"), self.app.open_lab, "tree"),
            Command("library", _("My games and results"), self._open_library, "chart"),
        )
        for cell, command in zip(widgets.button_cells(ui, footer, buttons, PAD), buttons, strict=True):
            ui.panel(cell)
            widgets.button(ui, cell, *command, style="quiet")
        under = Rect(footer.left, footer.bottom + ui.px(4), footer.width, ui.px(20))
        ui.text(languages.caveat(), under, SMALL, ui.theme.muted, align="centre")
        languages.draw_switch(self.app, ui, switch)
        left, right = ui.columns(corner, 2)
        widgets.icon_button(ui, left, "settings", _("Settings"), self.app.open_settings, "settings", "ctrl+,")
        widgets.icon_button(ui, right, "keys", _("Keys"), self.app.open_keys, "help", "?")

    def _draw_card(self, ui: Canvas, card: Rect, game: AnyGame) -> None:
        kind, saved, app = scene_for(game), self._unfinished.get(game.name), self.app
        ui.panel(card)
        area = ui.inset(card, PAD)
        side = min(area.width, area.height - ui.px(_CARD_TEXT_HEIGHT))
        board = ui.take_top(area, side / ui.scale, 12)
        board = Rect(board.centerx - side // 2, board.top, side, side)
        if saved:
            draw_position(ui, app, board, saved)
        else:
            kind.board_kind(app, game).draw(ui, board, Picture(parse_line(game, kind.showcase)[2]))
        ui.add(Control(f"{game.name}.board", board, on_click=partial(self._play, game), focusable=False))
        ui.text(_(game.title), ui.take_top(area, 28, 2), HEADING, bold=True)
        lower, upper = ui.take_bottom(area, ROW), ui.take_bottom(area, ROW + 6)
        size = 14 if area.width > ui.px(220) else 11.5  # a fourth game makes the cards narrow
        words = f"{who_plays(saved)}\n{progress_of(saved)}" if saved else kind.summary(game)
        ui.paragraph(words, area, size, ui.theme.muted)
        label, play = _("Continue") if saved else _("Play"), partial(self._play, game)
        widgets.button(ui, upper, f"{game.name}.play", label, play, style="primary")
        extras = [Command("rules", _("How to play"), lambda: app.push(kind.rules_page(app, game)))]
        if saved:
            extras.insert(0, Command("new_game", _("New game"), partial(self._new_game, game)))
        elif (lesson := kind.lesson) and not app.settings.lesson_done:
            extras.insert(0, Command("lesson", _("1-minute lesson"), lambda: app.push(lesson(app))))
        for cell, extra in zip(widgets.button_cells(ui, lower, extras, size=size), extras, strict=True):
            widgets.button(ui, cell, f"{game.name}.{extra.name}", extra.label, extra.action, size=size)

    def _play(self, game: AnyGame) -> None:
        if saved := self._unfinished.get(game.name):
            try:
                self.app.open_game(self.app.saves.open(saved))
            finally:
                if self.app.top is self:
                    self.enter()
        else:
            self._new_game(game)

    def _new_game(self, game: AnyGame) -> None:
        self.app.open_dialog(NewGameDialog(self.app, game))

    def _open_library(self) -> None:
        self.app.push(LibraryScene(self.app))
