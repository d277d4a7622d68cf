"""The Twelve Beads scene."""

from pygame import Rect

from boardgames.games.base import Turn
from boardgames.games.beads import START, Beads, BeadsMove, BeadsState
from boardgames.language import N_, _, number
from boardgames.ui.games.beads.board import BeadsBoard
from boardgames.ui.games.beads.draws import draw_warning
from boardgames.ui.games.beads.lesson import LessonScene
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.kit.theme import SMALL
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.context import Caution
from boardgames.ui.play.rules import Rule
from boardgames.ui.play.scene import GameScene


class BeadsScene(GameScene[BeadsState, BeadsMove]):
    board_kind = BeadsBoard
    board: BeadsBoard
    game: Beads
    tagline = N_("Baro Guti, the jumping game of Bengal. Take all the other side's beads.")
    lesson = LessonScene
    level_ratings = (800, 1095, 1380, 1540, 1775)
    hint_stages = 2
    has_threats = True
    illustrated_rules = (
        Rule(
            N_("Take every bead"),
            N_("Each side has twelve beads, and White starts. Take all the other side's to win."),
            START,
        ),
        Rule(
            N_("Slide"),
            N_("Move one bead along a line to the next empty point, in any direction."),
            ".b.../...../...../.w.../..... w",
            "b2-c3",
        ),
        Rule(
            N_("Jump"),
            N_("Leap an enemy bead, along a line, to the empty point straight behind it. It is captured."),
            ".b.../...../..b../.w.../..... w",
            "b2xd4",
        ),
        Rule(
            N_("Chain"),
            N_(
                "Keep jumping with the same bead, round corners too. In traditional rules you may stop early."
            ),
            "b..../....b/...b./.b.../w.... w",
            "a1xc3xe3xe5",
        ),
        Rule(
            N_("No move, no game"),
            N_("A player who has no bead, or cannot move, loses. Here White is shut in."),
            "...../...../b.b../bb.../wbb.. w",
        ),
        Rule(
            N_("Draws"),
            N_("A position that stands three times is a draw. So are fifty moves each with no capture."),
            "...b./...../...../...../.w... w",
        ),
    )

    def seat_detail(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        """The beads that this seat has captured."""
        start, now = self.session.history.states[0], self.session.state
        before, left = (start.black, now.black) if turn is Turn.MAX else (start.white, now.white)
        if taken := before.bit_count() - left.bit_count():
            ui.text(number(taken), ui.take_right(rect, 18, 0), SMALL, bold=True, align="right")
            pile = ui.take_right(rect, 14 + 4 * taken, 4)
            self.board.draw_pile(ui, pile.inflate(0, ui.px(18) - pile.height), turn.opponent, taken)

    def caution(self) -> Caution | None:
        session = self.session
        in_play = session.people and not session.outcome
        return super().caution() or (draw_warning(self.game, session.state) if in_play else None)

    def prompt(self) -> str:
        entry = self.board.entry
        if entry.in_chain:
            return (
                _("Jump again, or stop here.")
                if entry.can_stop
                else _("Jump again: the chain must be finished.")
            )
        if entry.must_capture:
            return _("You must capture.")
        return _("Choose a marked point.") if entry.path else _("Click or drag one of your beads.")

    def buttons(self) -> list[Command]:
        if not self.board.half_entered:
            return []
        stop = self.board.stop_chain if self.board.entry.can_stop else None
        take_back = Command("take_back", _("Take back"), self.board.cancel)
        return [Command("stop_chain", _("Stop here"), stop), take_back]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("up down enter", _("Show and use the board cursor")), *super().shortcuts()]
