"""The 2048 scene, classic and duel."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from boardgames.engines.base import Evaluation
from boardgames.games.base import Turn
from boardgames.games.game2048 import WINNING_EXPONENT, Game2048, Move2048, State2048
from boardgames.games.tiles import EMPTY, tile
from boardgames.language import N_, _, ngettext, number
from boardgames.session.results import best_score
from boardgames.session.session import Session
from boardgames.session.tasks import Thought
from boardgames.session.tree import Node
from boardgames.ui.board.view import BOARD, Picture
from boardgames.ui.games.game2048.board import TilesBoard, direction_of
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.keys import ARROWS, Key, Shortcut
from boardgames.ui.kit.widgets import Command
from boardgames.ui.play.context import Caution, Overlay, Pace
from boardgames.ui.play.news import Mood, News
from boardgames.ui.play.rules import Rule
from boardgames.ui.play.scene import GameScene
from boardgames.ui.shell.scene import Host

_MOST_WAITING_SLIDES = 8
_CHEER_PLIES = 12  # how long the news of making 2048 stays


class Scene2048(GameScene[State2048, Move2048]):
    board_kind = TilesBoard
    board: TilesBoard
    game: Game2048
    tagline = N_("Slide and merge tiles to make 2048, alone or in a duel.")
    showcase = "0,2,0,0/4,8,2,0/64,32,16,4/128,256,512,2048"
    lab_example = "2,4,8,16/4,8,16,32/2,2,64,8/0,0,4,2"  # its true start is an empty board
    pause_seconds = 0.05
    paces = tuple(Pace)
    arrows_browse = False
    crowded_keys = "qerfzxc"  # those around WASD
    results_heading = N_("Your duels")
    level_ratings = (800, 1100, 1500, 1900, 2300)
    illustrated_rules = (
        Rule(
            N_("Slide"),
            N_("Every tile slides as far as it can. Use the arrow keys, WASD, or a swipe of the mouse."),
            "0,0,2,0/0,0,0,0/0,0,0,4/0,8,0,0",
            "left",
        ),
        Rule(
            N_("Merge"),
            N_("Two equal tiles that meet become one of twice the value, which is added to your score."),
            "0,0,0,0/8,8,0,0/2,0,2,0/0,0,0,0",
            "right",
        ),
        Rule(
            N_("A new tile"),
            N_("After each slide a tile appears on an empty cell: nine times in ten a 2, otherwise a 4."),
            "0,2,0,0/0,0,0,16/0,0,0,4/0,0,0,0",
        ),
        Rule(
            N_("Make 2048"),
            N_("That wins, and you may play on. It helps to keep your largest tile in a corner."),
            showcase,
        ),
        Rule(
            N_("The end"),
            N_("The game ends when the board is full and no two neighbours are equal."),
            "2,4,2,4/16,8,4,2/32,64,16,8/256,128,32,4",
        ),
        Rule(
            N_("A duel"),
            N_("One player slides while the other puts tiles in the way. Then swap: the higher score wins."),
            "0,0,0,0/2,0,0,0/8,4,0,0/32,16,4,0 place",
            "4@a4",
        ),
    )

    @classmethod
    def records(cls, positions: Sequence[State2048]) -> dict[str, str]:
        return {_("Best tile"): str(max((tile(max(state.cells)) for state in positions), default="–"))}

    def __init__(self, app: Host, session: Session[State2048, Move2048]) -> None:
        super().__init__(app, session)
        self.board.on_slide = self._slide
        self._waiting: deque[str] = deque()
        """Slides asked for while the AI was still placing its tile."""
        self._round_end: tuple[State2048, State2048] | None = None
        """The jammed board that ended a duel's first round, and the state that it is shown in place of."""
        self._new_tile: Node[State2048, Move2048] | None = None
        """Where 2048, or a larger tile, was made."""
        saves = [saved for saved in app.saves.list() if saved.game.name == self.game.name]
        self._best = best_score(saves, with_help=False)

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation.LEARNED if self.app.settings.learned_2048 or self.game.duel else Evaluation.WRITTEN

    def overlays(self) -> list[Overlay]:
        can_choose = self.computer.engine.has_learned_evaluation
        return super().overlays() + [Overlay("learned_2048", _("Learned AI"), "x")] * can_choose

    def update(self) -> None:
        # Play does not wait for the learned weights to load. A followed game does, for its first hint.
        self.computer.use_options({"evaluation": self.evaluation, "patient": self.session.followed})
        if self.evaluation is Evaluation.LEARNED:
            self.computer.engine.prepare()
        super().update()
        session = self.session
        if not (session.at_end and self._person_slides()):
            self._waiting.clear()
        elif self._waiting and session.person_to_move:
            self._slide(self._waiting.popleft())
            self.app.wake_at(self.app.now)
            super().update()
        if self._waiting and self.computer.move_ready and not self.holding:
            self.computer.play_ready_move()
            self.app.wake_at(self.app.now)

    def _person_slides(self) -> bool:
        slider = self.session.seats[self.game.slider(self.session.state)]
        return slider.is_person and not (self.session.outcome or self.holding)

    def _slide(self, direction: str) -> None:
        session = self.session
        if not self._person_slides():
            return
        if session.computer_to_move:
            if len(self._waiting) < _MOST_WAITING_SLIDES:
                self._waiting.append(direction)
        elif direction in self.game.moves(session.state):
            self.play(direction)

    def on_key(self, key: Key) -> bool:
        if self.holding and key.chord in ("enter", "space"):
            self._start_round_two()
            return True
        direction = direction_of(key)
        for_the_board = key.name not in ARROWS or self.app.controls.focus in (BOARD, None)
        # Arrows that come too late, after the last slide, must not start stepping back through the game.
        if direction and for_the_board and (self._person_slides() or self.session.outcome or self.holding):
            self.app.controls.keyboard_in_use = False  # a ring round the board would only distract
            if self._waiting and self._person_slides():
                self._waiting.append(direction)
            else:
                self._slide(direction)
            return True
        return not direction and super().on_key(key)

    def _choose_tile(self, exponent: int) -> None:
        self.board.exponent_to_place = exponent

    def on_move(self, before: State2048, moves: Sequence[Move2048]) -> None:
        session, after = self.session, self.session.state
        if before.target is None and after.target is not None:
            if session.people:
                self._round_end = Game2048().play(before, moves[0]), after  # the classic rules do not swap
            return
        super().on_move(before, moves)
        if max(before.cells) < max(after.cells) >= WINNING_EXPONENT and not self.game.duel:
            self._new_tile = session.node
            self.announce()

    @property
    def holding(self) -> bool:
        return self._round_end is not None and self._round_end[1] is self.session.state

    def _start_round_two(self) -> None:
        self._round_end = None

    def picture(self) -> Picture[State2048, Move2048]:
        if self._round_end and self.holding:
            return Picture(self._round_end[0])
        picture = super().picture()
        return replace(picture, last=()) if picture.state.cells == EMPTY else picture

    def last_choice(self) -> Thought[State2048, Move2048] | None:
        """At the start of round two, the last move was made on the other round's board."""
        return None if self.session.state.cells == EMPTY else super().last_choice()

    @property
    def _own_state(self) -> State2048:
        """The position on show, or the last before the AI's first move."""
        session = self.session
        return (
            session.state
            if session.ai_from is None
            else session.history.states[min(session.ai_from, session.cursor)]
        )

    @property
    def _person_made_2048(self) -> bool:
        return not self.game.duel and max(self._own_state.cells) >= WINNING_EXPONENT

    def caution(self) -> Caution | None:
        return Caution(_("Time to swap"), self.status()[1]) if self.holding else super().caution()

    def news(self) -> News | None:
        session, node = self.session, self._new_tile
        if news := super().news():
            return news._replace(mood=Mood.WIN) if self._person_made_2048 else news
        if not (node and session.history.passes(node) and 0 <= session.cursor - node.ply < _CHEER_PLIES):
            return None
        exponent = max(node.state.cells)
        made, spot = str(tile(exponent)), self.board.centre(node.state.cells.index(exponent))
        if session.ai_from is not None:
            detail = _("The AI played some of this game, so the tile is not in your records.")
            headline = _("{tile} is made", tile=made)
            return News(Mood.MILESTONE, headline, detail, spot) if session.people else None
        detail = _("The game is won, whatever comes next. Slide on for {tile}.", tile=str(tile(exponent + 1)))
        return News(Mood.MILESTONE, _("You made {tile}!", tile=made), detail, spot)

    def seat_caption(self, turn: Turn) -> str:
        if self.game.duel:
            slides = self.game.slider(self.board.picture.state) is turn
            role = _("Sliding") if slides else _("Placing tiles")
            side = _(self.game.sides[turn])
            named_by_side = self.session.people == list(self.game.sides) and not self.session.seats[turn].name
            return role if named_by_side else f"{side}  ·  {role}"
        if self.session.ai_from is not None and self.session.people:
            return _("Without the AI: {points:,}", points=self._own_state.score)
        best = max(self._best, self.session.unaided_points)
        return _("Your best: {points:,}", points=best) if best and self.session.people else ""

    def seat_detail(self, ui: Canvas, rect: Rect, turn: Turn) -> None:
        state = self.session.state
        score = state.score if self.game.slider(state) is turn else state.target
        words = "–" if score is None else number(score)
        ui.text(words, ui.take_right(rect, ui.text_width(words, 22, bold=True) / ui.scale + 1), 22, bold=True)

    def status(self) -> tuple[str, str]:
        session, state = self.session, self.session.state
        if self.holding:
            detail = _("No slide is left. The score to beat is {points:,}.", points=state.target)
            return _("Round one is over"), detail
        headline, detail = super().status()
        if self._person_made_2048:
            headline = _("Game over, and won") if session.outcome else headline
            detail = detail if session.outcome else _("2048 is made, so the game is won.") + f" {detail}"
        if session.outcome and not self.game.duel:
            detail += " " + ngettext(
                "{count:,} point, with a largest tile of {tile}.",
                "{count:,} points, with a largest tile of {tile}.",
                state.score,
                tile=str(tile(max(state.cells))),
            )
        return headline, detail

    def prompt(self) -> str:
        state = self.session.state
        if state.due:
            face = str(tile(self.board.exponent_to_place))
            return _("Place a {tile} on an empty cell, as awkwardly as you can.", tile=face)
        if state.target is not None:
            return _("Slide the tiles. The score to beat is {points:,}.", points=state.target)
        return _("Slide with the arrow keys, WASD or a swipe.")

    def buttons(self) -> list[Command]:
        if self.holding:
            return [Command("round_two", _("Start round two"), self._start_round_two)]
        if not (self.session.person_to_move and self.session.state.due):
            return []
        other = 3 - self.board.exponent_to_place
        label = _("Place a {tile} instead", tile=str(tile(other)))
        return [Command("other_tile", label, partial(self._choose_tile, other))]

    def shortcuts(self) -> list[Shortcut]:
        own = [Shortcut("left up down right", _("Slide")), Shortcut("w a s d", _("Slide"))]
        if self.game.duel:
            own.append(Shortcut("2 4", _("Choose the tile to place")))
        return [*own, *(s for s in super().shortcuts() if s.chords != "left right")]
