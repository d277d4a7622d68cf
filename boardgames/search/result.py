"""What a search learns about a node."""

from enum import Enum
from typing import Any, NamedTuple

from boardgames.games.base import Value


class Bound(Enum):
    """How a value stands to the node's true one. Only a search that prunes leaves bounds."""

    EXACT = "exact"
    LOWER = "at least"
    UPPER = "at most"


class Result(NamedTuple):
    value: Value
    line: tuple[Any, ...] = ()
    """The best moves from here, as far as a leaf or a chance node."""
    bound: Bound = Bound.EXACT

    def after(self, move: Any) -> "Result":
        """The same result as the parent sees it, one move earlier."""
        return Result(self.value, (move, *self.line), self.bound)

    def negated(self) -> "Result":
        """An exact result as the other player sees it."""
        return Result(-self.value, self.line)
