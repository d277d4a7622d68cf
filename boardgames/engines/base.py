"""What every engine takes and gives."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from numbers import Integral, Real
from typing import Any, ClassVar, Generic

from boardgames.games.base import BoardGame, Move, State
from boardgames.games.errors import InputError
from boardgames.games.text import listed
from boardgames.language import N_

# Translators: the AI's levels, from the weakest. "Club" plays like a member of one.
LEVELS = {1: N_("Beginner"), 2: N_("Casual"), 3: N_("Club"), 4: N_("Expert"), 5: N_("Master")}
MASTER = 5
MAX_THREADS = 256


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Stop:
    """Cancels a search from another thread. Compiled code polls `flag[0]` without the GIL."""

    def __init__(self) -> None:
        self.flag = bytearray(1)

    def set(self) -> None:
        self.flag[0] = 1

    def is_set(self) -> bool:
        return bool(self.flag[0])


class Evaluation(StrEnum):
    """How an engine judges a position, where it offers a choice: see `Engine.has_learned_evaluation`."""

    LEARNED = "learned"
    WRITTEN = "written"


@dataclass(frozen=True)
class Limits:
    """How to search. A depth, a time or a node count replaces the level's own budget."""

    level: int = MASTER
    depth: int | None = None
    time_ms: float | None = None
    nodes: int | None = None
    threads: int = 1
    seed: int = 0
    """Picks among equal moves and makes the weak levels' slips. With the state, it fixes levels 1-4."""
    candidates: bool = False
    """Also score every legal move. At levels 1-4 this never changes the move chosen."""
    evaluation: Evaluation = Evaluation.LEARNED
    patient: bool = True
    """Wait for learned weights that are still loading. Otherwise the written evaluation stands in."""

    def __post_init__(self) -> None:
        """Refuses nonsense here, because compiled code takes these numbers on trust."""
        self._require_whole("level", 1, MASTER)
        self._require_whole("threads", 1, MAX_THREADS)
        for name in ("depth", "nodes"):
            if getattr(self, name) is not None:
                self._require_whole(name, 1, sys.maxsize)
        if self.time_ms is not None and not (isinstance(self.time_ms, Real) and self.time_ms > 0):
            raise InputError(f"time_ms must be a number above 0, not {self.time_ms!r}")
        if not isinstance(self.seed, Integral):
            raise InputError(f"seed must be a whole number, not {self.seed!r}")
        if self.evaluation not in list(Evaluation):
            raise InputError(f"evaluation must be {listed(Evaluation)}, not {self.evaluation!r}")
        object.__setattr__(self, "evaluation", Evaluation(self.evaluation))

    def _require_whole(self, name: str, least: int, most: int) -> None:
        number = getattr(self, name)
        if not (isinstance(number, Real) and least <= float(number) <= most and number % 1 == 0):
            accepted = f"{least} or more" if most == sys.maxsize else f"from {least} to {most}"
            raise InputError(f"{name} must be a whole number {accepted}, not {number!r}")
        object.__setattr__(self, name, int(float(number)))  # such as nodes=1e6

    def with_seed(self, seed: int) -> "Limits":
        """Unlike `replace`, it checks nothing again, which would take longer than a shallow search."""
        seeded = object.__new__(Limits)
        seeded.__dict__.update(self.__dict__, seed=seed)
        return seeded

    @property
    def by_level(self) -> bool:
        """Whether the level alone sets the effort."""
        return self.depth is None and self.time_ms is None and self.nodes is None


class Proof(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Rating:
    """What a position or a move is worth to the side to move."""

    score: float
    outcome: Proof | None = None
    plies: int | None = None
    """To the end of the game, when the outcome is proven and the distance is known."""
    risk: float | None = None
    """The chance that the game is lost within the search, from an engine that works it out."""
    estimate: float | None = field(default=None, compare=False)
    """For a candidate that is a proven draw, the search's own score: some draws are harder to hold."""
    evaluation: ClassVar[Evaluation] = Evaluation.WRITTEN
    """An engine that has more than one reads this to know whose rating it is given."""


@dataclass(frozen=True)
class Analysis(Generic[Move]):
    move: Move | None
    """None only when the game is over."""
    rating: Rating
    line: tuple[Move, ...] = ()
    """The expected play, starting with `move`; each is legal after the one before."""
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    candidates: tuple[tuple[Move, Rating], ...] = ()
    """Every legal move with its own rating, best first, if they were asked for."""
    evaluation: Evaluation | None = None
    """The one that gave the scores, from an engine that has more than one."""


Report = Callable[[Analysis[Move]], None]


class Engine(ABC, Generic[State, Move]):
    """A player of one game. An instance runs one search at a time; making one is cheap."""

    compiled = False
    review_limits = Limits(candidates=True)
    """The effort spent on each move of a review, and on a draw offer."""
    review_thresholds = (0.1, 0.2, 0.3)
    """The least regret that makes an inaccuracy, a mistake and a blunder."""

    def __init__(self, game: BoardGame[State, Move]) -> None:
        self.game = game

    @abstractmethod
    def analyse(
        self, state: State, limits: Limits, stop: Stop | None = None, report: Report[Move] | None = None
    ) -> Analysis[Move]:
        """Chooses a move for the seat to move, calling `report` after each completed depth.

        Once stopped, it returns within a few milliseconds, still with a legal move.
        """

    @abstractmethod
    def label(self, state: State, rating: Rating) -> str:
        """A rating in a few characters, for the side to move: '+1.2', 'Win in 3'."""

    @abstractmethod
    def describe(self, state: State, rating: Rating) -> str:
        """A rating in words, with no full stop: 'White is a bead ahead'."""

    @abstractmethod
    def prospects(self, state: State, rating: Rating) -> float:
        """How well the side to move stands, from 0 (lost) to 1 (won)."""

    def label_moves(self, state: State, candidates: Sequence[tuple[Move, Rating]]) -> list[tuple[Move, str]]:
        """Labels that tell the candidates apart. They come best first."""
        return [(move, self.label(state, rating)) for move, rating in candidates]

    def regret(self, state: State, best: Rating, chosen: Rating) -> float:
        """How much a move gives away beside the best one."""
        return self.prospects(state, best) - self.prospects(state, chosen)

    @property
    def has_learned_evaluation(self) -> bool:
        """Whether `Limits.evaluation` offers a choice. It stops doing so if the weights prove unusable."""
        return False

    def prepare(self) -> None:
        """Starts to load, in the background, what a search will need."""

    def notices(self) -> list[str]:
        """Warnings for the player, such as a damaged table. Each is returned once."""
        return []

    def accepts_draw(self, state: State, rating: Rating, *, to_move: bool) -> bool:
        """Whether a seat takes an offered draw; `to_move` says if the rating is its own."""
        prospects = self.prospects(state, rating)
        return rating.outcome is Proof.DRAW or (prospects if to_move else 1 - prospects) < 0.4

    def offers_draw(self, state: State, rating: Rating) -> bool:
        """Whether the game is so dead that the side to move, whose rating this is, should offer a draw."""
        return False


AnyEngine = Engine[Any, Any]
