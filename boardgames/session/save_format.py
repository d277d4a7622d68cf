"""The format of a saved game: lines of JSON, the first a whole game and each later one a change to it.

A change gives the fields that differ; its `moves` follow the first `keep` plies. docs/files.md has the rest.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardgames.games.base import AnyGame, Outcome, Turn
from boardgames.games.catalog import make_game
from boardgames.games.errors import InputError
from boardgames.language import _
from boardgames.session.clock import Clock, TimeControl
from boardgames.session.ending import Cause, Ending
from boardgames.session.seats import Seat
from boardgames.session.session import AnySession, Session
from boardgames.session.tree import AnyNode, Line, Node

FORMAT = 2
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, IndexError, OverflowError, RecursionError)
"""What reading a damaged save can raise."""

_SEAT_KEYS = ("level", "name", "algorithm")  # and never the path of a player's file
_AFTER_UNAIDED_POINTS = "unknown"
"""For `ai_from` in a save of format 1: the AI is taken to have played all that was not unaided."""

Fields = dict[str, Any]
Stamp = tuple[int, int]
"""A file's time of change in nanoseconds, and its size."""


class NewerFormatError(InputError):
    """The save is not damaged, but only a later version can read it."""


@dataclass(frozen=True)
class SavedGame:
    """What a list shows of a save, read without replaying its moves."""

    path: Path
    stamp: Stamp
    game: AnyGame
    seats: dict[Turn, Seat]
    position: Any
    decisions: int
    points: int | None
    result: Outcome | None
    used_undo: bool
    used_hints: bool
    counts: bool
    unaided_points: int
    own_points: int
    """In a game for one that counts, what the person had scored before any move of the AI's."""
    own_position: Any | None
    """The position at that point, if the person made a move. It shows their best tile."""
    ending: Ending | None
    ended_at: float | None
    """In seconds since 1970. None exactly when the game is unfinished."""
    daily: str | None
    time_control: TimeControl | None
    followed: bool = False

    @property
    def unaided(self) -> bool:
        return not (self.used_undo or self.used_hints)


class Snapshots:
    """Gives a session's fields, and walks its tree only after an edit."""

    def __init__(self, session: AnySession) -> None:
        self._session = session
        self._edits = -1
        self._tree: Fields = {}
        self._line_ending_at: dict[AnyNode, int] = {}

    def take(self) -> Fields:
        """Everything but the moves of the main line."""
        session = self._session
        if self._edits != session.edits:
            self._edits = session.edits
            self._walk_tree()
        lines = {"played": session.played.end, "shown": session.history.end}
        return (
            _plain_fields(session)
            | self._tree
            | {k: self._line_ending_at.get(n, 0) for k, n in lines.items()}
        )

    def _walk_tree(self) -> None:
        main_line = self._session.main_line.nodes
        annotated = [n for n in main_line if len(n.children) > 1 or n.comments or n.marks or n.preface]
        lines = list(main_line[0].lines()) if annotated else []  # most long games have nothing but moves
        self._line_ending_at = {nodes[-1]: index for index, (_parent, nodes) in enumerate(lines)}
        self._tree = {
            "variations": [
                [parent, nodes[0].ply - 1, " ".join(node.word for node in nodes)]
                for parent, nodes in lines[1:]
            ],
            "notes": [
                [index, node.ply, node.comments, node.marks, node.preface]
                for index, (_parent, nodes) in enumerate(lines)
                for node in nodes
                if node.has_notes
            ],
        }


