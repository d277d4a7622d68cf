"""The AI's part in a session: its moves, hints, answers to draw offers, and the review.

`poll` works out what the worker should be doing and restarts it if that has changed. An answer to any
older question goes with its ticket, so undo, loading and leaving are safe at every moment.
"""

import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic

from boardgames.engines.base import MASTER, Analysis, Engine, Evaluation, Limits, Stop
from boardgames.games.base import Move, State, Turn
from boardgames.session.review import Judgement, Review, judge
from boardgames.session.session import Session, chance_move
from boardgames.session.worker import Emit, Ticket, Work, Worker

FULL_SPEED_MS = 1
_BREATH_SECONDS = 0.0005  # between quick searches, so that the window gets the GIL


class Task(Enum):
    MOVE = auto()
    SPRINT = auto()
    ANALYSE = auto()
    REVIEW = auto()
    DRAW_OFFER = auto()


@dataclass(frozen=True)
class Thought(Generic[State, Move]):
    """An analysis, with the position that it is about and the engine that can put it into words."""

    state: State
    analysis: Analysis[Move]
    engine: Engine[State, Move]
    level: int
    task: Task
    final: bool


class Computer(Generic[State, Move]):
    def __init__(self, session: Session[State, Move], worker: Worker) -> None:
        self.session = session
        self._worker = worker
        self.full_speed = False
        self.want_scores = False
        self.want_analysis = False
        """Analyse the position on show even when it is not the AI's move."""
        self.reviewing = False
        self.review: Review[Move] | None = None
        self.thought: Thought[State, Move] | None = None
        """The latest on the position on show."""
        self.draw_declined = False
        self.task: Task | None = None
        self._limits = Limits(patient=False)
        self._question: object = None
        self._ticket: Ticket | None = None
        self._choices: dict[int, Thought[State, Move]] = {}
        self._reviewed_end: State | None = None
        self._step_at: int | None = None
        self._offer_at: int | None = None

    @property
    def engine(self) -> Engine[State, Move]:
        return self._worker.engine(self.session.game)

    @property
    def evaluation(self) -> Evaluation:
        return self._limits.evaluation

    @property
    def move_ready(self) -> bool:
        return self.task is Task.MOVE and self.thought is not None and self.thought.final

    def choice_at(self, ply: int | None) -> Thought[State, Move] | None:
        """What the AI thought when it made the move at this ply, if it did."""
        thought = self._thought_behind(ply)
        return thought if thought and thought.task is not Task.ANALYSE else None

    def _thought_behind(self, ply: int | None) -> Thought[State, Move] | None:
        """The AI's own choice, or the advice that a person's move agreed with."""
        history, thought = self.session.history, None if ply is None else self._choices.get(ply)
        if ply is None or thought is None or ply >= len(history):
            return None
        still_so = thought.state is history.states[ply] and thought.analysis.move == history.moves[ply]
        return thought if still_so else None

    def use_evaluation(self, evaluation: Evaluation) -> None:
        """What the other one thought is dropped, so that the two kinds of score are never mixed."""
        if evaluation is Evaluation.LEARNED:
            self.engine.prepare()
        if evaluation is not self.evaluation:
            self._limits = replace(self._limits, evaluation=evaluation)
            self.stop()
            self._choices, self.review, self._reviewed_end = {}, None, None
            if self.reviewing:
                self.start_review()

    def step(self) -> None:
        """Has the AI make one move, for whichever seat is to move."""
        if self.session.person_to_move:
            self.session.note_help()
        self._step_at = self.session.revision

    def offer_draw(self) -> None:
        self.session.go_to(len(self.session.history))
        self._offer_at = self.session.revision

    def start_review(self) -> None:
        history = self.session.history
        if self._reviewed_end is not history.states[-1]:
            self.review, self._reviewed_end = Review(len(history.decisions)), history.states[-1]
        self.session.note_help()
        self.reviewing = True

    def play(self, move: Move) -> None:
        """Plays a move, remembering the thought behind it if the AI chose or hinted it."""
        if self.thought and self.thought.state is self.session.state and self.thought.analysis.move == move:
            self._choices[self.session.cursor] = self.thought
        self.session.play(move)

    def play_ready_move(self) -> None:
        self.poll()
        if self.move_ready and self.thought and self.thought.analysis.move is not None:
            self.play(self.thought.analysis.move)
            self.poll()

    def poll(self) -> None:
        """Call often. An exception on the worker is raised here, and leaves the AI paused."""
        self._ask()
        reports = self._ticket.drain() if self._ticket else []
        failure = reports.pop() if reports and isinstance(reports[-1], Exception) else None
        if reports:
            self._receive(reports)
        if isinstance(failure, Exception):
            self.reviewing, self._step_at, self._offer_at = False, None, None
            self.session.set_paused(True)
        self._ask()
        if isinstance(failure, Exception):
            self.task = None
            raise failure

    def stop(self) -> None:
        if self._ticket:
            self._ticket.stop.set()
        self.task = self._question = self._ticket = self.thought = None

    def _wanted_task(self) -> Task | None:
        session = self.session
        self.reviewing &= self._reviewed_end is session.history.states[-1]
        if self.reviewing:
            return None if self.review and self.review.done else Task.REVIEW
        if session.outcome:
            return None
        if self._offer_at == session.revision:
            return Task.DRAW_OFFER
        if self._step_at == session.revision:
            return Task.MOVE
        if session.computer_to_move and not session.paused:
            return Task.SPRINT if self.full_speed and not session.people else Task.MOVE
        return Task.ANALYSE if self.want_analysis else None

    def _ask(self) -> None:
        task = self._wanted_task()
        revision = None if task is Task.REVIEW else self.session.revision
        question = (task, revision, task is Task.MOVE and self.want_scores)
        if question != self._question:
            self.stop()
            self.task, self._question = task, question
            self._ticket = task and self._worker.start(self._work_for(task))

    def _receive(self, reports: list[Any]) -> None:
        session, latest = self.session, reports[-1]
        if self.task is Task.REVIEW and self.review:
            for judgement in reports:
                self.review.add(judgement)
        elif self.task is Task.SPRINT:
            session.play(*(thought.analysis.move for thought in reports))
            self._question = (self.task, session.revision, False)
            if (ply := session.last_decision) is not None:
                self._choices = {ply: replace(latest, state=session.history.states[ply])}
        elif self.task is Task.DRAW_OFFER:
            self._offer_at = None
            to_move = not session.seats[session.turn].is_person
            if self.engine.accepts_draw(session.state, latest.analysis.rating, to_move=to_move):
                session.agree_draw()
            else:
                self.draw_declined = True
        else:
            self.thought = latest

    def _player(self, turn: Turn) -> tuple[Engine[State, Move], Limits]:
        seat = self.session.seats[turn]
        level, seed = seat.level or MASTER, self.session.seed
        limits = replace(self._limits, level=level, seed=seed, candidates=self.want_scores)
        return self._worker.engine(self.session.game, seat.algorithm), limits

    def _work_for(self, task: Task) -> Work:
        """The work gets immutable copies of all it needs: it never touches the session."""
        if task is Task.REVIEW:
            return self._review_work()
        if task is Task.SPRINT:
            return self._sprint_work()
        state = self.session.state
        if task is Task.MOVE:
            engine, limits = self._player(self.session.turn)
            limits = replace(limits, seed=limits.seed + self.session.cursor)
        else:
            engine = self.engine
            limits = (
                engine.review_limits if task is Task.DRAW_OFFER else replace(self._limits, candidates=True)
            )

        def think(stop: Stop, emit: Emit) -> None:
            def report(analysis: Analysis[Move], final: bool = False) -> None:
                if final or task is not Task.DRAW_OFFER:
                    emit(Thought(state, analysis, engine, limits.level, task, final))

            report(engine.analyse(state, limits, stop, report), final=True)

        return think

    def _sprint_work(self) -> Work:
        """Plays on without waiting for the window, drawing the same chance moves as the session will."""
        game, seed = self.session.game, self.session.seed
        start, first_ply = self.session.state, self.session.cursor
        players = {turn: self._player(turn) for turn in self.session.seats}

        def sprint(stop: Stop, emit: Emit) -> None:
            state, ply = start, first_ply
            while not stop.is_set() and not game.outcome(state):
                if game.turn(state) is Turn.CHANCE:
                    move: Move | None = chance_move(game, state, seed, ply)
                else:
                    engine, limits = players[game.turn(state)]
                    time_ms = FULL_SPEED_MS if limits.level == MASTER else None
                    analysis = engine.analyse(state, replace(limits, seed=seed + ply, time_ms=time_ms), stop)
                    emit(Thought(state, analysis, engine, limits.level, Task.SPRINT, final=True))
                    move = analysis.move
                    if analysis.seconds < _BREATH_SECONDS:
                        time.sleep(_BREATH_SECONDS)
                assert move is not None
                state, ply = game.play(state, move), ply + 1

        return sprint

    def _review_work(self) -> Work:
        history, engine = self.session.history.copy(len(self.session.history)), self.engine
        plies = history.decisions[len(self.review.judgements) if self.review else 0 :]
        choices = ((ply, self._thought_behind(ply)) for ply in self._choices)
        masters = {ply: c.analysis for ply, c in choices if c and c.level == MASTER and c.engine is engine}
        evaluation = self.evaluation

        def review(stop: Stop, emit: Emit) -> None:
            for ply in plies:
                state, move = history.states[ply], history.moves[ply]
                judgement: Judgement[Move] = judge(
                    engine, ply, state, move, stop, masters.get(ply), evaluation
                )
                if stop.is_set():
                    return
                emit(judgement)

        return review
