"""The settings."""

from functools import partial
from typing import Any

from pygame import Rect

from boardgames import __version__
from boardgames.games.catalog import GAMES
from boardgames.games.notation import parse_line
from boardgames.language import N_, _, pgettext
from boardgames.ui.board.view import BoardView, Picture
from boardgames.ui.games import scene_for
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import GAP, PAD, ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.scenes import languages
from boardgames.ui.shell.scene import Dialog, Host

_LABEL_WIDTH = 100


def _labelled_row(ui: Canvas, area: Rect, label: str) -> Rect:
    row = ui.take_top(area, ROW)
    ui.text(label, ui.take_left(row, _LABEL_WIDTH))
    return row


def _draw_choice(
    app: Host, ui: Canvas, area: Rect, setting: str, label: str, options: dict[str, str]
) -> None:
    row = _labelled_row(ui, area, label)
    current = getattr(app.settings, setting)
    widgets.choice(ui, row, setting, options, current, lambda new: app.change_settings(**{setting: new}))


def _draw_switch(app: Host, ui: Canvas, area: Rect, setting: str, label: str, keys: str = "") -> None:
    on, toggle = getattr(app.settings, setting), partial(app.toggle, setting)
    widgets.switch(ui, ui.take_top(area, 30), setting, label, on, toggle, keys)


class SettingsDialog(Dialog):
    title = N_("Settings")

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        app = self.app
        languages.draw_switch(app, ui, _labelled_row(ui, area, _("Language")))
        if caveat := languages.caveat():
            ui.take_paragraph(area, caveat, SMALL, ui.theme.muted)
        # Translators: the window's colours.
        _draw_choice(app, ui, area, "theme", _("Theme"), {"dark": _("Dark"), "light": _("Light")})
        speeds = {"off": _("Off"), "fast": _("Fast"), "normal": _("Normal"), "slow": _("Slow")}
        _draw_choice(app, ui, area, "animation", _("Animation"), speeds)
        _draw_switch(app, ui, area, "sound", _("Sound"), "m")
        _draw_switch(app, ui, area, "full_screen", _("Full screen"), "f11")
        about = _(
            "Version {version}. Your games are kept in {folder}", version=__version__, folder=app.saves.folder
        )
        ui.take_paragraph(area, about, SMALL, ui.theme.muted)
        boards = Command("boards", _("Boards and pieces…"), lambda: app.open_dialog(BoardsDialog(app)))
        self.draw_buttons(ui, area, boards, Command("done", _("Done"), self.close))


class BoardsDialog(Dialog):
    title = N_("Boards and pieces")
    width = 640

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.focus = "done"
        scenes = [(game, scene_for(game)) for game in (kind() for kind in GAMES.values())]
        self._samples: list[tuple[BoardView[Any, Any], Picture[Any, Any]]] = [
            (s.board_kind(app, game), Picture(parse_line(game, s.showcase)[2])) for game, s in scenes
        ]

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        app, count = self.app, len(self._samples)
        row = ui.take_top(area, (area.width / ui.scale + GAP) / count - GAP, PAD)
        for cell, (board, picture) in zip(ui.columns(row, count), self._samples, strict=True):
            board.draw(ui, Rect(cell.topleft, (row.height, row.height)), picture)
        # Translators: what the board is made of. Baize is the green cloth of a card table.
        boards = {"wood": _("Wood"), "stone": _("Stone"), "baize": _("Baize")}
        _draw_choice(app, ui, area, "board_theme", _("Board"), boards)
        _draw_choice(
            app,
            ui,
            area,
            "piece_theme",
            _("Pieces"),
            {"classic": pgettext("pieces", "Classic"), "glass": _("Glass"), "flat": _("Flat")},
        )
        _draw_switch(app, ui, area, "show_move", _("Mark the AI's last move"))
        self.draw_buttons(ui, area, Command("done", _("Done"), self.close))
