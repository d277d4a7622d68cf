"""Plays one game between players, with no window."""

from collections.abc import Mapping, Sequence
from random import Random
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from boardgames.engines.players import Player
from boardgames.engines.student.file import PlayerError
from boardgames.games.base import AnyGame, Turn

SIDES = (Turn.MAX, Turn.MIN)

Who = TypeVar("Who")


class Pairing(NamedTuple, Generic[Who]):
    """A game to be played."""

    players: Sequence[Who]
    """The one who starts comes first."""
    seed: str


def pairings(players: Sequence[Who], games: int, seed: int, opening: int) -> list[Pairing[Who]]:
    """Two players alternate sides, and each two of their games share their random opening."""
    sharing = len(players) if opening else 1
    return [Pairing(players[:: -1 if n % 2 else 1], f"{seed} {n // sharing}") for n in range(games)]


def seats_of(players: Sequence[Player]) -> dict[Turn, Player]:
    return dict(zip(SIDES, players, strict=False))


class Forfeit(NamedTuple):
    side: Turn
    error: PlayerError
    position: str


class Played(NamedTuple):
    end: Any
    moves: int
    """Those that players chose; chance's are not counted."""
    seconds: float
    """From the first of those moves to the end. The wait for that move, when data loads, is left out."""
    line: list[Any]
    """Every move, whoever made it."""
    forfeit: Forfeit | None = None
    notices: Sequence[str] = ()
    """The players' warnings, from a game that was played in another process."""

    def winner(self, game: AnyGame) -> Turn | None:
        if self.forfeit:
            return self.forfeit.side.opponent
        outcome = game.outcome(self.end)
        return outcome.winner if outcome else None

    def score(self, game: AnyGame) -> float:
        """In a game for one: its points, or its value if it keeps none."""
        points = game.points(self.end)
        return float(game.value(self.end)) if points is None else points


def play_game(game: AnyGame, seats: Mapping[Turn, Player], state: Any, seed: str, opening: int = 0) -> Played:
    """Plays to the end or to a forfeit. The first `opening` moves are random, and fixed by the seed."""
    luck, seeds = Random(f"luck {seed}"), Random(f"players {seed}")
    moves, started, line = 0, perf_counter(), list[Any]()
    for player in seats.values():
        player.new_game()
    while game.outcome(state) is None:
        turn = game.turn(state)
        if turn is Turn.CHANCE:
            move = game.deal(state, luck)
        elif opening:
            move, opening = luck.choice(game.moves(state)), opening - 1
        else:
            try:
                move, moves = seats[turn].choose(state, seeds.getrandbits(31)), moves + 1
            except PlayerError as error:
                forfeit = Forfeit(turn, error, game.format_position(state))
                return Played(state, moves, perf_counter() - started, line, forfeit)
            if moves == 1:
                started = perf_counter()
        line.append(move)
        state = game.play(state, move)
    return Played(state, moves, perf_counter() - started, line)
