"""The scene that a game is played in. As it stands it suits any game; a subclass adds a board and more."""

from collections.abc import Sequence
from typing import Generic

from pygame import Rect

from boardgames.coach.analyst import Analyst
from boardgames.engines.base import Evaluation
from boardgames.engines.catalog import tuned_engine
from boardgames.games.base import BoardGame, Move, State, Turn
from boardgames.language import N_, _
from boardgames.session import tasks
from boardgames.session.computer import Computer
from boardgames.session.session import Session
from boardgames.ui.analysis.base import count_as_help
from boardgames.ui.analysis.mistakes import MistakesScene
from boardgames.ui.analysis.scene import AnalysisScene
from boardgames.ui.analysis.why import WhyScene
from boardgames.ui.board.diagram import DiagramView
from boardgames.ui.board.layout import board_and_panel
from boardgames.ui.board.view import BOARD, CHARCOAL, Arrow, BoardView, Picture
from boardgames.ui.kit import widgets
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import Key, Shortcut
from boardgames.ui.kit.theme import BODY
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.actions import Actions
from boardgames.ui.play.clocks import Clocks
from boardgames.ui.play.context import Caution, Overlay, Pace, PlayContext
from boardgames.ui.play.editor import EditorScene
from boardgames.ui.play.file_faults import file_faults_shown
from boardgames.ui.play.finish import Finish
from boardgames.ui.play.help_watch import HelpWatch
from boardgames.ui.play.news import Announcer, Mood, News
from boardgames.ui.play.panel import Panel, PanelContent, lone_board
from boardgames.ui.play.rules import Rule, RulesScene
from boardgames.ui.play.status import status
from boardgames.ui.shell.scene import Host, Scene
from boardgames.ui.shell.waiting import WaitDialog

_INTERPRETED = N_(
    "No C compiler was found when the app was installed, so the engines run interpreted. Everything works, "
    "but the upper levels are slower and Master is weaker. Install a C compiler and reinstall to mend this."
)
_MOST_SCORES = 64
_WAITS = {Pace.SLOW: 1.0, Pace.FAST: 0.0, Pace.FULL_SPEED: 0.0}  # seconds; the normal pace is the game's own


