"""What a person has practised, kept in one file that several copies of the app may share."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from filelock import FileLock

from boardgames.games.beads import Beads
from boardgames.language import _
from boardgames.storage import cause_of, set_aside, write_whole
from boardgames.training.puzzles import Puzzle
from boardgames.training.rating import Skill
from boardgames.training.streak import days_in_a_row

FORMAT = 1
ALL_RULES = "all"
_LOCK_SECONDS = 0.5


@dataclass
class Progress:
    skill: Skill = field(default_factory=Skill)
    tried: dict[str, bool] = field(default_factory=dict)
    """For each puzzle, whether it was solved unaided when it was last met. The latest is last."""
    days: set[date] = field(default_factory=set)
    """Those whose daily puzzle was solved."""
    course: set[str] = field(default_factory=set)
    """The exercises that were passed."""
    rules: str = "traditional"
    """The rule set to practise, or ALL_RULES."""

    def note(self, puzzle: Puzzle, *, solved: bool, rated: bool) -> None:
        """Only the first try at a puzzle can change the rating."""
        if rated and puzzle.id not in self.tried:
            self.skill = self.skill.after(puzzle.difficulty, solved)
        self.tried.pop(puzzle.id, None)
        self.tried[puzzle.id] = solved

    def streak(self, today: date) -> int:
        """Daily puzzles solved in a row."""
        return days_in_a_row(lambda day: day in self.days, today)


Change = Callable[[Progress], object]


class ProgressFile:
    """Each change is made, under a lock, to what the file holds then. One that can't be written waits."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = folder / "practice.json", warn
        self._unwritten: list[Change] = []
        self.current = Progress()
        self.refresh()

    def change(self, change: Change) -> None:
        change(self.current)
        self._unwritten.append(change)
        self.refresh()

    def refresh(self) -> None:
        """Takes in what other copies have written, and writes what is waiting."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                if self._load() and self._unwritten:
                    write_whole(self._path, _as_json(self.current))
                    self._unwritten = []
        except OSError as error:
            cause = (
                _("another copy of the app is using it")
                if isinstance(error, TimeoutError)
                else cause_of(error)
            )
            self._warn(_("Your practice cannot be saved in {path}: {cause}.", path=self._path, cause=cause))
            with suppress(OSError, ValueError):  # a folder that can't be written may still be read
                self._adopt(self._read())

    def _load(self) -> bool:
        """Returns whether the file may be replaced."""
        try:
            self._adopt(self._read())
        except _NewerFormatError:
            self._warn(_("Your practice was saved by a newer version, so what you do now will not be saved."))
            return False
        except ValueError as damage:
            self._warn(set_aside(self._path, str(damage)))
            if self._path.exists():
                return False
            write_whole(self._path, _as_json(self.current))  # what this copy knows is better than nothing
            self._unwritten = []
        return True

    def _adopt(self, stored: Progress) -> None:
        for change in self._unwritten:
            change(stored)
        self.current = stored

    def _read(self) -> Progress:
        try:
            return _from_json(self._path.read_bytes())
        except FileNotFoundError:
            return Progress()


class _NewerFormatError(ValueError):
    pass


def _as_json(progress: Progress) -> str:
    stored = {
        "format": FORMAT,
        "rating": progress.skill.rating,
        "deviation": progress.skill.deviation,
        "rules": progress.rules,
        "course": sorted(progress.course),
        "days": sorted(day.isoformat() for day in progress.days),
        "tried": progress.tried,
    }
    return json.dumps(stored, indent=1) + "\n"


def _from_json(data: bytes) -> Progress:
    """Raises ValueError."""
    try:
        stored = json.loads(data)
        if stored["format"] > FORMAT:
            raise _NewerFormatError
        progress = Progress(
            Skill(float(stored["rating"]), float(stored["deviation"])),
            {name: solved is True for name, solved in stored["tried"].items()},
            set(map(date.fromisoformat, stored["days"])),
            set(map(str, stored["course"])),
            stored["rules"],
        )
    except KeyError as missing:
        raise ValueError(_("it has no {field}", field=missing)) from None
    except (TypeError, AttributeError, OverflowError, RecursionError):
        raise ValueError(_("it is not laid out as a file of progress")) from None
    if not (abs(progress.skill.rating) < 10_000 and 0 < progress.skill.deviation < 10_000):
        raise ValueError(_("its rating is out of range"))
    if progress.rules not in (ALL_RULES, *Beads.rule_sets):
        raise ValueError(_("it names an unknown rule set"))
    return progress
