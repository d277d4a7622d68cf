"""The two protocols: Game is all that a search needs; BoardGame adds what people need to play."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Protocol, TypeVar

from boardgames.language import _

State = TypeVar("State")
Move = TypeVar("Move")

Value = int | Fraction | float


class Turn(Enum):
    """Who decides at a node. MAX is the seat that starts."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"

    @property
    def opponent(self) -> "Turn":
        return Turn.MIN if self is Turn.MAX else Turn.MAX


@dataclass(frozen=True)
class Outcome:
    """How a game ended. There is no winner in a draw, nor in a game for one."""

    winner: Turn | None
    reason: str
    """In the player's language, with no full stop."""


@dataclass(frozen=True)
class Traits:
    """What kind of game it is. Shared code asks these, and never which game it has."""

    solo: bool = False
    """One seat, and no opponent."""
    chance: bool = False
    """Some moves are chance's."""
    points: bool = False
    """It keeps a running score, which `points` gives."""
    draws: bool = True
    """The players may agree to a draw."""


class Game(Protocol[State, Move]):
    """A game tree. Subclass it to get the defaults. Turns need not alternate."""

    @abstractmethod
    def turn(self, state: State) -> Turn:
        """Who decides the next move."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves in their natural order; none exactly when the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a legal move."""

    @abstractmethod
    def value(self, state: State) -> Value:
        """The worth to MAX: exact when the game is over, an estimate before."""

    def chances(self, state: State) -> Sequence[tuple[Move, Fraction]]:
        """At a chance node, each move with its probability."""
        moves = self.moves(state)
        return [(move, Fraction(1, len(moves))) for move in moves]

    def value_range(self, state: State, depth: int | None) -> tuple[Value, Value] | None:
        """Bounds on value() within `depth` plies of the state, if any are known."""
        return None

    def plies(self, state: State, depth: int) -> int:
        """How many plies below the state a search of this depth reaches."""
        return depth

    def key(self, state: State) -> Hashable:
        """Equal for two states only if they have the same future."""
        return state

    def format_move(self, state: State, move: Move) -> str:
        return str(move)

    def shown(self, word: str) -> str:
        """A written move as the window shows it."""
        return word

    def show_move(self, state: State, move: Move) -> str:
        return self.shown(self.format_move(state, move))


class BoardGame(Game[State, Move], Protocol[State, Move]):
    """A game that people can play, write down and read back."""

    name: str
    """As typed on the command line and in a record."""
    title: str
    rule_sets: Mapping[str, str] = {}
    """Each rule set with a line that explains it. The first is the default."""
    rule_titles: Mapping[str, str] = {}
    """What the window calls each rule set."""
    rules: str = ""
    sides: Mapping[Turn, str]
    """The seats that a person or the AI can take, with their names.

    These names, the titles and the rule sets' lines are English, as the readers need them. The window
    translates them as it shows them.
    """

    def __init__(self, rules: str = "") -> None:
        self.rules = rules or next(iter(self.rule_sets), "")

    @classmethod
    def rules_title(cls, rules: str) -> str:
        """A rule set's name, in the player's language."""
        return _(cls.rule_titles[rules]) if rules in cls.rule_titles else rules.capitalize()

    @cached_property
    def traits(self) -> Traits:
        """Declare them as `traits = Traits(...)`. For a game that does not, its seats and its start tell."""
        start, solo = self.start(), len(self.sides) == 1
        return Traits(solo, self.turn(start) is Turn.CHANCE, self.points(start) is not None, draws=not solo)

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while the game goes on."""

    @abstractmethod
    def parse_position(self, text: str) -> State:
        """Raises MalformedError or IllegalError."""

    @abstractmethod
    def format_position(self, state: State) -> str: ...

    @abstractmethod
    def parse_move(self, state: State, text: str) -> Move:
        """Raises MalformedError, IllegalError or AmbiguousError."""

    @abstractmethod
    def diagram(self, state: State) -> str:
        """The board drawn in text."""

    def deal(self, state: State, luck: Random) -> Move:
        """One of `chances`, drawn by its probability."""
        moves, odds = zip(*self.chances(state), strict=True)
        move: Move = luck.choices(moves, [float(chance) for chance in odds])[0]
        return move

    def gain(self, state: State, move: Move) -> int:
        """What the move takes at once: beads, or points."""
        return 0

    def points(self, state: State) -> int | None:
        """The running score, in a game that keeps one."""
        return None

    def decided(self, state: State) -> Outcome | None:
        """The result, if no further move can change it. A session ends there, though the rules go on."""
        return None

    def notice(self, state: State) -> str | None:
        """A remark on a position that is accepted though it cannot arise in play."""
        return None


AnyGame = BoardGame[Any, Any]
