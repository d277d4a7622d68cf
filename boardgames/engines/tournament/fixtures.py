"""Has the referee play a tournament's fixtures, and turns each game into a result for the journal."""

from collections.abc import Generator, Sequence
from contextlib import closing

from boardgames.engines.playing import SIDES, Pairing, Played
from boardgames.engines.referee import Terms, play_games
from boardgames.engines.tournament.journal import GameResult
from boardgames.engines.tournament.plan import Fixture, Plan
from boardgames.games.base import Turn


def play_fixtures(
    plan: Plan, fixtures: Sequence[Fixture], threads: int
) -> Generator[tuple[Fixture, GameResult], None, None]:
    """Each with its result, as it ends. Closing the generator ends every process."""
    terms = Terms(plan.game, plan.start, plan.opening, plan.time_ms, quiet=True)
    pairings = [Pairing(fixture.players, plan.seed_of(fixture)) for fixture in fixtures]
    with closing(play_games(terms, pairings, threads)) as games:
        for number, played in games:
            yield fixtures[number], _result(plan, played)


def _result(plan: Plan, played: Played) -> GameResult:
    moves, game = " ".join(plan.words(played.line)), plan.game
    points = {Turn.MAX: 1.0, None: 0.5, Turn.MIN: 0.0}
    score = played.score(game) if game.traits.solo else points[played.winner(game)]
    if played.forfeit:
        return GameResult(moves, score, SIDES.index(played.forfeit.side), str(played.forfeit.error))
    return GameResult(moves, score)
