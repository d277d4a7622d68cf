"""What the analysis board, Why? and Learn from your mistakes have in common."""

from abc import abstractmethod
from typing import Any

from boardgames.coach import wording
from boardgames.coach.analyst import Analyst
from boardgames.engines.base import Verdict
from boardgames.language import _
from boardgames.session.session import AnySession
from boardgames.session.tree import AnyNode
from boardgames.ui.board.view import BoardView, Picture
from boardgames.ui.kit.keys import Key
from boardgames.ui.shell.scene import Host, Scene


def count_as_help(app: Host, session: AnySession) -> None:
    if session.at_stake:
        app.toast(_("The game is not over, so it now counts as helped."))
    session.note_help()


class CoachScene(Scene):
    def __init__(
        self, analyst: Analyst[Any, Any], like: BoardView[Any, Any], *, playable: bool = True
    ) -> None:
        """Its board is of the same kind as `like`, and the same way up."""
        super().__init__(like.app)
        self.analyst, self.session, self.game = analyst, analyst.session, analyst.session.game
        self.board = type(like)(self.app, self.game, self.play if playable else None)
        self.board.flipped, self.board.arrows_browse = like.flipped, True

    @abstractmethod
    def ask(self) -> None:
        """Puts this frame's questions to the analyst, the most urgent first."""

    @abstractmethod
    def picture(self) -> Picture[Any, Any]: ...

    def headline(self, node: AnyNode, move: Any, verdict: Verdict) -> str:
        survey = self.analyst.survey(node)
        return wording.headline(
            self.name(node, move), verdict, survey.rating(move).outcome if survey else None
        )

    def name(self, node: AnyNode, move: Any) -> str:
        return self.analyst.explainer.name(node.state, move)

    def play(self, move: Any) -> None:
        """A move was made on the board."""

    def enter(self) -> None:
        count_as_help(self.app, self.session)

    def leave(self) -> None:
        self.analyst.stop()

    def update(self) -> None:
        self.analyst.collect()
        self.ask()
        self.analyst.work()
        for notice in self.analyst.engine.notices():
            self.app.warn(notice)

    def on_key(self, key: Key) -> bool:
        return self.board.cancel() if key.chord == "escape" else self.board.move_key(key)
