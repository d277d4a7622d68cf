"""Plays Master against easyAI's Negamax at equal time, and compares the depths that they reach.

    uv run --group peers benchmarks/beads_easyai.py --games 20 --ms 50

easyAI has no clock, so this deepens its search ply by ply until the time is up. It gets its transposition
table, the biggest captures first, and a count of beads for a score.
"""

import argparse
import time
from random import Random
from statistics import median

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from boardgames.engines.base import Limits
from boardgames.engines.beads.engine import BeadsEngine
from boardgames.engines.match import play_match
from boardgames.engines.players import Player
from boardgames.games.beads import Beads, captured

GAME = Beads()


class TimeUpError(Exception):
    pass


class Adapter(TwoPlayerGame):
    def __init__(self, state, deadline, random):
        self.states, self.deadline, self.random = [state], deadline, random
        self.current_player = 1

    def possible_moves(self):
        if time.monotonic() > self.deadline:
            raise TimeUpError
        moves = list(GAME.board_moves(self.states[-1]))
        if len(self.states) == 1:
            self.random.shuffle(moves)
        return sorted(moves, key=lambda move: -len(captured(move)))

    def make_move(self, move):
        self.states.append(GAME.play(self.states[-1], move))

    def unmake_move(self, move):
        self.states.pop()

    def is_over(self):
        return GAME.outcome(self.states[-1]) is not None

    def scoring(self):
        state = self.states[-1]
        return GAME.value(state) * (1 if state.white_to_move else -1)

    def ttentry(self):
        return self.states[-1].position


def easyai_search(state, ms, seed):
    """Its move, and the depth that it completed."""
    deadline, table = time.monotonic() + ms / 1000, TranspositionTable()
    found = GAME.moves(state)[0], 0
    try:
        for depth in range(1, 40):
            found = Negamax(depth, tt=table)(Adapter(state, deadline, Random(seed))), depth
    except TimeUpError:
        pass
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--ms", type=float, default=50)
    args = parser.parse_args()
    engine = BeadsEngine(GAME)

    def master_search(state, ms, seed):
        analysis = engine.analyse(state, Limits(time_ms=ms, seed=seed))
        return analysis.move, analysis.depth

    def player(name, search):
        def choose(state, seed):
            move, depth = search(state, args.ms, seed)
            depths[name].append(depth)
            return move

        print(f"{name}: depth {search(GAME.start(), 1000, 0)[1]} from the start in 1 s")
        depths[name] = []
        return Player(name, choose)

    depths = {}
    players = player("Master", master_search), player("easyAI", easyai_search)
    *_, match = play_match(GAME, *players, start=GAME.start(), games=args.games)
    print(f"Master: +{match.wins} ={match.draws} -{match.losses}")
    print("Median depth in play:", {name: median(found) for name, found in depths.items()})


if __name__ == "__main__":
    main()
