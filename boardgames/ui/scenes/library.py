"""The saved games, finished or not, and the results that they add up to."""

import time
from functools import partial

from pygame import Rect

from boardgames.games.catalog import GAMES
from boardgames.language import _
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
    return " v ".join(player_name(saved.game, saved.seats, turn) for turn in saved.seats)


def result_of(saved: SavedGame) -> str:
    """A game for one always ends the same way, so its result is its score."""
    if not saved.result:
        return "Unfinished"
    if saved.game.traits.points and saved.game.traits.solo:
        return f"{saved.points or 0:,} points"
    return result_headline(saved.game, saved.seats, saved.result)


def progress_of(saved: SavedGame) -> str:
    moves = -(-saved.decisions // len(saved.seats))
    kind = "Daily" if saved.daily else saved.game.rules.capitalize()
    kind = _("Followed") if saved.followed else kind
    clock = saved.time_control.title if saved.time_control else ""
    parts = [kind, clock, f"{moves:,} move{'' if moves == 1 else 's'}"]
    if saved.game.traits.points and saved.game.traits.solo:
        points, own = saved.points or 0, saved.own_points
        shared = (
            saved.counts and own != points and (own or all(seat.is_person for seat in saved.seats.values()))
        )
        if not saved.result:
            parts.append(f"{points:,} points, {own:,} yours" if shared else f"{points:,} points")
        elif shared:
            parts.append(f"{own:,} of the points are yours")
    return "  ·  ".join(filter(None, parts))


def draw_position(ui: Canvas, app: Host, rect: Rect, saved: SavedGame) -> None:
    """The same way up as the game will open."""
    view = scene_for(saved.game).board_kind(app, saved.game)
    view.face(saved.seats)
    view.draw(ui, rect, Picture(saved.position))


def _last_played(saved: SavedGame) -> float:
    """Reviewing a finished game changes its file, but not its place in the list."""
    return saved.ended_at or saved.stamp[0] / 1e9


class LibraryScene(Scene):
    title = "My games"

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
        tabs = (Shortcut(str(n), game.title, partial(self._show, game.name)) for n, game in numbered)
        return [
            *tabs,
            Shortcut("up down", "Choose a game"),
            Shortcut("enter", "Open it"),
            Shortcut("ctrl+o", "Open a record", partial(opening.ask_for_record, self.app)),
            Shortcut("delete", "Delete it", self._delete if self._saves else None),
        ]

    def draw(self, ui: Canvas) -> None:
        area = ui.centred(min(ui.rect.width / ui.scale - 2 * PAD, 1060), 668)
        header, ask = self.draw_header(ui, area), partial(opening.ask_for_record, self.app)
        tabs = ui.take_right(header, 140 * min(len(GAMES), 4), PAD)
        widgets.button(ui, ui.take_right(header, 160), "record", "Open a record", ask, "folder", "ctrl+o")
        widgets.choice(ui, tabs, "game", {n: kind.title for n, kind in GAMES.items()}, self._name, self._show)
        side = ui.take_right(area, 324, PAD)
        self._draw_progress(ui, area)
        ui.panel(area)
        if not self._saves:
            ui.text("Your games will be kept here as you play.", area, colour=ui.theme.muted, align="centre")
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
            widgets.button(ui, left, "open", "Open", partial(self._open, self._selected), style="primary")
            widgets.button(ui, right, "delete", "Delete", self._delete)
        if not self._solo:
            self.progress.draw_tallies(ui, side)

    def _draw_row(self, ui: Canvas, index: int, row: Rect) -> None:
        saved, area = self._saves[index], ui.inset(row, 12, 7)
        top = ui.take_top(area, 22, 0)
        colour = ui.theme.text if saved.result else ui.theme.accent
        ui.text(result_of(saved), ui.take_right(top, 160), 14, colour, bold=True, align="right")
        ui.text(who_plays(saved), top)
        helps = [word for word, used in (("undo", saved.used_undo), ("hints", saved.used_hints)) if used]
        if helps:
            words = f"Used {' and '.join(helps)}"
            ui.text(words, ui.take_right(area, 132), SMALL, ui.theme.warning, align="right")
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(_last_played(saved))).lstrip("0")
        ui.text(f"{when}  ·  {progress_of(saved)}", area, SMALL, ui.theme.muted)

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

        words = f"{who_plays(saved)} will be gone for good, and will leave your results."
        self.app.open_dialog(ConfirmDialog(self.app, "Delete this game?", words, "Delete", delete))
