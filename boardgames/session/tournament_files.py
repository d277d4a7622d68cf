"""What a tournament leaves for people: its crosstable and its games as CSV, and its records."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from boardgames.engines.student.file import one_line
from boardgames.engines.tournament.journal import GameResult
from boardgames.engines.tournament.plan import Fixture, Plan
from boardgames.engines.tournament.standings import Results, Standing
from boardgames.session.history import History
from boardgames.session.record import Record, result_text, write_record
from boardgames.session.seats import SEAT_TAGS
from boardgames.storage import write_whole

STANDINGS, GAMES, RECORDS = "standings.csv", "games.csv", "records.game"


def write_files(folder: Path, plan: Plan, results: Results, table: Sequence[Standing]) -> None:
    write_whole(folder / RECORDS, "\n".join(write_record(_record(plan, *game)) for game in results.items()))
    _write_csv(folder / GAMES, _games(plan, results))
    _write_csv(folder / STANDINGS, _crosstable(plan, table))


def _crosstable(plan: Plan, table: Sequence[Standing]) -> Iterable[Sequence[object]]:
    counts = ["games", "wins", "draws", "losses", "forfeits", "points"]
    mean = ["mean_score"] if plan.game.traits.solo else []
    names = [row.entrant.name for row in table]
    yield ["rank", "player", *counts, "score", "elo", "elo_low", "elo_high", *mean, *names]
    for rank, row in enumerate(table, start=1):
        yield [
            rank,
            row.entrant.name,
            *(getattr(row, count) for count in counts),
            round(row.score, 4),
            *map(round, (row.elo, *row.elo_interval)),
            *(round(fmean(row.scores)) for _ in mean),
            *(row.against.get(other.entrant, "") for other in table),
        ]


def _games(plan: Plan, results: Results) -> Iterable[Sequence[object]]:
    """A result is a number, since a spreadsheet takes 1-0 and 1/2 for dates."""
    seats = ["player", "score"] if plan.game.traits.solo else ["first", "second", "first_points"]
    yield ["game", *seats, "plies", "forfeited_by", "fault"]
    for number, (fixture, result) in enumerate(results.items(), start=1):
        names = [player.name for player in fixture.players]
        forfeiter = "" if result.forfeiter is None else names[result.forfeiter]
        yield [number, *names, result.score, len(result.moves.split()), forfeiter, _fault(result)]


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_inert(cell) for cell in row] for row in rows)
    write_whole(path, "\ufeff" + text.getvalue())  # without the mark, Excel does not read UTF-8


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠")) else cell


def _record(plan: Plan, fixture: Fixture, result: GameResult) -> Record:
    history = History(plan.game, plan.start)
    for word in result.moves.split():
        history.append_word(word)
    tags = {tag: player.name for tag, player in zip(SEAT_TAGS.values(), fixture.players, strict=False)}
    if result.forfeiter is None:
        return Record(history, result_text(history), tags)
    tags |= {"Termination": "rules infraction", "Fault": _fault(result)}
    return Record(history, "1-0" if result.forfeiter else "0-1", tags)


def _fault(result: GameResult) -> str:
    return " | ".join(map(one_line, result.fault.splitlines()))
