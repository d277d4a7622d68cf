"""The shipped Twelve Beads puzzles, and which of them comes next."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random
from zlib import crc32

from boardgames.games.beads import Beads, BeadsMove, BeadsState
from boardgames.games.beads_board import NAMES
from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.paths import asset
from boardgames.storage import cause_of, write_whole

FORMAT = 1
_SPREAD = 120  # of the stream's difficulty round the rating
_STALENESS = 40  # a theme that was just met weighs as much as being so far off in difficulty
_DAILY_DIFFICULTY = range(1100, 1800)


class Goal(StrEnum):
    WIN = "win"
    DRAW = "draw"


class Theme(StrEnum):
    CHAIN = "chain"
    SACRIFICE = "sacrifice"
    TRAP = "trap"
    DEFENCE = "defence"
    ENDING = "ending"


@dataclass(frozen=True)
class Puzzle:
    id: str
    rules: str
    position: str
    goal: Goal
    solution: tuple[str, ...]
    """The moves of both sides. The player makes the first and the last."""
    themes: tuple[Theme, ...] = ()
    difficulty: int = 0
    """An estimate, on the scale of the player's rating."""
    last_move: str = ""
    """The move that led to the position."""

    @property
    def last_path(self) -> BeadsMove:
        return tuple(map(NAMES.index, re.findall("[a-e][1-5]", self.last_move)))

    def states(self) -> list[BeadsState]:
        """From before the solution's first move to after its last."""
        game = Beads(self.rules)
        states = [game.parse_position(self.position)]
        for written in self.solution:
            states.append(game.play(states[-1], game.parse_move(states[-1], written)))
        return states


@cache
def shipped() -> tuple[Puzzle, ...]:
    return read(asset("puzzles.json"))


def read(path: Path) -> tuple[Puzzle, ...]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError(f"it is in format {stored['format']}, not {FORMAT}")
        return tuple(
            Puzzle(
                **fields
                | {
                    "goal": Goal(fields["goal"]),
                    "solution": tuple(fields["solution"]),
                    "themes": tuple(map(Theme, fields["themes"])),
                }
            )
            for fields in stored["puzzles"]
        )
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise InputError(
            _("the puzzles in {path} can't be read ({cause}); please reinstall", path=path, cause=cause)
        ) from None


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    lines = ",\n".join(json.dumps(asdict(puzzle), separators=(",", ":")) for puzzle in puzzles)
    write_whole(path, f'{{"format":{FORMAT},"puzzles":[\n{lines}\n]}}\n')


def daily(puzzles: Sequence[Puzzle], day: date) -> Puzzle:
    """The same for everyone on a date. None comes round again before all the others have."""
    fitting = [each for each in puzzles if each.difficulty in _DAILY_DIFFICULTY and len(each.solution) > 1]
    fitting.sort(key=lambda puzzle: crc32(puzzle.id.encode()))
    return fitting[day.toordinal() % len(fitting)]


def next_for(puzzles: Sequence[Puzzle], rating: float, tried: Mapping[str, bool]) -> Puzzle:
    """A new puzzle near the rating or, when none is new, the one that was met longest ago.

    It stays the same until it has been tried, so that leaving does not dodge a hard one.
    """
    new = [puzzle for puzzle in puzzles if puzzle.id not in tried]
    if not new:
        order = {name: place for place, name in enumerate(tried)}
        return min(puzzles, key=lambda puzzle: order[puzzle.id])
    random = Random(f"{len(tried)} {rating}")
    wanted = random.gauss(rating, _SPREAD)
    random.shuffle(new)
    latest = list(tried)[-2:]
    stale = Counter(theme for puzzle in puzzles if puzzle.id in latest for theme in puzzle.themes)

    def misfit(puzzle: Puzzle) -> float:
        return abs(puzzle.difficulty - wanted) + _STALENESS * sum(stale[theme] for theme in puzzle.themes)

    return min(new, key=misfit)
