"""Checks Master's chance of the next large tile, and its further score, against what happened.

    uv run benchmarks/learned_2048.py master --games 100 --log games.jsonl
    uv run benchmarks/outlook_2048.py games.jsonl [--fit]

With --fit it first fits new figures to every second game, and checks them on the others.
"""

import argparse
import json
import math
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from boardgames.engines.game2048.learned.outlook import Fit, Outlook

BANDS = (0, 0.5, 0.7, 0.8, 0.9, 0.97, 0.99, 1)


def forecasts(outlook, games):
    """Each chance, whether the tile came, and the game's number."""
    for number, game in enumerate(games):
        for total, goal, health, _ in game["boards"]:
            yield outlook.chance(total, goal, health), game["tile"] >= goal, number


def surprise(fit, games):
    return -fmean(
        math.log(chance if came else 1 - chance) for chance, came, _ in forecasts(Outlook(fit), games)
    )


def fitted(games):
    """Changes one figure at a time, in ever smaller steps."""
    best, least = Fit(), surprise(Fit(), games)
    for step in (1.5, 1.5, 1.2, 1.2, 1.08):
        for name in Fit._fields:
            for factor in (step, 1 / step):
                tried = best._replace(**{name: round(getattr(best, name) * factor, 3)})
                if (score := surprise(tried, games)) < least:
                    best, least = tried, score
    return best


def check(outlook, games):
    made = list(forecasts(outlook, games))
    for low, high in pairwise(BANDS):
        if band := [forecast for forecast in made if low < forecast[0] <= high]:
            chances, came, numbers = zip(*band, strict=True)
            sample = f"{len(band):,} boards of {len(set(numbers))} games"
            print(f"Said {fmean(chances):6.1%}, came {fmean(came):6.1%}: {sample}")
    boards = [(board, game["score"]) for game in games for board in game["boards"]]
    said = fmean(outlook.further_score(total, health) for (total, _, health, _), _ in boards)
    print(f"Further score: said {said:,.0f}, came {fmean(end - board[3] for board, end in boards):,.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("log", type=Path)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    played = [json.loads(line) for line in options.log.read_text().splitlines()]
    figures = fitted(played[::2]) if options.fit else Fit()
    print(figures)
    check(Outlook(figures), played[1::2] if options.fit else played)
