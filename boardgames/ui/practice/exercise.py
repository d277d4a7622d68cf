"""What a puzzle and a step of the course share: the board, the verdicts, the hint and the solution."""

from abc import abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from functools import partial, reduce

from pygame import Rect

from boardgames.coach.analyst import Analyst
from boardgames.coach.games.beads import BeadsExplainer
from boardgames.coach.wording import sentences
from boardgames.engines.base import Evaluation, Stop
from boardgames.games.beads import BeadsMove, BeadsState
from boardgames.language import _, pgettext
from boardgames.session.history import History
from boardgames.session.jobs import Emit, Ticket
from boardgames.session.session import AnySession, Session
from boardgames.training.attempt import Attempt
from boardgames.training.progress import ProgressFile
from boardgames.training.puzzles import Goal
from boardgames.ui.analysis.scene import AnalysisScene
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import ALERT, BOARD, Arrow, Picture
from boardgames.ui.games.beads.board import BeadsBoard
from boardgames.ui.games.beads.scene import BeadsScene
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import HEADING, PAD, ROW, SMALL, Colour
from boardgames.ui.kit.widgets import Command
from boardgames.ui.practice import words
from boardgames.ui.shell.scene import Host, Scene

_NEXT = "next"
_REPLY_SECONDS, _READING_SECONDS = 0.45, 0.9


class Lapse(Enum):
    """What keeps an exercise from being solved unaided."""

    HINT = auto()
    MISTAKE = auto()
    SOLUTION = auto()


