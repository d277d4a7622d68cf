"""The nodes of a game tree that is written out in full, as in a textbook."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from boardgames.games.base import Turn

MAX_NODES = 100_000
MAX_LEVELS = 200

Number = int | Fraction


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A leaf has a value and no children. A node never changes once made, and equals only itself."""

    turn: Turn
    value: Number = 0
    children: tuple["Node", ...] = ()
    names: tuple[str | None, ...] = ()
    """The name of each move; empty, or None for one move, where the number serves."""
    odds: tuple[Fraction, ...] = ()
    """At a chance node, each child's probability; empty when all are equal."""
    average: Number | None = field(default=None, init=False)
    """Kept by estimate()."""

    def name(self, index: int) -> str:
        return (self.names and self.names[index]) or str(index + 1)

    def probabilities(self) -> tuple[Fraction, ...]:
        return self.odds or (Fraction(1, len(self.children)),) * len(self.children)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first, from left to right."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def estimate(self) -> Number:
        """A leaf's value, or the average of the children: what a search sees if it stops here."""
        if not self.children:
            return self.value
        if self.average is None:
            total: Number = 0
            for index, child in enumerate(self.children):
                total += child.estimate() * self.odds[index] if self.odds else child.estimate()
            self.average = simplest(Fraction(total, 1 if self.odds else len(self.children)))
        return self.average


def simplest(number: Fraction) -> Number:
    return number.numerator if number.denominator == 1 else number
