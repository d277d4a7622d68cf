"""A first lesson in Twelve Beads: slide, jump, chain."""

from dataclasses import dataclass

from boardgames.games.base import Turn
from boardgames.games.beads import Beads, BeadsMove
from boardgames.language import N_, _
from boardgames.session.history import History
from boardgames.session.seats import Seat
from boardgames.session.session import Session
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import BOARD, Arrow, Picture
from boardgames.ui.games.beads.board import BeadsBoard
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import PAD, ROW, SMALL
from boardgames.ui.shell.scene import Host, Scene

_NEXT = "next"


@dataclass(frozen=True)
class Step:
    heading: str
    task: str
    position: str
    example: str
    """A move that passes. Any move that captures as many beads passes too."""
    praise: str
    advice: str = ""
    guided: bool = True


STEPS = (
    Step(
        # Translators: the headings "Slide", "Jump", "Chain" and "Win" name what each step teaches.
        N_("Slide"),
        N_(
            "The white beads are yours. A bead slides along a line to the next empty point, "
            "in any direction.\n\n"
            "Click your bead, then a marked point. You can also drag it."
        ),
        "...b./...../...../.w.../..... w",
        "b2-c3",
        N_("That is a slide. Only some points have diagonal lines, so look before you move."),
    ),
    Step(
        N_("Jump"),
        N_("Capture a black bead by jumping over it, along a straight line, to the empty point behind it."),
        "b..../...../..b../.w.../..... w",
        "b2xd4",
        N_("Captured! Black can jump you in the same way, so keep the point behind your beads filled."),
        N_("That was a slide. Land on the point behind the black bead."),
    ),
    Step(
        N_("Chain"),
        N_(
            "After a jump, the same bead may jump again, round corners too. Take all three, jump by jump.\n\n"
            "In a game you may stop a chain early: click the bead again."
        ),
        "b..../....b/...b./.b.../w.... w",
        "a1xc3xe3xe5",
        N_("Three beads in one turn. Chains decide most games."),
        N_("There was more to take. Keep jumping until three beads are gone."),
    ),
    Step(
        N_("Win"),
        N_("Take all the other side's beads and you win. No arrow this time: find the chain that does it."),
        "...../...../...b./..b../w.w.w w",
        "c1xc3xe3",
        N_("You win! That is all there is to the rules. Now try a whole game."),
        N_("Not quite. One of your beads can take both black ones."),
        guided=False,
    ),
)


class LessonScene(Scene):
    title = N_("First lesson")

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.focus = BOARD
        self._game = Beads()
        self.board = BeadsBoard(app, self._game, self._try)
        self._begin(0)

    def _begin(self, index: int) -> None:
        self.index, self._step = index, STEPS[index]
        self._state = self._game.parse_position(self._step.position)
        self._example = self._game.parse_move(self._state, self._step.example)
        self._passed: BeadsMove | None = None
        self._misses = 0
        self.board.reset()

    def _try(self, move: BeadsMove) -> None:
        game, before = self._game, self._state
        self.board.reset()
        if game.gain(before, move) < game.gain(before, self._example):
            self._misses += 1
            self.app.play_sound("refuse")
            return
        self._passed, self._state = move, game.play(before, move)
        self.board.animate(before, [move])
        self.move_focus(_NEXT)
        if self._step is STEPS[-1]:
            self.app.change_settings(lesson_done=True)

    def _next(self) -> None:
        if self._step is STEPS[-1]:
            self.app.open_game(Session(History(self._game, self._game.start()), {Turn.MIN: Seat(1)}))
        else:
            self._begin(self.index + 1)
            self.move_focus(BOARD)

    def _go_on(self) -> None:
        self.app.back()
        self.app.open_practice(course=True)

    def shortcuts(self) -> list[Shortcut]:
        cursor = Shortcut("left up down right", _("Move the cursor"))
        return [cursor, Shortcut("enter", _("Pick a bead or a point"))]

    def on_key(self, key: Key) -> bool:
        return key.chord == "escape" and self.board.cancel()

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        step, passed = self._step, self._passed
        arrows = [Arrow(self._example)] if not passed and (step.guided or self._misses > 1) else []
        last = [passed] if passed else []
        self.board.draw(ui, board, Picture(self._state, last, arrows, playable=not passed))
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        area = ui.inset(area, 8)
        ui.text(
            _("Step {step} of {steps}", step=self.index + 1, steps=len(STEPS)),
            ui.take_top(area, 20, 0),
            SMALL,
            ui.theme.muted,
        )
        widgets.progress_bar(ui, ui.take_top(area, 12, PAD), (self.index + bool(passed)) / len(STEPS))
        ui.text(_(step.heading), ui.take_top(area, 40), 28, bold=True)
        ui.take_paragraph(area, _(step.task), 17, gap=1.5 * PAD)
        if passed:
            ui.take_paragraph(area, f"✓ {_(step.praise)}", 17, ui.theme.accent, 1.5 * PAD)
            label = _("Play the Beginner") if step is STEPS[-1] else _("Next")
            widgets.button(ui, ui.take_top(area, ROW + 8), _NEXT, label, self._next, style="primary")
            if step is STEPS[-1]:
                widgets.button(
                    ui, ui.take_top(area, ROW + 4), "course", _("Go on to the course"), self._go_on
                )
        elif self._misses:
            ui.take_paragraph(area, _(step.advice), 17, ui.theme.warning)
