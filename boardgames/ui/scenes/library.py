"""The saved games, finished or not, and the results that they add up to."""

from datetime import datetime
from functools import partial

from pygame import Rect

from boardgames.games.catalog import GAMES
from boardgames.language import N_, _, day_and_time, digits, ngettext
from boardgames.session.results import rating_history
from boardgames.session.save_format import SavedGame
from boardgames.session.seats import player_name
from boardgames.ui.board.view import Picture
from boardgames.ui.games import scene_for
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.scroll_list import ScrollList
from boardgames.ui.kit.theme import PAD, ROW, SMALL
from boardgames.ui.play.status import result_headline
from boardgames.ui.scenes.progress import Progress
from boardgames.ui.shell import opening
from boardgames.ui.shell.message import ConfirmDialog
from boardgames.ui.shell.scene import Host, Scene


def who_plays(saved: SavedGame) -> str:
    first, *others = (player_name(saved.game, saved.seats, turn) for turn in saved.seats)
    # Translators: one player against another.
    return _("{first} v {second}", first=first, second=others[0]) if others else first


def _when(saved: SavedGame) -> str:
    return day_and_time(datetime.fromtimestamp(_last_played(saved)))


def _points(points: int) -> str:
    return ngettext("{count:,} point", "{count:,} points", points)


def result_of(saved: SavedGame) -> str:
    """A game for one always ends the same way, so its result is its score."""
    if not saved.result:
        return _("Unfinished")
    if saved.game.traits.points and saved.game.traits.solo:
        return _points(saved.points or 0)
    return result_headline(saved.game, saved.seats, saved.result)


