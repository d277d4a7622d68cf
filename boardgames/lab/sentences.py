"""One plain sentence for each step, and one for the whole search."""

from boardgames.games.base import Turn
from boardgames.lab.trace import Action, Spot, Step, Trace
from boardgames.search.display import show
from boardgames.search.result import Bound

_IN_WORDS = {Bound.EXACT: "", Bound.LOWER: "at least ", Bound.UPPER: "at most "}


def player(spot: Spot) -> str:
    return "Chance" if spot.turn is Turn.CHANCE else spot.turn.name


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def heading(trace: Trace) -> str:
    """What was searched, and how."""
    problem = trace.problem
    parts = [problem.entry.title + ("" if problem.is_tree else f" on {problem.game.title}")]
    if problem.depth is not None:
        parts.append(f"depth {problem.depth}")
    if not problem.samples:
        parts += ["move ordering"] * problem.ordering + ["transposition table"] * problem.table
    return ", ".join(parts)


def summary(trace: Trace) -> str:
    value = trace.problem.show(trace.result.value)
    if trace.problem.samples:
        choice = f"The most visited move is {trace.move}, with" if trace.move else "The root has"
        return f"{choice} a mean of {value} after {counted(trace.leaves, 'playout')}."
    choice = f"The best move is {trace.move}, worth" if trace.move else "The root is worth"
    work = f"{counted(trace.nodes, 'node')} and evaluated {counted(trace.leaves, 'leaf', 'leaves')}"
    return f"{choice} {value} to MAX. The search visited {work}."


def sentence(trace: Trace, at: int) -> str:
    step = trace.steps[at]
    match step.action:
        case Action.PASS:
            return _begin_pass(trace, step)
        case Action.ENTER:
            return _enter(trace, step)
        case Action.LEAF:
            return _leaf(trace, step)
        case Action.RECALL:
            return f"This position was searched before, so the table answers: {_worth(trace, step)}."
        case Action.UPDATE | Action.KEEP | Action.ADD:
            return _take_in(trace, step, at)
        case Action.PRUNE:
            return _prune(trace, step, trace.steps[at + 1])
        case Action.RETURN:
            return _return(trace, step)
        case _:
            return _playout(trace, step)


def _worth(trace: Trace, step: Step) -> str:
    return _IN_WORDS[step.bound] + trace.problem.show(step.value or 0)


def _is_negamax(trace: Trace) -> bool:
    return trace.problem.entry.name == "negamax"


def _begin_pass(trace: Trace, step: Step) -> str:
    if step.number == 1:
        return "Pass 1: search one move deep, so that an answer is ready at once."
    first = ", trying the last pass's best moves first" if trace.problem.ordering else ""
    return f"Pass {step.number}: start again from the root and search to depth {step.number}{first}."


def _enter(trace: Trace, step: Step) -> str:
    spot, show_value = step.spot, trace.problem.show
    where = f"After {spot.name}," if spot.parent else "At the root,"
    if spot.turn is Turn.CHANCE:
        task = f"chance decides, so average its {counted(len(spot.children), 'outcome')}"
    elif len(spot.children) == 1:
        task = f"{player(spot)} has just one move"
    else:
        aim = "best for itself" if _is_negamax(trace) else "largest" if spot.turn is Turn.MAX else "smallest"
        task = f"{player(spot)} looks for the {aim} of {len(spot.children):,} moves"
    if step.window is None:
        return f"{where} {task}."
    alpha, beta = map(show_value, step.window)
    return f"{where} {task}, starting with α = {alpha} and β = {beta}."


def _leaf(trace: Trace, step: Step) -> str:
    worth = _worth(trace, step)
    if _is_negamax(trace):
        worth += f" to {'MIN' if step.spot.turn is Turn.MIN else 'MAX'}, whose turn it would be"
    outcome = trace.problem.game.outcome(step.spot.state)
    if outcome is None:
        how = ", the average of what lies below" if trace.problem.is_tree else ""
        return f"The depth runs out here, so take an estimate: {worth}{how}."
    return (
        f"This leaf is worth {worth}."
        if trace.problem.is_tree
        else f"{outcome.reason}, which is worth {worth}."
    )


