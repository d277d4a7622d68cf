"""Brings a game in from a file or the clipboard. It is checked whole before it replaces anything."""

from functools import partial
from pathlib import Path

from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.language import N_, _, ngettext, number
from boardgames.session.pasted import sessions_from_text
from boardgames.session.record import result_text
from boardgames.session.session import AnySession
from boardgames.storage import read_text
from boardgames.ui.kit import clipboard
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import GAP, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.message import PLEASE_NOTE, MessageDialog, sentence
from boardgames.ui.shell.scene import Dialog, Host
from boardgames.ui.shell.waiting import wait_for

_ROW_HEIGHT, _MOST_ROWS = 50, 8


def ask_for_record(app: Host) -> None:
    # Translators: a record is a file that holds a game's moves.
    app.open_dialog(FileDialog(app, N_("Open a record"), (".game", ".txt"), partial(open_record, app)))


def open_record(app: Host, path: Path) -> None:
    refuse = partial(_refuse, _("{name} was not opened.", name=path.name))
    wait_for(app, N_("Reading…"), lambda: sessions_from_text(read_text(path)), partial(_offer, app), refuse)


def paste(app: Host, current: AnySession | None = None) -> None:
    game, follow = (current.game, current.followed) if current else (None, False)
    read = partial(sessions_from_text, clipboard.paste(), game, follow)
    wait_for(app, N_("Reading…"), read, partial(_offer, app), partial(_refuse, _("Nothing was pasted.")))


def _refuse(headline: str, error: InputError) -> None:
    raise InputError(f"{headline}\n\n{sentence(str(error))}")


def _offer(app: Host, sessions: list[AnySession]) -> None:
    if len(sessions) == 1:
        _open(app, sessions[0])
    else:
        app.open_dialog(ChooseGameDialog(app, sessions))


def _open(app: Host, session: AnySession) -> None:
    app.open_game(session)
    if session.notices:
        app.open_dialog(MessageDialog(app, PLEASE_NOTE, "\n\n".join(session.notices)))


class ChooseGameDialog(Dialog):
    title = N_("Which game?")
    width = 620

    def __init__(self, app: Host, sessions: list[AnySession]) -> None:
        super().__init__(app)
        self._sessions, self._selected, self._list = sessions, 0, ScrollList("games")
        self.focus = self._list.name

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        count = len(self._sessions)
        words = ngettext("There is {count:,} game here.", "There are {count:,} games here.", count)
        ui.take_paragraph(area, words, colour=ui.theme.muted)
        box = ui.take_top(area, min(count, _MOST_ROWS) * (_ROW_HEIGHT + 1) + 10)
        ui.box(box, ui.theme.line, outline=1)
        rows = ui.inset(box, 4), count, _ROW_HEIGHT, partial(self._draw_row, ui)
        self._list.draw(ui, *rows, selected=self._selected, select=self._select, activate=self._choose)
        choose = Command("submit", _("Open"), partial(self._choose, self._selected))
        self.draw_buttons(ui, area, self.cancel_button, choose)

    def _draw_row(self, ui: Canvas, index: int, row: Rect) -> None:
        session, area = self._sessions[index], ui.inset(row, GAP, 5)
        ui.text(number(index + 1), ui.take_left(area, 40, 12), SMALL, ui.theme.muted, align="right")
        result = result_text(session.history, session.ending) if session.result else _("Unfinished")
        ui.text(result, ui.take_right(area, 84), 14, bold=True, align="right")
        ui.text(" – ".join(map(session.name_of, session.seats)), ui.take_top(area, 22, 0))
        tags = [value for name, value in session.tags.items() if name.lower() in ("event", "date")]
        moves = map(session.game.shown, session.history.words[:8])
        details = [_(session.game.title), *tags, " ".join(moves)]
        ui.text("  ·  ".join(filter(None, details)), area, SMALL, ui.theme.muted)

    def _select(self, index: int) -> None:
        self._selected = index

    def _choose(self, index: int) -> None:
        _open(self.app, self._sessions[index])
