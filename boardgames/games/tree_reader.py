"""Reads a tree such as [[3, 12], [2, 4]] or max(A: 5, B: chance(1/3: 10, 2/3: 0))."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from boardgames.games.base import Turn
from boardgames.games.errors import IllegalError, InputError, LimitError, MalformedError
from boardgames.games.text import quoted, unify_line_ends
from boardgames.games.tree_node import MAX_LEVELS, MAX_NODES, Node, Number, simplest

EXAMPLE = "[[3, 12], [2, 4]]"
MAX_NUMBER_LENGTH = 40  # exact arithmetic on longer numbers would crawl

# Each character maps to just one, so that a place in the plain copy is the same place in the text.
_PLAIN = str.maketrans(
    {
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a", " "),
        "\u2044": "/",
    }
)
_DECIMAL = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d\d?(?!\d))?"
_NUMBER = re.compile(rf"(?:[-+]\s*+)?{_DECIMAL}(?:\s*+/\s*+{_DECIMAL})?(?:\s*+%)?")
_LABEL = re.compile(
    r"""(?:"((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'|([^][(),:"'\s][^][(),:\n]*+))\s*+:\s*+"""
)
_KIND = re.compile(r"(?ai:(max|min|chance))\s*+(?=[\[(])")
_SPACE = re.compile(r"\s*+")
_INFINITY = re.compile(r"[+-]?\s*(∞|inf(inity)?\b)", re.IGNORECASE)
_WORD = re.compile(r"[^][(),\s]++|\S")
_CLOSING = {"[": "]", "(": ")"}


@dataclass(slots=True)
class _Branch:
    """A node whose closing bracket is still to come."""

    turn: Turn
    below: Turn
    """Who moves in a bare list under this node."""
    bracket_at: int
    children: list[Node] = field(default_factory=list)
    labels: list[tuple[str | None, int]] = field(default_factory=list)
    """What stands before each child's colon, and where the child starts."""


def read_tree(text: str) -> Node:
    """The root of the tree. An error gives the line and column of the text at fault."""
    reader = _Reader(text)
    root = reader.tree()
    if reader.at < len(reader.plain):
        raise reader.error(f"{reader.word()} comes after the end of the tree; check the brackets before it")
    return root


def read_tree_and_rest(text: str) -> tuple[Node, str]:
    """The tree at the start of the text, and whatever follows it."""
    reader = _Reader(text)
    return reader.tree(), reader.text[reader.at :]


def read_number(text: str) -> Number:
    """One number as it may stand in a tree: -5, 2.5, 1/3 or 25%."""
    written = text.translate(_PLAIN).strip()
    if not _NUMBER.fullmatch(written):
        raise MalformedError(f"{quoted(text)} is not a number; write one such as 7, -2.5 or 1/3")
    return _number(written)


def _number(written: str) -> Number:
    if len(written) <= MAX_NUMBER_LENGTH and written.removeprefix("-").isdecimal():
        return int(written)
    digits = "".join(written.split())
    if len(digits) > MAX_NUMBER_LENGTH:
        raise LimitError(
            f"{quoted(written)} is too long; a number has at most {MAX_NUMBER_LENGTH} characters"
        )
    top, _, bottom = digits.removesuffix("%").partition("/")
    divisor = Fraction(bottom or 1) * (100 if digits.endswith("%") else 1)
    if not divisor:
        raise IllegalError(f"{quoted(written)} divides by zero")
    return simplest(Fraction(top) / divisor)


