"""What the Lab has on its bench, and the background work that fills in the rest."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

from boardgames.engines.base import Limits, Stop
from boardgames.games.errors import InputError
from boardgames.lab.compare import Comparison, compare, savings
from boardgames.lab.lessons import LESSONS, Lesson
from boardgames.lab.practice import as_exercise
from boardgames.lab.problem import Problem
from boardgames.lab.recorder import record
from boardgames.lab.sizing import SizeEstimate
from boardgames.lab.trace import Trace
from boardgames.search.core import StoppedError
from boardgames.session.jobs import Emit, Ticket, Worker

Task = Callable[[Stop, Emit], None]


class Mode(StrEnum):
    WATCH = "watch"
    COMPARE = "compare"
    PRACTISE = "practise"
    EDIT = "edit"


class Workbench:
    """The worker reports by sending an assignment, which update() makes on the window's own thread."""

    def __init__(self, worker: Worker, problem: Problem, verdict: str | None = None) -> None:
        self._worker = worker
        self._ticket: Ticket | None = None
        self.problem = problem
        self.mode = Mode.WATCH
        self.lesson: Lesson | None = None
        self.lessons: tuple[Lesson, ...] = LESSONS
        self.lessons_text = ""
        """The file that the lessons came from, unless they are the built-in ones."""
        self.short = False
        """Whether Watch shows only the decisions."""
        self.verdict = verdict
        """The playing engine's opinion of a game's position."""
        self.height: int | None = None
        """The greatest depth that means anything for this input."""
        self.trace: Trace | None = None
        """The last one made. While `busy`, it is of an earlier problem."""
        self.error: InputError | None = None
        self.savings: str | None = None
        self.comparison: Comparison | None = None
        self._traced: Problem | None = None

    @property
    def wanted(self) -> Problem:
        """The search that the present mode shows."""
        if self.mode is Mode.PRACTISE:
            return as_exercise(self.problem)
        if self.mode is Mode.EDIT and self.problem.is_tree:
            return Problem(self.problem.game, self.problem.state, "expectimax")  # it fits any tree
        return self.problem

    @property
    def busy(self) -> bool:
        if self.mode is Mode.COMPARE:
            return not (self.comparison and self.comparison.finished)
        return self._traced != self.wanted

    def load(self, problem: Problem, lesson: Lesson | None = None) -> None:
        """Puts another tree or position on the bench."""
        self.lesson, self.verdict, self.height, self.comparison = lesson, None, None, None
        self.problem, self._traced = problem, None
        if self.mode is not Mode.EDIT:
            self.trace = None
        self.resume()

    def change(self, **changes: Any) -> None:
        """Searches the same input in another way."""
        if not changes.keys() <= {"algorithm", "ordering", "table"}:
            self.comparison = None
        self.problem = replace(self.problem, **changes)
        self.resume()

    def set_mode(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.mode = mode
            self.trace = self.trace if self._traced == self.wanted else None
            self._traced = self._traced if self.trace else None
            self.resume()

    def resume(self) -> None:
        """Starts on whatever is missing, and drops the work under way."""
        tasks: list[Task] = []
        if self.height is None:
            tasks.append(partial(_measure, self.problem))
        if self.busy and self.mode is Mode.COMPARE:
            tasks.append(partial(_compare, self.problem))
        elif self.busy:
            self.error = self.savings = None
            tasks.append(partial(_trace, self.wanted))
        elif self.trace and self.savings is None:
            tasks.append(partial(_weigh_switches, self.trace))
        if self.verdict is None and not self.problem.is_tree:
            tasks.append(partial(_ask_engine, self._worker, self.problem))

        def work(stop: Stop, emit: Emit) -> None:
            for task in tasks:
                task(stop, emit)

        self._ticket = self._worker.start(work)

    def pause(self) -> None:
        self._ticket = None
        self._worker.cancel()

    def update(self) -> bool:
        """Returns whether there was any news."""
        reports = self._ticket.drain() if self._ticket else []
        for report in reports:
            if isinstance(report, dict):
                vars(self).update(report)
            elif isinstance(report, Exception) and not isinstance(report, StoppedError):
                self.trace, self._traced = None, self.wanted
                fault = InputError(f"the search failed: {type(report).__name__}: {report}")
                self.error = report if isinstance(report, InputError) else fault
                self.comparison = Comparison((), finished=True)
        return bool(reports)


def _measure(problem: Problem, stop: Stop, emit: Emit) -> None:
    emit({"height": SizeEstimate(problem, stop.is_set).height})


def _trace(problem: Problem, stop: Stop, emit: Emit) -> None:
    try:
        trace = record(problem, stop.is_set)
    except InputError as error:
        emit({"trace": None, "error": error, "_traced": problem})
    else:
        emit({"trace": trace, "_traced": problem})
        _weigh_switches(trace, stop, emit)


def _weigh_switches(trace: Trace, stop: Stop, emit: Emit) -> None:
    emit({"savings": savings(trace, stop.is_set)})


def _compare(problem: Problem, stop: Stop, emit: Emit) -> None:
    for comparison in compare(problem, stop.is_set):
        emit({"comparison": comparison})


def _ask_engine(worker: Worker, problem: Problem, stop: Stop, emit: Emit) -> None:
    game, state = problem.game, problem.state
    if outcome := game.outcome(state):
        emit({"verdict": f"The game is over. {outcome.reason}."})
    elif game.turn(state) not in game.sides:
        emit({"verdict": "The engine has no move to choose until chance has played."})
    elif not stop.is_set():
        engine = worker.engine(game)
        found = engine.analyse(state, Limits(), stop)
        move, words = game.format_move(state, found.move), engine.describe(state, found.rating)
        emit({"verdict": f"The engine plays {move}. {words.removesuffix('.')}."})