def _plain_fields(session: AnySession) -> Fields:
    game, end, own = session.game, session.played.end.state, session.own_state
    clock, result = session.clock, session.result
    return {
        "format": FORMAT,
        "game": game.name,
        "rules": game.rules,
        "start": game.format_position(session.root.state),
        "seed": session.seed,
        "seats": {
            turn.value: {key: getattr(seat, key) for key in _SEAT_KEYS}
            for turn, seat in session.seats.items()
        },
        "cursor": session.cursor,
        "ending": session.ending and session.ending.cause.value,
        "ended_at": session.ended_at,
        "time_control": clock and clock.control.code,
        "clock": clock and {turn.value: round(left, 3) for turn, left in clock.banked.items()},
        "used_undo": session.used_undo,
        "used_hints": session.used_hints,
        "counts": session.counts,
        "unaided_points": session.unaided_points,
        "ai_from": session.ai_from,
        "daily": session.daily,
        "followed": session.followed,
        "series": list(session.series.values()),
        "paused": session.paused,
        "tags": dict(session.tags),
        "review": session.saved_review,
        "position": game.format_position(end),
        "decisions": len(session.played.decisions),
        "points": game.points(end),
        "result": result and {"winner": result.winner and result.winner.value},
        # While nobody but the person has moved, the fields above say it all.
        "own": None
        if session.ai_from is None or own is None
        else [game.points(own), game.format_position(own)],
    }


def encode(fields: Fields, keep: int, words: list[str]) -> str:
    return json.dumps(fields | {"keep": keep, "moves": " ".join(words)}, separators=(",", ":")) + "\n"


def merge_lines(data: bytes) -> tuple[Fields, str | None]:
    """The game as of the last whole line, and what is wrong with the rest of the file, if anything."""
    fields: Fields = {}
    stretches: list[tuple[int, str]] = []
    for number, line in enumerate(filter(bytes.strip, data.splitlines()), start=1):
        try:
            change = json.loads(line)
            if change.get("format", FORMAT) > FORMAT:
                raise NewerFormatError(_("it was saved by a newer version"))
            stretches.append((int(change["keep"]), change["moves"] + ""))  # only text can be added to text
        except NewerFormatError:
            raise
        except DAMAGE:
            return fields, _("line {line} is cut off or garbled", line=number)
        fields |= change | {"moves": stretches}
    return fields, None if fields else _("it is empty")


def summarise(path: Path, stamp: Stamp, fields: Fields) -> SavedGame:
    fields = _migrate(fields)
    game = make_game(fields["game"], fields["rules"])
    position = game.parse_position(fields["position"])
    own_points, own_position = fields["own"] or (0, None)
    if fields["ai_from"] is None and fields["counts"] and fields["decisions"] and game.traits.solo:
        own_points, own_position = fields["points"], fields["position"]
    return SavedGame(
        path,
        stamp,
        game,
        _read_seats(game, fields),
        position,
        int(fields["decisions"]),
        None if fields["points"] is None else int(fields["points"]),
        _read_result(game, position, fields),
        bool(fields["used_undo"]),
        bool(fields["used_hints"]),
        bool(fields["counts"]),
        int(fields["unaided_points"]),
        int(own_points or 0),
        game.parse_position(own_position) if own_position else None,
        _read_ending(fields),
        float(fields["ended_at"] or stamp[0] / 1e9) if fields["result"] else None,
        fields["daily"] and str(fields["daily"]),
        fields["time_control"] and TimeControl.from_code(fields["time_control"]),
        bool(fields.get("followed")),
    )


def restore(fields: Fields) -> AnySession:
    """Replays the moves, checking each."""
    fields = _migrate(fields)
    game = make_game(fields["game"], fields["rules"])
    main_line = Line(game, [Node(game.parse_position(fields["start"]))])
    for keep, words in fields["moves"]:
        if not 0 <= keep <= len(main_line):
            raise _missing(0, keep)
        main_line.truncate(keep)
        for word in words.split():
            main_line.append_word(word)
    followed = bool(fields.get("followed"))
    session = Session(main_line, _read_seats(game, fields), int(fields["seed"]), followed=followed)
    _restore_tree(session, fields)
    session.go_to(int(fields["cursor"]), exactly=followed)
    session.ending, session.ended_at = _read_ending(fields), fields["ended_at"] and float(fields["ended_at"])
    if fields["time_control"]:
        session.clock = Clock(TimeControl.from_code(fields["time_control"]))
        session.clock.banked = {turn: float(fields["clock"][turn.value]) for turn in session.clock.banked}
    session.used_undo, session.used_hints = bool(fields["used_undo"]), bool(fields["used_hints"])
    session.counts, session.paused = bool(fields["counts"]), bool(fields["paused"])
    session.unaided_points = int(fields["unaided_points"])
    if fields["ai_from"] is not None:
        session.ai_from = _read_ai_from(session, fields["ai_from"])
    session.daily = fields["daily"] and str(fields["daily"])
    session.series |= zip(session.seats, map(float, fields.get("series", ())), strict=False)
    session.tags = {name: str(value) for name, value in fields["tags"].items()}
    session.saved_review = fields["review"] and dict(fields["review"])
    return session


