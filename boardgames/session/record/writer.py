"""Writes a record, in format 1 unless it needs something that only format 2 has."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardgames.games.base import Turn
from boardgames.session.record.model import TERMINATIONS, Record
from boardgames.session.tree import MARKS, AnyNode, Line
from boardgames.storage import write_whole

_LINE_WIDTH = 80
_SUFFIXES = {glyph: mark for mark, glyph in MARKS.items()}


def save_record(path: Path, record: Record) -> None:
    write_whole(path, write_record(record))


def write_record(record: Record) -> str:
    line, game = Line.of(record.history), record.history.game
    format_2 = any(len(n.children) > 1 or (n.has_notes and _has_new_notes(n)) for n in line.nodes)
    tags = {"Format": "2" if format_2 else "1", "Game": game.name}
    if game.rules:
        tags["Rules"] = game.rules
    if line.root.state != game.start():
        tags["Position"] = game.format_position(line.root.state)
    tags |= record.tags | {"Result": record.result}
    if record.ending and record.ending.cause in TERMINATIONS:
        tags["Termination"] = TERMINATIONS[record.ending.cause]
    lines = [f'[{name} "{_escape_value(value)}"]' for name, value in tags.items()] + ["", ""]
    for word in [*_MoveWriter(line, escapes=format_2).words(), record.result]:
        if lines[-1] and len(lines[-1]) + len(word) >= _LINE_WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines) + "\n"


def _has_new_notes(node: AnyNode) -> bool:
    return bool(node.marks) or any("}" in comment for comment in node.comments + node.preface)


def _escape_value(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ")


class _MoveWriter:
    def __init__(self, line: Line[Any, Any], *, escapes: bool) -> None:
        self._root, self._escapes = line.root, escapes
        self._numbered = not (line.game.traits.solo or line.game.traits.points)
        self._offset = int(line.turn_at(0) is Turn.MIN)

    def words(self) -> list[str]:
        """The pieces between which a line of text may break."""
        words = self._comments(self._root.comments)
        unfinished = [self._line(first) for first in self._root.children[:1]]
        opens = ""
        while unfinished:
            match next(unfinished[-1], None):
                case str() as word:
                    words.append(opens + word)
                    opens = ""
                case None:
                    unfinished.pop()
                    words[-1] += ")" if unfinished else ""
                case variation:
                    unfinished.append(self._line(variation))
                    opens = "("
        return words

    def _line(self, first: AnyNode) -> Iterator[str | AnyNode]:
        """Its words, and the first node of each variation at the place where that goes."""
        resumes = True
        for node in first.onward():
            word = node.word
            if self._numbered and (resumes or (node.ply + self._offset) % 2):
                number, second = divmod(node.ply - 1 + self._offset, 2)
                word = f"{number + 1}{'...' if second else '.'} {word}"
            if node.has_notes:
                yield from self._comments(node.preface)
                yield word + _marks(node.marks)
                yield from self._comments(node.comments)
            else:
                yield word
            siblings = node.parent.children if node.parent else []
            if resumes := len(siblings) > 1 and siblings[0] is node:
                yield from siblings[1:]

    def _comments(self, comments: tuple[str, ...]) -> list[str]:
        return [
            "{" + (re.sub(r"[\\{}]", r"\\\g<0>", text) if self._escapes else text) + "}" for text in comments
        ]


def _marks(glyphs: tuple[int, ...]) -> str:
    suffix = _SUFFIXES.get(glyphs[0], "") if glyphs else ""
    return suffix + "".join(f" ${glyph}" for glyph in glyphs[bool(suffix) :])
