"""Each game's own scene, board view, art and words, in a package named like its rules file."""

from typing import Any

from boardgames.games.base import AnyGame
from boardgames.games.catalog import part_of
from boardgames.ui.play.scene import GameScene


def scene_for(game: AnyGame, *, followed: bool = False) -> type[GameScene[Any, Any]]:
    """The `SCENE` of the game's package, or the plain scene. A followed game may have a `FOLLOW_SCENE`."""
    package = part_of(game, "boardgames.ui.games.{}")
    scene: type[GameScene[Any, Any]] = package.SCENE if package else GameScene
    return getattr(package, "FOLLOW_SCENE", scene) if followed else scene
