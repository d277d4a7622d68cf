"""The algorithms side by side on one input, and how their work grows with depth."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from boardgames.games.base import Value
from boardgames.lab.problem import Cancelled, Problem, never
from boardgames.lab.sentences import counted
from boardgames.lab.sizing import MAX_COUNTED, SizeEstimate, meets_chance
from boardgames.lab.trace import Trace
from boardgames.search.budget import Budget
from boardgames.search.core import MisfitError, StoppedError
from boardgames.search.observer import Observer, Window
from boardgames.search.result import Result

MAX_POINTS = 12  # depths on a curve
_TOO_LARGE = f"Over {MAX_COUNTED:,} nodes; choose a smaller depth"

Curve = tuple[tuple[int, float], ...]
"""The leaves evaluated at each depth in plies."""


@dataclass(frozen=True)
class Row:
    title: str
    problem: Problem
    move: str = ""
    value: str = ""
    nodes: int | None = None
    """None until it has run, or if it cannot."""
    leaves: int = 0
    remark: str = "Searching…"
    curve: Curve = ()
    """Only for the rows that are plotted."""


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...]
    all_leaves: int | None = None
    """What a search with no pruning evaluates."""
    unpruned: Curve = ()
    """The same at each depth. It is an estimate for as long as `all_leaves` is not known."""
    finished: bool = False

    @property
    def curves(self) -> dict[Curve, list[Row]]:
        """Each different curve, with the rows that share it."""
        sharing: dict[Curve, list[Row]] = {}
        for row in self.rows:
            if row.curve:
                sharing.setdefault(row.curve, []).append(row)
        return sharing

    def with_row(self, new: Row) -> "Comparison":
        return replace(self, rows=tuple(new if row.problem is new.problem else row for row in self.rows))

    def saved(self, row: Row) -> float | None:
        """The share of the leaves that a row did not evaluate. A playout is no leaf, so it has none."""
        if self.all_leaves is None or row.nodes is None or row.problem.samples:
            return None
        return 1 - row.leaves / self.all_leaves


def effective_branching(curve: Curve) -> float:
    """The b for which b ** depth is the number of leaves at the curve's end."""
    depth, leaves = curve[-1]
    return math.pow(leaves, 1 / depth)


def perfectly_ordered(unpruned: Curve) -> Curve:
    """The leaves of alpha-beta's minimal tree, exact if the nodes of each level branch alike."""
    strategies, above, points = [1.0, 1.0], 1.0, []
    for depth, leaves in unpruned:
        strategies[depth % 2] *= leaves / above  # a strategy meets every move of one player only
        above = leaves
        points.append((depth, sum(strategies) - 1))  # the two strategies share one leaf
    return tuple(points)


class _Census(Observer):
    """Counts a search's nodes level by level, which gives the leaves of every shallower search too."""

    def __init__(self) -> None:
        self.level = -1
        self.nodes, self.ends = Counter[int](), Counter[int]()

    def enter(self, state: Any, window: Window | None) -> None:
        self.level += 1
        self.nodes[self.level] += 1

    def leaf(self, value: Value) -> None:
        self.ends[self.level] += 1
        self.level -= 1

    def leave(self, result: Result) -> None:
        self.level -= 1

    def curve(self) -> list[tuple[int, int]]:
        levels = sorted(self.nodes)[1:]
        return [(d, self.nodes[d] + sum(n for level, n in self.ends.items() if level < d)) for d in levels]


