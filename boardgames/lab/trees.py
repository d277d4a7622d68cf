"""Making trees at random, and changing them one node at a time. A change gives a new tree."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from boardgames.games.base import Turn
from boardgames.games.errors import IllegalError, LimitError
from boardgames.games.tree_node import MAX_LEVELS, MAX_NODES, Node, Number, undefined_chance

LOWEST, HIGHEST = -9, 20  # of a random leaf: small enough to compare at a glance, with few ties

TreePath = Sequence[int]
"""From the root down, the place of each node among its siblings."""


def random_tree(depth: int, branching: int, seed: int, *, chance: bool = False) -> Node:
    """The same tree for the same numbers on any machine. With `chance`, dice roll after each player."""
    if depth < 1 or branching < 1:
        raise IllegalError("a random tree needs a depth and a branching of 1 or more")
    if depth > MAX_LEVELS:
        raise LimitError(f"a tree has at most {MAX_LEVELS} levels")
    size = 0
    for level in range(depth + 1):
        size += branching**level
        if size > MAX_NODES:
            fits = f"depth {level - 1}" if level > 1 else "a smaller branching"
            raise LimitError(f"that tree would pass the limit of {MAX_NODES:,} nodes; {fits} would fit")
    cycle = (Turn.MAX, Turn.CHANCE, Turn.MIN, Turn.CHANCE) if chance else (Turn.MAX, Turn.MIN)
    draw = Random(seed).random  # the one method whose results Python promises never to change
    turn = Turn.MIN if cycle[depth % len(cycle)] is Turn.MIN else Turn.MAX
    row = [Node(turn, LOWEST + int(draw() * (HIGHEST - LOWEST + 1))) for _ in range(branching**depth)]
    for level in reversed(range(depth)):
        turn = cycle[level % len(cycle)]
        row = [
            Node(turn, 0, tuple(row[first : first + branching])) for first in range(0, len(row), branching)
        ]
    return row[0]


def set_value(root: Node, path: TreePath, value: Number) -> Node:
    """Makes the node a leaf with this value."""
    return _change(root, path, lambda node: Node(node.turn, value))


def set_kind(root: Node, path: TreePath, turn: Turn) -> Node:
    """A leaf becomes a node with its old self as the only child. Only chance keeps odds."""

    def change(node: Node) -> Node:
        children = node.children or (Node(node.turn, node.value),)
        return replace(
            node, turn=turn, value=0, children=children, odds=node.odds if turn is Turn.CHANCE else ()
        )

    return _change(root, path, change)


def set_static(root: Node, path: TreePath, static: Number | None) -> Node:
    """Gives an inner node a static value, or takes it away."""
    return _change(root, path, lambda node: replace(node, static=static))


def add_child(root: Node, path: TreePath) -> Node:
    """A new last leaf. The odds of a chance node shrink to give it an even share."""

    def change(node: Node) -> Node:
        leaf, share = Node(node.turn.opponent, node.value), Fraction(1, len(node.children) + 1)
        odds = (*(p * (1 - share) for p in node.odds), share) if node.odds else ()
        names = _distinct((*node.names, None)) if node.names else ()
        return replace(node, value=0, children=(*node.children, leaf), names=names, odds=odds)

    return _change(root, path, change)


def remove(root: Node, path: TreePath) -> Node:
    """A node that loses its last child becomes a leaf."""
    if not path:
        raise IllegalError("the root cannot be removed")

    def change(node: Node) -> Node:
        kept = [index for index in range(len(node.children)) if index != path[-1]]
        return _rearranged(node, kept) if kept else Node(node.turn, node.children[0].value)

    return _change(root, path[:-1], change)


def move(root: Node, path: TreePath, place: int) -> Node:
    """Moves a node to another place among its siblings."""

    def change(node: Node) -> Node:
        order = list(range(len(node.children)))
        order.insert(place, order.pop(path[-1]))
        return _rearranged(node, order)

    return _change(root, path[:-1], change)


def next_leaf(root: Node, path: TreePath) -> list[int] | None:
    """The first leaf to the right of a node."""
    above = _lineage(root, path)
    for level in reversed(range(len(path))):
        if path[level] + 1 < len(above[level].children):
            found, node = [*path[:level], path[level] + 1], above[level].children[path[level] + 1]
            while node.children:
                found, node = [*found, 0], node.children[0]
            return found
    return None


def _lineage(root: Node, path: TreePath) -> list[Node]:
    nodes = [root]
    for index in path:
        nodes.append(nodes[-1].children[index])
    return nodes


def node_at(root: Node, path: TreePath) -> Node:
    return _lineage(root, path)[-1]


def _rearranged(node: Node, order: list[int]) -> Node:
    names = _distinct([node.names[index] for index in order]) if node.names else ()
    total = sum(node.odds[index] for index in order) if node.odds else 0
    odds = tuple(node.odds[index] / total for index in order) if total else ()
    return replace(node, children=tuple(node.children[index] for index in order), names=names, odds=odds)


def _distinct(names: Sequence[str | None]) -> tuple[str | None, ...]:
    """An unnamed move goes by its place, which another move may have as its name. It then gains a prime."""
    taken, result = set(names), []
    for place, name in enumerate(names, start=1):
        if name is None and str(place) in taken:
            name = str(place)
            while name in taken:
                name += "′"
        result.append(name)
    return tuple(result)


def _change(root: Node, path: TreePath, change: Callable[[Node], Node]) -> Node:
    above = _lineage(root, path)
    node = change(above.pop())
    for parent, index in zip(reversed(above), reversed(path), strict=True):
        node = replace(parent, children=(*parent.children[:index], node, *parent.children[index + 1 :]))
    if undefined_chance(node):
        raise IllegalError("a chance node cannot average inf with -inf, or give either a probability of 0")
    return replace(node, title=root.title)
