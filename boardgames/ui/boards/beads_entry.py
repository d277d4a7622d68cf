"""A Twelve Beads move as a person enters it, point by point."""

from boardgames.games.base import BoardGame
from boardgames.games.beads import BeadsState, Path, is_capture


class MoveEntry:
    def __init__(self, game: BoardGame[BeadsState, Path], state: BeadsState) -> None:
        self.state = state
        self.legal = game.moves(state)
        self.movable = {move[0] for move in self.legal}
        self.must_capture = game.rules == "compulsory" and bool(self.legal) and is_capture(self.legal[0])
        self.path: Path = ()
        self.targets: set[int] = set()
        """Where the chosen bead can go next."""
        self.can_stop = False

    @property
    def in_chain(self) -> bool:
        return len(self.path) > 1

    def follow(self, path: Path) -> None:
        fitting = [move for move in self.legal if path and move[: len(path)] == path]
        self.path = path
        self.targets = {move[len(path)] for move in fitting if len(move) > len(path)}
        self.can_stop = path in fitting
