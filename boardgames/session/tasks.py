"""The things that the AI can be asked to work out.

A task copies what it needs when it is made, so that `run`, on the worker's thread, never touches the session.
`receive` takes its reports on the main thread.
"""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from boardgames.engines.base import MASTER, Analysis, AnyEngine, Engine, Limits, Rating, Stop
from boardgames.engines.textbook import MASTER_SECONDS
from boardgames.games.base import Move, State, Turn
from boardgames.session.jobs import Emit, Worker
from boardgames.session.session import AnySession, chance_move

FULL_SPEED_MS = 1
_BREATH_SECONDS = 0.0005  # between quick searches, so that the window gets the GIL


@dataclass(frozen=True)
class Thought(Generic[State, Move]):
    """An analysis, with the position that it is about and the engine that can put it into words."""

    state: State
    analysis: Analysis[Move]
    engine: Engine[State, Move]
    level: int
    final: bool = True
    advice: bool = False
    """It was made for a person, and is not the AI's own choice."""


@dataclass
class Notebook:
    """What the tasks of one game work from, and what they have found."""

    session: AnySession
    worker: Worker
    options: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `Limits` that a game's scene sets for its own engine."""
    score_every_move: bool = False
    thoughts: dict[int, Thought[Any, Any]] = field(default_factory=dict)
    """By ply, for the moves that the AI chose or advised."""
    draw_declined: bool = False

    def thought_behind(self, ply: int | None) -> Thought[Any, Any] | None:
        history, thought = self.session.played, None if ply is None else self.thoughts.get(ply)
        if ply is None or thought is None or ply >= len(history):
            return None
        still_so = thought.state is history.states[ply] and thought.analysis.move == history.moves[ply]
        return thought if still_so else None

    def masters_ratings(self) -> dict[int, Rating]:
        """By ply, for the moves that the game's own engine chose or advised as Master."""
        engine = self.worker.engine(self.session.game)
        return {
            ply: thought.analysis.rating
            for ply in self.thoughts
            if (thought := self.thought_behind(ply)) and thought.level == MASTER and thought.engine is engine
        }

    def player(self, turn: Turn) -> tuple[AnyEngine, Limits]:
        """Master moves for a person."""
        seat = self.session.seats[turn]
        limits = Limits(seat.level or MASTER, candidates=self.score_every_move, **self.options)
        return self.worker.engine_for(self.session.game, seat), limits


class Task(ABC):
    def __init__(self, notebook: Notebook) -> None:
        self.notebook, self.session = notebook, notebook.session
        self.revision, self.state, self.ply = self.session.revision, self.session.state, self.session.cursor
        self.engine = notebook.worker.engine(self.session.game)
        self.thought: Thought[Any, Any] | None = None
        """The latest on the position on show."""

    @property
    def outdated(self) -> bool:
        return self.revision != self.session.revision

    @abstractmethod
    def run(self, stop: Stop, emit: Emit) -> None: ...

    def receive(self, reports: list[Any]) -> None:
        self.thought = reports[-1]

    def _think(self, limits: Limits, stop: Stop, emit: Emit, *, advice: bool = False) -> None:
        def report(analysis: Analysis[Any], final: bool = False) -> None:
            emit(Thought(self.state, analysis, self.engine, limits.level, final, advice))

        report(self.engine.analyse(self.state, limits, stop, report), final=True)


class ChooseMove(Task):
    """One move for the seat to move. The scene plays it when it is due."""

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self.engine, limits = notebook.player(self.session.turn)
        self._limits = replace(limits, seed=self.session.seed + self.ply)
        clock = self.session.clock
        self._seconds = clock.allowance(self.session.turn) if clock else None
        if self._seconds is not None and self.session.seats[self.session.turn].is_file:
            # A file's `choose` has no move to give if it is cut short, so it is told its time instead.
            time_ms = max(1000 * min(self._seconds, MASTER_SECONDS), 1)
            self._limits, self._seconds = replace(self._limits, time_ms=time_ms), None

    @property
    def outdated(self) -> bool:
        return super().outdated or self._limits.candidates != self.notebook.score_every_move

    def run(self, stop: Stop, emit: Emit) -> None:
        """A time in the limits would replace a level's own effort, so a clock only cuts the search short."""
        if self._seconds is None:
            return self._think(self._limits, stop, emit)
        alarm = threading.Timer(self._seconds, stop.set)
        alarm.start()
        try:
            self._think(self._limits, stop, emit)
        finally:
            alarm.cancel()


class Advise(Task):
    """Master's view of the position on show, for a hint or the scores."""

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self._limits = Limits(candidates=True, **notebook.options)

    def run(self, stop: Stop, emit: Emit) -> None:
        self._think(self._limits, stop, emit, advice=True)


class PlayAtFullSpeed(Task):
    """Plays on without waiting for the window, drawing the same chance moves as the session will."""

    def __init__(self, notebook: Notebook) -> None:
        super().__init__(notebook)
        self._seed = self.session.seed
        self._players = {turn: notebook.player(turn) for turn in self.session.seats}

    def run(self, stop: Stop, emit: Emit) -> None:
        game, state, ply, seed = self.engine.game, self.state, self.ply, self._seed
        while not stop.is_set() and not game.outcome(state):
            if game.turn(state) is Turn.CHANCE:
                move = chance_move(game, state, seed, ply)
            else:
                engine, limits = self._players[game.turn(state)]
                time_ms = FULL_SPEED_MS if limits.level == MASTER else None
                analysis = engine.analyse(state, replace(limits, seed=seed + ply, time_ms=time_ms), stop)
                emit(Thought(state, analysis, engine, limits.level))
                move = analysis.move
                if analysis.seconds < _BREATH_SECONDS:
                    time.sleep(_BREATH_SECONDS)
            state, ply = game.play(state, move), ply + 1

    def receive(self, reports: list[Any]) -> None:
        session = self.session
        session.play(*(thought.analysis.move for thought in reports))
        self.revision = session.revision  # its own moves do not outdate it
        if (ply := session.last_decision) is not None:
            self.notebook.thoughts = {ply: replace(reports[-1], state=session.history.states[ply])}


class ConsiderDraw(Task):
    def run(self, stop: Stop, emit: Emit) -> None:
        emit(self.engine.analyse(self.state, self.engine.review_limits, stop).rating)

    def receive(self, reports: list[Any]) -> None:
        if self.engine.accepts_draw(self.state, reports[-1], to_move=not self.session.person_to_move):
            self.session.agree_draw()
        else:
            self.notebook.draw_declined = True
