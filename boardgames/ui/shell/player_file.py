"""Asks for a student's Python file, and first says what running one means."""

from collections.abc import Callable
from pathlib import Path

from boardgames.engines.student.file import NO_SANDBOX
from boardgames.language import _
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.message import ConfirmDialog
from boardgames.ui.shell.scene import Host


def ask_for_player_file(app: Host, title: str, purpose: str, use: Callable[[Path], object]) -> None:
    def pick() -> None:
        def picked(path: Path) -> None:
            app.close_dialog(picker)
            use(path)

        app.open_dialog(picker := FileDialog(app, title, (".py",), picked))

    app.open_dialog(ConfirmDialog(app, title, f"{purpose}\n\n{_(NO_SANDBOX)}", _("Choose…"), pick))
