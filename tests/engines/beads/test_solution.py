import random
import shutil
from array import array
from itertools import combinations

import pytest

from boardgames.engines.beads.solution import _layout, _vectors, layer
from boardgames.engines.beads.solution._dense import Step, Sweep
from boardgames.engines.beads.solution._probe import UNKNOWN
from boardgames.engines.beads.solution._sparse import Retreat
from boardgames.engines.beads.solution.build import Build
from boardgames.engines.beads.solution.memory import BLOCK_BYTES, zeroed_words
from boardgames.engines.beads.solution.planes import Planes, Workspace
from boardgames.engines.beads.solution.reader import Solution
from boardgames.games.beads import Beads, BeadsState, is_capture
from tools.beads.check_solution import check

BEADS = 5
each_rule_set = pytest.mark.parametrize("rules", Beads.rule_sets)


def solve(rules, folder, beads, **limit):
    (folder / rules).mkdir(parents=True)
    Build(rules, folder / rules, **limit).solve(list(range(1, beads + 1)), 2, lambda beads, ply: None)
    return Solution(rules, folder)


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solution")
    for rules in Beads.rule_sets:
        solve(rules, folder, BEADS)
    return folder


def placements(beads):
    for points in combinations(range(25), beads):
        for colouring in range(2**beads - 1):
            us = sum(1 << point for index, point in enumerate(points) if colouring >> index & 1)
            yield us, sum(1 << point for point in points) - us


def textbook_results(game, most_beads, ply_limit):
    """The value and the distance of each position that is not drawn."""
    results = {}
    for beads in range(1, most_beads + 1):
        undecided = {}
        for position in placements(beads):
            state = BeadsState(*position, True)
            after = (game.play(state, move) for move in game.board_moves(state))
            undecided[position] = [(each.mover, each.other) for each in after]
        results |= {position: (-1, 0) for position, successors in undecided.items() if not successors}
        for ply in range(1, ply_limit + 1):
            news = {}
            for position in undecided.keys() - results.keys():
                values = {results.get(successor, (0,))[0] for successor in undecided[position]}
                if -1 in values or values == {1}:
                    news[position] = (1 if -1 in values else -1, ply)
            results |= news
    return results


@each_rule_set
def test_counts_and_longest_wins_equal_the_tables(solved, vectors, rules):
    solution = Solution(rules, solved)
    for beads in range(2, BEADS + 1):
        known = [
            part
            for part in vectors("beads-endgames")["slices"]
            if part["rules"] == rules and part["mover"] + part["other"] == beads
        ]
        summary = solution.summary(beads)
        assert set(summary.slices()) == {
            (part["mover"], part["other"], part["win"], part["draw"], part["loss"]) for part in known
        }
        assert max(part["longest"] for part in known) - summary.longest_win in (0, 1)  # a loss may be longer
        assert solution.most_plies(*summary.example) == summary.longest_win


@pytest.mark.parametrize(("rules", "ply_limit"), [("traditional", 2), ("compulsory", 3)])
def test_every_result_and_distance_is_exact_at_a_ply_limit(tmp_path, rules, ply_limit):
    solution = solve(rules, tmp_path, 3, ply_limit=ply_limit)
    expected = textbook_results(Beads(rules), 3, ply_limit)
    for position in placements(3):
        assert (solution.value(*position), solution.most_plies(*position)) == expected.get(
            position, (0, None)
        )


@pytest.mark.parametrize(("rules", "ply_limit"), [("traditional", 7), ("compulsory", 4), ("compulsory", 5)])
def test_the_checker_agrees_where_the_ply_limit_bites(tmp_path, solved, rules, ply_limit):
    solution = solve(rules, tmp_path, 4, ply_limit=ply_limit)
    assert solution.summary(4).longest_win == ply_limit < Solution(rules, solved).summary(4).longest_win
    assert check(tmp_path / rules, 100, seed=1) == 0


def test_a_slide_into_a_win_that_needs_every_ply_saves_the_game(tmp_path):
    game = Beads()
    solution, whole = (solve("traditional", tmp_path / str(n), 4, ply_limit=n) for n in (5, 6))
    rng, saved = random.Random(1), 0
    for _ in range(3000):
        us, *them = (1 << point for point in rng.sample(range(25), 4))
        state = BeadsState(us, sum(them), True)
        if (whole.value(us, state.other), whole.most_plies(us, state.other)) == (-1, 6):
            after = [game.play(state, move) for move in game.moves(state) if not is_capture(move)]
            assert {solution.value(each.mover, each.other) for each in after} == {1}
            assert solution.value(us, state.other) == 0
            saved += 1
    assert saved


@each_rule_set
def test_the_checker_confirms_a_solution(solved, rules):
    assert check(solved / rules, 60, seed=1) == 0


@pytest.mark.parametrize("byte", [b"\0", b"\xff"])
def test_the_checker_finds_wrong_entries(solved, tmp_path, byte):
    shutil.copytree(solved / "single", tmp_path / "single")
    with (tmp_path / "single" / "05.wins").open("r+b") as file:
        file.seek(2 * BLOCK_BYTES)
        file.write(byte * 6 * BLOCK_BYTES)
    assert check(tmp_path / "single", 60, seed=1) > 0


