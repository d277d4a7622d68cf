"""The `tournament` command."""

import argparse
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

from filelock import FileLock, Timeout

from boardgames.cli import options
from boardgames.cli.output import print_json, print_table, progress, warn
from boardgames.engines.tournament.fixtures import play_fixtures
from boardgames.engines.tournament.journal import appending, read_journal
from boardgames.engines.tournament.plan import Plan, digest, enter
from boardgames.engines.tournament.standings import Results, Standing, standings
from boardgames.games.errors import IllegalError, InputError, MalformedError
from boardgames.games.text import plain
from boardgames.paths import user_folder
from boardgames.session.tournament_files import GAMES, RECORDS, STANDINGS, write_files
from boardgames.storage import cause_of

JOURNAL = "journal.jsonl"
_LOG_SECONDS = 30


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser, trees=False)
    add = parser.add_argument
    add(
        "--players",
        metavar="P",
        nargs="+",
        required=True,
        help="as in match, or a folder of .py files. A file is run with no sandbox",
    )
    add("--games", metavar="N", type=options.whole_number(1), default=2, help="for each pair; default: 2")
    add(
        "--time-ms",
        metavar="N",
        type=options.positive_number,
        default=100.0,
        help="for a move, unless the player has a limit of its own or is a level below 5; default: 100",
    )
    add("--opening", metavar="N", type=options.whole_number(0), default=0, help="start with N random moves")
    add(
        "--folder", metavar="F", type=Path, help="for the CSV files, the records and the state to resume from"
    )
    add("--fresh", action="store_true", help="play every game again")
    options.add_position(parser)
    options.add_cores(parser)
    options.add_seed(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    plan = _plan(args)
    folder = args.folder or _default_folder(plan)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=0):
            results = _play(plan, folder / JOURNAL, args.threads, fresh=args.fresh)
            table = standings(plan, results)
            _tell_of_faults(table)
            (_print_json if args.json else _show)(plan, table)
            write_files(folder, plan, results, table)
    except Timeout:
        raise InputError(f"another tournament is running in {folder}") from None
    except OSError as error:
        raise InputError(
            f"cannot write in {folder}: {cause_of(error)}. The games that were stored are kept"
        ) from None
    where = f"{STANDINGS}, {GAMES} and {RECORDS} are in {folder}"
    print(f"boardgames: {where}" if args.json else f"\n{where}", file=sys.stderr if args.json else sys.stdout)


def _plan(args: argparse.Namespace) -> Plan:
    if plain(args.game) == options.TREE:
        raise MalformedError("a tree is not played: open it in the Search Lab, or use the trace command")
    if args.position == "-":
        raise MalformedError("a tournament starts from one position; give it with --position or --file")
    history = options.chosen_history(args)
    if outcome := history.outcome():
        raise IllegalError(f"the game is over in that position. {outcome.reason}.")
    game, entrants = history.game, enter(history.game, args.players)
    if len(entrants) < 2:
        raise MalformedError("a tournament takes two players or more, and --players gives one")
    start = game.parse_position(game.format_position(history.states[-1]))  # as the records will have it
    return Plan(game, start, entrants, args.games, args.time_ms, args.opening, args.seed or 0)


def _default_folder(plan: Plan) -> Path:
    """The same command finds the same folder again."""
    players = sorted(str(entrant.file.path) if entrant.file else entrant.name for entrant in plan.entrants)
    return user_folder() / "tournaments" / f"{plan.game.name}-{digest(plan.settings, players)[:8]}"


def _play(plan: Plan, journal: Path, threads: int, *, fresh: bool) -> Results:
    keys = {fixture: plan.key(fixture) for fixture in plan.fixtures()}
    stored = read_journal(journal)
    if fresh:
        journal.unlink(missing_ok=True)
        stored = {}
    left = [fixture for fixture, key in keys.items() if key not in stored]
    kept = len(keys) - len(left)
    if kept:
        warn(f"{kept:,} of {len(keys):,} games are kept from an earlier run; --fresh would play them again")
    if left and len(stored) > kept:
        warn("stored games of other settings, or of a file that has changed since, are left out")
    logged = time.monotonic()
    with (
        progress("Playing", len(keys)) as advance,
        appending(journal) as append,
        closing(play_fixtures(plan, left, threads)) as games,
    ):
        advance(kept)
        for done, (fixture, result) in enumerate(games, start=kept + 1):
            stored[keys[fixture]] = result
            append(keys[fixture], result)
            advance(done)
            if not sys.stderr.isatty() and time.monotonic() - logged > _LOG_SECONDS:
                logged = time.monotonic()
                warn(f"{done:,} of {len(keys):,} games are played")
    return {fixture: stored[key] for fixture, key in keys.items()}


def _tell_of_faults(table: Sequence[Standing]) -> None:
    for row in table:
        for fault, _ in row.faults.most_common(1):
            warn(f"{row.entrant.name} forfeited {row.faults.total():,} of its games. Most often: {fault}")
    if any(row.repeats for row in table):
        warn(
            "some games repeated an earlier one move for move, and do not narrow the Elo intervals; "
            "--opening 2 would vary them"
        )


def _print_json(plan: Plan, table: Sequence[Standing]) -> None:
    names = (
        "games",
        "wins",
        "draws",
        "losses",
        "forfeits",
        "score",
        "points",
        "elo",
        "elo_interval",
        "repeats",
    )
    for row in table:
        fields = {"player": row.entrant.text, "name": row.entrant.name}
        mean = {"mean_score": fmean(row.scores)} if plan.game.traits.solo else {}
        against = {other.name: points for other, points in row.against.items()}
        figures = {name: getattr(row, name) for name in names}
        print_json({**fields, **figures, **mean, "against": against, "faults": list(row.faults)})


def _show(plan: Plan, table: Sequence[Standing]) -> None:
    mean = ["Mean score"] if plan.game.traits.solo else []
    rows = [
        [
            rank,
            row.entrant.name,
            *(row.wins, row.draws, row.losses, row.forfeits),
            *(round(fmean(row.scores)) for _ in mean),
            f"{row.score:6.1%}",
            f"{round(row.elo):+5}",
            "{:+} to {:+}".format(*map(round, row.elo_interval)),
        ]
        for rank, row in enumerate(table, start=1)
    ]
    headings = ["", "Player", "Won", "Drawn", "Lost", "Forfeited", *mean, "Score", "Elo", "95% interval"]
    print_table(headings, rows)
    print("\nThe points that each row scored against each column:\n")
    # Set by hand: a class is too wide for a table that pads its cells and folds them to fit.
    ranks = [str(rank) for rank in range(1, len(table) + 1)]
    cells = [[_points(row.against.get(other.entrant)) for other in table] for row in table]
    width = max(len(cell) for line in [ranks, *cells] for cell in line)
    names = ["", *(row.entrant.name for row in table)]
    for rank, line, name in zip(["", *ranks], [ranks, *cells], names, strict=True):
        print(" ".join(f"{cell:>{width}}" for cell in [rank, *line]), "", name)


def _points(points: float | None) -> str:
    return "-" if points is None else f"{points:g}".replace("0.5" if points < 1 else ".5", "½")
