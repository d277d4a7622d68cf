"""One game in progress, for any game: its seats, play and undo, the clock and the result."""

import random
import time
from collections.abc import Mapping
from typing import Any, Protocol

from boardgames.games.base import AnyGame, BoardGame, Move, Outcome, State, Turn
from boardgames.language import _
from boardgames.session.browser import Browser
from boardgames.session.clock import Clock
from boardgames.session.ending import Cause, Ending, score_of
from boardgames.session.history import History
from boardgames.session.record import Record, result_text
from boardgames.session.seats import SEAT_TAGS, Seat
from boardgames.session.tree import Line

# Playing on from an earlier point keeps the old game as well, if at least this many plies would go.
PLIES_WORTH_KEEPING = 12
_UNTIMED_MOVES = 2  # the clock starts once each side has moved
_SECONDS_BETWEEN_CLOCK_SAVES = 5  # the most that a kill gives back
_FOLLOWED_TAG = "Followed"


def can_be_followed(game: AnyGame) -> bool:
    """Other games need no mode for it: with a person in each seat, every move is entered."""
    return game.traits.solo and game.traits.chance


def chance_move(game: BoardGame[State, Move], state: State, seed: int, ply: int) -> Move:
    """Chance's move depends on the seed and the ply alone, so undo cannot reroll it."""
    return game.deal(state, random.Random(f"{seed}/{ply}"))


class Autosave(Protocol):
    def write(self) -> None:
        """Called after every change."""

    def branch(self) -> None:
        """Called just before a game that is worth keeping is cut short."""


