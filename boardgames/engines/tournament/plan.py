"""Who plays whom, and all that a game's result depends on."""

import glob
import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from boardgames import __version__
from boardgames.engines.players import Entrant, make_entrant, names_our_player
from boardgames.engines.student.file import PlayerFile, defines_player, one_line, split_player
from boardgames.games.base import AnyGame
from boardgames.games.errors import InputError
from boardgames.games.notation import format_line


@dataclass(frozen=True)
class Fixture:
    players: tuple[Entrant, ...]
    """The first player first. A game for one has one."""
    round: int
    """Counts the games that these players have already had in these seats."""


@dataclass(frozen=True)
class Plan:
    game: AnyGame
    start: Any
    entrants: Sequence[Entrant]
    games: int
    time_ms: float
    opening: int = 0
    seed: int = 0

    def fixtures(self) -> Iterator[Fixture]:
        """In rounds, so that games that run side by side seldom want the same player's process."""
        count = len(self.entrants)
        pairs = sorted(combinations(range(count), 2), key=lambda pair: sum(pair) % count)
        for number in range(self.games):
            if self.game.traits.solo:
                yield from (Fixture((entrant,), number) for entrant in self.entrants)
                continue
            for a, b in pairs:
                order = (a, b) if (a + b + number) % 2 else (b, a)
                yield Fixture(tuple(self.entrants[index] for index in order), number // 2)

    def seed_of(self, fixture: Fixture) -> str:
        """A game and its return game share their opening. In a game for one, all get the same luck."""
        names = [] if self.game.traits.solo else sorted(player.name for player in fixture.players)
        return f"{self.seed} {fixture.round} {names!a}"

    @property
    def settings(self) -> tuple[object, ...]:
        game = self.game
        return __version__, game.name, game.rules, self.start, self.time_ms, self.opening, self.seed

    def key(self, fixture: Fixture) -> str:
        """A stored result stands for a fixture only if nothing that shaped it has changed."""
        players = [(p.name, p.file.fingerprint if p.file else "") for p in fixture.players]
        return digest(self.settings, players, fixture.round)

    def words(self, moves: Sequence[Any]) -> list[str]:
        return format_line(self.game, self.start, moves)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def enter(game: AnyGame, texts: Sequence[str]) -> list[Entrant]:
    """Raises InputError for a player that we do not know or cannot find. No file is run."""
    entrants = [make_entrant(game, each) for text in texts for each in _expand(text)]
    shared = Counter(entrant.name for entrant in entrants)
    taken: Counter[str] = Counter()
    named = []
    for entrant in entrants:
        name = entrant.name
        if shared[name] > 1 and entrant.file:  # as when each student hands in a folder with a player.py
            name = f"{one_line(entrant.file.path.parent.name)}/{name}"
        taken[name] += 1
        name += f" ({taken[name]})" if taken[name] > 1 else ""
        named.append(replace(entrant, name=name))
    return named


def _expand(text: str) -> list[str]:
    """A folder stands for its files, and so does a pattern, which the shells of Windows leave to us."""
    own = split_player(text)
    if own and "*" in str(own[0]):
        pattern = "*".join(map(glob.escape, str(own[0]).split("*")))
        paths, limits = [Path(found) for found in glob.glob(pattern)], own[1]  # noqa: PTH207
    elif not own and (given := _split_folder(text)):
        folder, limits = given
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".py"]
        if not paths and any(folder.glob("*/*.py")):
            pattern = str(folder / "*" / "*.py")
            raise InputError(f'there is no .py file in {folder}; for those in its folders, give "{pattern}"')
    else:
        return [text]
    files = {path: PlayerFile.read(path) for path in sorted(paths) if not path.name.startswith(".")}
    helpers = {helper for file in files.values() for helper in list(file.sources)[1:]}
    players = [
        f"{path}:{limits}" if limits else str(path)
        for path, file in files.items()
        if str(file.path) not in helpers or defines_player(file.source)
    ]
    if not players:
        raise InputError(f"there is no .py file in {text}")
    return players


def _split_folder(text: str) -> tuple[Path, str] | None:
    """The folder and the limits in 'class/:depth=3'. One called `random` does not hide that player."""
    if names_our_player(text):
        return None
    before, _, after = text.rpartition(":")
    for folder, limits in ((text, ""), (before, after)):
        if os.path.isdir(folder):  # noqa: PTH112
            return Path(folder), limits
    return None
