"""Keeps the Lab's work from one visit to the next, and across restarts."""

from collections.abc import Hashable
from typing import NamedTuple

from boardgames.games.errors import InputError
from boardgames.lab.lesson_file import read_lessons
from boardgames.lab.lessons import LESSONS, Lesson
from boardgames.lab.problem import Problem
from boardgames.lab.problem_words import read_problem, write_problem
from boardgames.lab.saved_work import NewerWorkError, SavedWork, load_work, save_work, work_file
from boardgames.storage import cause_of, set_aside
from boardgames.ui.lab.practise import PractiseTab
from boardgames.ui.lab.watch import WatchTab
from boardgames.ui.lab.workbench import Mode, Workbench
from boardgames.ui.shell.message import sentence
from boardgames.ui.shell.scene import Host
from boardgames.ui.shell.waiting import wait_for

QUIET_SECONDS = 2  # a change is saved once it has stood this long
QUICKLY_WRITTEN = 2000  # nodes; a larger tree is saved only on leaving, since writing it would be felt


class _Found(NamedTuple):
    work: SavedWork
    problem: Problem
    lessons: tuple[Lesson, ...]


class Autosave:
    def __init__(
        self, app: Host, bench: Workbench, watch: WatchTab, practise: PractiseTab, *, glance: bool
    ) -> None:
        """A `glance` at a game's position replaces the kept work only if new work is begun there."""
        self._app, self._bench, self._watch, self._practise = app, bench, watch, practise
        self._glanced_at = bench.problem.state if glance else None
        self._saved = self._seen = self._snapshot()
        self._due: float | None = None

    def restore(self) -> None:
        if work_file().exists():
            wait_for(self._app, "Opening your work…", _find, self._put_back, self._refused)

    def update(self) -> None:
        if (snapshot := self._snapshot()) != self._seen:
            self._seen, self._due = snapshot, self._app.now + QUIET_SECONDS
        if self._due is not None and self._app.now < self._due:
            self._app.wake_at(self._due)
        elif self._due is not None:
            self._due = None
            if self._bench.trace and self._bench.trace.size <= QUICKLY_WRITTEN:
                self.save()

    def save(self) -> None:
        bench, snapshot, answers = self._bench, self._snapshot(), self._practise.work()
        if snapshot == self._saved or (bench.problem.state is self._glanced_at and not answers):
            return
        lesson = bench.lessons.index(bench.lesson) if bench.lesson in bench.lessons else -1
        place = bench.mode.value, self._watch.at, bench.lessons_text, lesson
        try:
            switches = self._practise.windows, bench.short
            save_work(SavedWork(write_problem(bench.problem), *place, answers, *switches))
            self._saved = snapshot
        except InputError as error:
            self._app.warn(sentence(str(error)))
        except OSError as error:
            self._app.warn(
                f"The work in the Search Lab could not be saved in {work_file()}: {cause_of(error)}."
            )

    def _snapshot(self) -> Hashable:
        """Differs whenever there is something new to save."""
        bench, exercise = self._bench, self._practise.exercise
        place = bench.mode, self._watch.at, bench.short, bench.lessons_text
        return bench.problem, place, exercise and exercise.snapshot()

    def _put_back(self, found: _Found) -> None:
        (work, problem, lessons), bench = found, self._bench
        bench.lessons, bench.lessons_text, bench.short = lessons, work.lessons, work.short
        bench.mode = next((mode for mode in Mode if mode == work.tab), Mode.WATCH)
        self._watch.opens_at = work.step
        self._practise.carry_on(problem.state, work.answers, windows=work.windows)
        bench.load(problem, lessons[work.lesson] if 0 <= work.lesson < len(lessons) else None)

    def _refused(self, error: InputError) -> None:
        newer = isinstance(error, NewerWorkError)
        self._app.warn(sentence(str(error)) if newer else set_aside(work_file(), str(error)))


def _find() -> _Found:
    work = load_work()
    return _Found(work, read_problem(work.problem), read_lessons(work.lessons) if work.lessons else LESSONS)
