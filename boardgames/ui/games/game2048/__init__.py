"""2048 in the window."""

from boardgames.ui.games.game2048.follow import FollowScene
from boardgames.ui.games.game2048.scene import Scene2048

SCENE = Scene2048
FOLLOW_SCENE = FollowScene
