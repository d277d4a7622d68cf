"""The `train` command."""

import argparse
import random
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from boardgames.cli import INTERRUPTED, options
from boardgames.cli.output import print_json, progress, warn
from boardgames.engines.base import Stop
from boardgames.engines.game2048._budget import COMPILED
from boardgames.engines.game2048.learned import network
from boardgames.engines.game2048.learned._board import FEWEST_CELLS, MOST_CELLS
from boardgames.engines.game2048.learned.archive import ArchiveError
from boardgames.engines.game2048.learned.correcting import Correcting, Progress
from boardgames.engines.game2048.learned.training import Point, Training
from boardgames.games.errors import InputError
from boardgames.lab import learning_curve
from boardgames.paths import user_folder
from boardgames.storage import cause_of, write_whole

CHECKPOINT, WEIGHTS, PLOT = "checkpoint", "2048.weights", "curve.svg"
CORRECTIONS_CHECKPOINT = "corrections.checkpoint"
_LEAST_POINTS = 10  # on the curve of one run
_LONGEST_ROUND = 60  # seconds of learning between points
_GAMES_A_SECOND = 2 if COMPILED else 0.02  # games played to measure a second of learning: about 1% more time
_SAVE_SECONDS = 240  # at least once in so long; a full-size checkpoint takes some seconds to write


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", choices=["2048"], help="2048")
    add(
        "--minutes", metavar="N", type=options.positive_number, required=True, help="how much longer to learn"
    )
    add("--folder", metavar="F", type=Path, help="where the run is kept; one that is there goes on")
    cells = options.whole_number(FEWEST_CELLS, MOST_CELLS)
    add("--cells", metavar="N", type=cells, help="in each tuple; fewer learn sooner and less (default: 6)")
    add("--corrections", action="store_true", help="learn Master's corrections to finished weights")
    options.add_cores(parser)
    add("--seed", metavar="N", type=int, help="seeds the tiles; a timed run still differs a little")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder or user_folder() / "training"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "train.lock", timeout=0), _stop_on_interrupt() as stop:
            if not COMPILED:
                warn("the engines are interpreted, so learning is some hundred times slower")
            (_learn_corrections if args.corrections else _learn_weights)(args, folder, stop)
    except Timeout:
        raise InputError(
            f"another run is at work in {folder}; wait for it, or give another --folder"
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise InputError(f"can't train, as {path} can't be written: {cause_of(error)}") from error
    warn(f"to play with these weights, set {network.OVERRIDE} to {(folder / WEIGHTS).resolve()}")
    return INTERRUPTED if stop.is_set() else 0


@contextmanager
def _stop_on_interrupt() -> Iterator[Stop]:
    """The first Ctrl-C ends the run in good order, and a second ends it at once."""
    stop = Stop()

    def on_interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _open(checkpoint: Path, cells: int | None) -> Training:
    if not checkpoint.exists():
        warn(f"starting a new run in {checkpoint.parent}")
        return Training(network.Shape(cells or MOST_CELLS))
    try:
        training = Training.resume(checkpoint)
    except ArchiveError as error:
        raise InputError(f"{checkpoint} can't be used: {error}. Move it, or give another --folder") from None
    if cells and cells != training.shape.cells:
        raise InputError(
            f"the run in {checkpoint.parent} has tuples of {training.shape.cells} cells; "
            "leave out --cells, or give another --folder"
        )
    warn(f"going on with the run in {checkpoint.parent}, after {training.moves:,} moves")
    return training


def _games(seconds: float) -> int:
    return max(round(_GAMES_A_SECOND * seconds), 20 if COMPILED else 1)


def _learn_in_rounds(
    run: Training | Correcting,
    learn: Callable[[float], Point | Progress],
    checkpoint: Path,
    args: argparse.Namespace,
    stop: Stop,
) -> None:
    """`learn` takes a round's seconds. The run is saved between rounds."""
    seconds, started = 60 * args.minutes, run.seconds
    round_seconds, saved_at = min(seconds / _LEAST_POINTS, _LONGEST_ROUND), 0.0
    with progress("Learning", seconds) as advance:
        while (left := started + seconds - run.seconds) > 0 and not stop.is_set():
            point = learn(round_seconds if left > 1.5 * round_seconds else left)  # a scrap measures nothing
            done = run.seconds - started
            # Sooner at first, so that a run that is killed early keeps most of its work too.
            if done >= seconds or stop.is_set() or done >= saved_at + min(saved_at, _SAVE_SECONDS):
                run.save(checkpoint)
                saved_at = done
            _show(point, args.json)
            advance(done)


def _seed(args: argparse.Namespace) -> int:
    return random.getrandbits(48) if args.seed is None else int(args.seed)


def _learn_weights(args: argparse.Namespace, folder: Path, stop: Stop) -> None:
    training, seed = _open(folder / CHECKPOINT, args.cells), _seed(args)
    games = _games(min(60 * args.minutes / _LEAST_POINTS, _LONGEST_ROUND))

    def learn(seconds: float) -> Point:
        training.learn(seconds, args.threads, seed, stop)
        point = training.measure(games)
        curve = [(point.seconds / 60, point.mean_score) for point in training.curve]
        write_whole(folder / PLOT, learning_curve.to_svg(curve))
        return point

    _learn_in_rounds(training, learn, folder / CHECKPOINT, args, stop)
    training.network(min(_games(training.seconds), 1000)).write(folder / WEIGHTS)
    warn(f"the learning curve is in {folder / PLOT}")


def _learn_corrections(args: argparse.Namespace, folder: Path, stop: Stop) -> None:
    """For the folder's own weights. If it has none, those in use are copied into it."""
    if args.cells:
        raise InputError("--cells is for new weights, so leave it out with --corrections")
    weights, checkpoint, seed = folder / WEIGHTS, folder / CORRECTIONS_CHECKPOINT, _seed(args)
    source = weights if weights.exists() else network.chosen_path()
    try:
        learned = network.read(source)
    except ArchiveError as error:
        raise InputError(f"{source} can't be used: {error}") from None
    if source != weights:
        shutil.copyfile(source, weights)
    try:
        run = Correcting.resume(learned, checkpoint) if checkpoint.exists() else Correcting(learned)
    except ArchiveError as error:
        raise InputError(f"{checkpoint} can't be used: {error}. Move it, or give another --folder") from None
    _learn_in_rounds(
        run, lambda seconds: run.learn(seconds, args.threads, seed, stop), checkpoint, args, stop
    )
    run.corrections().write(network.corrections_beside(weights))


def _show(point: Point | Progress, as_json: bool) -> None:
    if as_json:
        print_json(point._asdict())
        return
    rates = "  ".join(f"{tile}: {rate:4.0%}" for tile, rate in point.tile_rates.items())
    score = f"mean score {point.mean_score:7,}   " if isinstance(point, Point) else ""
    print(f"{point.seconds / 60:7.2f} min {point.moves:15,} moves   {score}{rates}", flush=True)