class _Reader:
    """Keeps its own stack of open brackets, so that depth costs no recursion."""

    def __init__(self, text: str) -> None:
        self.text = unify_line_ends(text)
        self.plain = self.text.translate(_PLAIN)
        if wrapped := re.fullmatch(r"""(\s*+)(["'])([^"']*+)\2\s*+""", self.plain):
            self.plain = f"{wrapped[1]} {wrapped[3]}"
        self.at = 0
        self.open: list[_Branch] = []
        self.skip_to(0)

    def tree(self) -> Node:
        if self.at == len(self.plain):
            raise self.error(f"there is no tree here; write one such as {EXAMPLE}")
        for _ in range(MAX_NODES):
            if self.open:
                self.label()
            node = self.leaf_or_opening()
            while node is not None:
                if not self.open:
                    return node
                self.open[-1].children.append(node)
                node = self.comma_or_closing()
        raise self.error(f"the tree is over the limit of {MAX_NODES:,} nodes", kind=LimitError)

    def label(self) -> None:
        start, label = self.at, None
        if found := _LABEL.match(self.plain, start):
            group = found.lastindex or 0
            label = self.text[found.start(group) : found.end(group)]
            label = " ".join(label.split()) if group == 3 else re.sub(r"\\(.)", r"\1", label)
            if not label.strip() or any(c < " " or "\x7f" <= c <= "\x9f" or _is_no_text(c) for c in label):
                raise self.error(f"{quoted(label)} cannot be a name; use letters, digits or signs")
            self.at = found.end()
        self.open[-1].labels.append((label, start))

    def leaf_or_opening(self) -> Node | None:
        """Reads a number into a leaf, or opens a node and gives None."""
        turn = self.open[-1].below if self.open else Turn.MAX
        if found := _NUMBER.match(self.plain, self.at):
            leaf = Node(turn, self.number(found[0], self.at))
            self.skip_to(found.end())
            return leaf
        start, below = self.at, turn
        if kind := _KIND.match(self.plain, self.at):
            turn, self.at = Turn(kind[1].lower()), kind.end()
        if self.plain[self.at : self.at + 1] not in _CLOSING:
            raise self.no_node()
        if len(self.open) == MAX_LEVELS:
            raise self.error(f"the tree is over the limit of {MAX_LEVELS} levels", start, LimitError)
        self.open.append(_Branch(turn, below if turn is Turn.CHANCE else turn.opponent, self.at))
        self.skip_to(self.at + 1)
        return None

    def no_node(self) -> InputError:
        if self.at == len(self.plain):
            return self.unclosed()
        if self.plain[self.at] in ")]" and self.open and self.open[-1].labels == [(None, self.at)]:
            return self.error("these brackets are empty; a node needs at least one child")
        accepted = "write a number, a list in brackets, or max(...), min(...) or chance(...)"
        if self.plain[self.at] in ",)]":
            return self.error(f"a child is missing before {self.word()}; {accepted}")
        if _INFINITY.match(self.plain, self.at):
            return self.error(
                "a leaf must be finite; for a sure win or loss write a number such as 1000 or -1000"
            )
        naming = "; a name needs a colon after it" if self.open else ""
        return self.error(f"{self.word()} is not a node; {accepted}{naming}")

    def comma_or_closing(self) -> Node | None:
        """After a child: gives the finished parent if its bracket closes here, else None."""
        had_comma = self.plain.startswith(",", self.at)
        if had_comma:
            self.skip_to(self.at + 1)
        if self.at == len(self.plain):
            raise self.unclosed()
        closing = _CLOSING[self.plain[self.open[-1].bracket_at]]
        if self.plain[self.at] == closing:
            self.skip_to(self.at + 1)
            return self.finish(self.open.pop())
        if self.plain[self.at] in ")]":
            line, column = self.place(self.open[-1].bracket_at)
            opened = f"the bracket at line {line}, column {column}"
            raise self.error(f"{self.word()} does not close {opened}; write '{closing}'")
        if not had_comma:
            raise self.error(f"a comma or '{closing}' is missing before {self.word()}")
        return None

    def finish(self, branch: _Branch) -> Node:
        children = tuple(branch.children)
        if not any(label for label, _ in branch.labels):
            return Node(branch.turn, 0, children)
        if branch.turn is Turn.CHANCE:
            return Node(branch.turn, 0, children, odds=self.odds(branch))
        node = Node(branch.turn, 0, children, names=tuple(label for label, _ in branch.labels))
        seen: set[str] = set()
        for index, (_, start) in enumerate(branch.labels):
            if node.name(index) in seen:
                cause = f"two moves of one node are called {quoted(node.name(index))}; rename one"
                raise self.error(cause, start, IllegalError)
            seen.add(node.name(index))
        return node

    def odds(self, branch: _Branch) -> tuple[Fraction, ...]:
        odds = []
        for label, start in branch.labels:
            if label is None:
                raise self.error("this child has no probability; give one to every child or to none", start)
            if not _NUMBER.fullmatch(label.translate(_PLAIN)):
                raise self.error(f"{quoted(label)} is not a probability; write 1/3, 0.25 or 25%", start)
            odds.append(Fraction(self.number(label.translate(_PLAIN), start)))
            if odds[-1] < 0:
                raise self.error(f"the probability {quoted(label)} is below 0", start, IllegalError)
        if (total := sum(odds, Fraction())) != 1:
            near = f"{float(total):.6g}"
            exact = str(total) if total.denominator < 10**MAX_NUMBER_LENGTH else f"about {near}"
            shown = exact if near in exact else f"{exact} ({near})"
            raise self.error(f"the probabilities sum to {shown}, not 1", branch.bracket_at, IllegalError)
        return tuple(odds)

    def number(self, written: str, start: int) -> Number:
        try:
            return _number(written)
        except InputError as error:
            raise self.error(error.cause, start, type(error)) from None

    def skip_to(self, at: int) -> None:
        space = _SPACE.match(self.plain, at)
        self.at = space.end() if space else at

    def word(self) -> str:
        found = _WORD.match(self.plain, self.at)
        return quoted(self.text[self.at : found.end() if found else None])

    def unclosed(self) -> InputError:
        at = self.open[-1].bracket_at
        return self.error(f"this '{self.plain[at]}' is never closed; add '{_CLOSING[self.plain[at]]}'", at)

    def place(self, at: int) -> tuple[int, int]:
        return self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)

    def error(self, cause: str, at: int | None = None, kind: type[InputError] = MalformedError) -> InputError:
        return kind(cause, *self.place(self.at if at is None else at))


def _is_no_text(character: str) -> bool:
    """Half a surrogate pair, or one of the two code points that XML forbids."""
    return "\ud800" <= character <= "\udfff" or character in "\ufffe\uffff"
