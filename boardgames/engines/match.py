"""Sums up games: a match between two players, or a series of one player's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

from boardgames.engines.players import Player
from boardgames.engines.playing import SIDES, Forfeit, Played, pairings, play_game, seats_of
from boardgames.games.base import AnyGame

_Z_95 = 1.96  # standard deviations that hold 95% of a normal distribution
MOST_ELO = 1200
"""Stands for 'no limit' in an interval: at this difference the weaker side scores one point in a thousand."""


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