def _take_in(trace: Trace, step: Step, at: int) -> str:
    spot, child, answer = step.spot, step.others[0], trace.steps[at - 1]
    show_value, best = trace.problem.show, trace.problem.show(step.value or 0)
    if step.action is Action.ADD:
        term = f"{child.odds} × {show(answer.value or 0)}"
        return f"Add probability times value, {term}, which brings the sum to {best}."
    gives = f"Move {child.name} gives {_worth(trace, answer)}"
    if _is_negamax(trace) and child.turn is not spot.turn:
        gives += f" to the opponent, so {show_value(-(answer.value or 0))} to {player(spot)}"
    if step.action is Action.KEEP:
        return f"{gives}, no better than the {best} that {player(spot)} has here."
    before = trace.latest(spot, at - 1)
    change = ""
    if step.window and before and before.window != step.window:
        change = f", so α rises to {best}" if spot.turn is Turn.MAX else f", so β falls to {best}"
    return f"{gives}, the best yet for {player(spot)} here{change}."


def _prune(trace: Trace, step: Step, ending: Step) -> str:
    assert step.window
    show_value = trace.problem.show
    alpha, beta = map(show_value, step.window)
    value = show_value(ending.value or 0)
    if step.spot.turn is Turn.CHANCE:
        if (ending.value or 0) <= step.window[0]:
            return f"At best this averages {value}, and MAX needs over {alpha}, so skip the rest."
        return f"At worst this averages {value}, and MIN needs under {beta}, so skip the rest."
    if trace.problem.entry.name == "star1":  # its windows also come from the odds and the bounds
        if step.spot.turn is Turn.MAX:
            return (
                f"MAX can already get {value} here, and more than {beta} changes nothing, so skip the rest."
            )
        return (
            f"MIN can already hold this to {value}, and less than {alpha} changes nothing, so skip the rest."
        )
    if step.spot.turn is Turn.MAX:
        return f"MAX can already get {value} here, and MIN has {beta} elsewhere, so skip the rest."
    return f"MIN can already hold this to {value}, and MAX has {alpha} elsewhere, so skip the rest."


def _return(trace: Trace, step: Step) -> str:
    spot, worth = step.spot, _worth(trace, step)
    if step.bound is not Bound.EXACT:
        return f"This node is worth {worth}: only a bound, but enough to rule it out."
    if spot.turn is Turn.CHANCE:
        return f"On average this node is worth {worth}."
    if spot.parent is None:
        mine = f" to {player(spot)}" if _is_negamax(trace) else ""
        return f"{player(spot)} chooses move {step.others[0].name}, and the root is worth {worth}{mine}."
    return f"{player(spot)} would choose {step.others[0].name} here, so {worth} goes up to the parent."


def _playout(trace: Trace, step: Step) -> str:
    spot, worth = step.spot, _worth(trace, step)
    match step.action:
        case Action.SELECT if spot.parent is None:
            why = (
                "chance rolls an outcome not yet seen"
                if spot.turn is Turn.CHANCE
                else "it has an untried move"
            )
            return f"Playout {step.number}: select the root, since {'it is a leaf' if spot.is_leaf else why}."
        case Action.SELECT:
            how = "weighing each move's mean against how seldom it was tried"
            return f"Playout {step.number}: select {spot.address()}, {how}."
        case Action.EXPAND:
            return f"Expand: add the node after {spot.name} to the tree."
        case Action.SIMULATE if not step.number:
            return f"Simulate: no move is left to play from here, and the value is {worth}."
        case Action.SIMULATE:
            return f"Simulate: play {counted(step.number, 'random move')} from here, which ends at {worth}."
        case _:
            return f"Back up: each node on the path gains a visit and takes {worth} into its mean."


def step_row(trace: Trace, at: int) -> tuple[str, str, str, str, str, str]:
    """A line of the step table: step, node, alpha, beta, action, pruned."""
    step, show_value = trace.steps[at], trace.problem.show
    alpha, beta = map(show_value, step.window) if step.window else ("", "")
    action, pruned = str(step.action), ""
    if step.action is Action.PRUNE:
        pruned = ", ".join(spot.name for spot in step.others)
    elif step.action is Action.PASS:
        action = f"pass {step.number}"
    elif step.value is not None:
        action = f"{'sum' if step.action is Action.ADD else action} {show_value(step.value, step.bound)}"
    return str(at + 1), step.spot.address(), alpha, beta, action, pruned


STEP_COLUMNS = ("Step", "Node", "α", "β", "Action", "Pruned")
