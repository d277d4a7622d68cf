"""Writes a tree in the notation that tree_reader reads."""

import re

from boardgames.games.base import Turn
from boardgames.games.tree_node import Node, Number

_NEEDS_QUOTES = re.compile(r"""[][(),:"'\\“”„‟«»‘’‚‛\uff01-\uff5e]|^\W|\s$|\s\s|[^\S ]""")
_NEEDS_ESCAPE = re.compile(r'["\\“”„‟«»＂＼]')


def write_tree(root: Node, width: int | None = None) -> str:
    """On one line, or with each node that is wider than `width` spread over indented lines."""
    return _write(root, Turn.MAX, width, "")


def write_number(number: Number) -> str:
    """Exactly: as a decimal where a short one will do, else as a fraction."""
    if number.denominator > 1 and 10_000 % number.denominator == 0 and -(10**9) < number < 10**9:
        return f"{float(number):.4f}".rstrip("0")
    return str(number)


def _write(node: Node, expected: Turn, width: int | None, indent: str) -> str:
    """`expected` is the player that a bare list would mean here."""
    if not node.children:
        return write_number(node.value)
    below = expected if node.turn is Turn.CHANCE else node.turn.opponent
    parts = []
    for index, child in enumerate(node.children):
        parts.append(_label(node, index) + _write(child, below, width, indent + " "))
    bare = node.turn is expected and not any(node.names)
    opening, closing = ("[", "]") if bare else (f"{node.turn.value}(", ")")
    line = opening + ", ".join(parts) + closing
    if width is None or len(line) + len(indent) <= width or not any(c.children for c in node.children):
        return line
    return opening + ("" if bare else f"\n {indent}") + f",\n {indent}".join(parts) + closing


def _label(node: Node, index: int) -> str:
    if node.odds:
        return f"{node.odds[index]}: "
    name = node.names[index] if node.names else None
    if name is None:
        return ""
    return '"' + _NEEDS_ESCAPE.sub(r"\\\g<0>", name) + '": ' if _NEEDS_QUOTES.search(name) else f"{name}: "