class ExerciseScene(Scene):
    attempt: Attempt

    def __init__(self, app: Host, progress: ProgressFile) -> None:
        super().__init__(app)
        self.progress = progress

    # What each kind supplies

    @abstractmethod
    def draw_task(self, ui: Canvas, area: Rect) -> None:
        """Takes its rows from the top of the area."""

    @abstractmethod
    def praise(self) -> str:
        """What the finished exercise has shown."""

    @abstractmethod
    def onward(self) -> Command: ...

    def prompt(self) -> str:
        """Under the verdict, while all is going well."""
        if self.attempt.moves:
            return _("Keep going.")
        return (
            _("Only one move wins.") if self.attempt.goal is Goal.WIN else _("Only one move saves the game.")
        )

    def on_lapse(self, lapse: Lapse) -> None:
        """The person has gone wrong, or asked for help."""

    @abstractmethod
    def on_solved(self) -> None:
        """The person has made the last move, with or without lapses."""

    # Playing

    def begin(self, attempt: Attempt, last_move: BeadsMove = ()) -> None:
        self.attempt, self._last_move = attempt, last_move
        self._failed_lines: list[list[BeadsMove]] = []
        self._may_go_on = False
        """It has been finished once, so that trying again does not hold the person back."""
        self.board = BeadsBoard(self.app, attempt.game, self._try)
        self.board.flipped = not attempt.start.white_to_move
        self._restart()

    def _restart(self) -> None:
        self.attempt.restart()
        self.board.reset()
        if self._last_move:
            self.board.animate(self.attempt.start, [self._last_move])
        self._hints, self._due, self._showing_solution = 0, 0.0, False
        self._wrong: BeadsMove = ()
        """The person's last move, if it failed. It stays on the board until `_due`."""
        self._objection: Callable[[], str] = str
        """Gives what the coach has against that move, once `_coach_ticket` has reported."""
        self._coach_ticket = Ticket()
        self._wrong_on_board, self._unaided = False, True
        self._plies_back = 0
        """How far the person has stepped back through the finished line."""
        self.move_focus(BOARD)

    @property
    def _persons_turn(self) -> bool:
        """Whether the next move is the person's to make."""
        return self.attempt.persons_turn and not (self._showing_solution or self._wrong_on_board)

    def _try(self, move: BeadsMove) -> None:
        if not self._persons_turn:  # a second click may come before the next frame
            return
        if self.attempt.passes(move):
            self._play(move)
            return
        self._animate(move, _READING_SECONDS)
        self._wrong, self._wrong_on_board = move, True
        self._failed_lines.append([*self.attempt.moves, move])
        self._lapse(Lapse.MISTAKE)
        self.app.play_sound("refuse")
        self._ask_coach(move)

    def _ask_coach(self, move: BeadsMove) -> None:
        coach, state = BeadsExplainer(self.app.worker.engine(self.attempt.game)), self.attempt.state
        to_win = self.attempt.goal is Goal.WIN

        def work(stop: Stop, emit: Emit) -> None:
            line = coach.follow(state, move, Evaluation.LEARNED, stop)
            if not stop.is_set():
                emit(partial(coach.objection, coach.trim(line), to_win=to_win))

        self._objection, self._coach_ticket = str, self.app.worker.start(work)

    def _play(self, move: BeadsMove) -> None:
        self._animate(move, _READING_SECONDS if self._showing_solution else _REPLY_SECONDS)
        self.attempt.play(move)
        self._hints, self._wrong = 0, ()
        if self.attempt.finished:
            self._may_go_on = True
            self.move_focus(_NEXT)
            if self.attempt.succeeded and not self._showing_solution:
                self.app.play_sound("win")
                self.on_solved()

    def _animate(self, move: BeadsMove, pause: float) -> None:
        self.board.reset()
        self.board.animate(self.attempt.state, [move])
        self._due = max(self.board.animation_end, self.app.now) + pause

    def _lapse(self, lapse: Lapse) -> None:
        self._unaided = False
        self.on_lapse(lapse)

    def _hint(self) -> None:
        self.board.reset()
        self._hints += 1
        self._lapse(Lapse.HINT)

    def _show_solution(self) -> None:
        self._lapse(Lapse.SOLUTION)
        self._showing_solution = True
        self._play(self.attempt.best_move())

    def update(self) -> None:
        for report in self._coach_ticket.drain():
            if isinstance(report, Exception):
                raise report
            self._objection = report
        if self._persons_turn or self.attempt.finished:
            return
        if self.app.now >= self._due:
            if self._wrong_on_board:
                self._wrong_on_board = False
                self.board.reset()
                return
            self._play(self.attempt.best_move())
        self.app.wake_at(self._due)

    def _step(self, plies: int) -> None:
        self._plies_back = min(max(self._plies_back - plies, 0), len(self.attempt.moves))
        self.board.reset()

    def _analyse(self) -> None:
        """The wrong tries are there as variations, so that the person can see why they fail."""
        attempt = self.attempt
        session = Session(History(attempt.game, attempt.start, attempt.moves))
        session.scratch = True
        for line in self._failed_lines:
            session.show(session.root)
            session.explore(*line)
        self.app.push(
            AnalysisScene(Analyst(session, self.app.worker), self.board, 0, play_out=self._play_out)
        )

    def _play_out(self, session: AnySession) -> None:
        self.app.push(BeadsScene(self.app, session))

    def _commands(self) -> list[Command]:
        if self.attempt.finished:
            return [
                Command("again", _("Try again"), self._restart, "undo", "r"),
                Command("analyse", _("Analyse"), self._analyse, "chart", "a"),
            ]
        if self.board.half_entered:
            stop = self.board.stop_chain if self.board.entry.can_stop else None
            return [
                Command("stop_chain", _("Stop here"), stop),
                Command("take_back", _("Take back"), self.board.cancel),
            ]
        hint = self._hint if self._persons_turn and self._hints < 2 else None
        label, icon = (_("Show the move"), "") if self._hints else (_("Hint"), "hint")
        return [
            Command("hint", label, hint, icon, "h"),
            Command(
                "solution", _("Solution"), self._show_solution if self._persons_turn else None, "play", "s"
            ),
        ]

    def shortcuts(self) -> list[Shortcut]:
        keys = [each.shortcut for each in self._commands() if each.keys]
        if self._may_go_on:
            keys.append(Shortcut("n", self.onward().label, self.onward().action))
        if not self.attempt.finished:
            cursor = Shortcut("left up down right", _("Move the cursor"))
            return [cursor, Shortcut("enter", _("Pick a bead or a point")), *keys]
        return [
            Shortcut("left", _("A move back"), partial(self._step, -1)),
            Shortcut("right", _("A move on"), partial(self._step, 1)),
            *keys,
        ]

    def on_key(self, key: Key) -> bool:
        return key.chord == "escape" and self.board.cancel()

    # Drawing

    def picture(self) -> Picture[BeadsState, BeadsMove]:
        attempt = self.attempt
        if self._wrong_on_board:
            arrow = Arrow(self._wrong, _("Wrong"), ALERT, made=True)
            return Picture(attempt.game.play(attempt.state, self._wrong), [self._wrong], [arrow])
        moves = attempt.moves[: len(attempt.moves) - self._plies_back]
        state = reduce(attempt.game.play, moves, attempt.start) if self._plies_back else attempt.state
        last = moves[-1] if moves else self._last_move
        hinted = attempt.best_move() if self._hints else None
        return Picture(
            state,
            [last] if last else [],
            [Arrow(hinted)] if hinted and self._hints > 1 else [],
            nudge=hinted if self._hints == 1 else None,
            playable=self._persons_turn,
        )

    def draw(self, ui: Canvas) -> None:
        board, panel = board_and_panel(ui)
        self.board.on_step = self._step if self.attempt.finished else None
        self.board.draw(ui, board, self.picture())
        ui.panel(panel)
        area = ui.inset(panel, 12)
        self.draw_header(ui, area)
        area = ui.inset(area, 8)
        self.draw_task(ui, area)
        row = ui.take_bottom(area, ROW + 4)
        if self._may_go_on:
            onward = self.onward()._replace(name=_NEXT)
            widgets.button(ui, ui.take_bottom(area, ROW + 8), *onward, style="primary")
        for cell, command in zip(ui.columns(row, 2), self._commands(), strict=True):
            widgets.button(ui, cell, *command)
        self._draw_verdict(ui, area)

    def draw_goal(self, ui: Canvas, area: Rect) -> None:
        """Whose move it is, to what end, and under which rules."""
        game, start = self.attempt.game, self.attempt.start
        row = ui.take_top(area, 28, 6)
        self.board.draw_token(ui, ui.take_left(row, 28), game.turn(start))
        ui.text(_(words.GOALS[start.white_to_move, self.attempt.goal]), row, 17, bold=True)
        ui.text(_(words.RULES[game.rules]), ui.take_top(area, 20, 0), colour=ui.theme.accent, bold=True)
        ui.take_paragraph(area, _(game.rule_sets[game.rules]), SMALL, ui.theme.muted, PAD)

    def _draw_verdict(self, ui: Canvas, area: Rect) -> None:
        icon, heading, detail, colour = self.verdict(ui)
        if heading:
            ui.box(ui.take_top(area, 1, PAD), ui.theme.line, 0)
            row = ui.take_top(area, 28, 4)
            widgets.draw_icon(ui, icon, ui.take_left(row, 22).center, colour)
            ui.text(heading, row, HEADING, colour, bold=True)
            ui.paragraph(detail, area)

    def verdict(self, ui: Canvas) -> tuple[str, str, str, Colour]:
        """An icon, a heading, a sentence and their colour."""
        attempt, theme = self.attempt, ui.theme
        if self._showing_solution:
            return "play", _("The solution"), self.praise() if attempt.succeeded else "", theme.text
        if attempt.succeeded:
            # Translators: "Completed" is for a puzzle solved with a hint or a wrong try.
            return "check", _("Solved") if self._unaided else _("Completed"), self.praise(), theme.accent
        if attempt.finished:
            return "close", _("Only a draw"), _("The position came round too often. Try again."), theme.danger
        if self.board.half_entered and self.board.entry.can_stop:
            return "next", _("Your move"), _("Jump again, or stop here."), theme.text
        if self._wrong:
            move = attempt.game.format_move(attempt.state, self._wrong)
            fault = (
                _("{move} lets the win slip.", move=move)
                if attempt.goal is Goal.WIN
                else _("{move} loses.", move=move)
            )
            detail = "\n".join((sentences(fault, self._objection()), _("Try another move.")))
            return "close", _("Wrong"), detail, theme.danger
        if attempt.moves:
            return "check", pgettext("answer", "Right"), self.prompt(), theme.accent
        return "next", _("Your move"), self.prompt(), theme.text