def _missing(line: int, ply: int) -> InputError:
    # Translators: a ply is one side's move, and a line is a variation.
    return InputError(_("ply {ply} of line {line} is missing", ply=ply, line=line))


def _restore_tree(session: AnySession, fields: Fields) -> None:
    """A node is named by the index of its line, in which 0 is the main line, and by its ply."""
    game, lines = session.game, [session.main_line.nodes]

    def node_at(line: int, ply: int) -> AnyNode:
        if not 0 <= line < len(lines) or not lines[line][0].ply <= ply <= lines[line][-1].ply:
            raise _missing(line, ply)
        return lines[line][ply - lines[line][0].ply]

    for parent, ply, words in fields["variations"]:
        nodes = [node_at(parent, ply)]
        if not nodes[0].children:
            raise _missing(parent, ply + 1)
        for word in words.split():
            nodes.append(nodes[-1].add(game, game.parse_move(nodes[-1].state, word)))
        lines.append(nodes[1:])
    for line, ply, comments, marks, preface in fields["notes"]:
        node = node_at(line, ply)
        node.comments, node.preface = tuple(map(str, comments)), tuple(map(str, preface))
        node.marks = tuple(map(int, marks))
    wanted = {fields["played"], fields["shown"]} - {0}
    made = {0: session.main_line} | {index: Line(game, lines[index][-1].path()) for index in wanted}
    session.played, session.history = made[fields["played"]], made[fields["shown"]]


def _read_ai_from(session: AnySession, stored: int | str) -> int | None:
    if stored == _AFTER_UNAIDED_POINTS:
        points = [session.game.points(state) or 0 for state in session.played.states]
        return next((ply for ply in session.played.decisions if points[ply] >= session.unaided_points), None)
    return min(int(stored), len(session.played))


def _read_seats(game: AnyGame, fields: Fields) -> dict[Turn, Seat]:
    stored = {turn: fields["seats"][turn.value] for turn in game.sides}
    return {
        turn: Seat(**{key: seat[key] for key in _SEAT_KEYS if key in seat}) for turn, seat in stored.items()
    }


def _migrate(fields: Fields) -> Fields:
    """Format 1 had no variations, held an ending as an English sentence, and did not say who made a move."""
    if fields["format"] == FORMAT:
        return fields
    new: Fields = dict.fromkeys(("ended_at", "time_control", "ai_from", "own", "daily", "review"))
    new |= {"variations": [], "played": 0, "shown": 0}
    new["notes"] = [[0, int(ply), comments, [], []] for ply, comments in fields["comments"].items()]
    if ending := fields["ending"]:
        new["ending"] = (Cause.AGREEMENT if ending["reason"] == "Draw agreed" else Cause.RESIGNATION).value
    if [seat["level"] is not None for seat in fields["seats"].values()] == [True]:
        new |= {"ai_from": _AFTER_UNAIDED_POINTS, "own": [fields["unaided_points"], None]}
    return fields | new


def _read_winner(fields: Fields) -> Turn | None:
    return Turn(winner) if (winner := fields["result"]["winner"]) else None


def _read_ending(fields: Fields) -> Ending | None:
    return Ending(_read_winner(fields), Cause(fields["ending"])) if fields["ending"] else None


def _read_result(game: AnyGame, position: Any, fields: Fields) -> Outcome | None:
    """It has no reason if only the moves could tell it, as after a repetition."""
    if ending := _read_ending(fields):
        return ending.outcome(game, position)
    return (game.outcome(position) or Outcome(_read_winner(fields), "")) if fields["result"] else None