def progress_of(saved: SavedGame) -> str:
    moves = -(-saved.decisions // len(saved.seats))
    # Translators: the day's game of 2048, which is the same for everyone.
    kind = _("Daily") if saved.daily else saved.game.rules_title(saved.game.rules)
    kind = _("Followed") if saved.followed else kind
    clock = digits(saved.time_control.title) if saved.time_control else ""
    parts = [kind, clock, ngettext("{count:,} move", "{count:,} moves", moves)]
    if saved.game.traits.points and saved.game.traits.solo:
        points, own = saved.points or 0, saved.own_points
        shared = (
            saved.counts and own != points and (own or all(seat.is_person for seat in saved.seats.values()))
        )
        if not saved.result:
            both = ngettext(
                "{count:,} point, {own:,} yours", "{count:,} points, {own:,} yours", points, own=own
            )
            parts.append(both if shared else _points(points))
        elif shared:
            parts.append(
                ngettext("{count:,} of the points is yours", "{count:,} of the points are yours", own)
            )
    return "  ·  ".join(filter(None, parts))


def draw_position(ui: Canvas, app: Host, rect: Rect, saved: SavedGame) -> None:
    """The same way up as the game will open."""
    view = scene_for(saved.game).board_kind(app, saved.game)
    view.face(saved.seats)
    view.draw(ui, rect, Picture(saved.position))


def _help_used(saved: SavedGame) -> str:
    if saved.used_undo:
        return _("Used undo and hints") if saved.used_hints else _("Used undo")
    return _("Used hints") if saved.used_hints else ""


def _last_played(saved: SavedGame) -> float:
    """Reviewing a finished game changes its file, but not its place in the list."""
    return saved.ended_at or saved.stamp[0] / 1e9


class LibraryScene(Scene):
    title = N_("My games")

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._list = ScrollList("saves")
        self.focus = self._list.name
        self._name = next((saved.game.name for saved in app.saves.list()), next(iter(GAMES)))
        self._saves: list[SavedGame] = []
        self._selected = 0

    def enter(self) -> None:
        chosen = self._saves[self._selected].path if self._saves else None
        saves = (saved for saved in self.app.saves.list() if saved.game.name == self._name)
        self._saves = sorted(saves, key=_last_played, reverse=True)
        self._game = GAMES[self._name]()
        self.progress = Progress(self._game, self._saves)
        self.ratings = self.app.worker.submit(
            partial(rating_history, self._saves, scene_for(self._game).level_ratings)
        )
        if self._saves:
            # A game that was played on has a new file, which is the first in the list.
            self._select(next((index for index, saved in enumerate(self._saves) if saved.path == chosen), 0))

    def shortcuts(self) -> list[Shortcut]:
        numbered = enumerate(GAMES.values(), 1)
        tabs = (Shortcut(str(n), _(game.title), partial(self._show, game.name)) for n, game in numbered)
        return [
            *tabs,
            Shortcut("up down", _("Choose a game")),
            Shortcut("enter", _("Open it")),
            Shortcut("ctrl+o", _("Open a record"), partial(opening.ask_for_record, self.app)),
            Shortcut("delete", _("Delete it"), self._delete if self._saves else None),
        ]

    def draw(self, ui: Canvas) -> None:
        area = ui.centred(min(ui.rect.width / ui.scale - 2 * PAD, 1060), 668)
        header, ask = self.draw_header(ui, area), partial(opening.ask_for_record, self.app)
        tabs = ui.take_right(header, 140 * min(len(GAMES), 4), PAD)
        record = widgets.Command("record", _("Open a record"), ask, "folder", "ctrl+o")
        width = max(widgets.button_width(ui, record.label, record.icon), 160)
        widgets.button(ui, ui.take_right(header, width), *record)
        widgets.choice(
            ui, tabs, "game", {n: _(kind.title) for n, kind in GAMES.items()}, self._name, self._show
        )
        side = ui.take_right(area, 324, PAD)
        self._draw_progress(ui, area)
        ui.panel(area)
        if not self._saves:
            ui.text(
                _("Your games will be kept here as you play."), area, colour=ui.theme.muted, align="centre"
            )
        inside, row, count = ui.inset(area, 8), partial(self._draw_row, ui), len(self._saves)
        self._list.draw(
            ui, inside, count, 55, row, selected=self._selected, select=self._select, activate=self._open
        )
        ui.panel(side)
        side = ui.inset(side, PAD)
        if self._saves:
            saved, board = self._saves[self._selected], ui.take_top(side, 260)
            draw_position(ui, self.app, board.inflate(board.height - board.width, 0), saved)
            left, right = ui.columns(ui.take_top(side, ROW, PAD), 2)
            widgets.button(ui, left, "open", _("Open"), partial(self._open, self._selected), style="primary")
            widgets.button(ui, right, "delete", _("Delete"), self._delete)
        if not self._solo:
            self.progress.draw_tallies(ui, side)

    def _draw_row(self, ui: Canvas, index: int, row: Rect) -> None:
        saved, area = self._saves[index], ui.inset(row, 12, 7)
        top = ui.take_top(area, 22, 0)
        colour = ui.theme.text if saved.result else ui.theme.accent
        ui.text(result_of(saved), ui.take_right(top, 160), 14, colour, bold=True, align="right")
        ui.text(who_plays(saved), top)
        if words := _help_used(saved):
            room = ui.take_right(area, ui.text_width(words, SMALL) / ui.scale)
            ui.text(words, room, SMALL, ui.theme.warning, align="right")
        ui.text(f"{_when(saved)}  ·  {progress_of(saved)}", area, SMALL, ui.theme.muted)

    @property
    def _solo(self) -> bool:
        """A game with rules for one and rules for two shows what goes with the chosen save."""
        return (self._saves[self._selected].game if self._saves else self._game).traits.solo

    def _draw_progress(self, ui: Canvas, area: Rect) -> None:
        scores = self.progress.keeps_scores and self._solo
        if not (scores or scene_for(self._game).level_ratings):
            return
        box = ui.take_top(area, 176, PAD)
        ui.panel(box)
        if scores:
            self.progress.draw_scores(ui, ui.inset(box, PAD, 14))
        elif self.ratings.done():
            self.progress.draw_rating(ui, ui.inset(box, PAD, 14), self.ratings.result())

    def _show(self, name: str) -> None:
        self._name = name
        self.enter()

    def _select(self, index: int) -> None:
        self._selected, saved = index, self._saves[index]
        self.app.worker.start(lambda stop, emit: self.app.saves.prepare(saved))

    def _open(self, index: int) -> None:
        saved = self._saves[index]
        try:
            self.app.push(scene_for(saved.game)(self.app, self.app.saves.open(saved)))
        finally:
            if self.app.top is self:
                self.enter()

    def _delete(self) -> None:
        saved = self._saves[self._selected]

        def delete() -> None:
            self.app.saves.delete(saved)
            self.enter()

        name = who_plays(saved)
        if saved.game.traits.solo:  # "You" alone would not name a game
            name = f"{_(saved.game.title)} · {_when(saved)}"
        # Translators: {players} names a saved game, as in 'You v Computer (Club)'.
        words = _("{players} will be gone for good, and will leave your results.", players=name)
        self.app.open_dialog(ConfirmDialog(self.app, N_("Delete this game?"), words, _("Delete"), delete))
