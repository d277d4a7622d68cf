"""What can be done on the analysis board, for its buttons, its menu and its keys alike."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardgames.coach.analyst import Analyst
from boardgames.engines.base import MASTER
from boardgames.language import _
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession
from boardgames.session.tree import AnyNode
from boardgames.ui.analysis.comment import CommentDialog
from boardgames.ui.analysis.cursor import Cursor
from boardgames.ui.analysis.mistakes import MistakesScene, errors_to_learn
from boardgames.ui.analysis.why import WhyScene
from boardgames.ui.board.view import BoardView
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.shell import sharing
from boardgames.ui.shell.menu import MenuDialog
from boardgames.ui.shell.message import ConfirmDialog


class Actions:
    def __init__(
        self,
        analyst: Analyst[Any, Any],
        board: BoardView[Any, Any],
        cursor: Cursor,
        play_out: Callable[[AnySession], None] | None,
    ) -> None:
        self._analyst, self._board, self._cursor, self._play_out = analyst, board, cursor, play_out
        self._app, self._session = board.app, analyst.session

    def steps(self) -> list[Command]:
        session, cursor = self._session, self._cursor
        back, forward = session.last_decision is not None, not session.at_end
        return [
            Command(
                "first", _("First position"), partial(cursor.go_to, 0) if back else None, "first", "home"
            ),
            Command(
                "previous",
                _("Previous move"),
                partial(cursor.step, -1) if back else None,
                "previous",
                "pageup",
            ),
            Command("next", _("Next move"), partial(cursor.step, 1) if forward else None, "next", "pagedown"),
            Command("last", _("End of the line"), cursor.to_end if forward else None, "last", "end"),
        ]

    def errors(self) -> list[Command]:
        has_errors = bool(self._analyst.review.errors)
        previous, following = (partial(self._to_error, step) if has_errors else None for step in (-1, 1))
        return [
            Command("previous_mistake", _("Previous mistake"), previous, "previous", "j"),
            Command("next_mistake", _("Next mistake"), following, keys="k"),
        ]

    def why(self) -> Command:
        return Command("why", _("Why?"), self._on_move(self._explain), keys="y")

    def learn(self) -> Command:
        possible = not self._session.scratch and (
            not self._analyst.review.done or errors_to_learn(self._analyst)
        )
        return Command("learn", _("Learn from your mistakes"), self._learn if possible else None, keys="t")

    def edits(self) -> list[Command]:
        session, node = self._session, self._cursor.move
        promote = self._on_move(session.promote) if node and not session.main_line.passes(node) else None
        delete = self._on_move(self._ask_to_delete) if node and session.can_delete(node) else None
        return [
            Command("comment", _("Comment…"), self._comment, "edit", "c"),
            # Translators: moves a line of play up, above its alternatives.
            Command("promote", _("Promote the variation"), promote, "promote", "p"),
            Command("delete", _("Delete from here"), delete, "delete", "delete"),
        ]

    def menu(self) -> list[Command]:
        comment, promote, delete = self.edits()
        to_top = self._on_move(partial(self._session.promote, to_main_line=True)) if promote.action else None
        flip = [Command("flip", _("Flip the board"), self._flip, "flip", "f")] * self._board.can_flip
        main_line = Command("main_line", _("Make it the main line"), to_top, "promote", "shift+p")
        start = self._play_from_here if self._cursor.can_move else None
        play = [Command("play_out", _("Try a game from here"), start, "play", "g")] * bool(self._play_out)
        return [
            *play,
            comment,
            promote,
            main_line,
            delete,
            *flip,
            *sharing.commands(self._app, self._session),
        ]

    def open_menu(self) -> None:
        items = self.menu() + sharing.app_commands(self._app)
        self._app.open_dialog(MenuDialog(self._app, _(self._session.game.title), items))

    def shortcuts(self) -> list[Shortcut]:
        commands = [*self.steps(), *self.errors(), self.why(), self.learn(), *self.menu()]
        return [
            Shortcut("shift+down", _("Next variation"), partial(self._cursor.to_sibling, 1)),
            Shortcut("shift+up", _("Previous variation"), partial(self._cursor.to_sibling, -1)),
            *(command.shortcut for command in commands),
            Shortcut("f10", _("Menu"), self.open_menu),
        ]

    def _on_move(self, act: Callable[[AnyNode], None]) -> Action | None:
        node = self._cursor.move
        return partial(act, node) if node else None

    def _to_error(self, step: int) -> None:
        """Goes round the ends. A person's errors come before the AI's."""
        session, review = self._session, self._analyst.review
        plies = [error.ply for error in review.errors_of(session.people) or review.errors]
        circle = len(session.played) + 1
        self._cursor.go_to(min(plies, key=lambda ply: ((ply - session.cursor) * step - 1) % circle))

    def _explain(self, node: AnyNode) -> None:
        assert node.parent
        self._app.push(WhyScene(self._analyst, self._board, node.parent, node.move))

    def _learn(self) -> None:
        self._app.push(MistakesScene(self._analyst, self._board))

    def _play_from_here(self) -> None:
        """A person takes the side to move, against the game's own AI, or else against Master."""
        assert self._play_out
        game = self._session.retry()
        ai = next((seat for seat in game.seats.values() if not seat.is_person), Seat(MASTER))
        game.set_seats({turn: Seat() if turn is game.turn else ai for turn in game.seats})
        self._play_out(game)

    def _comment(self) -> None:
        self._app.open_dialog(
            CommentDialog(self._app, self._session, self._cursor.move or self._session.root)
        )

    def _ask_to_delete(self, node: AnyNode) -> None:
        """Only a lone move of a variation goes without a question."""

        def delete() -> None:
            self._session.delete(node)
            self._cursor.show(self._session.node)

        if not (
            node.children
            or node.has_notes
            or (self._session.played.passes(node) and not self._session.scratch)
        ):
            delete()
            return
        move = self._session.game.shown(node.word)
        words = _("{move} is deleted, with all the moves and comments that follow it.", move=move)
        self._app.open_dialog(ConfirmDialog(self._app, _("Delete from here?"), words, _("Delete"), delete))

    def _flip(self) -> None:
        self._board.flipped ^= True
