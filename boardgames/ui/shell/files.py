"""Picks a file to open, or a place to save one, in the system's own dialog or, failing that, in ours."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_documents_path
from pygame import Rect

from boardgames.games.errors import InputError
from boardgames.language import N_, _, translated
from boardgames.storage import cause_of
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.text import nearest_cut
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import GAP, ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.message import ConfirmDialog, sentence
from boardgames.ui.shell.scene import Dialog, Host
from boardgames.ui.shell.system_files import system_dialog

_WINDOWS = sys.platform == "win32"
# Windows takes these for devices, whatever the suffix, and a colon for a hidden stream.
_RESERVED_NAME = re.compile(
    r'(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(\..*)?|.*[<>:"|?*].*', re.IGNORECASE
)


class FileDialog(Dialog):
    width = 620

    def __init__(
        self,
        app: Host,
        title: str,
        suffixes: tuple[str, ...],
        use: Callable[[Path], object],
        save_as: str | None = None,
    ) -> None:
        """With `save_as`, the suggested name, it saves. If `use` fails, the dialog stays and says why."""
        super().__init__(app)
        self.title, self._suffixes, self._use, self._saving = title, suffixes, use, save_as is not None
        self._name = TextField(
            "file_name", save_as or "", placeholder=N_("A name or a path"), on_submit=self._submit
        )
        self._name.select_all()
        self.focus = self._name.name
        self._list = ScrollList("files")
        self._entries: list[tuple[Path, bool]] = []
        self._selected: int | None = None
        self._problem = ""
        places = [Path(app.settings.folder)] if app.settings.folder else []
        places += [user_documents_path(), Path.home(), Path.cwd()]
        self._folder = next(filter(_is_folder, places))
        ask = system_dialog(translated(title), self._folder, suffixes, save_as)
        self._system_answer = app.worker.submit(ask) if ask else None
        if not ask:
            self._show(self._folder)

    def update(self) -> None:
        """If the system's dialog fails, or its answer cannot be used, ours takes over."""
        answer = self._system_answer
        if answer is None or not answer.done():
            return
        self._system_answer = None
        if answer.exception():
            self._show(self._folder)
        elif chosen := answer.result():
            path = Path(chosen)
            self._show(path.parent)
            self._name.set_text(path.name)
            with self.app.guarded():
                self._accept(path, confirmed=path)
        else:
            self.close()

    def close(self) -> None:
        """The system's dialog cannot be closed from here, and its answer must not go unheard."""
        if self._system_answer is None:
            super().close()

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        if self._system_answer:
            ui.take_paragraph(area, _("Choose a file in the other window, or cancel there."), gap=2 * GAP)
            return
        row = ui.take_top(area, ROW)
        up = ui.take_left(row, ROW)
        parent = Command("parent", _("Parent folder"), self._go_up, "back")
        widgets.icon_button(ui, up, *parent, style="plain")
        shown = str(self._folder)
        ui.text(
            shown if len(shown) < 64 else f"…{shown[nearest_cut(shown, len(shown) - 62, 1) :]}",
            row,
            SMALL,
            ui.theme.muted,
        )

        def draw_entry(index: int, rect: Rect) -> None:
            path, is_folder = self._entries[index]
            inside = ui.inset(rect, GAP, 0)
            icon = "folder" if is_folder else "file"
            widgets.draw_icon(ui, icon, ui.take_left(inside, 20).center, ui.theme.muted)
            ui.text(path.name or str(path), inside)

        files = ui.take_top(area, 304)
        ui.box(files, ui.theme.line, outline=1)
        if not self._entries:
            words = _("No folders or {suffix} files here", suffix=self._suffixes[0])
            ui.text(words, files, colour=ui.theme.muted, align="centre")
        rows = ui.inset(files, 4), len(self._entries), 29, draw_entry
        self._list.draw(ui, *rows, selected=self._selected, select=self._select, activate=self._activate)
        self._name.draw(ui, ui.take_top(area, ROW))
        if self._problem:
            ui.take_paragraph(area, self._problem[:400], SMALL, ui.theme.danger)
        submit = Command("submit", _("Save") if self._saving else _("Open"), self._submit)
        self.draw_buttons(ui, area, self.cancel_button, submit)

    def _show(self, folder: Path) -> None:
        try:
            found = [(path, _is_folder(path)) for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            self._problem = _("Cannot read {path}: {cause}.", path=folder, cause=cause_of(error))
            return
        self._entries = [entry for entry in found if entry[1] or entry[0].suffix.lower() in self._suffixes]
        self._entries.sort(key=lambda entry: (not entry[1], entry[0].name.casefold()))
        self._folder, self._selected, self._problem, self._list.top = folder.resolve(), None, "", 0

    def _go_up(self) -> None:
        if self._folder.parent != self._folder:
            self._show(self._folder.parent)
        elif drives := _drives():
            self._entries, self._selected, self._list.top = [(drive, True) for drive in drives], None, 0

    def _select(self, index: int) -> None:
        self._selected = index
        path, is_folder = self._entries[index]
        if not is_folder:
            self._name.set_text(path.name)

    def _activate(self, index: int) -> None:
        path, is_folder = self._entries[index]
        if is_folder:
            self._show(path)
        elif not self._saving:
            self._finish(path)

    def _submit(self) -> None:
        typed = Path(self._name.text.strip().strip('"'))
        with suppress(RuntimeError):  # ~ followed by no user's name is an ordinary name
            typed = typed.expanduser()
        path = self._folder / typed
        if _is_folder(path):
            self._name.set_text("")
            self._show(path)
        else:
            self._accept(path)

    def _accept(self, path: Path, confirmed: Path | None = None) -> None:
        """The player has already agreed to replace `confirmed`."""
        if _WINDOWS and _RESERVED_NAME.fullmatch(path.name):
            self._problem = _(
                "Windows does not allow a file to be called {name}. Choose another name.", name=path.name
            )
            return
        if self._saving and path.suffix.lower() not in self._suffixes:
            path = path.parent / (path.name + self._suffixes[0])
        if self._saving and path != confirmed and os.path.lexists(path):
            words = _("{name} is already there.", name=path.name)
            ask = ConfirmDialog(self.app, N_("Replace it?"), words, _("Replace"), lambda: self._finish(path))
            self.app.open_dialog(ask)
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        try:
            self._use(path)
        except InputError as error:
            self._problem = sentence(str(error)).replace("\n\n", " ")
        except OSError as error:
            words = (
                N_("Cannot write {path}: {cause}.") if self._saving else N_("Cannot read {path}: {cause}.")
            )
            self._problem = _(words, path=path, cause=cause_of(error))
        else:
            self.close()
            self.app.change_settings(folder=str(path.parent))


def _drives() -> list[Path]:
    return [Path(f"{letter}:/") for letter in ascii_uppercase if _WINDOWS and _is_folder(Path(f"{letter}:/"))]


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False
