"""The question before the app quits with a game that it could not save."""

from pathlib import Path

from pygame import Rect

from boardgames.language import N_, _
from boardgames.session.record import save_record
from boardgames.session.session import AnySession
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.shell.files import FileDialog
from boardgames.ui.shell.scene import Dialog, Host


class UnsavedDialog(Dialog):
    """The app quits by itself once every game is safe, in its own folder or as a record."""

    title = N_("A game is not saved")
    width = 560

    def __init__(self, app: Host, leave: Action) -> None:
        super().__init__(app)
        self.focus, self._leave = "save_elsewhere", leave
        self._rescued: dict[AnySession, int] = {}
        """The revision of each game that was saved as a record."""

    @property
    def _at_risk(self) -> list[AnySession]:
        return [
            session for session in self.app.saves.unsaved if self._rescued.get(session) != session.revision
        ]

    def update(self) -> None:
        if not self._at_risk:
            self._leave()

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        ui.take_paragraph(area, self.app.saves.problem)
        for session in self._at_risk[:1]:
            words = _("If you quit now, your game of {game} will be lost.", game=_(session.game.title))
            ui.take_paragraph(area, words)
        save = Command("save_elsewhere", _("Save elsewhere…"), self._save_elsewhere)
        self.draw_buttons(ui, area, Command("quit", _("Quit anyway"), self._leave), self.cancel_button, save)

    def _save_elsewhere(self) -> None:
        session = self._at_risk[0]

        def write(path: Path) -> None:
            save_record(path, session.to_record())
            self._rescued[session] = session.revision

        self.app.open_dialog(
            FileDialog(self.app, N_("Save a record"), (".game",), write, f"{session.game.name}.game")
        )
