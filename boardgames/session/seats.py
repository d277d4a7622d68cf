"""Who sits at the board: a person, the AI at a level, or a student's Python file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from boardgames.engines.base import LEVELS, MASTER
from boardgames.engines.student.file import one_line
from boardgames.games.base import AnyGame, Turn
from boardgames.language import _

SEAT_TAGS = {Turn.MAX: "White", Turn.MIN: "Black"}
"""The record tag that names each seat, in every game."""
MAX_NAME = 40
FILE = "file"

# These words belong to the stored formats. They stay as they are, whatever the window calls a level.
_LEVEL_CODES = ("Beginner", "Casual", "Club", "Expert", "Master")
_COMPUTER_CODE = re.compile(rf"computer\s*\(\s*((?a:{'|'.join(_LEVEL_CODES)}))\s*(,\s*mcts\s*)?\)", re.I)
_FILE_CODE = re.compile(r"computer\s*\((.+\.py)\)", re.I)


@dataclass(frozen=True)
class Seat:
    level: int | None = None
    """None for a person."""
    name: str = ""
    algorithm: str | None = None
    """A search from search/ that plays in place of the tuned engine, or FILE for the file called `name`."""
    path: Path | None = None
    """Where that file is, once the user has chosen it. It is never stored, so no record or save runs code."""

    def __post_init__(self) -> None:
        known = self.level in (None, *LEVELS) and self.algorithm in (None, "mcts", FILE)
        if not known or not isinstance(self.name, str):
            raise ValueError(f"there is no such seat as {self}")

    @staticmethod
    def of_file(path: Path) -> "Seat":
        return Seat(MASTER, one_line(path.name), FILE, path.absolute())

    @property
    def is_file(self) -> bool:
        return self.algorithm == FILE

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def unnamed(self) -> "Seat":
        """Equal for two seats that play alike: any two people, or the AI at one strength."""
        return Seat(self.level, algorithm=self.algorithm)

    @property
    def strength(self) -> str:
        """For the screen: 'Club', or 'Club, MCTS'; empty for a person."""
        if self.level is None:
            return ""
        if self.is_file:
            return _("Python file")
        level = _(LEVELS[self.level])
        return _("{level}, MCTS", level=level) if self.algorithm else level

    @property
    def title(self) -> str:
        """For the screen."""
        if self.is_person or self.is_file:
            return self.name
        return _("Computer ({strength})", strength=self.strength)

    @property
    def code(self) -> str:
        """As records and settings store it. Quotes mark a person whose name looks like the AI's code."""
        if self.level is None:
            return f"'{self.name}'" if _looks_like_a_code(self.name) else self.name
        if self.is_file:
            return f"Computer ({self.name})"
        return f"Computer ({_LEVEL_CODES[self.level - 1]}{', MCTS' if self.algorithm else ''})"

    @staticmethod
    def from_code(code: str) -> "Seat":
        if computer := _COMPUTER_CODE.fullmatch(code.strip()):
            level = [word.casefold() for word in _LEVEL_CODES].index(computer[1].casefold()) + 1
            return Seat(level, algorithm="mcts" if computer[2] else None)
        if file := _FILE_CODE.fullmatch(code.strip()):
            return Seat(MASTER, file[1], FILE)
        return Seat(name=code[1:-1] if _looks_like_a_code(code) and code[0] == code[-1] == "'" else code)


def _looks_like_a_code(name: str) -> bool:
    return any(code.fullmatch(name.strip("' ")) for code in (_COMPUTER_CODE, _FILE_CODE))


def player_name(game: AnyGame, seats: Mapping[Turn, Seat], turn: Turn) -> str:
    """For the screen. A person with no name is 'You', unless there are two."""
    alone = sum(seat.is_person for seat in seats.values()) == 1
    return seats[turn].title or (_("You") if alone else _(game.sides[turn]))
