"""Tells, without running a search, whether it would pass the node limit and which depth would not."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

from boardgames.games.base import Turn
from boardgames.games.errors import LimitError
from boardgames.games.tree_node import MAX_NODES
from boardgames.lab.problem import MAX_DEPTH, Cancelled, Problem, never
from boardgames.search.budget import Budget
from boardgames.search.catalog import has_chance
from boardgames.search.core import StoppedError
from boardgames.search.observer import Observer

PROBES = 150  # nodes sampled on each level
PROBE_PLIES = 12  # a game that every probe ends within this many plies is small enough to search whole
TRIAL_NODES = 15_000  # the most that a trial search may visit: a tenth of a second or so
SMALL_TREE = 400  # with no depth given, a game is searched as deep as keeps its tree to about this
MAX_COUNTED = 1_000_000  # nodes; some seconds of search with no steps kept
SAMPLED_DEPTH = 10  # Monte Carlo search of a long game, when no depth is given


class TooLargeError(LimitError):
    def __init__(self, problem: Problem, depth: int) -> None:
        reach = "to the end" if problem.depth is None else f"to depth {problem.depth}"
        super().__init__(
            f"{problem.entry.title} {reach} would pass the limit of {MAX_NODES:,} nodes; "
            f"depth {depth} would fit"
        )
        self.depth = depth


def meets_chance(problem: Problem) -> bool:
    """Whether the search has a chance node to expand. In a game, one line of play is taken to tell."""
    if problem.is_tree:
        return has_chance(problem.state)
    game, state = problem.game, problem.state
    for _ in range(int(min(problem.plies, PROBE_PLIES))):
        if not (moves := game.moves(state)):
            break
        if game.turn(state) is Turn.CHANCE:
            return True
        state = game.play(state, moves[0])
    return False


class SkipCounter(Observer):
    """Counts the nodes that would be drawn but not visited."""

    skipped = 0

    def prune(self, moves: Sequence[Any]) -> None:
        self.skipped += len(moves)


class SizeEstimate:
    """Sizes the whole tree by sampling each level, and a pruned one by shallow trial searches."""

    def __init__(self, problem: Problem, cancelled: Cancelled = never) -> None:
        self.problem, self.cancelled = problem, cancelled

    @cached_property
    def _widths(self) -> list[float]:
        """About how many nodes each level has: a sample of one level shows how much wider the next is."""
        game, random, stop = self.problem.game, Random(0), Budget(self.cancelled)
        widths, sample = [1.0], [self.problem.state]
        for _ in range(PROBE_PLIES):
            edges: list[tuple[Any, Any]] = []
            for state in sample:
                if stop():
                    raise StoppedError
                edges += [(state, move) for move in game.moves(state)]
            widths.append(widths[-1] * len(edges) / (len(sample) or 1))
            sample = [game.play(*edge) for edge in random.sample(edges, min(len(edges), PROBES))]
        return widths

    @property
    def is_small_game(self) -> bool:
        return self.problem.is_tree or not self._widths[-1]

    @property
    def height(self) -> int:
        """The most plies that the game can last, or MAX_DEPTH if no end is in sight."""
        if self.problem.is_tree:
            height, row = 0, self.problem.state.children
            while row:
                height, row = height + 1, [child for node in row for child in node.children]
            return height
        return self._widths.index(0) - 1 if self.is_small_game else MAX_DEPTH

    def whole_size(self, depth: int | None) -> float:
        """About how many nodes a search with no pruning would visit."""
        plies = math.inf if depth is None else self.problem.game.plies(self.problem.state, depth)
        if plies > PROBE_PLIES and not self.is_small_game:
            return math.inf
        return list(accumulate(self._widths))[int(min(plies, PROBE_PLIES))]

    def leaves_by_depth(self, depth: int | None) -> tuple[tuple[int, float], ...]:
        """About how many leaves a search with no pruning would evaluate, at each depth in plies."""
        plies = int(min(self.height, PROBE_PLIES, replace(self.problem, depth=depth).plies))
        return tuple(enumerate(accumulate(self._widths[1 : plies + 1], max), start=1))

    def usual_depth(self) -> int | None:
        """The depth for a search that was given none."""
        if self.is_small_game:
            return None
        if self.problem.samples:
            return SAMPLED_DEPTH
        least = 2 if self.whole_size(2) <= TRIAL_NODES else 1  # a reply, if at all possible
        return max([least, *(d for d in range(1, PROBE_PLIES) if self.whole_size(d) <= SMALL_TREE)])

    def can_count(self, problem: Problem) -> bool:
        if problem.is_tree:
            return False
        return self.whole_size(problem.depth) == self.whole_size(None) <= MAX_COUNTED

    def check(self, problem: Problem) -> None:
        """Refuses a search that is clearly too large. One near the limit is left to try."""
        if problem.is_tree or problem.samples or self.whole_size(problem.depth) <= MAX_NODES:
            return
        if self.drawn_size(problem.depth) > MAX_NODES * self._doubt:
            raise self.refusal(problem)

    def refusal(self, problem: Problem, known_to_fit: int | None = None) -> TooLargeError:
        if known_to_fit:
            return TooLargeError(problem, known_to_fit)
        depths = range(1, min(problem.depth or MAX_DEPTH, PROBE_PLIES))
        fitting = [depth for depth in depths if self.drawn_size(depth) <= MAX_NODES / self._doubt]
        return TooLargeError(problem, max(fitting, default=1))

    @property
    def _skips(self) -> bool:
        return self.problem.entry.prunes or self.problem.table

    @property
    def _doubt(self) -> float:
        """The factor by which drawn_size() may be out."""
        return 2.5 if self._skips else 1.15

    def drawn_size(self, depth: int | None) -> float:
        """A search that skips nodes grows as some power of the whole tree. The last trials tell which."""
        if not self._skips:
            return self.whole_size(depth)
        trials = self._trials
        return (
            trials[depth][1]
            if depth is not None and depth < len(trials)
            else _beyond(trials, self.whole_size(depth))
        )

    @cached_property
    def _trials(self) -> list[tuple[float, float]]:
        """For depths from 0, the size of the whole tree and the nodes that the search would draw."""
        trials = [(1.0, 1.0)]
        for depth in range(1, PROBE_PLIES):
            whole = self.whole_size(depth)
            if _beyond(trials, whole) > TRIAL_NODES or whole == trials[-1][0]:
                break
            trial, counter = replace(self.problem, depth=depth), SkipCounter()
            search = trial.search(counter, self.cancelled)
            trial.solve(search)
            trials.append((whole, search.nodes + counter.skipped))
        return trials


def _beyond(trials: list[tuple[float, float]], whole: float) -> float:
    """Looks two trials back, since alpha-beta's growth differs between odd and even depths."""
    (whole_before, before), (whole_last, last) = trials[max(len(trials) - 3, 0)], trials[-1]
    power = math.log(last / before) / math.log(whole_last / whole_before) if len(trials) > 1 else 1
    return last * math.pow(whole / whole_last, min(max(power, 0.4), 1))
