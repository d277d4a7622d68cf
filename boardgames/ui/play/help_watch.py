"""Counts a move that was made with an overlay's advice as helped, and says so."""

from boardgames.language import N_, _
from boardgames.ui.play.context import Overlay, PlayContext


class HelpWatch:
    def __init__(self, context: PlayContext) -> None:
        self._context, self._session = context, context.session
        self._settings = context.app.settings
        self._asked_for = False
        self._aided: object = None
        """The last position on which a person saw advice."""

    def update(self, overlays: list[Overlay]) -> None:
        session, app = self._session, self._context.app
        helping = [overlay for overlay in overlays if overlay.helps and self._context.shows(overlay.setting)]
        switched_on = [overlay for overlay in helping if not getattr(self._settings, overlay.setting)]
        self._asked_for |= bool(switched_on)
        if helping:
            self._aided = session.state
        elif not self._asked_for and len(session.played.decisions) < len(session.seats):
            self._aided = None  # an overlay left on from another game can be put out before the first move
        if switched_on and session.at_stake:
            words = N_("“{switch}” is help: from your next move, this game counts as helped.")
            app.toast(_(words, switch=switched_on[0].label))
        self._settings = app.settings

    def before_move(self) -> None:
        if self._aided is self._session.state:
            self._session.note_help()
