"""The moves of one game and every state that they pass through."""

from collections.abc import Iterable
from typing import Generic

from boardgames.games.base import BoardGame, Move, Outcome, State, Turn


class History(Generic[State, Move]):
    """`states[n]` stands before `moves[n]`, which is written `words[n]`."""

    def __init__(self, game: BoardGame[State, Move], start: State, moves: Iterable[Move] = ()) -> None:
        self.game = game
        self.states = [start]
        self.moves: list[Move] = []
        self.words: list[str] = []
        self.decisions: list[int] = []
        """The plies that a seat chose, and not chance."""
        self._judged: tuple[State, Outcome | None] | None = None
        for move in moves:
            self.append(move)

    def __len__(self) -> int:
        return len(self.moves)

    def append(self, move: Move) -> None:
        game, state = self.game, self.states[-1]
        if game.turn(state) is not Turn.CHANCE:
            self.decisions.append(len(self.moves))
        self.states.append(game.play(state, move))
        self.words.append(game.format_move(state, move))
        self.moves.append(move)

    def append_word(self, word: str) -> None:
        self.append(self.game.parse_move(self.states[-1], word))

    def truncate(self, plies: int) -> None:
        del self.moves[plies:], self.words[plies:], self.states[plies + 1 :]
        while self.decisions and self.decisions[-1] >= plies:
            self.decisions.pop()

    def copy(self, plies: int) -> "History[State, Move]":
        """The first plies, as a history of their own."""
        other = History(self.game, self.states[0])
        other.states, other.moves, other.words = self.states[:], self.moves[:], self.words[:]
        other.decisions = self.decisions[:]
        other.truncate(plies)
        return other

    def turn_at(self, ply: int) -> Turn:
        return self.game.turn(self.states[ply])

    def outcome(self) -> Outcome | None:
        if self._judged is None or self._judged[0] is not self.states[-1]:  # a frame asks many times
            self._judged = self.states[-1], self.game.outcome(self.states[-1])
        return self._judged[1]
