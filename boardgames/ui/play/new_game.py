"""Sets up a new game: its rules, its seats and its clock."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.games.base import AnyGame, Turn
from boardgames.games.catalog import make_game
from boardgames.language import _, digits, number, pgettext
from boardgames.session.clock import Clock, TimeControl
from boardgames.session.daily import daily_game, has_daily_game
from boardgames.session.history import History
from boardgames.session.seats import Seat
from boardgames.session.session import Session, can_be_followed
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.seats import LABEL_WIDTH, SeatForm, explain_seats
from boardgames.ui.shell.scene import Dialog, Host

_NO_CLOCK = "none"
_CLOCKS = (TimeControl(60, 1), TimeControl(180, 2), TimeControl(300, 3), TimeControl(600, 5))


def _seat_key(game: AnyGame, turn: Turn) -> str:
    return f"{game.name}.{turn.value}"


def remember_seats(app: Host, game: AnyGame, seats: Mapping[Turn, Seat]) -> None:
    """The dialog will offer these next time."""
    choices = {_seat_key(game, turn): seat.code for turn, seat in seats.items()}
    app.change_settings(new_game=app.settings.new_game | choices)


def _draw_note(ui: Canvas, area: Rect, words: str) -> None:
    """Two lines that explain the row above."""
    note = ui.take_top(area, 38)
    ui.take_left(note, LABEL_WIDTH)
    ui.paragraph(words, note, SMALL, ui.theme.muted)


class NewGameDialog(Dialog):
    width = 600

    def __init__(self, app: Host, game: AnyGame, position: Any = None) -> None:
        """Starts from `position`, if one is given, under the rules of `game`."""
        super().__init__(app)
        self.title, self.focus = _("New game of {game}", game=_(game.title)), "start"
        self._game, self._position = game, position
        last = app.settings.new_game
        if position is None and last.get(f"{game.name}.rules") in game.rule_sets:
            self._game = make_game(game.name, last[f"{game.name}.rules"])
        defaults = {Turn.MAX: Seat(), Turn.MIN: Seat(1)}
        self._forms = {
            turn: SeatForm(app, turn, Seat.from_code(last.get(_seat_key(game, turn), seat.code)), self._start)
            for turn, seat in defaults.items()
        }
        self._clock = next((c for c in _CLOCKS if c.code == last.get(f"{game.name}.clock")), None)
        self._in_full = bool(self._clock) or any(form.is_unusual for form in self._forms.values())
        """Whether the choices that a newcomer can do without are shown."""

    def draw_body(self, ui: Canvas, area: Rect) -> None:
        game = self._game
        if game.rule_sets:
            row = ui.take_top(area, ROW, 4)
            ui.text(_("Rules"), ui.take_left(row, LABEL_WIDTH), bold=True)
            options = {rules: game.rules_title(rules) for rules in game.rule_sets}
            widgets.choice(ui, row, "rules", options, game.rules, self._set_rules, 14)
            _draw_note(ui, area, _(game.rule_sets[game.rules]))
        solo, in_full = game.traits.solo, self._in_full
        for turn, side in game.sides.items():
            self._forms[turn].draw(ui, area, turn, side, in_full=in_full, named=in_full or not solo)
        if in_full:
            if not solo:
                self._draw_clocks(ui, area)
            explain_seats(ui, area)
        more = Command(
            "more", _("More…") if solo else _("Clock and more…"), partial(setattr, self, "_in_full", True)
        )
        buttons = [] if in_full else [more]
        if not solo:
            buttons.append(Command("swap", _("Swap sides"), self._swap))
        elif has_daily_game(game) and self._position is None:
            buttons.append(Command("daily", _("Daily game"), self._start_daily))
        self.draw_buttons(ui, area, *buttons, Command("start", pgettext("button", "Start"), self._start))
        if can_be_followed(game):
            words = _("Playing on a phone or a website? Follow that game here, with hints")
            row = ui.take_top(area, ROW - 6, 0)
            widgets.button(ui, row, "follow", words, self._follow, "hint", style="quiet", size=SMALL)

    def _draw_clocks(self, ui: Canvas, area: Rect) -> None:
        row, clock = ui.take_top(area, ROW, 4), self._clock
        ui.text(_("Clock"), ui.take_left(row, LABEL_WIDTH), bold=True)
        options = {_NO_CLOCK: pgettext("clock", "None")} | {
            control.code: digits(control.title) for control in _CLOCKS
        }
        widgets.choice(ui, row, "clock", options, clock.code if clock else _NO_CLOCK, self._set_clock, 14)
        words = _("Take as long as you like.")
        if clock:
            words = _(
                "Each side has {minutes} min, and gains {seconds} s a move. Run out, and you lose.",
                minutes=number(clock.seconds / 60, "g"),
                seconds=number(clock.increment, "g"),
            )
        _draw_note(ui, area, words)

    def _set_clock(self, code: str) -> None:
        self._clock = None if code == _NO_CLOCK else TimeControl.from_code(code)

    def _start_daily(self) -> None:
        self.app.open_game(daily_game(self.app.saves, self._game, date.today()))

    def _set_rules(self, rules: str) -> None:
        self._game = make_game(self._game.name, rules)

    def _swap(self) -> None:
        self._forms = {turn.opponent: form for turn, form in self._forms.items()}

    def _new_history(self) -> History[Any, Any]:
        game, given = self._game, self._position
        return History(
            game, game.start() if given is None else game.parse_position(game.format_position(given))
        )

    def _follow(self) -> None:
        self.app.open_game(Session(self._new_history(), followed=True))

    def _start(self) -> None:
        game = self._game
        seats = {turn: self._forms[turn].seat for turn in game.sides}
        remember_seats(self.app, game, seats)
        choices = {f"{game.name}.rules": game.rules}
        session = Session(self._new_history(), seats)
        if not game.traits.solo:
            session.clock = Clock(self._clock) if self._clock else None
            choices[f"{game.name}.clock"] = self._clock.code if self._clock else _NO_CLOCK
        self.app.change_settings(new_game=self.app.settings.new_game | choices)
        self.app.open_game(session)
