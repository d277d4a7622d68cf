"""How often a review marks the 2048 moves of players of each strength, and what a move costs to review."""

import argparse
from bisect import bisect_right
from collections import Counter
from random import Random
from time import process_time

from boardgames.engines.catalog import make_engine
from boardgames.engines.players import Player, make_player
from boardgames.engines.playing import play_game
from boardgames.games.base import AnyGame
from boardgames.games.game2048 import Game2048


def sample_of_moves(game: AnyGame, name: str, count: int) -> list:
    """The player's choices in positions from whole games. Master's are in Expert's games, to save time."""
    seen, walker = [], make_player(game, "4" if name == "5" else name)

    def watch(state, seed):
        seen.append(state)
        return walker.choose(state, seed)

    while len(seen) < 5 * count:
        play_game(game, dict.fromkeys(game.sides, Player(name, watch)), game.start(), str(len(seen)))
    player = make_player(game, name)
    return [(state, player.choose(state, seed)) for seed, state in enumerate(Random(0).sample(seen, count))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=Game2048.rule_sets, default="classic")
    parser.add_argument("--players", nargs="+", default=["random", "greedy", "1", "3", "5"])
    parser.add_argument("--moves", type=int, default=400)
    options = parser.parse_args()
    game = Game2048(options.rules)
    engine = make_engine(game)
    print("player    inaccuracy  mistake  blunder  ms a move")
    for name in options.players:
        sample, marks = sample_of_moves(game, name, options.moves), Counter()
        started = process_time()
        for state, move in sample:
            analysis = engine.analyse(state, engine.review_limits)
            regret = engine.regret(state, analysis.rating, dict(analysis.candidates)[move])
            marks[bisect_right(engine.review_thresholds, regret)] += 1 / len(sample)
        cost = 1000 * (process_time() - started) / len(sample)
        print(f"{name:<10}{marks[1]:10.1%}{marks[2]:9.1%}{marks[3]:9.1%}{cost:11.1f}", flush=True)


if __name__ == "__main__":
    main()