class GameScene(Scene, Generic[State, Move]):
    board_kind: type[BoardView[State, Move]] = DiagramView
    tagline = ""
    showcase = "start"
    """The position that stands for the game on the home scene."""
    lab_example = ""
    """The position that the Lab offers, if not the start."""
    results_heading = N_("Your results")
    level_ratings: Sequence[int] = ()
    """Each level's strength on the Elo scale, weakest first. Without them, the player gets no rating."""
    illustrated_rules: Sequence[Rule] = ()
    lesson: type[Scene] | None = None
    hint_stages = 1
    pause_seconds = 0.35
    """Before the AI moves, so that its move is not lost in the one before."""
    paces: Sequence[Pace] = (Pace.SLOW, Pace.NORMAL, Pace.FAST)
    has_threats = False
    arrows_browse = True
    """Whether the left and right arrows are free to step through the moves."""
    crowded_keys = ""
    """Letters so near the keys of play that their shortcuts need Shift."""

    @classmethod
    def summary(cls, game: BoardGame[State, Move]) -> str:
        return _(cls.tagline) or " ".join((type(game).__doc__ or "").split())

    @classmethod
    def rules_page(cls, app: Host, game: BoardGame[State, Move]) -> Scene:
        rules = cls.illustrated_rules or [Rule(game.title, cls.summary(game), cls.showcase)]
        return RulesScene(cls.board_kind(app, type(game)()), rules, cls.lesson)

    @classmethod
    def records(cls, positions: Sequence[State]) -> dict[str, str]:
        """Labelled figures for My games, from where a person's own play led in each game for one."""
        return {}

    def __init__(self, app: Host, session: Session[State, Move]) -> None:
        super().__init__(app)
        if session.in_variation:  # it was last saved from the analysis board
            session.show(session.played.end)
        self.session, self.game = session, session.game
        self.title, self.focus = self.game.title, BOARD
        self.computer = Computer(session, app.worker)
        self.board = self.board_kind(app, self.game, self.play)
        self.board.face(session.seats)
        abilities = self.paces, self.hint_stages, self.crowded_keys
        self.context = PlayContext(app, session, self.computer, self.board, self.move_focus, *abilities)
        self.actions = Actions(self.context, self)
        self._clocks, self._announcer = Clocks(app, session), Announcer(app)
        self._panel = Panel(self.context, self.actions, self._clocks)
        self.finish: Finish | None = None
        self._shown = (session.cursor, session.state)
        self._had_result = session.result is not None
        self._changed_at = app.now
        self._analyst: Analyst[State, Move] | None = None
        self._scratch: AnalysisScene | None = None
        self._help = HelpWatch(self.context)

    # What a game may add

    def seat_detail(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        """Draws what a seat has won so far, taking the room for it from the right of the rectangle."""

    def prompt(self) -> str:
        """Tells a person whose turn it is what to do."""
        return _("Choose one of the moves on the board.")

    def buttons(self) -> list[Command]:
        """Buttons to show in place of the usual ones."""
        return []

    def overlays(self) -> list[Overlay]:
        ai_plays = len(self.session.people) < len(self.session.seats)
        return [
            # Translators: a short switch: how well the AI thinks that it stands.
            Overlay("show_ai_score", _("AI's score"), "i", helps=ai_plays),
            # Translators: a short switch: how deep the AI looked, and the line that it expects.
            Overlay("show_thinking", _("Thinking"), "t", helps=ai_plays),
            # Translators: a short switch: the AI's score for each possible move.
            Overlay("show_scores", _("Scores"), "c", helps=True),
        ] + [Overlay("show_threats", _("Threats"), "x", helps=True)] * self.has_threats

    @property
    def evaluation(self) -> Evaluation:
        """The one that the engine is to use, where it offers a choice."""
        return Evaluation.LEARNED

    def seat_caption(self, turn: Turn) -> str:
        return _(self.game.sides[turn])

    def caution(self) -> Caution | None:
        """What a person should know before the next move."""
        if self.computer.offers_draw:
            return Caution(
                _("The computer offers a draw"),
                _("The computer sees no way to win. Accept the draw, or just play on."),
            )
        return None

    def news(self) -> News | None:
        session = self.session
        if not (outcome := session.outcome):
            return None
        if self.game.traits.solo:
            won = (outcome.winner and session.ai_from is None) or (self.finish and self.finish.is_new_best)
        elif outcome.winner is None:
            return News(Mood.DRAW, *self.status())
        else:
            won = outcome.winner in session.people or not session.people
        return News(Mood.WIN if won else Mood.LOSS, *self.status())

    def last_choice(self) -> tasks.Thought[State, Move] | None:
        """What the AI thought of the move that led here, if it made it."""
        return self.computer.choice_at(self.session.last_decision)

    @property
    def holding(self) -> bool:
        """Whether play waits, while the board shows something else."""
        return False

    def on_move(self, before: State, moves: Sequence[Move]) -> None:
        """The view has gone one move forward."""
        self.board.animate(before, moves)

    def play(self, move: Move) -> None:
        """A person's move."""
        self._help.before_move()
        self.computer.play(move)
        self.move_focus(BOARD)

    # The frame

    def enter(self) -> None:
        self.app.saves.keep(self.session)
        self._offer_the_scratch_board()
        if notice := self.game.notice(self.session.state):
            self.app.toast(notice)
        if not self.computer.engine.compiled and tuned_engine(self.game):
            self.app.warn(_(_INTERPRETED), N_("The AI is running slowly"))

    def leave(self) -> None:
        self._clocks.attend(False)
        self.computer.stop()
        if self._analyst:
            self._analyst.stop()

    def update(self) -> None:
        if isinstance(self.app.top, WaitDialog):  # another thread may be reading the moves
            return
        computer, scoring = self.computer, self.context.shows("show_scores")
        self._clocks.update()
        self._follow_session()
        computer.notebook.score_every_move = scoring
        computer.advising = scoring or self.context.hint_stage > 0
        computer.full_speed = self.context.pace is Pace.FULL_SPEED
        with self.app.guarded(), file_faults_shown(self.app, self.session):
            computer.poll()
            if computer.move_ready and not self.holding:
                self._play_when_due()
        self._follow_session()
        self._clocks.attend(not self.holding)
        self._clocks.update()
        self._announcer.update()
        self._help.update(self.overlays())
        self._review_the_finish()
        if computer.notebook.draw_declined:
            computer.notebook.draw_declined = False
            self.app.toast(_("The computer declines the draw and plays on."))
        for notice in computer.engine.notices():
            self.app.warn(notice)

    def _play_when_due(self) -> None:
        wait = None if self.session.people else _WAITS.get(self.context.pace)
        due = max(self.board.animation_end, self._changed_at) + (self.pause_seconds if wait is None else wait)
        if clock := self.session.clock:
            due = min(due, self._changed_at + clock.allowance(self.session.turn))
        if wait == 0 or self.app.now >= due:
            self.computer.play_ready_move()
        else:
            self.app.wake_at(due)

    def _follow_session(self) -> None:
        """Animation trails the session: one move forward is shown moving, and any other change at once."""
        session, (cursor, state) = self.session, self._shown
        if session.state is not state:
            self._shown, self._changed_at = (session.cursor, session.state), self.app.now
            self.context.hint_stage = 0
            self.board.reset()
            one_move_on = session.last_decision == cursor and session.history.states[cursor] is state
            if one_move_on and not isinstance(self.computer.task, tasks.PlayAtFullSpeed):
                self.on_move(state, session.history.moves[cursor : session.cursor])
        if not session.result:
            self.finish = None
        elif not (self.finish and self.finish.is_about(self.analyst)):
            self.finish = Finish(
                self.app, self.analyst, self.level_ratings, self.open_review, self.open_mistakes
            )
        if session.result and not self._had_result:
            self.board.cancel()  # a flag may fall in the middle of a move
            self.announce()
        self._had_result = session.result is not None

    def announce(self) -> None:
        """Gives the news its sound and its flourish, once the move that made it has landed."""
        if news := self.news():
            self._announcer.announce(news.mood, self.board.animation_end)

    def _review_the_finish(self) -> None:
        """At an earlier position the AI may be asked for a hint, and then it needs the worker."""
        if self.finish and self.finish.reviews and self.session.outcome:
            with self.app.guarded():
                self.finish.review()
        elif self._analyst:
            self._analyst.stop()

    def draw(self, ui: Canvas) -> None:
        board, panel = (lone_board(ui), None) if self.context.uncluttered else board_and_panel(ui)
        self.board.arrows_browse = self.arrows_browse and bool(self.session.history.decisions)
        # In play, a brush of the touchpad would turn the next move into a take-back.
        self.board.on_step = self.session.step if self.session.result else None
        self.board.draw(ui, board, self.picture())
        news, caution = self.news(), self.caution()
        thought = None if self.context.hint_half_given or self.holding else self.computer.thought
        content = PanelContent(
            self.status(),
            self.buttons(),
            self.overlays(),
            self.seat_caption,
            self.seat_detail,
            thought or self.last_choice(),
            caution,
            news,
            self.finish if self.session.outcome else None,
        )
        if panel:
            self._panel.draw(ui, panel, content)
        else:
            self._panel.draw_bar(ui, board, content)
        if news:
            self._announcer.draw(ui, board, news)
        elif caution:  # on the board's rim: where the eyes are, but clear of the position
            centre = (board.centerx, board.top + ui.px(10))
            widgets.pill(ui, centre, caution.banner, ui.theme.text, ui.theme.background, BODY)

    def status(self) -> tuple[str, str]:
        """A headline, and a line to explain it."""
        return status(self.context, self.prompt)

    def picture(self) -> Picture[State, Move]:
        session, shows = self.session, self.context.shows
        ply, thought = session.last_decision, self.computer.thought
        last = () if ply is None else session.history.moves[ply : session.cursor]
        arrows: list[Arrow[Move]] = []
        scores: list[tuple[Move, str]] = []
        nudge = None
        if thought and thought.state is session.state and thought.analysis.move is not None:
            analysis, label = thought.analysis, thought.engine.label(session.state, thought.analysis.rating)
            if shows("show_scores"):
                scores = thought.engine.label_moves(session.state, analysis.candidates[:_MOST_SCORES])
            hinted = self.context.hint_stage if thought.final else 0
            if hinted >= self.hint_stages:
                arrows.append(Arrow(thought.analysis.move, "" if scores else label))
            elif hinted:
                nudge = analysis.move
        if not arrows and last and (choice := self.last_choice()):
            if shows("show_ai_score"):
                label = _("AI: {score}", score=choice.engine.label(choice.state, choice.analysis.rating))
                arrows.append(Arrow(last[0], label, CHARCOAL, made=True))
            elif self.app.settings.show_move:
                arrows.append(Arrow(last[0], "", CHARCOAL, made=True))
        threats = self.has_threats and shows("show_threats") and session.person_to_move
        return Picture(session.state, last, arrows, scores, nudge, threats, session.person_to_move)

    # Other scenes

    @property
    def analyst(self) -> Analyst[State, Move]:
        """It reviews this game, and shares the worker with the AI: poll it only once the game is over."""
        if not self._analyst or self._analyst.evaluation is not self.evaluation:
            self._analyst = Analyst(
                self.session,
                self.app.worker,
                self.evaluation,
                lambda: self.computer.notebook.masters_ratings(),
            )
        return self._analyst

    def open_review(self, ply: int | None = None) -> None:
        """At the move of this ply, or else at the position on show."""
        self.app.push(AnalysisScene(self.analyst, self.board, ply, play_out=self._play_out))

    def open_analysis(self) -> None:
        """The same board, with the best lines in view. Before the first move it is a scratch board."""
        if not self.session.played.decisions:
            # With a seed of its own, so that it cannot foretell this game's luck.
            self._open_scratch(Session(self.session.history.copy(self.session.cursor)))
            return
        self._share_advice()
        self.app.push(AnalysisScene(self.analyst, self.board, exploring=True, play_out=self._play_out))

    def open_mistakes(self) -> None:
        self.app.push(MistakesScene(self.analyst, self.board))

    def open_why(self) -> None:
        """Explains the hint if one is on show, and otherwise the last move. With neither, opens the Lab."""
        session, advice = self.session, self._share_advice()
        if advice is not None and self.context.hint_stage:
            self.app.push(WhyScene(self.analyst, self.board, session.node, advice))
        elif (ply := session.last_decision) is not None:
            self.app.push(
                WhyScene(self.analyst, self.board, session.history.nodes[ply], session.history.moves[ply])
            )
        else:
            self.app.open_lab(self.game, session.state)

    def open_rules(self) -> None:
        self.app.push(self.rules_page(self.app, self.game))

    def open_editor(self) -> None:
        self.app.push(EditorScene(self._spare_board(), self.session.state, self._open_scratch))

    def _spare_board(self) -> BoardView[State, Move]:
        """Another board, the same way up as this one."""
        board = self.board_kind(self.app, self.game)
        board.flipped = self.board.flipped
        return board

    def _open_scratch(self, session: Session[State, Move]) -> None:
        session.scratch = True
        analyst = Analyst(session, self.app.worker, self.evaluation)
        self._scratch = AnalysisScene(analyst, self._spare_board(), play_out=self._play_out)
        self.app.push(self._scratch)
        same = self.game.format_position(session.state) == self.game.format_position(self.session.state)
        if same and self.session.played.decisions:
            count_as_help(self.app, self.session)

    def _offer_the_scratch_board(self) -> None:
        """It is never saved, so one press of Esc too many must not be the end of it."""
        scratch, self._scratch = self._scratch, None

        def reopen() -> None:
            assert scratch
            self._scratch = scratch
            self.app.push(scratch)

        if scratch and scratch.session.played.decisions:
            self.app.toast(_("A scratch board is not kept."), Command("go_back", _("Go back to it"), reopen))

    def _play_out(self, session: Session[State, Move]) -> None:
        self.app.push(type(self)(self.app, session))

    def _share_advice(self) -> Move | None:
        """Hands the advice on show to the analyst, so that the two agree, and returns its move."""
        thought = self.computer.thought
        if not (thought and thought.advice and thought.final and thought.state is self.session.state):
            return None
        self.analyst.adopt(self.session.node, thought.analysis)
        return thought.analysis.move

    # Keys

    def shortcuts(self) -> list[Shortcut]:
        return self.actions.shortcuts([] if self.context.uncluttered else self.overlays())

    def on_key(self, key: Key) -> bool:
        return self.board.cancel() if key.chord == "escape" else self.board.move_key(key)
