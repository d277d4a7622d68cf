from dataclasses import replace

import pytest

from boardgames.lab import recorder
from boardgames.lab.compare import compare, effective_branching, perfectly_ordered, savings
from boardgames.lab.lessons import LESSONS
from boardgames.lab.looks import Moment, Status
from boardgames.lab.pseudocode import listing
from boardgames.lab.recorder import record
from boardgames.lab.sentences import sentence, step_row, summary
from boardgames.lab.sizing import SizeEstimate, TooLargeError
from boardgames.search.catalog import ALGORITHMS
from boardgames.search.convention import Convention, Cutoff, Fail, Order, Update
from boardgames.search.core import MisfitError, StoppedError

CLASSIC = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
LESSON = {lesson.title: lesson for lesson in LESSONS}


def looks_of(trace, at=None):
    moment = Moment(trace, trace.last if at is None else at)
    return {spot.address(): moment(spot) for spot in trace.root.walk()}


def test_a_bound_is_shown_as_a_bound(traced):
    trace = traced("XOX/OX./..O x", game="tictactoe")
    looks = looks_of(trace)
    assert [looks[move].value for move in "678"] == ["0", "+1", "≤ +1"]
    assert looks["8 › 7"] == (Status.PRUNED, "", (), True)
    assert looks["8 › 7 › 6"] == (Status.PRUNED, "", (), False)
    assert [name for name, look in looks.items() if look.status is Status.BEST] == ["root", "7"]
    assert "MIN can already hold this to +1, and MAX has +1 elsewhere, so skip the rest." in [
        sentence(trace, at) for at in range(len(trace.steps))
    ]


def test_a_pruned_leaf_never_supplies_a_value(traced):
    trace = traced("[[3, 12, 8], [2, -99, 6]]")
    assert looks_of(trace)["2"].value == "≤ 2"
    assert -99 not in [step.value for step in trace.steps]


def test_a_step_shows_nothing_that_comes_later(traced):
    trace = traced(CLASSIC)
    at = next(at for at in range(trace.last) if step_row(trace, at)[4] == "prune")
    assert step_row(trace, at)[1:] == ("2", "3", "2", "prune", "2, 3")
    before, after = looks_of(trace, at - 1), looks_of(trace, at)
    assert (before["2 › 2"].status, after["2 › 2"].status) == (Status.WAITING, Status.PRUNED)
    assert after["2"] == (Status.CURRENT, "≤ 2", ("α 3", "β 2"), False)
    assert (after["root"].value, after["3"].value) == ("≥ 3", "")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "position", ["min(max(1, min(4, -2)), 0, [[5], 2, 9])", "7", "chance(1, [2, chance(0: 3, 1: 4)])"]
)
@pytest.mark.parametrize(
    "convention", [Convention(), Convention(Cutoff.STRICT, Fail.HARD, Order.REVERSE, Update.AFTER)]
)
def test_every_step_has_a_sentence_and_a_lit_line(traced, algorithm, position, convention):
    if "chance" in position and not ALGORITHMS[algorithm].takes_chance:
        with pytest.raises(MisfitError, match="expectimax"):
            traced(position, algorithm)
        return
    trace = traced(position, algorithm, playouts=12, convention=convention)
    for at in range(len(trace.steps)):
        assert sentence(trace, at).endswith(".")
        assert any(line.lit for line in listing(trace, at))
        assert looks_of(trace, at)["root"].status is not Status.HIDDEN


def test_deepening_starts_each_pass_afresh():
    trace = record(LESSON["Deeper and deeper"].problem())
    ends = trace.pass_ends
    assert [trace.best_line(at)[1].name for at in ends] == ["A", "B", "B"]
    assert looks_of(trace, ends[0])["A › 1"].status is Status.HIDDEN
    assert looks_of(trace, trace.passes[1])["A"] == (Status.WAITING, "", (), False)


def test_mcts_shows_its_four_phases_with_visits_and_means(traced):
    trace = traced("[1, 5]", "mcts", playouts=2)
    assert [step.action for step in trace.steps] == ["select", "expand", "simulate", "back up"] * 2
    assert looks_of(trace, 3)["root"][1:3] == ("1", ("n 1",))
    assert looks_of(trace)["root"][1:3] == ("3", ("n 2",))


def test_mcts_shows_the_figures_by_which_it_selects(traced):
    trace = traced("min(1, 5)", "mcts", playouts=4, exploration=2)
    assert sentence(trace, 11).endswith("first move has the largest UCB: −1 + 2 × √(ln 3 / 2) = 0.48.")
    assert [looks_of(trace, 11)[move].notes for move in "12"] == [("n 2", "UCB 0.48"), ("n 1", "UCB −2.9")]
    assert looks_of(traced("[1, 5]", "mcts", playouts=50, exploration=0))["1"].notes == ("n 1",)


