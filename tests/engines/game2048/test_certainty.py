"""The written evaluation calls a jam certain exactly when it is."""

from functools import cache

import pytest

from boardgames.engines.base import Evaluation, Limits
from boardgames.engines.catalog import make_engine
from boardgames.engines.game2048.heuristic import safety
from boardgames.engines.game2048.wording import percent
from boardgames.engines.players import make_player
from boardgames.engines.playing import play_game, seats_of
from boardgames.games.game2048 import Game2048

CLASSIC, DUEL = Game2048(), Game2048("duel")


def ratings(game, state, depth):
    limits = Limits(depth=depth, candidates=True, evaluation=Evaluation.WRITTEN)
    return dict(make_engine(game).analyse(state, limits).candidates)


@cache
def jams(state, tiles, of_placements):
    """By the rules alone. `of_placements` is `all` for any luck, and `any` for a hostile placer."""
    if state.due and not tiles:
        return False
    onward = (jams(CLASSIC.play(state, m), tiles - state.due, of_placements) for m in CLASSIC.moves(state))
    return (of_placements if state.due else all)(onward)


def last_positions(seed):
    state = CLASSIC.start()
    line = play_game(CLASSIC, seats_of([make_player(CLASSIC, "random")]), state, seed).line
    states = [state := CLASSIC.play(state, move) for move in line]
    return states[-9:-1]


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_points_on_the_way_do_not_hide_a_certain_jam(depth):
    state = CLASSIC.parse_position("64,64,16,32/16,32,64,128/32,64,128,256/64,128,256,512")
    engine, rating = make_engine(CLASSIC), ratings(CLASSIC, state, depth)["left"]
    assert engine.label(state, rating) == "0% safe"
    assert engine.describe(state, rating) == "The board is about to jam"


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("game", [CLASSIC, DUEL], ids=["classic", "duel"])
def test_the_labels_agree_with_the_rules_at_the_end_of_games(game, depth):
    engine, seen = make_engine(game), set()
    for state in (state for seed in range(25) for state in last_positions(str(seed))):
        for move, rating in ratings(game, state, depth).items():
            after = CLASSIC.play(state, move)
            is_forced = game.duel and jams(after, depth - 1, any)
            is_certain = is_forced or jams(after, depth + 1, all)
            label, words = engine.label(state, rating), engine.describe(state, rating)
            assert label.startswith(("0%", "100%")) == words.endswith("to jam") == is_certain, (state, move)
            seen.add(is_certain)
    assert seen == {True, False}


@pytest.mark.parametrize("fit", [safety.CLASSIC, safety.DUEL])
@pytest.mark.parametrize("tidiness", [0, 1e-9, 1e9])
def test_an_estimate_is_never_a_certainty_for_either_side(fit, tidiness):
    chance = fit.chance(bytes(range(16)), tidiness)
    assert not {percent(chance), percent(1 - chance)} & {"0%", "100%"}


def test_a_slight_chance_is_not_rounded_up():
    assert [percent(chance) for chance in (0, 1e-7, 0.001, 1)] == ["0%", "<0.1%", "0.1%", "100%"]
    assert [percent(chance) for chance in (0.099, 0.0996)] == ["9.9%", "10%"]
