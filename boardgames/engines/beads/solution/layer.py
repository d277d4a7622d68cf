"""Solves one layer, a ply at a time.

A position's *distance* is the number of plies to the next capture or the end of the game, when the winner
hurries and the loser delays. Ply k finds the positions at distance k, from those at k - 1, so stopping after
ply 100 is exactly the 100-ply rule. Having no move is a loss in 0, and having only losing captures is a loss
in 1, so every ply may find both wins and losses.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import TypeVar

from boardgames.engines.beads.solution import _layout
from boardgames.engines.beads.solution._dense import Step, Sweep
from boardgames.engines.beads.solution._sparse import Retreat
from boardgames.engines.beads.solution.memory import WORD_BYTES, Buffer, release, words_in
from boardgames.engines.beads.solution.planes import Planes

_Worker = TypeVar("_Worker")
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# A thread's task takes a few milliseconds, so that the cores finish together and Ctrl-C is heard at once.
_TASK_WORDS = 1 << 17
_TASK_SETS = 1 << 10
_TASK_ADDRESSES = 1 << 14
_TASKS_BETWEEN_RELEASES = 100  # or the smaller layers would all come to count as our memory


def sparse_limit(beads: int) -> int:
    """How many positions it takes as long to work back from as to sweep the layer."""
    return 3 * _layout.set_count(beads) + _layout.plane_words(beads) // 20


def late_limit(beads: int) -> int:
    """How many wins may have their distances stored. The rest must be near enough for a search to find.

    Memory limits the largest layers. The middle ones have more room, as they hold the most slow wins.
    """
    return max(48 * _layout.set_count(beads), _layout.plane_words(beads) // 16)


@dataclass
class Frontier:
    """The addresses that one ply decided for one side. Past `room`, it knows only that they are many."""

    room: int
    size: int = 0
    parts: list[bytes] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def is_whole(self) -> bool:
        return self.size <= self.room

    def add(self, addresses: bytes) -> None:
        with self._lock:
            if addresses and self.is_whole:
                self.size += words_in(addresses)
                self.parts.append(addresses)

    def tasks(self) -> Iterator[bytes]:
        task = bytearray()
        for part in self.parts:
            task += part
            while words_in(task) >= _TASK_ADDRESSES:
                yield bytes(task[: WORD_BYTES * _TASK_ADDRESSES])
                del task[: WORD_BYTES * _TASK_ADDRESSES]
        if task:
            yield bytes(task)


class LayerSolver:
    """Fills the planes: call `find_stuck`, `find_captures`, and then `advance` until `is_finished`."""

    def __init__(self, planes: Planes, threads: Executor) -> None:
        self.planes = planes
        self.ply = 0
        self.late_wins: dict[int, Frontier] = {}
        """Every win further off than `horizon`, by its distance."""
        self.horizon = 1
        self._threads = threads
        self._sparse_limit = sparse_limit(planes.beads)
        self._late_limit = late_limit(planes.beads)
        self._wins = self._frontier()
        self._losses = self._frontier()
        self.longest = 0, self._wins
        """The last ply that found a win, and what it found."""

    @property
    def is_finished(self) -> bool:
        return not (self._wins.size or self._losses.size)

    def find_stuck(self, smaller_wins: Mapping[int, Buffer]) -> None:
        """Ply 0."""
        self._sweep(Step.STUCK, smaller_wins, self._losses)

    def find_captures(self, smaller_losses: Mapping[int, Buffer]) -> None:
        """Ply 1, in which captures join the slides."""
        wins, losses = self._frontier(), self._frontier()
        self._sweep(Step.WIN_BY_CAPTURE, smaller_losses, wins)
        if self._losses.size > self._sparse_limit:
            self._sweep(Step.WIN_BY_SLIDE, {self.planes.beads: self.planes.losses}, wins)
        else:
            self._decide(self._retreat(self._losses, attacking=True), wins, attacking=True)
        self._sweep(Step.LOSE_BY_CAPTURE, {}, losses)
        self._end_ply(wins, losses)

    def advance(self) -> None:
        """Any later ply. Each side must see the other's plane as the last ply left it."""
        planes, wins, losses = self.planes, self._frontier(), self._frontier()
        sweep_wins = self._losses.size > self._sparse_limit
        sweep_losses = self._wins.size > self._sparse_limit
        found_wins = [] if sweep_wins else self._retreat(self._losses, attacking=True)
        found_losses = [] if sweep_losses else self._retreat(self._wins, attacking=False)
        earlier_wins: Buffer = planes.wins
        if sweep_wins and sweep_losses:
            planes.spare[:] = planes.wins
            earlier_wins = planes.spare
        if sweep_wins:
            self._sweep(Step.WIN_BY_SLIDE, {planes.beads: planes.losses}, wins)
        if sweep_losses:
            self._sweep(Step.LOSE_BY_SLIDE, {planes.beads: earlier_wins}, losses)
        self._decide(found_wins, wins, attacking=True)
        self._decide(found_losses, losses, attacking=False)
        self._end_ply(wins, losses)

    def _end_ply(self, wins: Frontier, losses: Frontier) -> None:
        self.ply += 1
        self._wins, self._losses = wins, losses
        if wins.size:
            self.longest = self.ply, wins
        if self.ply > self.horizon:
            self.late_wins[self.ply] = wins
        while sum(frontier.size for frontier in self.late_wins.values()) > self._late_limit:
            self.horizon += 1
            del self.late_wins[self.horizon]

    def _frontier(self) -> Frontier:
        return Frontier(max(self._sparse_limit, self._late_limit))

    def _sweep(self, step: Step, sources: Mapping[int, Buffer], decided: Frontier) -> None:
        sets = len(self.planes.sets)
        stride = max(1, min(_TASK_SETS, _TASK_WORDS // _layout.vector_words(self.planes.beads)))

        def run(sweep: Sweep, first: int) -> None:
            decided.add(sweep.run(first, min(first + stride, sets), decided.is_whole))

        finished = self._share(lambda: Sweep(self.planes, step, sources, stride), run, range(0, sets, stride))
        for done, _ in enumerate(finished, start=1):
            if done % _TASKS_BETWEEN_RELEASES == 0:
                for source in sources.values():
                    release(source)

    def _retreat(self, frontier: Frontier, *, attacking: bool) -> list[bytes]:
        return list(self._share(lambda: Retreat(self.planes, attacking), Retreat.find, frontier.tasks()))

    def _decide(self, found: list[bytes], decided: Frontier, *, attacking: bool) -> None:
        retreat = Retreat(self.planes, attacking)
        for addresses in filter(None, found):
            decided.add(retreat.decide(addresses))

    def _share(
        self,
        make_worker: Callable[[], _Worker],
        work: Callable[[_Worker, _Task], _Result],
        tasks: Iterable[_Task],
    ) -> Iterator[_Result]:
        """Does the tasks on every thread, each with a worker of its own."""
        workers: dict[int, _Worker] = {}

        def do(task: _Task) -> _Result:
            if (thread := threading.get_ident()) not in workers:
                workers[thread] = make_worker()
            return work(workers[thread], task)

        return self._threads.map(do, tasks)
