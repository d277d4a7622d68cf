"""Tries to prove that the side to move wins a Twelve Beads position, by default the start.

    boardgames tables build --rules compulsory --beads 10
    uv run --group fit tools/prove_beads.py learn --minutes 5 FOLDER
    uv run --group fit tools/prove_beads.py prove --minutes 60 FOLDER
    uv run --group fit tools/check_beads_proof.py FOLDER/proof

`learn` fits the two networks that guess how large a position's proof will be, and prints their guess for
the position itself. `prove` runs the search that they guide, and writes the proof if it finds one.
"""

import argparse
import json
import mmap
import time
from array import array
from collections import deque
from pathlib import Path
from random import Random

import numpy as np
from beads_model import Model

from boardgames.engines.beads import _moves, _network, _prover, codes, weights
from boardgames.engines.beads._network import MATERIAL, Network
from boardgames.engines.beads._prover import BITS_A_BEAD, Prover
from boardgames.engines.beads.table_files import MOST_BEADS, Shelf
from boardgames.engines.beads.thinking import route
from boardgames.games.beads import START, Beads, BeadsState

SIDES = ("defence", "attack")
WORST_BITS = 44  # the target for a position that is not won
FIRST_GUESS = 2.0  # bits for each bead beyond the tables
EXPLORE = 0.12  # the chance that the attacker tries one of its next best moves
LAMBDA = 0.5
ROUND_POSITIONS, KEPT_ROUNDS, BATCH, ROUND_BATCHES = 24_000, 8, 1024, 250
REPORT_SECONDS = 30


def squared_error(score: np.ndarray, target: np.ndarray, _: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return BITS_A_BEAD * (score - target), score - target


def sample(prover: Prover, state: BeadsState, rules: int, floor: int, random: Random) -> list[np.ndarray]:
    """Walks down the proof as it is now imagined. Gives training rows for each side."""
    rows: tuple[list[tuple[float, ...]], ...] = ([], [])
    while len(rows[0]) + len(rows[1]) < ROUND_POSITIONS:
        us, them, attacking, steps = state.mover, state.other, True, []
        while us and (us | them).bit_count() > floor and len(steps) < 90:
            code, moves = prover.guesses(us, them, attacking, 1)
            if not moves:
                break
            if attacking:
                moves.sort(key=lambda pair: pair[1])
                move, after = random.choice(moves[:4]) if random.random() < EXPLORE else moves[0]
            else:  # dear replies matter most, but every reply must be answered
                move, after = random.choices(moves, [2 ** (_prover.bits(each) / 4) for _, each in moves])[0]
            own, beyond = _prover.bits(code), _prover.bits(after)
            share = (after == moves[0][1]) if attacking else 2 ** min(0, beyond - own)
            steps.append((us, them, attacking, own, beyond, share, moves[0][0] < 1024))
            if own > WORST_BITS - 2 and random.random() < 0.15:
                break
            (us, them), attacking = _moves.after(us, them, move), not attacking
        target = None
        for us, them, attacking, own, beyond, share, quiet in reversed(steps):
            correction = 0 if target is None else LAMBDA * share * (target - min(beyond, WORST_BITS))
            target = max(0, min(own + correction, WORST_BITS))
            if quiet or codes.RULES[rules] != "compulsory":
                rows[attacking].append((us, them, *_network.features(us, them), target / BITS_A_BEAD))
    return [np.array(side) for side in rows]


def learn(args: argparse.Namespace, shelf: Shelf, state: BeadsState) -> None:
    rules, floor = codes.RULES.index(args.rules), shelf.tables.most
    random, picker = Random(args.seed), np.random.default_rng(args.seed)
    blank = weights.bead_count()
    guesses = (FIRST_GUESS * max(0, pair // 13 + pair % 13 - floor) for pair in range(MATERIAL))
    blank[-MATERIAL:] = array("h", [round(codes.BEAD * bits / BITS_A_BEAD) for bits in guesses])
    paths = [args.folder / f"{side}.net" for side in SIDES]
    models = [Model(weights.load(path) if path.exists() else blank, squared_error, picker) for path in paths]
    kept: deque[list[np.ndarray]] = deque(maxlen=KEPT_ROUNDS)
    while (done := time.process_time() / (60 * args.minutes)) < 1:
        defence, attack = (Network(model.weights()) for model in models)
        prover = Prover(rules, shelf.tables, attack, defence, codes.zeroed(1 << 12))
        kept.append(sample(prover, state, rules, floor, random))
        errors = []
        for side, model in enumerate(models):
            rows = np.concatenate([each[side] for each in kept])
            errors.append(model.learn(kept[-1][side][::4], 0) ** 0.5)
            for _ in range(ROUND_BATCHES):
                model.learn(rows[picker.integers(len(rows), size=BATCH)], args.rate * 0.15**done)
            weights.save(model.weights(), paths[side])
        guess = _prover.bits(prover.guesses(state.mover, state.other, True, 3)[0])
        print(
            f"{time.process_time():5.0f} s  cost 2^{guess:.1f}, error {max(errors):.1f} bits",
            flush=True,
        )


def prove(args: argparse.Namespace, shelf: Shelf, state: BeadsState) -> None:
    defence, attack = (Network(weights.load(args.folder / f"{side}.net")) for side in SIDES)
    memory = codes.zeroed(8 << args.memory_bits)
    if hasattr(mmap, "MADV_HUGEPAGE"):
        memory.madvise(mmap.MADV_HUGEPAGE)
    prover = Prover(codes.RULES.index(args.rules), shelf.tables, attack, defence, memory)
    prover.patience = args.patience
    game = Beads(args.rules)
    while time.process_time() < 60 * args.minutes:
        before = prover.expanded
        code = prover.prove(state.mover, state.other, True, REPORT_SECONDS)
        moves = sorted(prover.guesses(state.mover, state.other, True, 0)[1], key=lambda pair: pair[1])
        costs = (f"{game.format_move(state, route(state, m))} 2^{_prover.bits(c):.1f}" for m, c in moves[:4])
        print(
            f"{time.process_time():5.0f} s  {prover.stored:,} positions;  left: {', '.join(costs)}",
            flush=True,
        )
        if _prover.is_proved(code):
            claims = np.sort(np.frombuffer(prover.collect(state.mover, state.other, True), np.uint64))
            header = {"format": 1, "rules": args.rules, "position": game.format_position(state)}
            with (args.folder / "proof").open("wb") as file:
                file.write(json.dumps(header).encode().ljust(127) + b"\n")
                claims.astype("<u8").tofile(file)
            print(f"Proved, by {len(claims):,} positions.")
            return
        if prover.expanded <= before + 1:
            break  # it found no way to win, or its memory is full
    print("Not proved.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["learn", "prove"])
    parser.add_argument("folder", type=Path, help="for the networks and the proof")
    parser.add_argument("--rules", choices=codes.RULES, default="compulsory")
    parser.add_argument("--position", default=START)
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--rate", type=float, default=0.003, help="the first learning rate")
    parser.add_argument(
        "--patience", type=float, default=4, help="how much dearer a move may get before another is tried"
    )
    parser.add_argument("--memory-bits", type=int, default=29, help="room for 2^N positions, of 8 bytes each")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    shelf = Shelf(args.rules)
    shelf.open(MOST_BEADS)
    (learn if args.action == "learn" else prove)(args, shelf, Beads(args.rules).parse_position(args.position))


if __name__ == "__main__":
    main()
