"""What a player can do in a game, for the buttons, the menu and the keys alike."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgames.engines.base import MASTER
from boardgames.games.base import Turn
from boardgames.session.record import save_record, write_record
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession
from boardgames.ui import opening
from boardgames.ui.boards.base import BOARD
from boardgames.ui.dialogs.files import FileDialog
from boardgames.ui.dialogs.menu import MenuDialog, MenuItem
from boardgames.ui.dialogs.message import ConfirmDialog
from boardgames.ui.dialogs.new_game import NewGameDialog, PlayersDialog
from boardgames.ui.kit import clipboard
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.widgets import Action
from boardgames.ui.scenes.editor import EditorScene
from boardgames.ui.scenes.rules import RulesScene

if TYPE_CHECKING:
    from boardgames.ui.play.scene import GameScene

MOVE_LIST = "Moves"


def _when(allowed: object, action: Action) -> Action | None:
    return action if allowed else None


class Actions:
    def __init__(self, scene: "GameScene[Any, Any]") -> None:
        self._scene, self._app = scene, scene.app
        self._session, self._computer = scene.session, scene.computer
        self._own_seat, self._stand_in = Seat(), Seat(MASTER)

    def overlays(self) -> list[tuple[str, str, str]]:
        """The label, the setting and the key of each."""
        threats = [("Threats", "show_threats", "x")] if self._scene.has_threats else []
        can_choose = self._computer.engine.has_learned_evaluation
        learned = [("Learned AI", "learned_2048", "x")] if can_choose else []
        return [
            ("AI's move", "show_move", "i"),
            ("Thinking", "show_thinking", "t"),
            ("Scores", "show_scores", "c"),
            *threats,
            *learned,
        ]

    def toolbar(self) -> list[MenuItem]:
        session, playing = self._session, not self._computer.reviewing
        return [
            MenuItem(
                "Undo",
                _when(playing and (session.can_undo or self._scene.board.half_entered), self.undo),
                "undo",
                "u ctrl+z",
            ),
            MenuItem("Redo", _when(playing and not session.at_end, session.redo), "redo", "r ctrl+y"),
            MenuItem("Hint", _when(playing and session.person_to_move, self.hint), "hint", "h"),
            MenuItem("New game", self.new_game, "plus", "n"),
        ]

    def menu(self) -> list[MenuItem]:
        scene, session, app, game = self._scene, self._session, self._app, self._session.game
        can_end = not session.result and session.people and session.history.decisions
        for_two = len(session.seats) == 2
        items = [
            MenuItem("Review the game", _when(session.history.decisions, self.toggle_review), "chart", "v"),
            MenuItem(
                "Stop analysing" if scene.analysing else "Analyse as I go", self.toggle_analysis, "clock", "l"
            ),
            MenuItem("Why this move?", self.why, "tree", "y"),
            MenuItem("Resign", _when(can_end, self.resign), "flag", "ctrl+r"),
            MenuItem("Offer a draw", _when(can_end, self.offer_draw), "equal", "ctrl+d") if for_two else None,
            MenuItem("Rematch, sides swapped" if for_two else "Play again", self.rematch, "redo", "ctrl+n"),
            MenuItem("Flip the board", self.flip, "flip", "f") if scene.can_flip else None,
            MenuItem("Players and names…", lambda: app.open_dialog(PlayersDialog(app, session)), "person"),
            MenuItem("How to play", lambda: app.push(RulesScene(app, game)), "book"),
            MenuItem(
                "Set up a position", lambda: app.push(EditorScene(app, game, session.state)), "edit", "e"
            ),
            MenuItem("Save a record…", self.save, "save", "ctrl+s"),
            MenuItem("Open a record…", partial(opening.ask_for_record, app), "folder", "ctrl+o"),
            MenuItem("Copy the game", self.copy_game, "copy", "ctrl+c"),
            MenuItem("Copy the position", self.copy_position, "copy", "ctrl+shift+c"),
            MenuItem("Paste a game or position", partial(opening.paste, app, session), "paste", "ctrl+v"),
        ]
        return [item for item in items if item]

    def open_menu(self) -> None:
        common = [
            MenuItem("Settings…", self._app.open_settings, "settings", "ctrl+,"),
            MenuItem("Keys", self._app.open_keys, "help", "?"),
        ]
        self._app.open_dialog(MenuDialog(self._app, self._session.game.title, self.menu() + common))

    def shortcuts(self) -> list[Shortcut]:
        session = self._session
        return [
            Shortcut("left right", "Step through the moves", None),
            Shortcut("left", "", partial(self._arrow_through, -1)),
            Shortcut("right", "", partial(self._arrow_through, 1)),
            Shortcut("pageup pagedown", "Previous or next move", None),
            Shortcut("pageup", "", partial(session.step, -1)),
            Shortcut("pagedown", "", partial(session.step, 1)),
            Shortcut("home", "First position", partial(session.go_to, 0)),
            Shortcut("end", "Latest position", lambda: session.go_to(len(session.history))),
            *(Shortcut(i.keys, i.label, i.action) for i in self.toolbar()),
            Shortcut("ctrl+shift+z", "", session.redo),
            *(
                Shortcut(k, f"On or off: {label}", partial(self._app.toggle, s))
                for label, s, k in self.overlays()
            ),
            Shortcut("p", "Let the AI play, or pause it", self.play_or_pause),
            Shortcut("g", "One move by the AI", self.step),
            Shortcut("j k", "Previous or next mistake", None),
            Shortcut("j", "", partial(self.to_error, -1)),
            Shortcut("k", "", partial(self.to_error, 1)),
            *(Shortcut(i.keys, i.label, i.action) for i in self.menu() if i.keys),
            Shortcut("f10", "Menu", self.open_menu),
        ]

    def _arrow_through(self, step: int) -> None:
        """The list takes the focus, so that the next arrow steps too and makes no move."""
        if self._app.controls.focus in (BOARD, MOVE_LIST, None):
            self._scene.move_focus(MOVE_LIST)
            self._session.step(step)
        else:
            self._app.controls.step_focus("left" if step < 0 else "right")

    def undo(self) -> None:
        if not self._scene.board.cancel():
            self._session.undo()
        self._scene.move_focus(BOARD)

    def hint(self) -> None:
        self._session.note_help()
        self._scene.hint_stage = min(self._scene.hint_stage + 1, self._scene.hint_stages)

    def flip(self) -> None:
        self._scene.board.flipped ^= True

    def toggle_analysis(self) -> None:
        self._scene.analysing ^= True

    def step(self) -> None:
        self._session.set_paused(not self._session.people)
        self._computer.step()

    def play_or_pause(self) -> None:
        session, computer = self._session, self._computer
        if session.outcome or computer.reviewing:
            return
        if len(session.seats) == 1 and session.people:
            self._own_seat = session.seats[Turn.MAX]
            session.note_help()
            session.set_seats({Turn.MAX: self._stand_in})
            session.play_on()
        elif not session.person_to_move and (session.paused or not session.at_end):
            session.play_on()
        elif not session.people:
            session.set_paused(True)

    def take_over(self) -> None:
        self._stand_in = self._session.seats[Turn.MAX]
        self._session.set_seats({Turn.MAX: self._own_seat})
        self._scene.move_focus(BOARD)

    def next_pace(self) -> None:
        paces = list(self._scene.paces)
        self._scene.pace = paces[(paces.index(self._scene.pace) + 1) % len(paces)]

    def new_game(self) -> None:
        self._app.open_dialog(NewGameDialog(self._app, self._session.game))

    def rematch(self) -> None:
        self._app.open_game(self._session.rematch())

    def resign(self) -> None:
        session = self._session
        turn = session.people[0] if len(session.people) == 1 else session.history.turn_at(-1)
        words = f"{session.name_of(turn)} gives up, and the game ends."
        self._confirm("Resign?", words, "Resign", lambda: session.resign(turn))

    def offer_draw(self) -> None:
        session = self._session
        if len(session.people) == 1:
            self._computer.offer_draw()
            return
        turn = session.history.turn_at(-1)
        words = f"{session.name_of(turn)} offers a draw. Does {session.name_of(turn.opponent)} accept?"
        self._confirm("A draw?", words, "Accept", session.agree_draw, "Decline")

    def _confirm(
        self, title: str, words: str, yes: str, action: Callable[[], object], no: str = "Cancel"
    ) -> None:
        self._app.open_dialog(ConfirmDialog(self._app, title, words, yes, action, no))

    def toggle_review(self) -> None:
        session = self._session
        if self._computer.reviewing:
            self._computer.reviewing = False
            session.go_to(len(session.history))
        else:
            self._computer.start_review()
        self._scene.board.reset()
        self._scene.move_focus(MOVE_LIST if self._computer.reviewing else BOARD)

    def to_error(self, step: int) -> None:
        """Goes to the next or the previous marked move, round the ends. A person's come before the AI's."""
        session, review = self._session, self._computer.review
        if review and self._computer.reviewing and review.errors:
            plies = [e.ply for e in review.errors if e.turn in session.people] or [
                e.ply for e in review.errors
            ]
            session.go_to(
                min(plies, key=lambda ply: ((ply - session.cursor) * step - 1) % (len(session.history) + 1))
            )

    def try_again(self) -> None:
        """The review stays behind the new game, to go back to."""
        session: AnySession = self._session.retry()
        if not session.person_to_move and not session.outcome:
            session.seats[session.turn] = self._own_seat
        self._app.push(type(self._scene)(self._app, session))
        self._app.toast("Find a better move. Esc goes back to the review.")

    def why(self) -> None:
        """Opens the Lab on the position before the move in question."""
        session, computer = self._session, self._computer
        ply = session.last_decision
        if (
            ply is None
            or (computer.reviewing and not session.at_end)
            or self._scene.hint_stage
            or self._scene.analysing
        ):
            ply = session.cursor
        state, verdict = session.history.states[ply], None
        if choice := computer.choice_at(ply):
            analysis = choice.analysis
            move, words = (
                session.game.format_move(state, analysis.move),
                choice.engine.describe(state, analysis.rating),
            )
            verdict = f"The engine chose {move} at depth {analysis.depth}. {words.removesuffix('.')}."
        lab = import_module("boardgames.ui.lab.scene").LabScene
        self._app.push(lab(self._app, game=session.game, state=state, verdict=verdict))

    def save(self) -> None:
        def write(path: Path) -> None:
            save_record(path, self._session.to_record())
            self._app.toast(f"Saved as {path.name}")

        name = f"{self._session.game.name}-{time.strftime('%Y-%m-%d-%H%M')}.game"
        self._app.open_dialog(FileDialog(self._app, "Save a record", (".game",), write, name))

    def copy_game(self) -> None:
        clipboard.copy(write_record(self._session.to_record()))
        self._app.toast("The game is copied.")

    def copy_position(self) -> None:
        clipboard.copy(self._session.game.format_position(self._session.state))
        self._app.toast("The position is copied.")