class Session(Browser[State, Move]):
    """Undo and the move list move a cursor along the line on show.

    `play` changes the game, and cuts it at the cursor. `explore` only adds variations to it.
    """

    def __init__(
        self,
        history: History[State, Move],
        seats: Mapping[Turn, Seat] | None = None,
        seed: int | None = None,
        *,
        followed: bool = False,
    ) -> None:
        super().__init__(history)
        self.followed = followed and can_be_followed(self.game)
        """The game is being played elsewhere, so a person enters chance's moves."""
        self.seed = random.getrandbits(48) if seed is None else seed
        self.seats = {turn: (seats or {}).get(turn, Seat()) for turn in self.game.sides}
        self.ending: Ending | None = None
        """What ended the game after its last move, if its rules did not."""
        self.ended_at: float | None = None
        """In seconds since 1970, for a game that ended here."""
        self.clock: Clock | None = None
        self.used_undo = False
        self.used_hints = False
        self.unaided_points = 0
        """In a game for one, what a person had scored before taking any help."""
        self.ai_from: int | None = None
        """In a game for one, the first ply that the AI played."""
        self.paused = False
        """The AI does not move until it is asked to, and the clock stands."""
        self.counts = not (history.moves or self.followed) and history.states[0] == self.game.start()
        """Whether the game was played here from the start, and so belongs in the results."""
        self.scratch = False
        """A board for trying things out, which is never saved."""
        self.daily: str | None = None
        """The date, as 2027-01-31, if this is that day's daily game."""
        self.series = dict.fromkeys(self.seats, 0.0)
        """What the player in each seat has scored in the games that this one is a rematch of."""
        self.tags: dict[str, str] = {}
        self.saved_review: dict[str, Any] | None = None
        """A finished review as plain JSON. It is dropped when the game's moves change."""
        self.notices: list[str] = []
        """What could have been read another way in the text that this game came from."""
        self.revision = 0
        """Grows whenever the position on show or its seats change, which makes older thinking stale."""
        self.autosave: Autosave | None = None
        self._attended = False
        self._let_chance_move(self.played)
        self.cursor = len(self.played)

    @staticmethod
    def from_record(record: Record) -> "Session[Any, Any]":
        seats = {turn: Seat.from_code(record.tags.get(tag, "")) for turn, tag in SEAT_TAGS.items()}
        followed = record.tags.get(_FOLLOWED_TAG, "").strip().casefold() == "yes"
        session = Session(record.history, seats, followed=followed)
        session.tags, session.notices, session.counts = dict(record.tags), record.notices, False
        session.ending = None if session.result else record.ending
        return session

    def to_record(self) -> Record:
        tags = self.tags | {SEAT_TAGS[turn]: seat.code for turn, seat in self.seats.items() if seat.code}
        if self.clock:
            tags["TimeControl"] = self.clock.control.code
        if self.followed:
            tags[_FOLLOWED_TAG] = "yes"
        ending = self.ending if self.main_line is self.played else None
        return Record(self.main_line, result_text(self.main_line, ending), tags, ending)

    @property
    def result(self) -> Outcome | None:
        """How the whole game ended, wherever the cursor is."""
        return self.ending.outcome(self.game, self.played.end.state) if self.ending else self.played.outcome()

    @property
    def outcome(self) -> Outcome | None:
        """How the line on show ends, if the cursor is there."""
        if not self.at_end:
            return None
        return self.history.outcome() if self.in_variation else self.result

    @property
    def person_to_move(self) -> bool:
        return not self.outcome and self._is_persons_turn(self.cursor)

    @property
    def computer_to_move(self) -> bool:
        """The AI never moves unasked from an earlier point, or in a variation."""
        return self.node is self.played.end and not self.result and not self._is_persons_turn(self.cursor)

    @property
    def mover(self) -> Turn:
        """The seat that is to move, or that is to enter chance's move in a followed game."""
        return Turn.MAX if self.turn is Turn.CHANCE else self.turn

    @property
    def is_blank(self) -> bool:
        """Whether it is a new game with no move yet, and so not worth saving."""
        is_new = self.counts or (self.followed and self.root.state == self.game.start())
        return is_new and not (self.played.decisions or self.result or self.edits)

    @property
    def people(self) -> list[Turn]:
        return [turn for turn, seat in self.seats.items() if seat.is_person]

    @property
    def own_state(self) -> State | None:
        """In a game for one that counts, where the person's own play led before any move of the AI's."""
        if not (self.counts and self.game.traits.solo and self.played.decisions):
            return None
        if self.ai_from is None:
            return self.played.end.state
        return self.played.states[self.ai_from] if self.ai_from > self.played.decisions[0] else None

    @property
    def unaided(self) -> bool:
        return not (self.used_undo or self.used_hints)

    @property
    def at_stake(self) -> bool:
        """Whether help would now cost a person an unaided result."""
        return self.counts and self.unaided and len(self.people) == 1 and not self.result

    @property
    def running_score(self) -> dict[Turn, float]:
        """The series, with this game once it is over."""
        result = None if self.game.traits.solo else self.result
        return {
            turn: score + (score_of(result, turn) if result else 0) for turn, score in self.series.items()
        }

    def name_of(self, turn: Turn) -> str:
        return self.seats[turn].title or _(self.game.sides[turn])

    # Playing the game

    def play(self, *moves: Move, by_ai: bool = False) -> None:
        """Plays from the cursor, letting chance answer each move.

        Moves that come after the flag has fallen, or once the game is decided, are dropped.
        `by_ai` says that the AI chose them for a person's seat.
        """
        if self.tick():
            return
        for move in moves:
            self._require_legal(move, over=bool(self.outcome))
            self._cut_at_cursor()
            is_ais = self.turn is not Turn.CHANCE and (by_ai or not self.people)
            if self.game.traits.solo and self.ai_from is None and is_ais:
                self.ai_from = self.cursor
            if self.clock and len(self.played.decisions) >= _UNTIMED_MOVES:
                self.clock.add_increment(self.turn)
            self.played.append(move)
            self._let_chance_move(self.played)
            self.cursor, self.saved_review = len(self.played), None
            if not self.result and (decided := self.game.decided(self.state)):
                self.ending = Ending(decided.winner, Cause.DECIDED)
                break
        self.ended_at = self.ended_at or (time.time() if self.result else None)
        self._changed()

    def play_on(self) -> None:
        """Makes the position on show the end of the game."""
        self._cut_at_cursor()
        self.paused = False
        self._changed()

    @property
    def can_undo(self) -> bool:
        return self._undo_target() is not None or self._on_an_ending_to_take_back()

    def undo(self) -> None:
        """Goes back to a person's previous turn, or takes back a resignation, a draw or a loss on time."""
        if self._on_an_ending_to_take_back():
            self.play_on()
        elif (ply := self._undo_target()) is not None:
            self.go_to(ply, exactly=self.followed)

    def redo(self) -> None:
        later = range(self.cursor + 1, len(self.history))
        ply = next((ply for ply in later if self._stops_undo(ply)), len(self.history))
        self.go_to(ply, exactly=self.followed)

    def resign(self, turn: Turn) -> None:
        self._end(Ending(None if self.game.traits.solo else turn.opponent, Cause.RESIGNATION))

    def agree_draw(self) -> None:
        self._end(Ending(None, Cause.AGREEMENT))

    def set_seats(self, seats: Mapping[Turn, Seat]) -> None:
        """A change of anything but a name, part-way through, counts as help."""
        swapped = any(seat.unnamed != self.seats[turn].unnamed for turn, seat in seats.items())
        self.used_hints |= swapped and bool(self.played.decisions)
        self.counts &= not (swapped and self.result)
        if swapped:
            self.series = dict.fromkeys(self.seats, 0.0)
        self.seats |= seats
        self._changed()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._save()

    def note_help(self) -> None:
        """Marks an unfinished game as played with hints."""
        if not self.used_hints and not self.result:
            self.used_hints = True
            self._save()

    def keep_review(self, review: dict[str, Any] | None) -> None:
        self.saved_review = review
        self._save()

    def rematch(self) -> "Session[State, Move]":
        """A new game from the same start. The players swap seats, and take their scores with them."""
        if self.followed:
            return Session(History(self.game, self.game.start()), self.seats, followed=True)
        seats = dict(zip(self.seats, reversed(self.seats.values()), strict=True))
        session = Session(History(self.game, self.root.state), seats)
        session.series = dict(zip(self.seats, reversed(self.running_score.values()), strict=True))
        session.clock = self.clock and Clock(self.clock.control, self.clock.now)
        return session

    def retry(self) -> "Session[State, Move]":
        """A scratch board that goes on from the position on show, leaving this game as it is."""
        session = Session(self.history.copy(self.cursor), self.seats, self.seed)
        session.scratch, session.counts = True, False
        return session

    # The clock

    def attend(self, attended: bool) -> None:
        """Says whether the game is on screen. The clock runs only then."""
        self._attended = attended
        self._save()

    def tick(self) -> bool:
        """Call often while the clock runs. True if the game has just been lost on time."""
        if not self.clock or self.result:
            return False
        if loser := self.clock.flagged:
            self._end(Ending(loser.opponent, Cause.TIME))
        elif self.clock.since_pressed >= _SECONDS_BETWEEN_CLOCK_SAVES:
            self._save()
        return loser is not None

    def _timed_side(self) -> Turn | None:
        if not self._attended or self.paused or self.result or len(self.played.decisions) < _UNTIMED_MOVES:
            return None
        turn = self.played.turn_at(-1)
        # The AI waits while an earlier position is on show, and so does its clock.
        return turn if turn in self.people or self.computer_to_move else None

    # What the browser asks

    def _is_a_game(self) -> bool:
        """On a scratch board, or before the first move, exploring simply lengthens the main line."""
        return self.played.end is not self.root and not (self.scratch and not self.ending)

    def _result_stands(self) -> bool:
        return self.counts and self.result is not None

    def _on_new_move(self) -> None:
        self.used_hints |= not self.result

    # What all of these share

    def _end(self, ending: Ending) -> None:
        if not self.result:
            self.ending, self.ended_at = ending, time.time()
            self.history, self.cursor = self.played, len(self.played)
            self._changed()

    def _on_an_ending_to_take_back(self) -> bool:
        return bool(self.ending and self.ending.cause is not Cause.DECIDED and self.node is self.played.end)

    def _is_persons_turn(self, ply: int) -> bool:
        turn = self.history.turn_at(ply)
        return self.followed if turn is Turn.CHANCE else self.seats[turn].is_person

    def _stops_undo(self, ply: int) -> bool:
        if self.people or self.followed:
            return self._is_persons_turn(ply)
        return self.history.turn_at(ply) is not Turn.CHANCE

    def _undo_target(self) -> int | None:
        return next((ply for ply in reversed(range(self.cursor)) if self._stops_undo(ply)), None)

    def _cut_at_cursor(self) -> None:
        if self.node is self.played.end and self.played is self.main_line and not self.ending:
            return
        lost = [node for _parent, nodes in self.node.lines() for node in nodes][1:]
        annotated = any(node.has_notes or not self.history.passes(node) for node in lost)
        finished = self.result and not self.followed  # there, a wrong entry can end the game
        if self.autosave and (finished or annotated or len(lost) >= PLIES_WORTH_KEEPING):
            self.autosave.branch()
        self.node.promote(to_main_line=True)
        self.history.truncate(self.cursor)
        self.played = self.main_line = self.history
        self.edits += 1
        self._forget_the_end()

    def _forget_the_end(self) -> None:
        self.ending = self.ended_at = self.saved_review = None
        self.used_undo = True
        if self.ai_from is not None and self.ai_from >= len(self.played):
            self.ai_from = None
        if self.clock and self.clock.flagged:  # the game goes on without it
            self.clock = None

    def _let_chance_move(self, line: Line[State, Move]) -> None:
        if self.followed and line is self.played:
            return
        while line.turn_at(-1) is Turn.CHANCE and not line.outcome():
            line.append(chance_move(self.game, line.states[-1], self.seed, len(line)))
            self.edits += line is not self.main_line

    def _changed(self) -> None:
        self.revision += 1
        if self.unaided and (state := self.own_state) is not None:
            self.unaided_points = self.game.points(state) or 0
        self._save()

    def _save(self) -> None:
        if self.clock:
            self.clock.press(self._timed_side())
        if self.autosave:
            self.autosave.write()


AnySession = Session[Any, Any]
