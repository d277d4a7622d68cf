"""Turns a search's reports into a Trace."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from boardgames.games.base import Turn, Value
from boardgames.games.tree_node import MAX_NODES
from boardgames.lab.problem import MAX_DEPTH, Cancelled, Problem, never
from boardgames.lab.sizing import SizeEstimate, TooLargeError
from boardgames.lab.trace import Action, Spot, Step, Trace
from boardgames.search.convention import Update
from boardgames.search.core import Search
from boardgames.search.observer import Observer, Window
from boardgames.search.result import Result

MAX_STEPS = 8 * MAX_NODES  # only iterative deepening, which walks the tree many times, comes near
MAX_WHOLE = 600  # a game's tree up to this size is drawn whole, with all that lies below the cuts


def record(problem: Problem, cancelled: Cancelled = never, *, counts_will_do: bool = False) -> Trace:
    """Runs the search and keeps every step.

    A search too large to draw raises TooLargeError. With `counts_will_do`, one that solves a small game
    to its end gives its result and counts instead, and no steps.
    """
    problem.entry.check_fit(problem.state)
    estimate = SizeEstimate(problem, cancelled)
    problem = replace(problem, depth=estimate.usual_depth()) if problem.depth is None else problem
    try:
        estimate.check(problem)
        recorder = _Recorder(problem)
        search = problem.search(recorder, cancelled)
        try:
            whole = (problem.is_tree or not problem.samples) and recorder.grow_whole(search)
            result = problem.solve(search)
            if whole and problem.heuristic:  # a worksheet shows every leaf, so any fault must show here
                for spot in recorder.root.walk():
                    if spot.is_leaf:
                        search.game.value(spot.state)
        except _FullError:
            raise estimate.refusal(problem, recorder.passes_done) from None
    except TooLargeError as error:
        if not (counts_will_do and estimate.can_count(problem)):
            raise
        recorder, search = _Recorder(problem), problem.search(None, cancelled)
        result = problem.solve(search)
        note = f"Too large to draw, so these are the counts without the steps. Depth {error.depth} would fit."
        return Trace(problem, result, search.nodes, search.leaves, recorder.root, [], [], 1, False, note)
    drawn = recorder.root, recorder.steps, recorder.passes, recorder.size, whole
    return Trace(problem, result, search.nodes, search.leaves, *drawn, explorations=recorder.explorations)


def deepest_whole(problem: Problem) -> int:
    """The greatest depth, short of the problem's own, at which a game's tree is drawn whole."""
    depth = 0
    while depth + 1 < (problem.depth or MAX_DEPTH):
        deeper = replace(problem, depth=depth + 1)
        if not _Recorder(deeper).grow_whole(deeper.search()):
            break
        depth += 1
    return depth


class _FullError(Exception):
    """The estimate was too hopeful."""


@dataclass(slots=True)
class _Frame:
    """A node that the search has entered and not yet left."""

    spot: Spot
    window: Window | None
    by_move: dict[Any, Spot] | None = None
    child: Spot | None = None
    best: Spot | None = None
    value: Value | None = None


class _Recorder(Observer):
    def __init__(self, problem: Problem) -> None:
        self.game, self.plies, self.is_tree = problem.game, problem.plies, problem.is_tree
        self.root = Spot(problem.state, self.game.turn(problem.state), self.ends(problem.state, 0))
        if self.is_tree and problem.state.title:
            self.root.name = problem.state.title
        self.convention = problem.convention
        self.size = 1
        self.steps: list[Step] = []
        self.passes: list[int] = []
        self.stack: list[_Frame] = []
        self.explorations: list[float] = []
        self.selected = self.root
        self.known: dict[Spot, dict[Any, Spot]] = {}

    @property
    def passes_done(self) -> int | None:
        return len(self.passes) - 1 if self.passes else None

    def ends(self, state: Any, level: int) -> bool:
        if level >= self.plies:
            return True
        return not state.children if self.is_tree else self.game.outcome(state) is not None

    def add_child(self, parent: Spot, move: Any, odds: Any) -> Spot:
        self.size += 1
        if self.size > MAX_NODES:
            raise _FullError
        game, level = self.game, parent.level + 1
        state, name = game.play(parent.state, move), game.format_move(parent.state, move)
        child = Spot(state, game.turn(state), self.ends(state, level), parent, move, name, odds, level)
        parent.children.append(child)
        return child

    def grow(self, spot: Spot) -> None:
        if spot.is_leaf or spot.children:
            return
        if spot.turn is Turn.CHANCE:
            for move, odds in self.game.chances(spot.state):
                self.add_child(spot, move, odds)
        else:
            for move in self.game.moves(spot.state):
                self.add_child(spot, move, None)

    def grow_whole(self, search: Search) -> bool:
        """Makes the whole tree before the search starts, unless it is a game's and large."""
        for spot in self.root.walk():
            search.check_stop()
            self.grow(spot)
            if self.size > MAX_WHOLE and not self.is_tree:
                self.root.children, self.size = [], 1
                return False
        return True

    def note(self, step: Step) -> None:
        if len(self.steps) >= MAX_STEPS:
            raise _FullError
        step.spot.steps.append(len(self.steps))
        self.steps.append(step)

    def pass_over(self, children: Sequence[Spot]) -> None:
        """The coming step greys these nodes and all below them."""
        for child in children:
            for spot in child.walk():
                spot.steps.append(len(self.steps))

    def children(self, frame: _Frame) -> dict[Any, Spot]:
        """The first look at a node's children also shows that it is no leaf, and so earns a step."""
        if frame.by_move is None:
            self.grow(frame.spot)
            frame.by_move = {child.move: child for child in frame.spot.children}
            self.note(Step(Action.ENTER, frame.spot, window=frame.window))
        return frame.by_move

    def begin_pass(self, depth: int) -> None:
        self.passes.append(len(self.steps))
        self.note(Step(Action.PASS, self.root, number=depth))

    def descend(self, move: Any) -> None:
        self.stack[-1].child = self.children(self.stack[-1])[move]

    def enter(self, state: Any, window: Window | None) -> None:
        self.stack.append(_Frame((self.stack and self.stack[-1].child) or self.root, window))

    def leaf(self, value: Value) -> None:
        frame = self.stack.pop()
        self.note(Step(Action.LEAF, frame.spot, value, window=frame.window))

    def recall(self, result: Result) -> None:
        frame = self.stack.pop()
        self.pass_over(frame.spot.children)
        self.note(Step(Action.RECALL, frame.spot, result.value, result.bound, frame.window))

    def update(self, best: Result, window: Window | None = None) -> None:
        frame = self.stack[-1]
        assert frame.child
        if window and self.convention.update is Update.AFTER and self.convention.cuts(*window):
            window = frame.window
        frame.window, frame.value = window, best.value
        if frame.spot.turn is Turn.CHANCE:
            action = Action.ADD
        elif best.line[0] == frame.child.move:
            action, frame.best = Action.UPDATE, frame.child
        else:
            action = Action.KEEP
        self.note(Step(action, frame.spot, best.value, best.bound, window, (frame.child,)))

    def prune(self, moves: Sequence[Any]) -> None:
        frame = self.stack[-1]
        skipped = tuple(self.children(frame)[move] for move in moves)
        self.pass_over(skipped)
        self.note(Step(Action.PRUNE, frame.spot, frame.value, window=frame.window, others=skipped))

    def leave(self, result: Result) -> None:
        frame = self.stack.pop()
        best = (frame.best,) if frame.best else ()
        self.note(Step(Action.RETURN, frame.spot, result.value, result.bound, frame.window, best))

    def child(self, spot: Spot, move: Any) -> Spot:
        """Monte Carlo search draws only the nodes that it adds, unless the tree is a written one."""
        if self.is_tree:
            child: Spot = spot.children[move]
            return child
        known = self.known.setdefault(spot, {})
        if move not in known:
            odds = dict(self.game.chances(spot.state))[move] if spot.turn is Turn.CHANCE else None
            known[move] = self.add_child(spot, move, odds)
        return known[move]

    def begin_playout(self, exploration: float) -> None:
        self.explorations.append(exploration)

    def select(self, path: Sequence[Any]) -> None:
        self.selected = self.root
        for move in path:
            self.selected = self.child(self.selected, move)
        self.steps.append(Step(Action.SELECT, self.selected, number=len(self.explorations)))

    def expand(self, move: Any) -> None:
        self.selected = self.child(self.selected, move)
        self.steps.append(Step(Action.EXPAND, self.selected))

    def simulate(self, playout: Sequence[Any], value: Value) -> None:
        spots = [self.selected]
        for move in playout if self.is_tree else ():
            spots.append(self.child(spots[-1], move))
        self.steps.append(
            Step(Action.SIMULATE, self.selected, value, others=(*spots[1:],), number=len(playout))
        )

    def back_up(self, path: Sequence[Any]) -> None:
        for spot, node in zip(self.selected.lineage(), path, strict=True):
            spot.means = spot.means or []
            spot.means.append(node.mean)
            spot.steps.append(len(self.steps))
        self.steps.append(
            Step(Action.BACK_UP, self.selected, self.steps[-1].value, number=len(self.explorations))
        )
