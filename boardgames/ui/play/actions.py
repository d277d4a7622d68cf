"""What a player can do in a game, for the buttons, the menu and the keys alike."""

from functools import partial
from typing import Protocol

from boardgames.engines.base import MASTER
from boardgames.games.base import Turn
from boardgames.language import N_, _
from boardgames.session.seats import Seat
from boardgames.ui.board.view import BOARD
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.widgets import Action, Command
from boardgames.ui.play.context import MOVE_LIST, Overlay, PlayContext
from boardgames.ui.play.new_game import NewGameDialog
from boardgames.ui.play.seats import PlayersDialog
from boardgames.ui.shell import opening, sharing
from boardgames.ui.shell.menu import MenuDialog
from boardgames.ui.shell.message import ConfirmDialog


def _when(allowed: object, action: Action) -> Action | None:
    return action if allowed else None


class Exits(Protocol):
    """The ways from a game to other scenes. `GameScene` documents each."""

    def open_review(self) -> None: ...
    def open_analysis(self) -> None: ...
    def open_why(self) -> None: ...
    def open_rules(self) -> None: ...
    def open_editor(self) -> None: ...


class Actions:
    def __init__(self, context: PlayContext, exits: Exits) -> None:
        self._context, self._app = context, context.app
        self._session, self._computer = context.session, context.computer
        self._exits = exits
        self.review = exits.open_review
        self._own_seat, self._stand_in = Seat(), Seat(MASTER)

    @property
    def why(self) -> Action | None:
        """A followed game has nothing to explain until its first tiles are in."""
        too_early = self._context.no_hint_yet and self._session.last_decision is None
        return _when(not too_early, self._exits.open_why)

    def toolbar(self) -> list[Command]:
        session = self._session
        can_undo = session.can_undo or self._context.board.half_entered
        can_hint = session.person_to_move and not session.followed  # there it is always on show
        return [
            Command("undo", _("Undo"), _when(can_undo, self.undo), "undo", "u ctrl+z"),
            Command(
                "redo",
                _("Redo"),
                _when(not session.at_end, session.redo),
                "redo",
                self._context.keys("r ctrl+y"),
            ),
            Command("hint", _("Hint"), _when(can_hint, self.hint), "hint", "h"),
            Command("new_game", _("New game"), self.new_game, "plus", "n"),
        ]

    def menu(self) -> list[Command]:
        context, session, app, traits = self._context, self._session, self._app, self._session.game.traits
        can_end = not session.result and session.people and session.history.decisions
        review = _when(session.history.decisions, self.review)
        rematch = _("Play again") if traits.solo else _("Rematch, sides swapped")
        draw = Command("offer_draw", _("Offer a draw"), _when(can_end, self.offer_draw), "equal", "ctrl+d")
        paste = partial(opening.paste, app, session)
        items = [
            Command("review", _("Review the game"), review, "chart", "v"),
            Command("analyse", _("Analysis board"), self._exits.open_analysis, "speed", "l"),
            Command("why", _("Why this move?"), self.why, "tree", "y"),
            Command("resign", _("Resign"), _when(can_end, self.resign), "flag", "ctrl+r"),
            draw if traits.draws and not traits.solo else None,
            Command("rematch", rematch, self.rematch, "redo", "ctrl+n"),
            Command("flip", _("Flip the board"), self.flip, "flip", "f") if context.board.can_flip else None,
            self.view_switch,
            Command("players", _("Players and names…"), self.edit_players, "person"),
            Command("rules", _("How to play"), self._exits.open_rules, "book"),
            Command("editor", _("Set up a position"), self._exits.open_editor, "edit", "e"),
            *sharing.commands(app, session),
            Command("open", _("Open a record…"), partial(opening.ask_for_record, app), "folder", "ctrl+o"),
            Command("paste", _("Paste a game or position"), paste, "paste", "ctrl+v"),
        ]
        return [item._replace(keys=context.keys(item.keys)) for item in items if item]

    @property
    def view_switch(self) -> Command:
        label = _("Show the panel") if self._app.settings.uncluttered else _("Board only")
        return Command("uncluttered", label, partial(self._app.toggle, "uncluttered"), "fit", "b")

    def open_menu(self) -> None:
        items = self.menu() + sharing.app_commands(self._app)
        self._app.open_dialog(MenuDialog(self._app, self._session.game.title, items))

    def shortcuts(self, overlays: list[Overlay]) -> list[Shortcut]:
        session = self._session
        return [
            Shortcut("left right", _("Step through the moves"), None),
            Shortcut("left", "", partial(self._arrow_through, -1)),
            Shortcut("right", "", partial(self._arrow_through, 1)),
            Shortcut("pageup pagedown", _("Previous or next move"), None),
            Shortcut("pageup", "", partial(session.step, -1)),
            Shortcut("pagedown", "", partial(session.step, 1)),
            Shortcut("home", _("First position"), partial(session.go_to, 0)),
            Shortcut("end", _("Latest position"), lambda: session.go_to(len(session.history))),
            *(command.shortcut for command in self.toolbar()),
            Shortcut("ctrl+shift+z", "", session.redo),
            *(
                Shortcut(
                    self._context.keys(o.key),
                    _("On or off: {switch}", switch=o.label),
                    partial(self._app.toggle, o.setting),
                )
                for o in overlays
            ),
            Shortcut("p", _("Let the AI play, or pause it"), self.play_or_pause),
            Shortcut("g", _("One move by the AI"), self.step),
            *(command.shortcut for command in self.menu() if command.keys),
            Shortcut("f10", _("Menu"), self.open_menu),
        ]

    def _arrow_through(self, step: int) -> None:
        """The list takes the focus, so that the next arrow steps too and makes no move."""
        if self._app.controls.focus in (BOARD, MOVE_LIST, None):
            self._context.move_focus(MOVE_LIST)
            self._session.step(step)
        else:
            self._app.controls.step_focus("left" if step < 0 else "right")

    def undo(self) -> None:
        if not self._context.board.cancel():
            self._session.undo()
        self._context.move_focus(BOARD)

    def hint(self) -> None:
        self._session.note_help()
        self._context.hint_stage = min(self._context.hint_stage + 1, self._context.hint_stages)

    def flip(self) -> None:
        self._context.board.flipped ^= True

    def step(self) -> None:
        self._session.set_paused(not self._session.people)
        self._computer.step()

    def play_or_pause(self) -> None:
        session = self._session
        if session.outcome:
            return
        if session.game.traits.solo and session.people:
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
        self._context.move_focus(BOARD)

    def next_pace(self) -> None:
        paces = self._context.paces
        self._context.pace = paces[(paces.index(self._context.pace) + 1) % len(paces)]

    def new_game(self) -> None:
        self._app.open_dialog(NewGameDialog(self._app, self._session.game))

    def edit_players(self) -> None:
        self._app.open_dialog(PlayersDialog(self._app, self._session))

    def rematch(self) -> None:
        self._app.open_game(self._session.rematch())

    def resign(self) -> None:
        session = self._session
        turn = session.people[0] if len(session.people) == 1 else session.history.turn_at(-1)
        words = _("{name} gives up, and the game ends.", name=session.name_of(turn))
        dialog = ConfirmDialog(self._app, N_("Resign?"), words, _("Resign"), lambda: session.resign(turn))
        self._app.open_dialog(dialog)

    def offer_draw(self) -> None:
        session = self._session
        if len(session.people) == 1:
            self._computer.offer_draw()
            return
        turn = session.history.turn_at(-1)
        name, other = session.name_of(turn), session.name_of(turn.opponent)
        words = _("{name} offers a draw. Does {other} accept?", name=name, other=other)
        dialog = ConfirmDialog(self._app, N_("A draw?"), words, _("Accept"), session.agree_draw, _("Decline"))
        self._app.open_dialog(dialog)
