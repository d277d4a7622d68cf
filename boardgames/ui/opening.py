"""Brings a game in from a file or the clipboard. It is checked whole before it replaces anything."""

from typing import TYPE_CHECKING

from boardgames.games.errors import InputError
from boardgames.session.pasted import session_from_text
from boardgames.session.session import AnySession
from boardgames.ui.dialogs.files import FileDialog
from boardgames.ui.dialogs.message import sentence
from boardgames.ui.kit import clipboard

if TYPE_CHECKING:
    from boardgames.ui.app import App


def ask_for_record(app: "App") -> None:
    app.open_dialog(FileDialog(app, "Open a record", (".game", ".txt"), app.open_record))


def paste(app: "App", current: AnySession | None = None) -> None:
    try:
        session = session_from_text(clipboard.paste(), current.game if current else None)
    except InputError as error:
        raise InputError(f"Nothing was pasted.\n\n{sentence(str(error))}") from None
    app.open_game(session)
