"""The side panel of a game: the players, whose turn it is or how it ended, the moves and the overlays."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.games.notation import format_line
from boardgames.language import N_, _, digits, ngettext, pgettext
from boardgames.session.seats import player_name
from boardgames.session.tasks import Thought
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import GAP, PAD, ROW, SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.actions import Actions
from boardgames.ui.play.clocks import Clocks
from boardgames.ui.play.context import Caution, Overlay, Pace, PlayContext
from boardgames.ui.play.finish import Finish
from boardgames.ui.play.move_list import MoveList
from boardgames.ui.play.news import News, draw_heading
from boardgames.ui.play.status import half_points

_MOST_OF_A_LINE = 10
_PACES = dict(zip(Pace, (N_("Slow"), N_("Normal"), N_("Fast"), N_("Full speed")), strict=True))
_SEAT_HEIGHT, _BESIDE_THE_BOARD = 42, 136


def lone_board(ui: Canvas) -> Rect:
    """Where the board goes when the panel is put away: under a bar, with room for buttons at its side."""
    room = ui.inset(ui.rect, PAD + _BESIDE_THE_BOARD + GAP, PAD)
    ui.take_top(room, _SEAT_HEIGHT, 12)
    side = min(room.size)
    ui.stage = room.inflate(side - room.width, side - room.height)
    return ui.stage


@dataclass(frozen=True)
class PanelContent:
    """What a game's scene puts on the panel in one frame. The scene's methods of these names explain them."""

    status: tuple[str, str]
    buttons: list[Command]
    overlays: list[Overlay]
    seat_caption: Callable[[Turn], str]
    seat_detail: Callable[[Canvas, Rect, Turn], None]
    thought: Thought[Any, Any] | None
    caution: Caution | None
    news: News | None
    finish: Finish | None


class Panel:
    def __init__(self, context: PlayContext, actions: Actions, clocks: Clocks) -> None:
        self._context, self._session, self._actions = context, context.session, actions
        self._moves, self._clocks = MoveList(context), clocks

    def draw(self, ui: Canvas, rect: Rect, content: PanelContent) -> None:
        ui.panel(rect)
        area = ui.inset(rect, 12)
        self._draw_header(ui, ui.take_top(area, ROW), content.overlays)
        for turn in reversed(self._session.seats) if self._first_seat_below() else self._session.seats:
            self._draw_seat(ui, ui.take_top(area, _SEAT_HEIGHT, 2), turn, content)
        ui.take_top(area, 0, 6)
        toolbar = ui.take_bottom(area, ROW)
        if content.news:
            draw_heading(ui, area, content.news)
        else:
            self._draw_status(ui, ui.take_top(area, 62, 2), content)
        if content.finish:
            content.finish.draw(ui, area)
            self._moves.draw(ui, area)
        else:
            self._draw_play(ui, area, content)
        self._draw_toolbar(ui, toolbar)

    def draw_bar(self, ui: Canvas, board: Rect, content: PanelContent) -> None:
        """In place of the panel: the seats above the board, and only the buttons that play needs."""
        session, actions = self._session, self._actions
        bar = Rect(0, 0, max(board.width, ui.px(400 * len(session.seats))), ui.px(_SEAT_HEIGHT))
        bar.midbottom = (board.centerx, board.top - ui.px(12))
        back = Command("back", _("Back"), self._context.app.back, "back", "escape")
        widgets.icon_button(ui, ui.take_left(bar, _SEAT_HEIGHT), *back)
        view, undo = ui.take_right(bar, _SEAT_HEIGHT, 0), ui.take_right(bar, _SEAT_HEIGHT)
        for cell, turn in zip(ui.columns(bar, len(session.seats)), session.seats, strict=True):
            self._draw_seat(ui, cell, turn, content)
        widgets.icon_button(ui, undo, *actions.toolbar()[0])
        widgets.icon_button(ui, view, *actions.view_switch)
        side = Rect(
            board.right + ui.px(GAP), board.centery - ui.px(ROW), ui.px(_BESIDE_THE_BOARD), board.height
        )
        for button in content.buttons or ([] if session.game.traits.solo else self._buttons()):
            widgets.button(ui, ui.take_top(side, ROW), *button, size=SMALL)

    def _draw_play(self, ui: Canvas, area: Rect, content: PanelContent) -> None:
        context = self._context
        if buttons := content.buttons or self._buttons():
            self._draw_buttons(ui, ui.take_top(area, ROW), buttons)
        overlays, thinking = ui.take_bottom(area, 52), context.shows("show_thinking")
        ai_plays = len(self._session.people) < len(self._session.seats)
        asked_for = (thinking or context.shows("show_ai_score")) and (ai_plays or content.thought)
        shows_words = asked_for or context.hint_stage or context.shows("show_scores")
        analysis = ui.take_bottom(area, 100 if thinking else 40) if shows_words else None
        self._moves.draw(ui, area)
        if analysis:
            self._draw_analysis(ui, analysis, content.thought)
        self._draw_overlays(ui, overlays, content.overlays)

    def _first_seat_below(self) -> bool:
        """The seats are listed as they sit at the board."""
        return self._context.board.can_flip and not self._context.board.flipped

    def _draw_header(self, ui: Canvas, row: Rect, overlays: list[Overlay]) -> None:
        session = self._session
        back, menu = ui.take_left(row, ROW, 4), ui.take_right(row, ROW, 0)
        widgets.icon_button(ui, back, "back", _("Back"), self._context.app.back, "back", "escape")
        widgets.icon_button(ui, menu, "menu", _("Menu"), self._actions.open_menu, "menu", "f10")
        helping = not session.result and any(o.helps and self._context.shows(o.setting) for o in overlays)
        if session.counts and len(session.people) == 1 and (helping or not session.unaided):
            # Translators: an overlay that gives advice is on; the game has been played with help.
            words = _("Help on") if session.unaided else _("Helped")
            ui.take_right(
                row,
                ui.text(words, row.move(0, ui.px(2)), 12, ui.theme.warning, align="right").width / ui.scale,
                4,
            )
        daily = session.daily and _("Daily {date}", date=digits(str(session.daily)))
        kind = daily or session.game.rules_title(session.game.rules)
        # Translators: a board for trying moves, which is not saved.
        kind = _("Scratch board") if session.scratch else kind
        title = _(session.game.title)
        if ui.text_width(title, 18, bold=True) + ui.px(GAP) + ui.text_width(kind, 11) <= row.width:
            ui.take_left(row, ui.text(title, row, 18, bold=True).width / ui.scale)
            ui.text(kind, row.move(0, ui.px(2)), SMALL, ui.theme.muted)
        else:
            ui.text(title, ui.take_top(row, 20, 0), 16, bold=True)
            ui.text(kind, row, 12, ui.theme.muted)

    def _draw_seat(self, ui: Canvas, row: Rect, turn: Turn, content: PanelContent) -> None:
        session, theme = self._session, ui.theme
        seat = session.seats[turn]
        to_move = not session.outcome and session.turn is turn and not session.game.traits.solo
        if to_move:
            ui.box(row, theme.accent_soft)
            bar = Rect(row.left, row.top + ui.px(GAP), ui.px(3), row.height - 2 * ui.px(GAP))
            ui.box(bar, theme.accent, 1.5)
        inside = ui.inset(row, 10, 0)
        token = ui.take_left(inside, 26, 10)
        self._context.board.draw_token(ui, token.inflate(0, token.width - token.height), turn)
        self._clocks.draw(ui, inside, turn)
        content.seat_detail(ui, inside, turn)
        name = player_name(session.game, session.seats, turn)
        caption = "" if content.seat_caption(turn) == name else content.seat_caption(turn)
        if not seat.is_person and ui.text_width(name, bold=True) > inside.width:
            name = seat.strength
        if any(session.series.values()) and len(session.people) != 1:
            score = _("Score {score}", score=half_points(session.running_score[turn]))
            caption = "  ·  ".join(filter(None, (score, caption)))
        if not caption:
            ui.text(name, inside, bold=to_move)
        else:
            ui.take_top(inside, 3, 0)
            ui.text(name, ui.take_top(inside, 20, 0), bold=to_move)
            ui.text(caption, ui.take_top(inside, 16), 12, theme.muted)

    def _draw_status(self, ui: Canvas, area: Rect, content: PanelContent) -> None:
        area, (headline, detail), context = ui.inset(area, 4, 0), content.status, self._context
        ui.text(headline, ui.take_top(area, 24, 0), 16, bold=True)
        if (
            content.caution
            and self._session.person_to_move
            and not (context.hint_stage or context.board.half_entered)
        ):
            ui.paragraph(content.caution.detail, area, SMALL, ui.theme.warning)
        else:
            ui.paragraph(detail, area, SMALL, ui.theme.muted)

    def _buttons(self) -> list[Command]:
        """What is most likely wanted next. The first is the main one."""
        session, actions, solo = self._session, self._actions, self._session.game.traits.solo
        if self._context.computer.offers_draw:
            decline = Command("decline_draw", _("Play on"), self._context.computer.decline_draw)
            return [Command("accept_draw", _("Accept the draw"), session.agree_draw), decline]
        if session.person_to_move:
            let_play = Command("ai_plays", _("Let the AI play"), actions.play_or_pause, keys="p")
            return [let_play, Command("ai_move", _("One AI move"), actions.step, keys="g")] if solo else []
        if not session.at_end:
            return [Command("play_on", _("Play on from here"), session.play_on)]
        if session.people:
            return [Command("resume", _("Resume"), session.play_on)] if session.paused else []
        label = pgettext("after a pause", "Play") if session.paused else _("Pause")
        pause = Command("pause", label, actions.play_or_pause, keys="p")
        pace = Command("pace", _(_PACES[self._context.pace]), actions.next_pace, "speed")
        # Translators: a button that plays one move.
        second = Command("step", _("Step"), actions.step, keys="g") if session.paused else pace
        # Translators: the person goes on from where the AI has played to.
        return [pause, second] + [Command("take_over", _("Take over"), actions.take_over)] * solo

    def _draw_buttons(self, ui: Canvas, row: Rect, buttons: list[Command]) -> None:
        quiet = self._context.board.picture.playable and not self._context.board.half_entered
        for index, cell in enumerate(widgets.button_cells(ui, row, buttons, 6, 13.5)):
            style: widgets.Style = "plain" if index or quiet else "primary"
            widgets.button(ui, cell, *buttons[index], style=style, size=13.5)

    def _draw_analysis(self, ui: Canvas, rect: Rect, thought: Thought[Any, Any] | None) -> None:
        theme, half_given = ui.theme, self._context.hint_half_given
        ui.box(rect, theme.background)
        area = ui.inset(rect, 10, 5)
        row = ui.take_top(area, 30, 3)
        why = ui.take_right(row, max(widgets.button_width(ui, _("Why?"), size=SMALL), 54)).move(ui.px(5), 0)
        widgets.button(ui, why, "why", _("Why?"), self._actions.why, keys="y", size=SMALL)
        if thought is None:
            waiting = _("Thinking…") if self._context.computer.task else _("Shown after the AI's move")
            waiting = _("Press Hint again for the move") if half_given else waiting
            ui.text(self._context.no_hint_yet or waiting, row, SMALL, theme.muted)
            return
        analysis, state = thought.analysis, thought.state
        words = thought.engine.describe(state, analysis.rating)
        if ui.text_width(words, SMALL, bold=True) <= row.width:
            ui.text(words, row, SMALL, bold=True)
        else:
            ui.paragraph(words, row.inflate(0, ui.px(4)), 12, bold=True)
        if self._context.shows("show_thinking"):
            # Translators: how far ahead the AI looked, at how many positions, and for how many seconds.
            work = ngettext(
                "Depth {depth}  ·  {count:,} node  ·  {seconds:.2f} s",
                "Depth {depth}  ·  {count:,} nodes  ·  {seconds:.2f} s",
                analysis.nodes,
                depth=analysis.depth,
                seconds=analysis.seconds,
            )
            ui.text(work, ui.take_top(area, 19, 0), SMALL, theme.muted)
            line = format_line(self._session.game, state, analysis.line[:_MOST_OF_A_LINE])
            ui.paragraph("  ".join(map(self._session.game.shown, line)), area, SMALL)

    def _draw_overlays(self, ui: Canvas, area: Rect, overlays: list[Overlay]) -> None:
        app = self._context.app
        cells = [cell for _row in range(2) for cell in ui.columns(ui.take_top(area, 26, 0), 2, 12)]
        for cell, (setting, label, key, _helps) in zip(cells, overlays, strict=False):
            on, toggle = getattr(app.settings, setting), partial(app.toggle, setting)
            widgets.switch(
                ui,
                ui.inset(cell, 2, 1),
                setting,
                label,
                on,
                toggle,
                "" if key in self._context.crowded_keys else key,
                SMALL,
            )

    def _draw_toolbar(self, ui: Canvas, row: Rect) -> None:
        undo, redo, hint, new_game = self._actions.toolbar()
        for item in (undo, redo):
            widgets.icon_button(ui, ui.take_left(row, 42, 6), *item, style="plain")
        narrow = ui.take_left(row, max(widgets.button_width(ui, hint.label, hint.icon, 14), 80), 6)
        for cell, item in ((narrow, hint), (row, new_game)):
            widgets.button(ui, cell, *item, size=14)
