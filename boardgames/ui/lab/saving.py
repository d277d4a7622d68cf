"""Saves what one of the Lab's dialogs has made."""

from pathlib import Path

from boardgames.storage import replacing
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.scene import Dialog


def ask_to_save(dialog: Dialog, name: str, contents: bytes) -> None:
    """`name` is the one to suggest. The dialog closes once the file is written."""

    def write(path: Path) -> None:
        with replacing(path, patience=0.5) as file:
            file.write(contents)
        dialog.close()
        dialog.app.toast(f"Saved {path.name}.")

    dialog.app.open_dialog(FileDialog(dialog.app, dialog.title, (Path(name).suffix,), write, name))
