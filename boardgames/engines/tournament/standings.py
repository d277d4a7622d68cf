"""Sums up the results of a tournament."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from boardgames.engines.players import Entrant
from boardgames.engines.tournament import elo
from boardgames.engines.tournament.journal import GameResult
from boardgames.engines.tournament.plan import Fixture, Plan

Results = Mapping[Fixture, GameResult]


@dataclass
class Standing:
    entrant: Entrant
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """They are among the losses."""
    against: dict[Entrant, float] = field(default_factory=dict)
    """The points scored against each other player."""
    faults: Counter[str] = field(default_factory=Counter)
    scores: list[float] = field(default_factory=list)
    """In a game for one, the score of each game."""
    repeats: int = 0
    """Games that went move for move like an earlier one between the same players."""
    elo: float = 0.0
    elo_interval: tuple[float, float] = (0.0, 0.0)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float:
        return self.points / self.games

    def add(self, opponent: Entrant, points: float, *, forfeited: bool) -> None:
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        self.forfeits += forfeited
        self.against[opponent] = self.against.get(opponent, 0.0) + points


def standings(plan: Plan, results: Results) -> list[Standing]:
    """Best first."""
    table = {entrant: Standing(entrant) for entrant in plan.entrants}
    seen = set()
    for fixture, result in results.items():
        if result.forfeiter is not None:
            table[fixture.players[result.forfeiter]].faults[result.fault] += 1
        for player in fixture.players:
            if plan.game.traits.solo:
                table[player].scores.append(result.score)
            table[player].repeats += result.forfeiter is None and (fixture.players, result.moves) in seen
        seen.add((fixture.players, result.moves))
    for first, second, points, forfeited in _encounters(plan, results):
        table[first].add(second, points, forfeited=forfeited[0])
        table[second].add(first, 1 - points, forfeited=forfeited[1])
    rows = list(table.values())
    _rate(plan, rows)
    return sorted(rows, key=lambda row: (-row.points, -row.wins))


def _encounters(plan: Plan, results: Results) -> Iterator[tuple[Entrant, Entrant, float, tuple[bool, bool]]]:
    """Two players, the first one's points, and who forfeited."""
    if not plan.game.traits.solo:
        for fixture, result in results.items():
            first, second = fixture.players
            yield first, second, result.score, (result.forfeiter == 0, result.forfeiter == 1)
        return
    # Two games for one with the same luck are an encounter. The higher score wins it, and a forfeit loses.
    for number in range(plan.games):
        for first, second in combinations(plan.entrants, 2):
            a, b = results[Fixture((first,), number)], results[Fixture((second,), number)]
            ours, theirs = (a.forfeiter is None, a.score), (b.forfeiter is None, b.score)
            points = 0.5 if ours == theirs else float(ours > theirs)
            yield first, second, points, (not ours[0] and points == 0, not theirs[0] and points == 1)


def _rate(plan: Plan, rows: list[Standing]) -> None:
    points = [[row.against.get(other.entrant, 0.0) for other in rows] for row in rows]
    elos = elo.ratings(points)
    for index, row in enumerate(rows):
        if plan.game.traits.solo:  # encounters that share a game have a correlation of a third
            worth = (1 - row.repeats / plan.games) / (1 + (len(rows) - 2) / 3)
        else:  # a repeated game is no new evidence
            worth = 1 - row.repeats / row.games
        row.elo, row.elo_interval = elos[index], elo.interval(points, elos, index, row.draws, worth)
