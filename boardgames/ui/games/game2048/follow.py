"""Follows a game of 2048 that is being played elsewhere, with a hint at every move."""

from collections.abc import Callable

from boardgames.games.base import Turn
from boardgames.games.game2048 import Move2048, State2048
from boardgames.games.tiles import EMPTY
from boardgames.language import N_, _
from boardgames.session.history import History
from boardgames.session.session import AnySession, Session
from boardgames.ui.games.game2048.board import TilesBoard
from boardgames.ui.games.game2048.entry import EntryBoard
from boardgames.ui.games.game2048.scene import Scene2048
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.play.editor import EditorScene

_SLIDES = {
    "up": N_("Slide up"),
    "down": N_("Slide down"),
    "left": N_("Slide left"),
    "right": N_("Slide right"),
}
_MADE_SLIDES = {
    "up": N_("Slide up, then enter the tile"),
    "down": N_("Slide down, then enter the tile"),
    "left": N_("Slide left, then enter the tile"),
    "right": N_("Slide right, then enter the tile"),
}


class CopyBoardScene(EditorScene):
    def __init__(self, board: TilesBoard, session: AnySession, analyse: Callable[[AnySession], None]) -> None:
        """The other screen never waits for a tile, so a slide comes next."""
        super().__init__(board, State2048(session.state.cells), analyse)
        self.title, self._session = N_("Match your board"), session

    def main_action(self) -> tuple[str, Action]:
        return _("Follow"), self._follow

    def _follow(self) -> None:
        """The game goes on if the board is as it was, or has just gained the tile that was due."""
        session, position = self._session, self._position()
        game, state = session.game, session.state
        for tile in game.moves(state) if state.due == 1 else ():
            if game.play(state, tile).cells == position.cells and not position.due:
                session.play(tile)
        if (session.state.cells, session.state.due) == (position.cells, position.due):
            self.app.back()
        else:
            self.app.open_game(Session(History(game, position), session.seats, followed=True))


class FollowScene(Scene2048):
    board_kind = EntryBoard

    def _follow_session(self) -> None:
        session, (cursor, before) = self.session, self._shown
        super()._follow_session()
        if before.due and session.cursor == cursor + 1 and session.history.states[cursor] is before:
            self.board.animate(before, session.history.moves[cursor : session.cursor])
        self.context.hint_stage = self.hint_stages if session.people else 0
        self.context.no_hint_yet = _("The hint follows the new tile") if session.state.due else ""

    @property
    def _hint(self) -> Move2048 | None:
        thought = self.computer.thought
        is_ready = thought and thought.final and thought.state is self.session.state
        return thought.analysis.move if thought and is_ready and self.session.person_to_move else None

    def _take_hint(self) -> None:
        if self._hint:
            self.play(self._hint)

    def seat_caption(self, turn: Turn) -> str:
        if self.session.root.state.cells == EMPTY:
            return _("Following a game")
        return _("Points since the board was set")

    def status(self) -> tuple[str, str]:
        session, state = self.session, self.session.state
        if state.due and not session.outcome:
            return self._tile_question(), self.prompt()
        if session.person_to_move and session.at_end:
            hint = self._hint
            return _(_SLIDES[hint]) if isinstance(hint, str) else _("Looking for a hint…"), self.prompt()
        return super().status()

    def _tile_question(self) -> str:
        session, ply = self.session, self.session.last_decision
        if ply is None and session.root.state.cells == EMPTY:
            return _("Enter the first two tiles")
        if ply is not None and not session.people:
            return _(_MADE_SLIDES[session.history.words[ply]])
        return _("Which tile appeared?")

    def prompt(self) -> str:
        if not self.session.state.due:
            return _(
                "Slide in your game, then the same way here: arrow keys, a swipe, or Space for the hint."
            )
        if self.board.exponent_to_place == 2:
            return _("Click the cell where the 4 appeared.")
        return _("Click its cell for a 2, or right-click for a 4. Or use the arrow keys, then press 2 or 4.")

    def buttons(self) -> list[Command]:
        session, hint = self.session, self._hint
        if not (session.people or session.state.due) and (session.paused or not session.at_end):
            return []
        label = _(_SLIDES[hint]) if isinstance(hint, str) else _("Slide")
        first = super().buttons() or [
            Command("take_hint", label, self._take_hint if hint else None, keys="space")
        ]
        if not session.people:
            return [*first, Command("take_over", _("Take over"), self.actions.take_over)]
        label = _("Set up the board") if session.state.cells == EMPTY else _("Correct the board")
        return [*first, Command("correct", label, self.open_editor, keys="shift+e")]

    def shortcuts(self) -> list[Shortcut]:
        own = [
            Shortcut("space", _("Make the hinted slide"), self._take_hint),
            Shortcut("2 4", _("Enter the new tile")),
        ]
        return [*own, *super().shortcuts()]

    def open_editor(self) -> None:
        self.app.push(CopyBoardScene(TilesBoard(self.app, self.game), self.session, self._open_scratch))

    def _play_out(self, session: Session[State2048, Move2048]) -> None:
        self.app.push(Scene2048(self.app, session))
