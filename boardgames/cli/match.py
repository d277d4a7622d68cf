"""The `match` command."""

import argparse
import random
from contextlib import closing
from functools import partial
from typing import Any

from boardgames.cli import options
from boardgames.cli.output import print_fields, print_json, print_table, progress, speed_note, warn
from boardgames.engines.catalog import make_engine
from boardgames.engines.match import MOST_ELO, Match, Series
from boardgames.engines.players import Entrant, make_entrant
from boardgames.engines.playing import Pairing, Played, pairings
from boardgames.engines.referee import Terms, play_games
from boardgames.engines.student.file import NoFunctionError
from boardgames.games.base import AnyGame
from boardgames.games.catalog import make_game, part_of
from boardgames.games.errors import IllegalError, MalformedError

_OWN_SUMMARY = "boardgames.engines.{}.series"  # a game may add `fields` and a `table` to a series' summary


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser, trees=False)
    add = parser.add_argument
    add(
        "--players",
        metavar="P",
        nargs="+",
        required=True,
        help="two, or one for a game that is played alone: random, greedy, a level, an algorithm or "
        "a .py file (which is run with no sandbox), with optional limits, as in "
        "5:time-ms=100 or mine.py:depth=4",
    )
    add("--games", metavar="N", type=options.whole_number(1), default=10, help="default: 10")
    add("--opening", metavar="N", type=options.whole_number(0), default=0, help="start with N random moves")
    options.add_position(parser)
    options.add_cores(parser)
    options.add_seed(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    args.rules = args.rules or _rules_for(make_game(args.game), len(args.players))
    seed = random.getrandbits(32) if args.seed is None else args.seed

    def answer(game: AnyGame, state: Any) -> None:
        if len(args.players) != len(game.sides):
            wanted = "one player" if game.traits.solo else "two players"
            title = f"{game.title} ({game.rules})" if game.rules else game.title
            raise MalformedError(f"{title} takes {wanted}, and --players gives {len(args.players)}")
        if outcome := game.outcome(state):
            raise IllegalError(f"the game is over in that position. {outcome.reason}.")
        players = [make_entrant(game, text) for text in args.players]
        standing = Series() if game.traits.solo else Match()
        games = pairings(players, args.games, seed, args.opening)
        _play(Terms(game, state, args.opening), games, args.threads, standing)
        compiled = make_engine(game).compiled
        if isinstance(standing, Series):
            fields, show = _series_fields(game, standing), partial(_show_series, game, players[0], standing)
        else:
            fields, show = _match_fields(standing), partial(_show_match, players, standing)
        if args.json:
            print_json({"players": [p.name for p in players], **fields, "seed": seed, "compiled": compiled})
        else:
            show()
            print(f"\nSeed {seed}; the engines are {speed_note(compiled)}.")

    return options.for_each_position(args, answer)


def _rules_for(game: AnyGame, players: int) -> str | None:
    """If the default rules seat another number of players, the first rule set that seats this many."""
    fitting = (rules for rules in game.rule_sets if len(make_game(game.name, rules).sides) == players)
    return None if len(game.sides) == players else next(fitting, None)


def _play(terms: Terms, games: list[Pairing[Entrant]], threads: int, standing: Match | Series) -> None:
    """Counts the games in their own order, whichever ends first."""
    told: set[str] = set()
    early: dict[int, Played] = {}
    with progress("Playing", len(games)) as advance, closing(play_games(terms, games, threads)) as ended:
        for number, played in ended:
            early[number] = played
            while standing.games in early:
                _tell_of(early[standing.games], standing.games + 1, told)
                standing.add(terms.game, early.pop(standing.games))
            advance(standing.games + len(early))


def _tell_of(played: Played, number: int, told: set[str]) -> None:
    """Gives each warning once."""
    warnings = {notice: notice for notice in played.notices}
    if forfeit := played.forfeit:
        if isinstance(forfeit.error, NoFunctionError):
            raise forfeit.error
        warnings[str(forfeit.error)] = f'game {number} is forfeited at "{forfeit.position}". {forfeit.error}'
    for cause, warning in warnings.items():
        if cause not in told:
            told.add(cause)
            warn(warning)


def _match_fields(match: Match) -> dict[str, object]:
    names = ("games", "wins", "draws", "losses", "score", "elo", "elo_interval")
    return {name: getattr(match, name) for name in names} | {"forfeits": _forfeits(match, 2)}


def _forfeits(standing: Match | Series, players: int) -> list[int]:
    return [sum(who == player for who, _ in standing.forfeits) for player in range(players)]


def _forfeit_field(players: list[Entrant], standing: Match | Series) -> dict[str, str]:
    counts = zip(players, _forfeits(standing, len(players)), strict=True)
    text = ", ".join(f"{count} by {player.name}" for player, count in counts if count)
    return {"Forfeited": text} if text else {}


def _series_fields(game: AnyGame, series: Series) -> dict[str, object]:
    names, own = ("games", "mean_score", "median_score", "moves_per_second"), part_of(game, _OWN_SUMMARY)
    fields = {name: getattr(series, name) for name in names} | {"forfeits": _forfeits(series, 1)}
    return fields | (own.fields(series.ends) if own else {})


def _show_match(players: list[Entrant], match: Match) -> None:
    low, high = (f"{elo:+.0f}" if abs(round(elo)) < MOST_ELO else "no limit" for elo in match.elo_interval)
    print(f"{players[0].name} against {players[1].name}\n")
    print_fields(
        {
            "Won": match.wins,
            "Drawn": match.draws,
            "Lost": match.losses,
            **_forfeit_field(players, match),
            "Score": f"{match.score:.1%}",
            "Elo": f"{match.elo:+.0f} (95% interval: {low} to {high})",
        }
    )


def _show_series(game: AnyGame, player: Entrant, series: Series) -> None:
    print_fields(
        {
            "Player": player.name,
            "Games": series.games,
            **_forfeit_field([player], series),
            "Mean score": f"{series.mean_score:,.0f}",
            "Median score": f"{series.median_score:,.0f}",
            "Moves a second": f"{series.moves_per_second:,.0f}",
        }
    )
    if own := part_of(game, _OWN_SUMMARY):
        print()
        print_table(*own.table(series.ends))
