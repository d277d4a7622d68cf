"""Every game, under every rule set, keeps the promises of the Game protocol in random play."""

import random

import pytest

from boardgames.games.base import Turn
from boardgames.games.catalog import GAMES, make_game
from boardgames.games.errors import IllegalError

ALL = [(name, rules) for name, kind in GAMES.items() for rules in kind.rule_sets or [None]]


@pytest.mark.parametrize(("name", "rules"), ALL)
@pytest.mark.parametrize("seed", range(4))
def test_random_play(name, rules, seed):
    game, rng = make_game(name, rules), random.Random(seed)
    state = game.start()
    while moves := game.moves(state):
        assert game.outcome(state) is None
        assert game.notice(state) is None
        assert len(set(moves)) == len(moves)
        if game.turn(state) is Turn.CHANCE:
            assert [move for move, _ in game.chances(state)] == moves
            assert sum(chance for _, chance in game.chances(state)) == 1
        else:
            assert game.turn(state) in game.sides
        text = game.format_position(state)
        assert game.format_position(game.parse_position(text)) == text
        assert game.moves(game.parse_position(text)) == moves
        move = rng.choice(moves)
        written = game.format_move(state, move)
        assert game.parse_move(state, written) == move == game.parse_move(state, written.upper())
        after = game.play(state, move)
        assert game.key(after) != game.key(state)
        assert hash(game.key(after)) == hash(game.key(game.play(state, move)))
        if bounds := game.value_range(state, 1):
            assert bounds[0] <= game.value(after) <= bounds[1]
        state = after
    assert game.outcome(state).reason
    with pytest.raises(IllegalError, match="after the end"):
        game.parse_move(state, written)