@each_rule_set
@pytest.mark.parametrize("way", ["dense", "sparse", "narrow"])
def test_every_way_of_working_writes_the_same_files(solved, tmp_path, monkeypatch, rules, way):
    if way == "narrow":
        monkeypatch.setattr(_vectors, "USE_WIDE", False)
    else:
        monkeypatch.setattr(layer, "sparse_limit", lambda beads: 0 if way == "dense" else 10**9)
    solve(rules, tmp_path, 4)
    for path in (tmp_path / rules).iterdir():
        assert path.read_bytes() == (solved / rules / path.name).read_bytes()


@pytest.mark.parametrize("wide", {False, _vectors.USE_WIDE})
@pytest.mark.parametrize(("rules", "beads"), [("traditional", 8), ("compulsory", 8), ("single", 24)])
def test_a_sweep_makes_the_moves_of_the_rules_in_long_vectors(monkeypatch, rules, beads, wide):
    """The planes that it reads are noise, so only the right bit of the right successor can agree."""
    monkeypatch.setattr(_vectors, "USE_WIDE", wide)
    game, rng, workspace = Beads(rules), random.Random(beads), Workspace([beads])
    noise = (rng.getrandbits(800_024) & rng.getrandbits(800_024)).to_bytes(100_003, "little")
    sources = {n: zeroed_words(_layout.plane_words(n)) for n in range(1, beads + 1)}
    for n in range(1 if game.rules != "single" else beads - 1, beads + 1):
        sources[n][:] = (noise * (len(sources[n]) // len(noise) + 1))[: len(sources[n])]

    def is_set(plane, state):
        address = _layout.locate(state.mover, state.other)
        return bool(plane[address // 8] >> address % 8 & 1)

    planes = Planes(rules, beads, workspace)
    sweeps = [Sweep(planes, step, sources, 1) for step in (Step.WIN_BY_CAPTURE, Step.WIN_BY_SLIDE)]
    numbers = set()
    for _ in range(300):
        points = [1 << point for point in rng.sample(range(25), beads)]
        address = _layout.locate(sum(points[: beads // 2]), sum(points[beads // 2 :]))
        state = BeadsState(*_layout.position_at(address, beads, planes.sets), True)  # noise has no symmetry
        if (number := address >> beads) not in numbers:
            numbers.add(number)
            for sweep in sweeps:
                sweep.run(number, number + 1, False)
        after = [game.play(state, move) for move in game.board_moves(state)]
        expected = any(
            is_set(sources[(s.white | s.black).bit_count()], BeadsState(s.white, s.black, True))
            for s in after
        )
        assert is_set(planes.wins, state) == expected


def test_the_slow_wins_of_14_beads_have_room_for_their_distances():
    beyond_9_plies = 24_500_000  # in `traditional`, rounded up; a short search misses many of them
    assert layer.late_limit(14) >= beyond_9_plies


def test_look_ups_in_bulk_and_beyond_the_layers(solved):
    solution, positions = Solution("single", solved), list(placements(2))
    movers, others = (array("I", side) for side in zip(*positions, strict=True))
    assert list(array("b", solution.probe.values(movers, others))) == [solution.value(*p) for p in positions]
    assert solution.beads == BEADS
    for us, them in (0b111, 0b111000), (1, 1), (1, 0), (1 << 25, 1), (1, 1 << 31):
        assert (solution.value(us, them), solution.most_plies(us, them)) == (None, None)
        assert solution.probe.is_won(us, them) == UNKNOWN
    assert (Solution("single").beads, Solution("single").value(1, 2)) == (0, None)


def test_a_damaged_block_gives_no_answer_and_one_notice(solved, tmp_path):
    shutil.copytree(solved / "single", tmp_path / "single")
    path = tmp_path / "single" / "03.wins"
    data = bytearray(path.read_bytes())
    data[BLOCK_BYTES + 9] ^= 4
    path.write_bytes(data)
    damaged, sound = Solution("single", tmp_path), Solution("single", solved)
    assert damaged.notices() == []
    assert {damaged.value(*p) for p in placements(3) if damaged.value(*p) != sound.value(*p)} == {None}
    (notice,) = damaged.notices()
    assert "03.wins is damaged" in notice
    assert damaged.notices() == []


def test_compiled_code_refuses_what_would_crash_it(solved):
    planes = Planes("single", 3, Workspace([3]))
    for call in (
        lambda: Planes("single", 12, Workspace([3])),
        lambda: Sweep(planes, Step.WIN_BY_SLIDE, {3: bytes(8)}, 1),
        lambda: Sweep(planes, Step.LOSE_BY_CAPTURE, {}, 1).run(0, 10**6, True),
        lambda: Retreat(planes, True).find(array("Q", [10**9])),
        lambda: Solution("single", solved).probe.values(array("I", [1]), array("I")),
        lambda: _layout.set_count(25),
    ):
        with pytest.raises(ValueError):
            call()
