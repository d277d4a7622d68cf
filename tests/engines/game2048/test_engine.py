from dataclasses import replace
from random import Random

import pytest

from boardgames.engines.base import Evaluation, Limits, Proof, Stop
from boardgames.engines.catalog import make_engine
from boardgames.engines.game2048 import series
from boardgames.engines.match import Series, play_match
from boardgames.engines.players import make_player
from boardgames.engines.playing import play_game
from boardgames.games.base import Turn
from boardgames.games.game2048 import Game2048, State2048

CLASSIC, DUEL = Game2048(), Game2048("duel")
PLAYERS = [(CLASSIC, Evaluation.LEARNED), (CLASSIC, Evaluation.WRITTEN), (DUEL, Evaluation.WRITTEN)]
TIDY = "1024,512,128,32/16,32,64,8/4,8,2,0/2,0,0,0"

needs_speed = pytest.mark.skipif(not make_engine(CLASSIC).compiled, reason="plays whole games")


def analysed(game, position, **limits):
    engine, state = make_engine(game), game.parse_position(position)
    limits = {"depth": 3, "candidates": True, "evaluation": Evaluation.WRITTEN, **limits}
    return engine, state, engine.analyse(state, Limits(**limits))


def test_labels_tell_the_moves_apart_on_a_safe_board():
    engine, state, analysis = analysed(CLASSIC, "64,8,2,0/0,4,0,0/0,0,0,0/0,0,0,0")
    best, *others = (label for _, label in engine.label_moves(state, analysis.candidates))
    assert best == "99.9% safe"
    risks = [float(label.removeprefix("Risk ×")) for label in others]
    assert 1 <= risks[0] < risks[-1]


def random_game(game, seed):
    dice, state = Random(seed), game.start()
    yield state
    while moves := game.moves(state):
        yield (state := game.play(state, dice.choice(moves)))


@pytest.mark.parametrize(("game", "evaluation"), PLAYERS)
def test_every_position_of_a_game_gets_a_whole_answer(game, evaluation):
    engine = make_engine(game)
    for state in random_game(game, 1):
        analysis = engine.analyse(state, Limits(depth=2, candidates=True, evaluation=evaluation))
        assert {move for move, _ in analysis.candidates} == set(game.moves(state))
        assert analysis.move == next(iter(analysis.line), None)
        assert (analysis.move is None) == (game.outcome(state) is not None)
        for _, rating in (*analysis.candidates, (None, analysis.rating)):
            assert 0 <= engine.prospects(state, rating) <= 1
            assert 0 < len(engine.label(state, rating)) <= len("100% healthy · <0.1% risk")
            assert engine.describe(state, rating)
            assert not analysis.move or engine.regret(state, analysis.candidates[0][1], rating) >= 0
        for move in analysis.line:
            assert move in game.moves(state)
            state = game.play(state, move)


@pytest.mark.parametrize(("game", "evaluation"), PLAYERS)
@pytest.mark.parametrize("level", [1, 2, 3, pytest.param(4, marks=needs_speed)])
def test_a_seed_repeats_a_level_whatever_was_searched_before(game, evaluation, level):
    used = make_engine(game)
    for seed, state in enumerate(list(random_game(game, 2))[::17]):
        first = used.analyse(state, Limits(level, seed=seed, candidates=True, evaluation=evaluation))
        again = make_engine(game).analyse(state, Limits(level, seed=seed, evaluation=evaluation))
        assert replace(first, seconds=0, candidates=()) == replace(again, seconds=0)


def test_a_tile_s_rate_counts_the_games_that_went_beyond_it():
    rates = series.fields([State2048(bytes([largest] + [1] * 15)) for largest in (8, 11, 11, 16)])[
        "tile_rates"
    ]
    assert [rates[tile] for tile in (256, 512, 2048, 4096, 65536)] == [1, 0.75, 0.75, 0.25, 0.25]


def test_two_32768_tiles_are_merged():
    _, state, analysis = analysed(CLASSIC, "32768,32768,8,4/2,4,2,8/4,2,4,2/2,8,2,0")
    assert max(CLASSIC.play(state, analysis.move).cells) == 16


@pytest.mark.parametrize("evaluation", Evaluation)
def test_it_reports_each_depth_and_a_stop_still_gives_a_move(evaluation):
    engine, state, stop, depths = make_engine(CLASSIC), CLASSIC.parse_position(TIDY), Stop(), []

    def report(analysis):
        depths.append(analysis.depth)
        if analysis.depth == 3:
            stop.set()

    analysis = engine.analyse(state, Limits(time_ms=10**7, evaluation=evaluation), stop, report)
    assert depths[:3] == [1, 2, 3]
    assert analysis.depth == depths[-1] <= 4
    assert analysis.move in CLASSIC.moves(state)


