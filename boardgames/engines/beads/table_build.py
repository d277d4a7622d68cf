"""Builds, counts and verifies the endgame tables, on every core."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from boardgames.engines.base import cores
from boardgames.engines.beads import codes, table_files
from boardgames.engines.beads._retrograde import COMPILED, MARKS_TO_DRAWS, Sweep
from boardgames.engines.beads.table_files import Buffer, Shelf, Slice
from boardgames.games.beads import QUIET_PLY_LIMIT

_SHARE = 1 << 20  # entries that a thread takes at a time: few enough that Ctrl-C is prompt
_SECONDS_AN_ENTRY = 6e-7 if COMPILED else 1e-4  # of one core, as measured at 10 beads
_PROGRAM_BYTES = 40_000_000

Result = TypeVar("Result")
Progress = Callable[[Slice, float], None]
"""Hears which slice is in hand, and how many more entries' worth of the work is done."""


class Estimate(NamedTuple):
    entries: int
    seconds: float
    memory: int
    disk: int


class Counts(NamedTuple):
    win: int
    draw: int
    loss: int
    longest: int


class _Crew:
    """Threads that share each pass over a slice."""

    def __init__(self, shelf: Shelf, part: Slice, entries: Buffer, opposite: Buffer, threads: int) -> None:
        self._threads = threads
        self._idle: SimpleQueue[Sweep] = SimpleQueue()
        for _ in range(threads):
            sweep = Sweep(
                codes.RULES.index(part.rules), shelf.tables, part.mover, part.other, entries, opposite
            )
            self._idle.put(sweep)
        step = max(1, _SHARE * sweep.blocks // part.size)
        self.shares = [(first, min(first + step, sweep.blocks)) for first in range(0, sweep.blocks, step)]

    def run(self, work: Callable[..., Result], *arguments: int) -> Iterator[Result]:
        def do_share(share: tuple[int, int]) -> Result:
            sweep = self._idle.get()
            try:
                return work(sweep, *share, *arguments)
            finally:
                self._idle.put(sweep)

        if len(self.shares) == 1:
            yield do_share(self.shares[0])
            return
        pool = ThreadPoolExecutor(self._threads)
        try:
            yield from pool.map(do_share, self.shares)
        finally:
            pool.shutdown(cancel_futures=True)


def missing(shelf: Shelf, beads: int) -> list[Slice]:
    """The slices still to build. One that is missing is built together with its opposite."""
    shelf.open(beads)
    shelf.check_all()
    wanted = table_files.slices(shelf.rules, beads)
    return [part for part in wanted if not (part in shelf.entries and part.opposite in shelf.entries)]


def estimate(parts: list[Slice], threads: int) -> Estimate:
    entries = sum(part.size for part in parts)
    # A pair is built in memory, and about as much again is read from the smaller slices' files.
    memory = _PROGRAM_BYTES + 2 * max(
        (sum(each.size for each in {part, part.opposite}) for part in parts), default=0
    )
    return Estimate(
        entries, entries * _SECONDS_AN_ENTRY / min(threads, cores()), memory, entries + entries // 1000
    )


def build(
    shelf: Shelf, parts: list[Slice], folder: Path, threads: int, progress: Progress, *, packed: bool
) -> None:
    """Each pair is saved as it is finished, so a build that is killed loses only the pair in hand."""
    for part in parts:
        if part.mover >= part.other:
            pair = _solve_pair(shelf, part, threads, progress)
            for each in list(pair):
                table_files.write(each, pair.pop(each), folder, packed=packed)
                shelf.reopen(each, each.path(folder))


def _solve_pair(shelf: Shelf, part: Slice, threads: int, progress: Progress) -> dict[Slice, Buffer]:
    pair: dict[Slice, Buffer] = {each: codes.zeroed(each.size) for each in (part, part.opposite)}
    crews = {each: _Crew(shelf, each, pair[each], pair[each.opposite], threads) for each in pair}
    # The first look counts as a quarter of the work, and stepping back from a result as the rest.
    for each, crew in crews.items():
        for _ in crew.run(Sweep.start):
            progress(each, each.size / 4 / len(crew.shares))
    unsettled = sum(each.size for each in pair)
    for plies in range(QUIET_PLY_LIMIT):  # what would take longer is a draw by the rules
        before = unsettled
        for entry in (2 * plies + 1, 2 * plies + 2):
            for each, crew in crews.items():
                for found in crew.run(Sweep.step_back, entry):
                    unsettled -= found
                    progress(each, found * 3 / 4)
        if plies and unsettled == before:
            break
        for crew in crews.values():
            list(crew.run(Sweep.try_suspects, plies + 1))
    progress(part, unsettled * 3 / 4)
    for entries in pair.values():
        for at in range(0, len(entries), _SHARE):
            entries[at : at + _SHARE] = bytes(entries[at : at + _SHARE]).translate(MARKS_TO_DRAWS)
    return pair


def counts(shelf: Shelf, part: Slice) -> Counts:
    """Over all positions, with no symmetry removed."""
    entries = shelf.entries[part]
    tally = Sweep(
        codes.RULES.index(part.rules), shelf.tables, part.mover, part.other, entries, entries
    ).tally()
    longest = max(entry for entry, positions in enumerate(tally) if positions)
    return Counts(sum(tally[2::2]), tally[0], sum(tally[1::2]), max(0, longest - 1) // 2)


def verify(shelf: Shelf, part: Slice, threads: int, progress: Progress) -> int:
    """How many of a slice's entries disagree with their successors."""
    crew = _Crew(shelf, part, shelf.entries[part], shelf.entries[part], threads)
    wrong = 0
    for found in crew.run(Sweep.verify):
        wrong += found
        progress(part, part.size / len(crew.shares))
    return wrong
