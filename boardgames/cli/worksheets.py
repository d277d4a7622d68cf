"""The `worksheets` command."""

import argparse
from pathlib import Path

from boardgames.cli import options
from boardgames.cli.conventions import add_conventions
from boardgames.cli.output import print_json, print_table, progress, write_file
from boardgames.games.errors import InputError
from boardgames.lab.class_set import MAX_SHEETS, WIDEST, ClassSet, fresh_seed
from boardgames.lab.courses import read_convention
from boardgames.lab.formats import format_for
from boardgames.lab.pdf import to_pdf
from boardgames.lab.sentences import counted


def configure(parser: argparse.ArgumentParser) -> None:
    count, size = options.whole_number(1, MAX_SHEETS), options.whole_number(2)
    parser.add_argument("--count", metavar="N", type=count, default=30, help="sheets (default: 30)")
    options.add_seed(parser)
    parser.add_argument("--output", metavar="F", type=Path, required=True, help="the PDF to write")
    parser.add_argument(
        "--key", metavar="F", type=Path, help="a PDF for the key, which else follows the sheets"
    )
    parser.add_argument("--depth", metavar="N", type=size, default=3, help="default: 3")
    parser.add_argument("--branching", metavar="N", type=size, help="default: 3, or 2 at depth 4")
    parser.add_argument(
        "--cuts",
        metavar="N",
        type=options.whole_number(0),
        help="the branches to cross out on each sheet (default: what is usual for the size)",
    )
    add_conventions(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    for path in filter(None, (args.output, args.key)):
        format_for(path, "pdf")
    if args.key and args.key.resolve() == args.output.resolve():
        raise InputError("the key would replace the sheets; leave out --key to have both in one file")
    seed = fresh_seed() if args.seed is None else args.seed
    branching = args.branching or min(3, WIDEST.get(args.depth, 3))
    class_set = ClassSet(args.count, seed, args.depth, branching, args.cuts, read_convention(vars(args)))
    handouts = []
    with progress("Choosing the trees", args.count) as report:
        for handout in class_set.handouts():
            handouts.append(handout)
            report(len(handouts))
    sheets, key = class_set.pages(handouts, key=False), class_set.pages(handouts, key=True)
    write_file(args.output, to_pdf(sheets if args.key else sheets + key))
    if args.key:
        write_file(args.key, to_pdf(key))

    if args.json:
        for own_seed, trace in handouts:
            tree, pruned = trace.problem.game.format_position(trace.root.state), trace.pruned()
            fields = {"seed": own_seed, "tree": tree, "value": trace.result.value, "move": trace.move}
            print_json(fields | {"pruned": [spot.path() for spot in pruned], "leaves": trace.leaves})
        return
    rows = [(n, str(own_seed), t.result.value, t.move) for n, (own_seed, t) in enumerate(handouts, start=1)]
    print_table(("Sheet", "Seed", "Value", "Best move"), rows)
    trace = handouts[0].trace
    print(f"\nEach tree has {counted(len(trace.pruned()), 'cut')}, and {trace.leaves} leaves to read.")
    print(
        f"The sheets are in {args.output}.", f"The key is in {args.key}." if args.key else "The key follows."
    )
    print(f"--seed {seed} makes the same set again.")