def test_a_move_into_a_certain_end_is_avoided_and_named():
    engine, state, analysis = analysed(CLASSIC, "32,16,8,64/8,32,64,128/16,64,128,256/0,8,512,1024")
    ratings = dict(analysis.candidates)
    assert analysis.move == "down"
    assert engine.label(state, ratings["left"]) == "0% safe"
    assert engine.describe(state, ratings["left"]) == "The board is about to jam"


def test_a_tidy_board_is_safer_than_the_same_tiles_in_a_muddle():
    engine, tidy, good = analysed(CLASSIC, TIDY)
    _, muddle, bad = analysed(CLASSIC, "2,128,4,32/32,1024,8,0/8,2,512,0/64,0,0,16")
    assert engine.prospects(tidy, good.rating) > 0.9 > engine.prospects(muddle, bad.rating)
    assert engine.describe(tidy, good.rating).endswith("% to last 100 more moves")
    assert not engine.accepts_draw(muddle, bad.rating, to_move=True)


@pytest.mark.parametrize(
    ("target", "outcome", "words", "accepts"),
    [
        (103, Proof.WIN, "Player 2 wins the duel", (False, True)),
        (104, Proof.DRAW, "The scores end level", (True, True)),
        (105, Proof.LOSS, "Player 1 wins the duel", (True, False)),
    ],
)
def test_the_end_of_a_duel_is_proven_to_the_point(target, outcome, words, accepts):
    position = f"4,4,16,32/16,32,64,128/32,64,128,256/64,128,256,512 score 96 target {target}"
    engine, state, analysis = analysed(DUEL, position)
    assert (analysis.rating.outcome, engine.describe(state, analysis.rating)) == (outcome, words)
    assert tuple(engine.accepts_draw(state, analysis.rating, to_move=own) for own in (True, False)) == accepts


@pytest.mark.parametrize(("suffix", "outcome"), [("score 50", None), ("score 50 target 60", Proof.WIN)])
def test_the_placer_ends_the_round_when_it_can(suffix, outcome):
    position = f"0,2,16,32/16,32,64,128/32,64,128,256/64,128,256,512 place {suffix}"
    _, state, analysis = analysed(DUEL, position)
    assert [DUEL.format_move(state, move) for move in analysis.line] == ["4@a4"]
    assert (analysis.rating.score, analysis.rating.outcome) == (100, outcome)


@needs_speed
@pytest.mark.parametrize("evaluation", Evaluation)
def test_the_levels_are_distinct(evaluation):
    def median_tile(level, games):
        player = make_player(CLASSIC, f"{level}:evaluation={evaluation}")
        last = Series()
        for number in range(games):
            last.add(CLASSIC, play_game(CLASSIC, {Turn.MAX: player}, CLASSIC.start(), f"0 {number}"))
        return series.fields(last.ends)["median_tile"]

    assert [median_tile(level, 15) for level in "123"] == [512, 1024, 2048]


@needs_speed
@pytest.mark.parametrize("level", [2, 3, 4])
def test_each_level_wins_duels_against_the_one_below(level):
    players = make_player(DUEL, str(level)), make_player(DUEL, str(level - 1))
    *_, match = play_match(DUEL, *players, start=DUEL.start(), games=4)
    assert match.score >= 0.75


@needs_speed
@pytest.mark.parametrize(
    ("evaluation", "nodes", "rarely"),
    # The network is less sure of itself on the muddled boards of a random game.
    [(Evaluation.WRITTEN, 300_000, 0.03), (Evaluation.LEARNED, 40_000, 0.08)],
)
def test_a_review_marks_random_play_often_and_strong_play_rarely(evaluation, nodes, rarely):
    engine, marked = make_engine(CLASSIC), {"random": [], "strong": []}
    for state in random_game(CLASSIC, 3):
        if not state.due and CLASSIC.moves(state):
            review = engine.analyse(state, replace(engine.review_limits, evaluation=evaluation))
            regrets = {move: engine.regret(state, review.rating, r) for move, r in review.candidates}
            marked["random"] += [regret >= engine.review_thresholds[0] for regret in regrets.values()]
            strong = engine.analyse(state, Limits(nodes=nodes, evaluation=evaluation)).move
            marked["strong"].append(regrets[strong] >= engine.review_thresholds[0])
    assert sum(marked["random"]) > 0.2 * len(marked["random"])
    assert sum(marked["strong"]) < rarely * len(marked["strong"])
