"""What the parts of the game scene share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from boardgames.session.computer import Computer
from boardgames.session.session import AnySession
from boardgames.ui.board.view import BoardView
from boardgames.ui.shell.scene import Host

MOVE_LIST = "moves"


class Pace(Enum):
    """How fast the AI moves when nobody is playing it."""

    SLOW = auto()
    NORMAL = auto()
    FAST = auto()
    FULL_SPEED = auto()


class Overlay(NamedTuple):
    """A switch on the panel."""

    setting: str
    label: str
    key: str
    helps: bool = False
    """A move made with it on counts as helped."""


class Caution(NamedTuple):
    """Something that the player should know before moving."""

    banner: str
    detail: str


@dataclass
class PlayContext:
    app: Host
    session: AnySession
    computer: Computer[Any, Any]
    board: BoardView[Any, Any]
    move_focus: Callable[[str], None]
    paces: Sequence[Pace]
    hint_stages: int
    crowded_keys: str
    hint_stage: int = 0
    no_hint_yet: str = ""
    """Shown in the hint's place while there can be none."""
    pace: Pace = Pace.NORMAL

    @property
    def uncluttered(self) -> bool:
        """Whether the panel is put away. It comes back for the finish, and for watching the AI."""
        return self.app.settings.uncluttered and bool(self.session.people) and not self.session.outcome

    def shows(self, setting: str) -> bool:
        """Whether an overlay is on show."""
        return getattr(self.app.settings, setting) and not self.uncluttered

    def keys(self, chords: str) -> str:
        """The chords as this game has them: a crowded letter needs Shift."""
        return " ".join(
            f"shift+{chord}" if chord in set(self.crowded_keys) else chord for chord in chords.split()
        )

    @property
    def hint_half_given(self) -> bool:
        """A hint has shown the piece, and must not yet give the move away."""
        return 0 < self.hint_stage < self.hint_stages