def test_an_unnamed_move_never_reads_like_a_value_and_min_is_given_its_own_summary(traced):
    trace = traced("min(12, 9)", "minimax")
    assert sentence(trace, 4) == "The second move gives 9, the best yet for MIN here."
    assert summary(trace).startswith("MIN does best with the second move, which holds MAX to 9.")


def test_static_values_rule_the_horizon_and_the_ordering(traced):
    horizon = LESSON["The horizon effect"].problem()
    assert [record(replace(horizon, depth=depth)).line[0] for depth in (2, 3)] == ["Check", "Accept"]
    ordered = traced("max(A: [2, 9] ~1, B: [3, 5] ~4)", ordering=True)
    assert [spot.path() for spot in ordered.pruned()] == [["A", "2"]]


def test_open_lines_after_each_first_move():
    trace = record(replace(LESSON["Counting open lines"].problem(), algorithm="minimax"))
    assert [looks_of(trace)[square].value for square in "125"] == ["−1", "−2", "+1"]


def test_the_lessons_cover_the_textbook_and_say_what_happens(vectors):
    positions = {lesson.settings["position"] for lesson in LESSONS}
    assert {case["position"] for case in vectors("textbook")["cases"]} <= positions
    best, worst = (record(LESSON[f"{order} move order"].problem()) for order in ("Best", "Worst"))
    assert (best.leaves, worst.leaves) == (7, 12)
    assert savings(record(replace(worst.problem, ordering=True))) == "Ordering saves 7 of 22 nodes (32%)."
    assert "recall" in [step.action for step in record(LESSON["Two roads, one position"].problem()).steps]
    beads = LESSON["A bead for a bead"].problem()
    assert [record(replace(beads, depth=depth)).result.value for depth in (1, 2)] == [1, 0]


@pytest.mark.parametrize(
    ("game", "algorithm"), [("beads", "minimax"), ("beads", "alphabeta"), ("2048", "star1")]
)
def test_too_large_a_search_is_refused_before_it_starts(problem, monkeypatch, game, algorithm):
    monkeypatch.delattr(recorder, "_Recorder")
    with pytest.raises(TooLargeError, match=r"100,000 nodes; depth \d would fit") as caught:
        record(problem("", algorithm, game, depth=40))
    fitting = problem("", algorithm, game, depth=caught.value.depth)
    search = fitting.search()
    fitting.solve(search)
    assert 1000 < search.nodes <= 100_000


def test_a_hopeful_forecast_is_still_caught(problem, monkeypatch):
    monkeypatch.setattr(recorder, "MAX_NODES", 1000)
    with pytest.raises(TooLargeError):
        record(problem("", "alphabeta", "tictactoe"))


def test_the_table_lets_the_whole_of_tic_tac_toe_through(problem):
    whole = problem("", "minimax", "tictactoe", table=True)
    assert SizeEstimate(whole).check(whole) is None


def test_a_trace_can_be_cancelled(problem):
    with pytest.raises(StoppedError):
        record(problem(CLASSIC), lambda: True)


def test_compare_gives_each_algorithm_its_share_and_its_curve(problem):
    *_, comparison = compare(problem("XOX/OX./..O x", game="tictactoe"))
    rows = {row.title: row for row in comparison.rows}
    assert {(row.move, row.value) for row in comparison.rows if not row.problem.samples} == {("7", "+1")}
    assert comparison.saved(rows["Alpha-beta"]) == pytest.approx(0.2)
    assert rows["Minimax"].curve == comparison.unpruned == ((1, 3), (2, 5), (3, 5))
    assert rows["Alpha-beta"].curve[-1] == (3, 4)
    assert rows["Alpha-beta + table"] in comparison.curves[rows["Alpha-beta"].curve]
    assert effective_branching(comparison.unpruned) ** 3 == pytest.approx(5)


def test_compare_says_which_algorithms_do_not_fit(problem):
    *_, comparison = compare(problem("max(A: 5, B: chance(10, 0, 6))"))
    rows = {row.title: row for row in comparison.rows}
    assert (rows["Alpha-beta"].nodes, rows["Alpha-beta"].remark) == (None, "Cannot search chance")
    assert rows["Star1"].value == rows["Expectimax"].value == "16/3"


@pytest.mark.parametrize(("leaves", "branching"), [(27, "3"), (16, "2"), (24, "4x3x2")])
def test_the_line_of_perfect_ordering_is_what_alpha_beta_reads_at_best(traced, leaves, branching):
    # Where all leaves are equal, every first move is a best one.
    *_, comparison = compare(traced(f"{[0] * leaves} branching {branching}", "alphabeta").problem)
    pruned = next(row for row in comparison.rows if row.title == "Alpha-beta")
    assert dict(perfectly_ordered(comparison.unpruned)) == pytest.approx(dict(pruned.curve))
