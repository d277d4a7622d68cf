"""The `trace` command."""

import argparse
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardgames.cli import options
from boardgames.cli.conventions import add_conventions
from boardgames.cli.output import warn, write_file
from boardgames.games.base import AnyGame
from boardgames.games.errors import InputError
from boardgames.lab.courses import SWITCHES, read_convention
from boardgames.lab.export import caution, export
from boardgames.lab.formats import BINARY, SUFFIXES, format_for
from boardgames.lab.heuristics import STANDARD, Heuristic, find_heuristic
from boardgames.lab.page import Extract
from boardgames.lab.practice import as_worksheet
from boardgames.lab.problem import MAX_DEPTH, MAX_PLAYOUTS, Problem
from boardgames.lab.problem_words import read_exploration
from boardgames.lab.recorder import record
from boardgames.lab.step_table import step_table
from boardgames.lab.trace import Trace
from boardgames.search.catalog import ALGORITHMS, find_algorithm
from boardgames.search.mcts import PLAYOUTS


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    options.add_position(parser)
    parser.add_argument("--algorithm", metavar="A", required=True, help=", ".join(ALGORITHMS))
    parser.add_argument(
        "--depth",
        metavar="N",
        type=options.whole_number(0, MAX_DEPTH),
        help="by default a tree or tic-tac-toe is searched to its end, and a longer game a few moves deep",
    )
    parser.add_argument("--ordering", action="store_true", help="try the most promising moves first")
    parser.add_argument("--table", action="store_true", help="use a transposition table")
    parser.add_argument(
        "--evaluation",
        metavar="E",
        default=STANDARD,
        help="a .py file with an evaluate, or open-lines for tic-tac-toe",
    )
    playouts = options.whole_number(1, MAX_PLAYOUTS)
    parser.add_argument("--playouts", metavar="N", type=playouts, help=f"for mcts (default: {PLAYOUTS})")
    parser.add_argument("--exploration", metavar="C", help="for mcts: the constant in the UCB")
    options.add_seed(parser)
    add_conventions(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format", type=str.lower, choices=list(SUFFIXES), help="by default the output's suffix, or table"
    )
    output.add_argument("--output", metavar="F", type=Path, help="a file to write in place of stdout")
    output.add_argument("--short", action="store_true", help="in a table or on slides, only the decisions")
    part = output.add_mutually_exclusive_group()
    part.add_argument("--step", metavar="N", type=options.whole_number(1), help="stop after this step")
    part.add_argument("--blank", action="store_true", help="give a worksheet, with only the leaves filled in")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    algorithm, form = find_algorithm(args.algorithm).name, _chosen_format(args)
    exploration = None if args.exploration is None else read_exploration(args.exploration)
    warned: set[str] = set()
    heuristics: dict[AnyGame, Heuristic | None] = {}  # so that a file is run once for all positions

    def heuristic_for(game: AnyGame) -> Heuristic | None:
        if not args.evaluation.lower().endswith(".py"):
            return find_heuristic(game, args.evaluation)
        from boardgames.lab.student_heuristic import load_heuristic  # here, since it brings in the engines

        return load_heuristic(game, Path(args.evaluation))

    def answer(game: AnyGame, state: Any) -> None:
        if game not in heuristics:
            heuristics[game] = heuristic_for(game)
        problem = Problem(game, state, algorithm, args.depth, args.ordering, args.table)
        problem = replace(
            problem,
            playouts=args.playouts or PLAYOUTS,
            seed=args.seed or 0,
            convention=read_convention(vars(args)),
            exploration=exploration,
            heuristic=heuristics[game],
        )
        counts_will_do = form in ("table", "json") and not (args.blank or args.step)
        trace = record(as_worksheet(problem) if args.blank else problem, counts_will_do=counts_will_do)
        if args.step and args.step > len(trace.steps):
            raise InputError(f"there is no step {args.step:,}; this search ends at step {len(trace.steps):,}")
        for notice in (*_idle_flags(args, form, trace.problem), caution(trace, form)):
            if notice and notice not in warned:
                warned.add(notice)
                warn(notice)
        _write(args, form, trace, Extract(args.blank, args.step and args.step - 1, args.short))

    return options.for_each_position(args, answer)


def _chosen_format(args: argparse.Namespace) -> str:
    form = format_for(args.output, args.format) if args.output else args.format
    if args.json and not args.output and form not in (None, "json"):
        raise InputError(f"--json and --format {form} cannot share stdout; add --output, or leave one out")
    if args.position == "-" and (args.output or form in BINARY):
        raise InputError("a file, a PNG or a PDF holds one trace; give the position itself in place of -")
    if form in BINARY and not args.output and sys.stdout.isatty():
        raise InputError(f"a terminal cannot show that format; add --output tree{SUFFIXES[form]}")
    return form or ("json" if args.json else "table")


def _idle_flags(args: argparse.Namespace, form: str, problem: Problem) -> list[str]:
    """A notice for each flag that was given and changes nothing. `problem` is what was really searched."""
    name, asked = problem.entry.name, find_algorithm(args.algorithm).name
    idle = ["ordering", "table"] if problem.samples else ["playouts", "exploration", "seed"]
    idle += [switch for switch in SWITCHES if switch not in problem.switches]
    idle += ["course"] * (not problem.entry.prunes)
    notices = [f"--{flag} has no effect on {name}" for flag in idle if _given(vars(args)[flag])]
    if args.table and not problem.samples and problem.is_tree:
        notices.append("--table has no effect on a written tree, where no two paths meet")
    elif args.table and not problem.table:
        notices.append("--table has no effect on a worksheet")
    if args.ordering and not problem.ordering:
        notices.append("--ordering has no effect on a worksheet, unless every inner node has a static value")
    if asked != name:
        notices.append(f"a worksheet for {asked} is that of its last pass, a plain {name} search")
    if args.short and (args.blank or form not in ("table", "json", "slides")):
        notices.append("--short has no effect on a picture or a worksheet")
    return notices


def _given(value: object) -> bool:
    return value is not None and value is not False


def _write(args: argparse.Namespace, form: str, trace: Trace, extract: Extract) -> None:
    if form == "table" and not args.output:
        line_width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else 0
        print(step_table(trace, extract, sys.stdout.encoding or "utf-8", line_width), end="")
        return
    data = _png(trace, extract) if form == "png" else export(trace, form, extract)
    if not args.output:
        sys.stdout.buffer.write(data)
        return
    write_file(args.output, data)
    if args.json and form != "json":
        sys.stdout.buffer.write(export(trace, "json", extract))


def _png(trace: Trace, extract: Extract) -> bytes:
    from boardgames.ui.launch import require_pygame_ce

    require_pygame_ce()
    from boardgames.ui.lab.png import to_png

    return to_png(trace, extract)