def compare(problem: Problem, cancelled: Cancelled = never) -> Iterator[Comparison]:
    """Yields the comparison again each time that more of it is known, the quick searches first."""
    estimate = SizeEstimate(problem, cancelled)
    depth = estimate.usual_depth() if problem.depth is None else problem.depth
    problem = replace(problem, depth=depth, ordering=False, table=False)
    has_chance = meets_chance(problem)
    rows = _rows(problem, has_chance)
    plain = next(row for row in rows if row.problem.algorithm == ("expectimax" if has_chance else "minimax"))
    pruner = "star1" if has_chance else "alphabeta"
    too_large = not problem.is_tree and estimate.whole_size(depth) > MAX_COUNTED
    comparison = Comparison(tuple(rows), unpruned=() if problem.is_tree else estimate.leaves_by_depth(depth))
    yield comparison
    for row in sorted(rows, key=lambda row: _priority(row, plain, pruner)):
        census = _Census() if row is plain else None
        unpruned = not (row.problem.entry.prunes or row.problem.samples)
        done = replace(row, remark=_TOO_LARGE) if too_large and unpruned else _run(row, census, cancelled)
        if done.nodes is not None and census and (curve := census.curve()):
            done = replace(done, curve=tuple(curve))
            comparison = replace(comparison, all_leaves=done.leaves, unpruned=done.curve)
        elif done.nodes is not None and row.problem.algorithm == pruner:
            yield comparison.with_row(done)
            done = replace(done, curve=tuple(_curve(done, cancelled)))
        yield (comparison := comparison.with_row(done))
    yield replace(comparison, finished=True)


def savings(trace: Trace, cancelled: Cancelled = never) -> str:
    """What each switch that is on saves, found by searching again with that one off."""
    problem, remarks = trace.problem, []
    switches = ("Ordering", replace(problem, ordering=False)), ("The table", replace(problem, table=False))
    for name, without in switches:
        if without == problem or problem.samples:
            continue
        row = _run(Row(name, without), None, cancelled)
        if row.nodes is None:
            remarks.append(f"{name} saves over {MAX_COUNTED - trace.nodes:,} nodes.")
        elif row.nodes > trace.nodes:
            saved = row.nodes - trace.nodes
            remarks.append(f"{name} saves {saved:,} of {row.nodes:,} nodes ({saved / row.nodes:.0%}).")
        elif row.nodes < trace.nodes:
            remarks.append(f"{name} costs {counted(trace.nodes - row.nodes, 'more node')} here.")
        elif problem.is_tree and not without.table and problem.table:
            remarks.append("The table saves nothing: no two paths meet in a written tree.")
        else:
            remarks.append(f"{name} saves nothing here.")
    return " ".join(remarks)


def _priority(row: Row, plain: Row, pruner: str) -> int:
    """The plot's rows come first, and the searches that only repeat the plain one's work last."""
    if row.problem.algorithm == pruner or row.problem.samples:
        return 0
    return 1 if row is plain else 2 if row.problem.entry.prunes else 3


def _rows(problem: Problem, has_chance: bool) -> list[Row]:
    rows = []
    for name in ("minimax", "negamax", "alphabeta", "deepening", "expectimax", "star1", "mcts"):
        variant = replace(problem, algorithm=name)
        rows.append(Row(title := variant.entry.title, variant))
        if name == ("star1" if has_chance else "alphabeta"):
            rows.append(Row(f"{title} + ordering", replace(variant, ordering=True)))
            if not problem.is_tree:  # no two paths meet in a tree
                rows.append(Row(f"{title} + table", replace(variant, table=True)))
                rows.append(Row(f"{title} + both", replace(variant, ordering=True, table=True)))
    return rows


def _run(row: Row, observer: Observer | None, cancelled: Cancelled) -> Row:
    problem = row.problem
    search = problem.search(observer)
    search.should_stop = Budget(cancelled, work=MAX_COUNTED)
    try:
        result = problem.solve(search)
    except MisfitError:
        return replace(
            row, remark="Needs bounds on the values" if problem.entry.takes_chance else "Cannot search chance"
        )
    except StoppedError:
        result = None
    if cancelled():
        raise StoppedError
    if result is None or search.should_stop():
        return replace(row, remark=_TOO_LARGE)
    move = problem.game.format_move(problem.state, result.line[0]) if result.line else "none"
    return Row(row.title, problem, move, problem.show(result.value), search.nodes, search.leaves, "")


def _curve(row: Row, cancelled: Cancelled) -> list[tuple[int, int]]:
    problem, points = row.problem, []
    deepest = problem.depth or SizeEstimate(problem).height
    for depth in sorted({-(-deepest * point // MAX_POINTS) for point in range(1, MAX_POINTS + 1)}):
        shallower = replace(problem, depth=depth)
        search = shallower.search(None, cancelled)
        shallower.solve(search)
        if shallower.plies:
            points.append((int(shallower.plies), search.leaves))
        if not search.met_horizon and search.leaves == row.leaves:
            break
    return points
