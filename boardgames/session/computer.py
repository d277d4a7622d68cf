"""The AI's part in a session: it decides which of the tasks the worker should be on.

`poll` restarts the worker if that has changed. An answer to any older question goes with its ticket, so undo,
loading and leaving are safe at every moment.
"""

from collections.abc import Mapping
from typing import Any, Generic

from boardgames.engines.base import Engine
from boardgames.games.base import Move, State, Turn
from boardgames.session import tasks
from boardgames.session.jobs import Ticket, Worker
from boardgames.session.session import Session
from boardgames.session.tasks import Notebook, Task, Thought
from boardgames.session.tree import Node

_PLIES_BETWEEN_DRAW_OFFERS = 20


class Computer(Generic[State, Move]):
    def __init__(self, session: Session[State, Move], worker: Worker) -> None:
        self.session, self._worker = session, worker
        self.notebook = Notebook(session, worker)
        self.full_speed = False
        self.advising = False
        """Analyse the position on show when it is not the AI's move."""
        self.task: Task | None = None
        self._ticket: Ticket | None = None
        self._request: tuple[type[Task], int] | None = None
        """What a person has asked for, and the revision of the session that it holds for."""
        self._draw_offered_at: Node[State, Move] | None = None
        self._next_draw_offer = 0

    @property
    def engine(self) -> Engine[State, Move]:
        return self._worker.engine(self.session.game)

    @property
    def thought(self) -> Thought[State, Move] | None:
        return self.task.thought if self.task else None

    @property
    def move_ready(self) -> bool:
        return isinstance(self.task, tasks.ChooseMove) and self.thought is not None and self.thought.final

    @property
    def offers_draw(self) -> bool:
        """The offer stands until the person declines it or moves."""
        session = self.session
        return self._draw_offered_at is session.node is session.played.end and not session.result

    def decline_draw(self) -> None:
        self._draw_offered_at = None

    def choice_at(self, ply: int | None) -> Thought[State, Move] | None:
        """What the AI thought when it made the move at this ply, if it did."""
        thought = self.notebook.thought_behind(ply)
        return thought if thought and not thought.advice else None

    def use_options(self, options: Mapping[str, Any]) -> None:
        """What was thought under other options is dropped, so that two kinds of score are never mixed."""
        if options != self.notebook.options:
            self.stop()
            self.notebook = Notebook(self.session, self._worker, options)

    def step(self) -> None:
        """Has the AI make one move, for whichever seat is to move."""
        if self.session.person_to_move:
            self.session.note_help()
        self._request = tasks.ChooseMove, self.session.revision

    def offer_draw(self) -> None:
        self.session.go_to(len(self.session.history))
        if self.offers_draw:
            self.session.agree_draw()
        else:
            self._request = tasks.ConsiderDraw, self.session.revision

    def play(self, move: Move, *, by_ai: bool = False) -> None:
        """Plays a move, remembering the thought behind it if the AI chose or hinted it."""
        if self.thought and self.thought.state is self.session.state and self.thought.analysis.move == move:
            self.notebook.thoughts[self.session.cursor] = self.thought
        self.session.play(move, by_ai=by_ai)

    def play_ready_move(self) -> None:
        self.poll()
        session, thought = self.session, self.thought
        if self.move_ready and thought and thought.analysis.move is not None:
            may_offer = session.computer_to_move and session.cursor >= self._next_draw_offer
            self.play(thought.analysis.move, by_ai=True)
            if (
                may_offer
                and session.person_to_move
                and thought.engine.offers_draw(thought.state, thought.analysis.rating)
            ):
                self._draw_offered_at = session.node
                self._next_draw_offer = session.cursor + _PLIES_BETWEEN_DRAW_OFFERS
            self.poll()

    def poll(self) -> None:
        """Call often. An exception on the worker is raised here, and leaves the AI paused."""
        self._start_wanted_task()
        reports = self._ticket.drain() if self._ticket else []
        failure = reports.pop() if reports and isinstance(reports[-1], Exception) else None
        if reports and self.task:
            self.task.receive(reports)
            if isinstance(self.task, tasks.ConsiderDraw):
                self._request = None
        if failure:
            self._request = None
            self.session.set_paused(True)
        self._start_wanted_task()
        if failure:
            raise failure

    def stop(self) -> None:
        if self._ticket:
            self._ticket.stop.set()
        self.task = self._ticket = None

    def _wanted_task(self) -> type[Task] | None:
        session = self.session
        if session.outcome or session.turn is Turn.CHANCE:  # a followed game waits there
            return None
        if self._request and self._request[1] == session.revision:
            return self._request[0]
        if session.computer_to_move and not session.paused:
            flat_out = self.full_speed and not (session.people or session.clock or session.followed)
            return tasks.PlayAtFullSpeed if flat_out else tasks.ChooseMove
        return tasks.Advise if self.advising else None

    def _start_wanted_task(self) -> None:
        kind = self._wanted_task()
        if self.task and (type(self.task) is not kind or self.task.outdated):
            self.stop()
        if kind and not self.task:
            self.task = kind(self.notebook)
            self._ticket = self._worker.start(self.task.run)
