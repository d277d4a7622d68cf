"""Prints one rule set's rows of docs/solution.md and draws its plot, from the solution in the user's folder.

    uv run tools/beads/report_solution.py RULES

It also holds the solution against the shipped endgame tables and the shipped proof.
"""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from boardgames.engines.beads import proof
from boardgames.engines.beads.solution._layout import MOST_BEADS
from boardgames.engines.beads.solution.reader import Solution
from boardgames.engines.beads.tables import build
from boardgames.engines.beads.tables.files import SHIPPED_BEADS, TableFiles
from boardgames.games.beads import Beads, BeadsState
from boardgames.lab.pen import LIGHT, Drawing, Pen, blend
from boardgames.lab.svg import to_svg

LAYERS = range(2, MOST_BEADS + 1)
IMAGES = Path(__file__).parents[2] / "docs" / "images"
COLOURS = {"Win": LIGHT.best, "Draw": blend(LIGHT.faint, LIGHT.paper, 0.6), "Loss": LIGHT.current}
BAR, LEFT, TOP, HEIGHT = 10, 44, 60, 170
SIZE = LEFT + BAR * len(LAYERS) + 10, TOP + HEIGHT + 50


def totals(solution: Solution, beads: int) -> list[int]:
    """Wins, draws and losses."""
    return [sum(column) for column in zip(*solution.summary(beads).slices(), strict=True)][2:]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row), "|")
    print()


def opening_rows(solution: Solution) -> Iterable[list[str]]:
    game = Beads(solution.rules)
    for first in game.moves(game.start()):
        state = game.play(game.start(), first)
        replies: dict[int | None, list[str]] = {1: [], 0: [], -1: []}
        for reply in game.moves(state):
            after = game.play(state, reply)
            replies[solution.value(after.mover, after.other)].append(game.format_move(state, reply))
        result = {-1: "White wins", 0: "Draw", 1: "Black wins"}[solution.value(state.mover, state.other)]
        columns = (", ".join(replies[value]) for value in (-1, 0, 1))
        yield [f"`{solution.rules}`", game.format_move(game.start(), first), result, *columns]


def longest_row(solution: Solution) -> list[object]:
    summary = max(map(solution.summary, LAYERS), key=lambda summary: summary.longest_win)
    position = Beads().format_position(BeadsState(*summary.example, True))
    return [f"`{solution.rules}`", summary.longest_win, summary.beads, f"`{position}`"]


def layer_row(solution: Solution, beads: int) -> list[object]:
    return [beads, *totals(solution, beads), solution.summary(beads).longest_win]


def paint(pen: Pen, solution: Solution) -> None:
    pen.box((0, 0, *SIZE), 0, LIGHT.paper)
    pen.text((LEFT, 18), solution.rules, 16, LIGHT.ink, bold=True, left=True)
    for place, (name, colour) in enumerate(COLOURS.items()):
        pen.box((LEFT + 72 * place, 36, 12, 12), 0, colour)
        pen.text((LEFT + 17 + 72 * place, 42), name, 13, LIGHT.ink, left=True)
    for share in 0, 0.5, 1:
        pen.text((LEFT - 22, TOP + HEIGHT * (1 - share)), f"{share:.0%}", 13, LIGHT.muted)
    pen.text(((LEFT + SIZE[0]) / 2, TOP + HEIGHT + 36), "Beads on the board", 13, LIGHT.muted)
    for column, beads in enumerate(LAYERS):
        left, bottom, counts = LEFT + BAR * column, TOP + HEIGHT, totals(solution, beads)
        if beads % 4 == 0:
            pen.text((left + BAR / 2, bottom + 14), str(beads), 13, LIGHT.muted)
        for count, colour in zip(counts, COLOURS.values(), strict=True):
            height = HEIGHT * count / sum(counts)
            bottom -= height
            pen.box((left, bottom, BAR - 1, height), 0, colour)


def compare(solution: Solution) -> None:
    tables = TableFiles(solution.rules)
    tables.open(SHIPPED_BEADS)
    for part in tables.entries:
        if (part.mover, part.other, *build.counts(tables, part)[:3]) not in solution.summary(
            part.beads
        ).slices():
            sys.exit(f"the counts differ from the table of {part}")
    print(f"{solution.rules}: the counts equal those of {len(tables.entries)} tables")
    if solution.rules in proof.SOLVED:
        claims = [proof.Claim.unpack(word) for word in proof.load(proof.shipped(solution.rules)).claims]
        if any(solution.value(claim.us, claim.them) != (1 if claim.winner_moves else -1) for claim in claims):
            sys.exit("the solution contradicts the proof")
        print(f"{solution.rules}: all {len(claims):,} claims of the proof agree")


def main(rules: str) -> None:
    solution = Solution(rules)
    if solution.beads < MOST_BEADS:
        sys.exit(f"a whole solution is needed: run boardgames solve --rules {rules}")
    headings = ["Rules", "First move", "Result", "Replies that win", "that draw", "that lose"]
    print_table(headings, opening_rows(solution))
    print_table(["Rules", "Plies", "Beads", "White to move and win"], [longest_row(solution)])
    print_table(["Beads", "Wins", "Draws", "Losses", "Longest win"], (layer_row(solution, n) for n in LAYERS))
    title = f"Results for the side to move, in {rules}"
    plot = to_svg(Drawing(title, SIZE, lambda pen: paint(pen, solution)))
    (IMAGES / f"solution-{rules}.svg").write_text(plot, "utf-8")
    compare(solution)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", choices=list(Beads.rule_sets))
    main(parser.parse_args().rules)
