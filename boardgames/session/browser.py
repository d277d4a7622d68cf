"""A place in a game's tree: the cursor, the line on show, and the variations and notes that are added."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from typing import Generic

from boardgames.games.base import Move, State, Turn
from boardgames.games.errors import IllegalError
from boardgames.games.text import unify_line_ends
from boardgames.language import _
from boardgames.session.history import History
from boardgames.session.tree import Line, Node


class Browser(ABC, Generic[State, Move]):
    """The half of a `Session` that knows nothing of seats, clocks or results."""

    def __init__(self, history: History[State, Move]) -> None:
        self.game = history.game
        self.played = Line.of(history)
        """The game itself. The result, the clock, the AI's moves and the review belong to this line."""
        self.main_line = self.played
        """The same, unless a variation was promoted over a game that was finished here."""
        self.history = self.played
        """The line on show."""
        self.edits = 0
        """Grows whenever the tree changes, other than by a move at the end of the main line."""
        self.cursor = len(self.played)

    @property
    def node(self) -> Node[State, Move]:
        return self.history.nodes[self.cursor]

    @property
    def root(self) -> Node[State, Move]:
        return self.history.root

    @property
    def state(self) -> State:
        return self.history.states[self.cursor]

    @property
    def turn(self) -> Turn:
        return self.game.turn(self.state)

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.history)

    @property
    def in_variation(self) -> bool:
        """Whether the line on show is other than the game itself."""
        return self.history is not self.played

    @property
    def last_decision(self) -> int | None:
        """The ply of the last move before the cursor that a seat chose."""
        index = bisect_left(self.history.decisions, self.cursor)
        return self.history.decisions[index - 1] if index else None

    def go_to(self, ply: int, *, exactly: bool = False) -> None:
        """Shows the position before a ply, or unless `exactly`, the next that is not waiting on chance."""
        ply = max(0, min(ply, len(self.history))) if exactly else self._past_chance(ply)
        if ply != self.cursor:
            self.cursor = ply
            self._changed()

    def step(self, decisions: int) -> None:
        plies = self.history.decisions
        index = max(0, bisect_left(plies, self.cursor) + decisions)
        self.go_to(plies[index] if index < len(plies) else len(self.history))

    # Variations and notes

    def show(self, node: Node[State, Move]) -> None:
        """Shows a node, on the line that goes on from it."""
        self.history = self._line_through(node)
        self._let_chance_move(self.history)
        self.cursor = self._past_chance(node.ply)
        self._changed()

    def leave_variation(self) -> None:
        """Shows the game itself, at the last position that it shares with what is on show."""
        shared = next(node for node in self.history.nodes[self.cursor :: -1] if self.played.passes(node))
        self.history = self.played
        self.cursor = self._past_chance(shared.ply)
        self._changed()

    def explore(self, *moves: Move) -> None:
        """Follows the moves from the cursor, for either side, and adds those that the tree lacks."""
        for move in moves:
            self._require_legal(move)
            if not self.at_end and self.history.moves[self.cursor] == move:
                self.cursor = self._past_chance(self.cursor + 1)
                continue
            self._on_new_move()
            node = (
                self._twin_of_last_move() if self.node is self.played.end and self._is_a_game() else self.node
            )
            child = next((c for c in node.children if c.move == move), None) or node.add(self.game, move)
            self._after_edit(child)
        self._changed()

    def promote(self, node: Node[State, Move], *, to_main_line: bool = False) -> None:
        """Puts a node's line first where it branches off, or makes it the main line."""
        node.promote(to_main_line=to_main_line)
        self._after_edit(self.node)
        self._changed()

    def can_delete(self, node: Node[State, Move]) -> bool:
        return node.parent is not None and not (self._result_stands() and self.played.passes(node))

    def delete(self, node: Node[State, Move]) -> None:
        """Removes a move and all that follows it."""
        if not (node.parent and self.can_delete(node)):
            raise IllegalError(_("the moves of a game that was finished here cannot be deleted"))
        node.parent.children.remove(node)
        self._after_edit(node.parent if self.history.passes(node) and node.ply <= self.cursor else self.node)
        self._changed()

    def set_comment(self, node: Node[State, Move], text: str) -> None:
        node.comments = (unify_line_ends(text),) if text.strip() else ()
        self.edits += 1
        self._save()

    def _twin_of_last_move(self) -> Node[State, Move]:
        """As in PGN, a variation that goes on from the end of a game starts by repeating its last move."""
        last = self.played.end
        assert last.parent
        twins = (node for node in last.parent.children if node is not last and node.move == last.move)
        return next(twins, None) or last.parent.add(self.game, last.move)

    def _line_through(self, node: Node[State, Move]) -> Line[State, Move]:
        onward = node.onward()
        known = (line for line in (self.played, self.main_line, self.history) if line.end is onward[-1])
        return next(known, None) or Line(self.game, node.path()[:-1] + onward)

    def _after_edit(self, on_show: Node[State, Move]) -> None:
        self.edits += 1
        self.main_line = self._line_through(self.root)
        if self.main_line is not self.played and not self._result_stands():
            self.played = self.main_line
            self._forget_the_end()
        self.history = self._line_through(on_show)
        for line in (self.played, self.history):
            self._let_chance_move(line)
        self.cursor = self._past_chance(on_show.ply)

    def _require_legal(self, move: Move, over: bool = False) -> None:
        if over or move not in self.game.moves(self.state):
            raise IllegalError(f"{move} is not a legal move here")

    def _past_chance(self, ply: int) -> int:
        ply = max(0, min(ply, len(self.history)))
        while ply < len(self.history) and self.history.turn_at(ply) is Turn.CHANCE:
            ply += 1
        return ply

    # What the session supplies

    @abstractmethod
    def _let_chance_move(self, line: Line[State, Move]) -> None:
        """Lengthens the line until it no longer waits on chance."""

    @abstractmethod
    def _is_a_game(self) -> bool:
        """Whether the played line is one that exploring must not lengthen."""

    @abstractmethod
    def _result_stands(self) -> bool:
        """Whether the played line stays the game, whatever is promoted over it."""

    @abstractmethod
    def _on_new_move(self) -> None:
        """Exploring has left the line on show."""

    @abstractmethod
    def _forget_the_end(self) -> None:
        """Another line has become the game."""

    @abstractmethod
    def _changed(self) -> None:
        """The position on show may have changed."""

    @abstractmethod
    def _save(self) -> None: ...
