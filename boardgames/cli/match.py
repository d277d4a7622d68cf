"""The `match` command."""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from boardgames.cli import options
from boardgames.cli.output import print_fields, print_json, print_table, progress, speed_note, warn
from boardgames.cli.searching import interruptibly
from boardgames.engines.catalog import make_engine
from boardgames.engines.match import MOST_ELO, Match, Series, play_match, play_series
from boardgames.engines.players import Player, make_player
from boardgames.games.base import AnyGame
from boardgames.games.catalog import make_game
from boardgames.games.errors import IllegalError, MalformedError

Standing = TypeVar("Standing")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser, trees=False)
    add = parser.add_argument
    add(
        "--players",
        metavar="P",
        nargs="+",
        required=True,
        help="two, or one for classic 2048: random, greedy, a level or an algorithm, with optional limits, "
        "as in 5:time-ms=100 or alphabeta:depth=4",
    )
    add("--games", metavar="N", type=options.whole_number(1), default=10, help="default: 10")
    add("--opening", metavar="N", type=options.whole_number(0), default=0, help="start with N random moves")
    options.add_position(parser)
    options.add_seed(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if make_game(args.game).name == "2048" and len(args.players) == 2 and not args.rules:
        args.rules = "duel"
    seed = random.getrandbits(32) if args.seed is None else args.seed

    def answer(game: AnyGame, state: Any) -> None:
        if len(args.players) != len(game.sides):
            wanted = "one player" if len(game.sides) == 1 else "two players"
            title = f"{game.title} ({game.rules})" if game.rules else game.title
            raise MalformedError(f"{title} takes {wanted}, and --players gives {len(args.players)}")
        if outcome := game.outcome(state):
            raise IllegalError(f"the game is over in that position. {outcome.reason}.")
        players = [make_player(game, text) for text in args.players]
        plan = {"start": state, "games": args.games, "seed": seed, "opening": args.opening}
        compiled = make_engine(game).compiled
        if len(players) == 1:
            series = _last(play_series(game, players[0], **plan), args.games)
            fields, show = _series_fields(series), partial(_show_series, players[0], series)
        else:
            match = _last(play_match(game, players[0], players[1], **plan), args.games)
            fields, show = _match_fields(match), partial(_show_match, players, match)
        for notice in dict.fromkeys(notice for player in players for notice in player.notices()):
            warn(notice)
        if args.json:
            print_json({"players": [p.name for p in players], **fields, "seed": seed, "compiled": compiled})
        else:
            show()
            print(f"\nSeed {seed}; the engines are {speed_note(compiled)}.")

    return options.for_each_position(args, answer)


def _last(standings: Iterator[Standing], games: int) -> Standing:
    with progress("Playing", games) as advance:
        for played in range(1, games + 1):
            standing = interruptibly(lambda: next(standings))
            advance(played)
    return standing


def _match_fields(match: Match) -> dict[str, object]:
    names = ("games", "wins", "draws", "losses", "score", "elo", "elo_interval")
    return {name: getattr(match, name) for name in names}


def _series_fields(series: Series) -> dict[str, object]:
    names = ("games", "mean_score", "median_score", "median_tile", "tile_rates", "moves_per_second")
    return {name: getattr(series, name) for name in names}


def _show_match(players: list[Player], match: Match) -> None:
    low, high = (f"{elo:+.0f}" if abs(round(elo)) < MOST_ELO else "no limit" for elo in match.elo_interval)
    print(f"{players[0].name} against {players[1].name}\n")
    print_fields(
        {
            "Won": match.wins,
            "Drawn": match.draws,
            "Lost": match.losses,
            "Score": f"{match.score:.1%}",
            "Elo": f"{match.elo:+.0f} (95% interval: {low} to {high})",
        }
    )


def _show_series(player: Player, series: Series) -> None:
    print_fields(
        {
            "Player": player.name,
            "Games": series.games,
            "Mean score": f"{series.mean_score:,.0f}",
            "Median score": f"{series.median_score:,.0f}",
            "Moves a second": f"{series.moves_per_second:,.0f}",
        }
    )
    print()
    print_table(["Tile", "Reached"], [(str(tile), f"{rate:.0%}") for tile, rate in series.tile_rates.items()])
