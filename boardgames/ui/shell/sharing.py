"""The entries that the menus of a game and of its analysis share."""

import time
from functools import partial
from pathlib import Path

from boardgames.language import N_, _
from boardgames.session.record import save_record, write_record
from boardgames.session.session import AnySession
from boardgames.ui.kit import clipboard
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.scene import Host
from boardgames.ui.shell.waiting import wait_for


def commands(app: Host, session: AnySession) -> list[Command]:
    """The ways to take a game out of the app."""

    def write(path: Path) -> None:
        save_record(path, session.to_record())
        app.toast(_("Saved as {name}", name=path.name))

    def save() -> None:
        name = f"{session.game.name}-{time.strftime('%Y-%m-%d-%H%M')}.game"
        app.open_dialog(FileDialog(app, N_("Save a record"), (".game",), write, name))

    def copy_game() -> None:
        wait_for(app, N_("Copying the game…"), partial(write_record, session.to_record()), copy)

    def copy(text: str) -> None:
        clipboard.copy(text)
        app.toast(_("The game is copied."))

    def copy_position() -> None:
        clipboard.copy(session.game.format_position(session.state))
        app.toast(_("The position is copied."))

    return [
        Command("save", _("Save a record…"), save, "save", "ctrl+s"),
        Command("copy_game", _("Copy the game"), copy_game, "copy", "ctrl+c"),
        Command("copy_position", _("Copy the position"), copy_position, "copy", "ctrl+shift+c"),
    ]


def app_commands(app: Host) -> list[Command]:
    return [
        Command("settings", _("Settings…"), app.open_settings, "settings", "ctrl+,"),
        Command("keys", _("Keys"), app.open_keys, "help", "?"),
    ]
