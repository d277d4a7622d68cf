"""Plays games between players, and sums them up: a match for two, a series for one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, median
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from boardgames.engines.players import Player
from boardgames.engines.student.file import PlayerError
from boardgames.games.base import AnyGame, Turn

_Z_95 = 1.96  # standard deviations that hold 95% of a normal distribution
MOST_ELO = 1200
"""Stands for 'no limit' in an interval: at this difference the weaker side scores one point in a thousand."""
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


@dataclass
class Match:
    """The results so far, for the first player."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: list[tuple[int, Forfeit]] = field(default_factory=list)
    """Each with its player: 0 for the first and 1 for the second. They are among the wins and losses."""

    def add(self, game: AnyGame, played: Played) -> None:
        """Takes the games in the order of `pairings`."""
        side, winner = SIDES[self.games % 2], played.winner(game)
        if played.forfeit:
            self.forfeits.append((int(played.forfeit.side is not side), played.forfeit))
        if winner is None:
            self.draws += 1
        elif winner is side:
            self.wins += 1
        else:
            self.losses += 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def elo(self) -> float:
        """A clean sweep has no finite Elo, so it counts as if a quarter of a point had gone the other way."""
        margin = 0.25 / self.games
        return _elo(min(max(self.score, margin), 1 - margin))

    @property
    def elo_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Draws narrow it, as a drawn game varies less than a won or lost one."""
        # A win and a loss are added for the spread alone, so that a few draws do not look like certainty.
        wins, games = self.wins + 1, self.games + 2
        mean = (wins + self.draws / 2) / games
        spread = ((wins + self.draws / 4) / games - mean**2) / (mean * (1 - mean))
        doubt = _Z_95**2 * spread / self.games
        centre = self.score + doubt / 2
        reach = math.sqrt(doubt * self.score * (1 - self.score) + doubt**2 / 4)
        return _elo((centre - reach) / (1 + doubt)), _elo((centre + reach) / (1 + doubt))


def _elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(MOST_ELO, score - 0.5)
    return min(max(400 * math.log10(score / (1 - score)), -MOST_ELO), MOST_ELO)


def play_match(
    game: AnyGame, first: Player, second: Player, *, start: Any, games: int, seed: int = 0, opening: int = 0
) -> Iterator[Match]:
    """The standing after each game. They are played here, one at a time; `referee` uses every core."""
    match = Match()
    for players, game_seed in pairings([first, second], games, seed, opening):
        match.add(game, play_game(game, seats_of(players), start, game_seed, opening))
        yield match


@dataclass
class Series:
    """The games played so far, of a game for one."""

    scores: list[float] = field(default_factory=list)
    ends: list[Any] = field(default_factory=list)
    """The last state of each game."""
    moves: int = 0
    """Those that were timed."""
    seconds: float = 0.0
    forfeits: list[tuple[int, Forfeit]] = field(default_factory=list)
    """As in a match. Such a game keeps the score that it had reached."""

    def add(self, game: AnyGame, played: Played) -> None:
        if played.forfeit:
            self.forfeits.append((0, played.forfeit))
        self.scores.append(played.score(game))
        self.ends.append(played.end)
        self.moves += max(played.moves - 1, 0)
        self.seconds += played.seconds

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def mean_score(self) -> float:
        return fmean(self.scores)

    @property
    def median_score(self) -> float:
        return median(self.scores)

    @property
    def moves_per_second(self) -> float:
        """Within one game, so it does not grow with the number of games at a time."""
        return self.moves / self.seconds if self.moves else 0.0
