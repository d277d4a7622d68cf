"""Measures what a Twelve Beads score is worth in results, for the review.

    uv run tools/fit_beads_review.py --rules traditional --games 300

A shallow search that now and then slips plays itself. The script fits the scale in
`expected score = (1 + tanh(score / scale)) / 2` to the results, and prints what a score of one bead is
worth. RESULT_SCALES in engines/beads/engine.py holds the outcome.
"""

import argparse
import math
from random import Random
from statistics import fmean

from boardgames.engines.base import Limits
from boardgames.engines.beads.engine import BeadsEngine
from boardgames.games.beads import Beads

NODES = 1500
OPENING = 8  # random plies
SLIP = 0.03  # the chance of a random move


def samples(engine: BeadsEngine, seed: int) -> list[tuple[float, float]]:
    """For each unproven position of one game, White's score there and White's result."""
    game, state, scores = engine.game, engine.game.start(), []
    random = Random(seed)
    for _ in range(OPENING):
        if moves := game.moves(state):
            state = game.play(state, random.choice(moves))
    while (outcome := game.outcome(state)) is None:
        analysis = engine.analyse(state, Limits(nodes=NODES, seed=seed))
        if analysis.rating.outcome is None:
            scores.append(analysis.rating.score * (1 if state.white_to_move else -1))
        state = game.play(
            state, random.choice(game.moves(state)) if random.random() < SLIP else analysis.move
        )
    result = 0.5 if outcome.winner is None else float(outcome.winner is game.turn(game.start()))
    return [(score, result) for score in scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rules", choices=Beads.rule_sets, default="traditional")
    parser.add_argument("--games", type=int, default=300)
    args = parser.parse_args()
    engine = BeadsEngine(Beads(args.rules))
    seen = [sample for seed in range(args.games) for sample in samples(engine, seed)]

    def error(scale: float) -> float:
        return fmean(((1 + math.tanh(score / scale)) / 2 - result) ** 2 for score, result in seen)

    scale = min((tenths / 10 for tenths in range(5, 50)), key=error)
    print(f"{len(seen):,} positions; scale {scale}; a bead is worth {math.tanh(1 / scale) / 2:.2f} of a game")
    for beads in (0.5, 1, 2, 3):
        results = [
            result if score > 0 else 1 - result for score, result in seen if abs(abs(score) - beads) < 0.25
        ]
        if results:
            fitted = (1 + math.tanh(beads / scale)) / 2
            print(f"  at {beads:+}: scored {fmean(results):.2f} (fitted {fitted:.2f}), n = {len(results):,}")


if __name__ == "__main__":
    main()
