"""The dialog in which a comment is written."""

from functools import partial

from pygame import Rect

from boardgames.language import _
from boardgames.session.session import AnySession
from boardgames.session.tree import AnyNode
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.scene import Dialog, Host


class CommentDialog(Dialog):
    width = 560

    def __init__(self, app: Host, session: AnySession, node: AnyNode) -> None:
        super().__init__(app)
        move = session.game.shown(node.word)
        self.title = _("Comment on {move}", move=move) if node.parent else _("Comment on the position")
        self._session, self._node, self.focus = session, node, "comment_text"
        self._field = TextField(self.focus, node.comment, multiline=True, on_submit=self._save)
        self._field.move_to(len(node.comment))

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        self._field.draw(ui, ui.take_top(area, 120))
        self.draw_buttons(
            ui, area, self.cancel_button, Command("submit", _("Save"), self._save, keys="ctrl+enter")
        )

    def close(self) -> None:
        """One stray click or Esc must not be the end of what was typed."""
        super().close()
        if self._field.text.strip() != self._node.comment.strip():
            reopen = Command("go_back", _("Go back to it"), partial(self.app.open_dialog, self))
            self.app.toast(_("The comment was not saved."), reopen)

    def _save(self) -> None:
        self._session.set_comment(self._node, self._field.text)
        super().close()
