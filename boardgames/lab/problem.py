"""What the Lab is asked to search, and how."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from boardgames.games.base import AnyGame, Game, Value
from boardgames.games.tree_node import Node
from boardgames.lab.heuristics import Evaluated, Heuristic
from boardgames.search.budget import Budget
from boardgames.search.catalog import Entry, find_algorithm
from boardgames.search.convention import Convention
from boardgames.search.core import TO_THE_END, MisfitError, Search
from boardgames.search.display import show
from boardgames.search.mcts import PLAYOUTS, mcts
from boardgames.search.observer import Observer
from boardgames.search.result import Bound, Result
from boardgames.search.table import TranspositionTable

MAX_DEPTH = 200
MAX_PLAYOUTS = 10_000

Cancelled = Callable[[], bool]


def never() -> bool:
    return False


class UnboundedError(MisfitError):
    """The algorithm would do, but not with a student's evaluation."""

    def __init__(self, heuristic: Heuristic) -> None:
        super().__init__(
            f"this search needs finite values, and with {heuristic.title} a finished game can be "
            "worth infinity; use the standard evaluation, or expectimax"
        )


@dataclass(frozen=True)
class Problem:
    game: AnyGame
    state: Any
    algorithm: str = "alphabeta"
    depth: int | None = None
    """In the game's own unit; None searches to the end."""
    ordering: bool = False
    table: bool = False
    playouts: int = PLAYOUTS
    seed: int = 0
    convention: Convention = field(default_factory=Convention)
    exploration: float | None = None
    """Monte Carlo search's constant; by default it follows the spread of the results."""
    heuristic: Heuristic | None = None
    """In place of the game's own value."""

    @cached_property
    def entry(self) -> Entry:
        return find_algorithm(self.algorithm)

    @property
    def is_tree(self) -> bool:
        return isinstance(self.state, Node)

    @property
    def samples(self) -> bool:
        return self.entry.name == "mcts"

    @property
    def plies(self) -> float:
        return TO_THE_END if self.depth is None else self.game.plies(self.state, self.depth)

    @property
    def switches(self) -> dict[str, StrEnum]:
        """The parts of the convention that this algorithm follows."""
        names = ["order"]
        if self.entry.prunes:
            # Star1 averages its children's values, which clamping would spoil.
            names += ["cutoff", "update"] if self.entry.takes_chance else ["cutoff", "fail", "update"]
        return {name: getattr(self.convention, name) for name in names}

    @property
    def evaluated(self) -> Game[Any, Any]:
        """The game with the values that the search sees."""
        return Evaluated(self.game, self.heuristic) if self.heuristic else self.game

    def search(self, observer: Observer | None = None, cancelled: Cancelled = never) -> Search:
        table = TranspositionTable() if self.table and not self.samples else None
        ordering = self.ordering and not self.samples
        return Search(
            self.evaluated,
            observer or Observer(),
            ordering,
            table,
            Budget(cancelled),
            convention=self.convention,
        )

    def solve(self, search: Search) -> Result:
        """The value for MAX, by the very function in search/."""
        self.entry.check_fit(self.state)
        try:
            if self.samples:
                return mcts(search, self.state, self.plies, self.playouts, self.seed, self.exploration)
            return self.entry.run(search, self.state, self.plies)
        except MisfitError:
            if self.heuristic and self.entry.takes_chance:
                raise UnboundedError(self.heuristic) from None
            raise

    def show(self, value: Value, bound: Bound = Bound.EXACT) -> str:
        """Between two players a value is a lead, and so has a sign. A written tree keeps its own style."""
        return show(value, bound, signed=not self.is_tree and not self.game.traits.solo)

    def show_static(self, value: Value) -> str:
        return f"~ {self.show(value)}" if value < 0 else f"~{self.show(value)}"

    def show_in_node(self, value: Value, bound: Bound = Bound.EXACT) -> str:
        """3892/65 and 64 are hard to rank, so a game's nodes show decimals. Its steps stay exact."""
        if self.is_tree:
            return show(value, bound)
        return show(value, bound, signed=not self.game.traits.solo, fractions=False)
