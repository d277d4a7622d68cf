"""How each node looks at a step of the search, or on a blank worksheet. Every picture starts from this."""

from bisect import bisect_right
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from boardgames.games.base import Turn
from boardgames.games.errors import InputError
from boardgames.lab import ucb
from boardgames.lab.problem import Problem
from boardgames.lab.recorder import MAX_WHOLE, deepest_whole
from boardgames.lab.trace import FINAL, Action, Spot, Step, Trace
from boardgames.search.display import show
from boardgames.search.result import Bound


class Status(Enum):
    HIDDEN = auto()
    WAITING = auto()
    OPEN = auto()
    """On the way from the root to the current node."""
    CURRENT = auto()
    DONE = auto()
    BEST = auto()
    PRUNED = auto()
    WRONG = auto()
    """A student's first error."""


class Look(NamedTuple):
    status: Status
    value: str = ""
    notes: tuple[str, ...] = ()
    """Small lines beside the node: alpha and beta, or its visits."""
    is_cut: bool = False
    """The edge above it bears the mark of a cut."""


Looks = Callable[[Spot], Look]


class Moment:
    """The tree just after one step."""

    def __init__(self, trace: Trace, at: int) -> None:
        self.trace, self.at, self.step = trace, at, trace.steps[at]
        self.show, self.samples = trace.problem.show_in_node, trace.problem.samples
        self.is_tree = trace.problem.is_tree
        self.best = set(trace.best_line(at))
        self.current = None if at == trace.last or self.best else self.step.spot
        self.path = set(self.step.spot.lineage()) if self.current else set()
        if self.step.action is Action.SIMULATE:
            self.path.update(self.step.others)
        self.choosers = set(ucb.choosers(trace, at))
        problem, begun = trace.problem, trace.steps[trace.pass_start(at)]
        self.horizon = problem.game.plies(problem.state, begun.number) if trace.passes else problem.plies

    def __call__(self, spot: Spot) -> Look:
        if self.samples:
            return self._sampled(spot)
        if spot.level > self.horizon:
            return Look(Status.HIDDEN)
        step = self.trace.latest(spot, self.at)
        if step is None or step.spot is not spot:
            value = self._written_value(spot)
            if step is None:
                return Look(Status.WAITING, value)
            return Look(Status.PRUNED, value, is_cut=spot.parent is step.spot and step.action is Action.PRUNE)
        notes: tuple[str, ...] = ()
        if step.action is Action.RECALL:
            notes = ("seen",)
        elif step.window and step.action is not Action.LEAF:
            notes = f"α {self.show(step.window[0])}", f"β {self.show(step.window[1])}"
        return Look(self._status(spot), self._value(step), notes)

    def _written_value(self, spot: Spot) -> str:
        """A written tree shows its leaves before the search reads them."""
        return self.show(spot.state.value) if self.is_tree and not spot.state.children else ""

    def _status(self, spot: Spot) -> Status:
        if spot is self.current:
            return Status.CURRENT
        return Status.BEST if spot in self.best else Status.OPEN if spot in self.path else Status.DONE

    def _value(self, step: Step) -> str:
        if step.value is None:
            return ""
        if step.action in FINAL:
            return self.show(step.value, step.bound)
        if step.spot.turn is Turn.CHANCE:
            return self.show(step.value) + "…"
        # Until its last child is in, a node's best so far is only a bound on it.
        maximises = step.spot.turn is Turn.MAX or self.trace.problem.entry.negates
        bound = Bound.LOWER if maximises else Bound.UPPER
        return self.show(step.value, bound) if step.bound in (Bound.EXACT, bound) else "…"

    def _sampled(self, spot: Spot) -> Look:
        visits = bisect_right(spot.steps, self.at)
        if visits and spot.means:
            notes = [f"n {visits}"]
            if spot.parent in self.choosers:
                notes.append(f"UCB {show(ucb.score(self.trace, self.at, spot).ucb)}")
            return Look(self._status(spot), self.show(spot.means[visits - 1]), tuple(notes))
        value = self._written_value(spot)
        if spot in self.path:
            return Look(self._status(spot), value)
        return Look(Status.WAITING if self.is_tree else Status.HIDDEN, value)


class NotWholeError(InputError):
    def __init__(self, problem: Problem) -> None:
        self.depth = deepest_whole(problem)
        super().__init__(
            f"a worksheet or an exercise shows the whole tree, and this one is over the limit of {MAX_WHOLE} "
            f"nodes for a game; depth {self.depth} would fit"
        )


class Worksheet:
    """The tree with only its leaves filled in."""

    def __init__(self, trace: Trace) -> None:
        if not trace.whole:
            raise NotWholeError(trace.problem)
        self.problem = trace.problem
        self.notes = ("α", "β") if trace.problem.entry.prunes else ()

    def __call__(self, spot: Spot) -> Look:
        if spot.is_leaf:
            return Look(Status.DONE, self.problem.show(self.problem.evaluated.value(spot.state)))
        return Look(Status.DONE, notes=tuple(f"{note} ___" for note in self.notes))
