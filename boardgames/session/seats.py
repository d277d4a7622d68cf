"""Who sits at the board: a person, or the AI at a level."""

import re
from dataclasses import dataclass

from boardgames.engines.base import LEVELS
from boardgames.games.base import Turn

SEAT_TAGS = {Turn.MAX: "White", Turn.MIN: "Black"}
"""The record tag that names each seat, in every game."""
MAX_NAME = 40

_COMPUTER = re.compile(rf"computer\s*\(\s*({'|'.join(LEVELS.values())})\s*(,\s*mcts)?\s*\)", re.IGNORECASE)


@dataclass(frozen=True)
class Seat:
    level: int | None = None
    """None for a person."""
    name: str = ""
    algorithm: str | None = None
    """A search from search/ that plays in place of the tuned engine."""

    def __post_init__(self) -> None:
        known = self.level in (None, *LEVELS) and self.algorithm in (None, "mcts")
        if not known or not isinstance(self.name, str):
            raise ValueError(f"there is no such seat as {self}")

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def strength(self) -> str:
        """'Club', or 'Club, MCTS'; empty for a person."""
        if self.level is None:
            return ""
        return LEVELS[self.level] + (f", {self.algorithm.upper()}" if self.algorithm else "")

    @property
    def title(self) -> str:
        return self.name if self.is_person else f"Computer ({self.strength})"

    @staticmethod
    def from_title(title: str) -> "Seat":
        if computer := _COMPUTER.fullmatch(title.strip()):
            level = next(n for n, name in LEVELS.items() if name.lower() == computer[1].lower())
            return Seat(level, algorithm="mcts" if computer[2] else None)
        return Seat(name=title)
