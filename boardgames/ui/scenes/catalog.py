"""Finds a game's scene: games/beads.py is shown by the `SCENE` of scenes/beads.py."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boardgames.games.base import AnyGame

if TYPE_CHECKING:
    from boardgames.ui.play.scene import GameScene


def scene_for(game: AnyGame) -> "type[GameScene[Any, Any]]":
    rules_file = type(game).__module__.rpartition(".")[2]
    scene: type[GameScene[Any, Any]] = import_module(f"{__package__}.{rules_file}").SCENE
    return scene
