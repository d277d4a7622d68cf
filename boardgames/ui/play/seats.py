"""Chooses who sits in each seat, for a new game or for one in progress."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from pygame import Rect

from boardgames.engines.base import LEVELS
from boardgames.games.base import Turn
from boardgames.language import N_, _
from boardgames.session.seats import FILE, MAX_NAME, Seat
from boardgames.session.session import AnySession
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.text_field import TextField
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.shell.player_file import ask_for_player_file
from boardgames.ui.shell.scene import Dialog, Host

LABEL_WIDTH = 76
_KINDS = {"person": N_("Person"), "engine": N_("Computer")}
_MORE_KINDS = {"mcts": N_("Monte Carlo AI"), FILE: N_("Python file")}
_ABOUT_MCTS = N_(
    "The Monte Carlo AI knows only the rules. It tries each move in many random games, and picks the one "
    "that did best. It is there for comparison, and games against it are not rated."
)

Option = TypeVar("Option")


def _translated(labels: Mapping[Option, str]) -> dict[Option, str]:
    return {option: _(label) for option, label in labels.items()}


class SeatForm:
    def __init__(self, app: Host, turn: Turn, seat: Seat, submit: widgets.Action) -> None:
        self._app, self._file = app, seat if seat.is_file else None
        self.kind = "person" if seat.is_person else seat.algorithm or "engine"
        self.level = 1 if self._file else seat.level or 1
        name = seat.name if seat.is_person else ""
        self.name = TextField(
            f"{turn.value}.name", name, placeholder=_("Name (optional)"), most=MAX_NAME, on_submit=submit
        )

    @property
    def seat(self) -> Seat:
        if self.kind == "person":
            return Seat(name=self.name.text.strip())
        if self.kind == FILE and self._file:
            return self._file
        return Seat(self.level, algorithm="mcts" if self.kind == "mcts" else None)

    @property
    def is_unusual(self) -> bool:
        """Whether its kind is one that is offered only in the full form."""
        return self.kind in _MORE_KINDS

    def _set_kind(self, kind: str) -> None:
        if kind == FILE and not self._file:
            self._choose_file()
        else:
            self.kind = kind

    def _choose_file(self) -> None:
        def use(path: Path) -> None:
            self.kind, self._file = FILE, Seat.of_file(path)

        purpose = _(
            "A file that defines evaluate(game, state) or choose(game, state, seconds) can take a seat."
        )
        ask_for_player_file(self._app, _("Your own player"), purpose, use)

    def draw(
        self, ui: Canvas, area: Rect, turn: Turn, side: str, *, in_full: bool = True, named: bool = True
    ) -> None:
        row = ui.take_top(area, ROW, 4)
        ui.text(_(side), ui.take_left(row, LABEL_WIDTH), bold=True)
        kinds = _KINDS | _MORE_KINDS if in_full else _KINDS
        widgets.choice(ui, row, turn.value, _translated(kinds), self.kind, self._set_kind, 14)
        if self.kind == "person" and not named:
            return
        row = ui.take_top(area, ROW, 14)
        ui.take_left(row, LABEL_WIDTH)
        if self.kind == "person":
            self.name.draw(ui, row)
        elif self.kind == FILE:
            widgets.button(
                ui, row, f"{turn.value}.path", self.seat.name, self._choose_file, "folder", size=14
            )
        else:
            choose = partial(setattr, self, "level")
            widgets.choice(ui, row, turn.value, _translated(LEVELS), self.level, choose, 14)


def explain_seats(ui: Canvas, area: Rect) -> None:
    ui.take_paragraph(area, _(_ABOUT_MCTS), SMALL, ui.theme.muted)


class PlayersDialog(Dialog):
    width = 600

    def __init__(self, app: Host, session: AnySession) -> None:
        super().__init__(app)
        self.title, self._session, self.focus = _("Players"), session, "done"
        self._forms = {turn: SeatForm(app, turn, seat, self._apply) for turn, seat in session.seats.items()}

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        for turn, form in self._forms.items():
            form.draw(ui, area, turn, self._session.game.sides[turn])
        explain_seats(ui, area)
        self.draw_buttons(ui, area, self.cancel_button, Command("done", _("Done"), self._apply))

    def _apply(self) -> None:
        self._session.set_seats({turn: form.seat for turn, form in self._forms.items()})
        self.close()
