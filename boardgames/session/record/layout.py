"""Sorts tokens into games, and each game's into its title, its tags and its moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from boardgames.games.text import quoted
from boardgames.language import _
from boardgames.session.record.tokens import Kind, Token, Vocabulary

_TOKENS_THAT_TELL = 24  # the start of a row shows what it is
_PUNCTUATION = re.compile(r"[.,…]*")
_NEVER_IN_A_SENTENCE = (Kind.OPEN, Kind.NUMBER, Kind.RESULT)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


@dataclass
class Section:
    """One game's part of the text."""

    tags: list[Token] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """The title, and any comments among the tags."""
    above: list[Token] = field(default_factory=list)
    """What looks like moves, above the tags."""
    body: list[Token] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    has_words: bool = False
    has_result: bool = False
    has_second_move: bool = False
    tag_names: set[str] = field(default_factory=set)


class _Holds(Enum):
    TAG = auto()
    LOOSE_TAG = auto()
    """A tag without quotes if it stands among tags, and otherwise a comment."""
    COMMENTS = auto()
    PROSE = auto()
    MOVES = auto()


class _Row(NamedTuple):
    """A tag, or a line's other tokens."""

    holds: _Holds
    tokens: list[Token]
    after_blank_line: bool


def as_title(text: str, tokens: list[Token]) -> str:
    end = _PUNCTUATION.match(text, tokens[-1].end)
    words = text[tokens[0].start : end.end() if end else None]
    return " ".join(words.replace("{", " ").replace("}", " ").split())


class Layout:
    def __init__(self, text: str, is_move: Vocabulary) -> None:
        self._text, self._is_move = text, is_move
        self._sections = [Section()]

    def sections(self, tokens: list[Token]) -> list[Section]:
        """What the rows between two rows of moves are depends on what stands on either side."""
        gap: list[_Row] = []
        rows = list(self._rows(tokens))
        if not any(row.holds is _Holds.MOVES for row in rows):
            rows = list(self._rows(tokens, part_at_colons=True))  # My game: 1. c2-c3
        for row in rows:
            if row.holds is _Holds.MOVES:
                self._place(gap, row)
                self._add_moves(row.tokens)
                gap = []
            else:
                gap.append(row)
        self._place(gap, None)
        return self._sections

    def _rows(self, tokens: list[Token], *, part_at_colons: bool = False) -> Iterator[_Row]:
        cuts = [
            index
            for index, (token, after) in enumerate(pairwise(tokens), start=1)
            if after.line != token.line
            or token.name
            or after.name
            or (part_at_colons and token.text.endswith(":") and _is_first_number(after))
        ]
        for first, end in pairwise([0, *cuts, len(tokens)] if tokens else []):
            row = tokens[first:end]
            blank = first and _BLANK_LINE.search(self._text, tokens[first - 1].end, row[0].start)
            yield _Row(self._classify(row), row, bool(blank))

    def _classify(self, row: list[Token]) -> _Holds:
        if row[0].name:
            return _Holds.TAG if row[0].kind is Kind.TAG else _Holds.LOOSE_TAG
        word, number = Kind.WORD, Kind.NUMBER  # looked up once, as a long record is nearly all such rows
        if all(token.kind is number or (token.kind is word and self._is_move[token.text]) for token in row):
            return _Holds.MOVES
        head = [token for token in row if token.kind not in (Kind.COMMENT, Kind.BRACKET)][:_TOKENS_THAT_TELL]
        if not head:
            return _Holds.COMMENTS
        head = list(takewhile(lambda token: token.kind is not Kind.RESULT, head))
        words = [token for token in head if token.kind is Kind.WORD]
        words = [token for token in words if not token.depth] or words
        moves = [self._is_move[t.text] for t in words if self._is_move[t.text] or not t.text.isdigit()]
        numbered = head and head[0].kind is Kind.NUMBER
        if not words or (moves and moves[0] and (numbered or sum(moves) * 2 > len(moves))):
            return _Holds.MOVES
        return _Holds.PROSE

    def _add_moves(self, tokens: list[Token]) -> None:
        section, word = self._sections[-1], Kind.WORD
        section.body += tokens
        for token in tokens:
            if token.kind is word:
                section.has_words = section.has_words or self._is_move[token.text]
            elif token.kind is Kind.SEMICOLON and token is tokens[0]:
                break
            elif not token.depth:
                section.has_result |= token.kind is Kind.RESULT
                section.has_second_move |= token.kind is Kind.NUMBER and not _is_first_number(token)

    def _place(self, gap: list[_Row], moves: _Row | None) -> None:
        section = self._sections[-1]
        if section.body and self._starts_a_game(gap, moves):
            self._start_game(gap, moves)
        elif not section.body:
            self._add_head(gap, moves)
        elif not section.tags and any(row.holds is _Holds.TAG for row in gap):
            section.above, section.body, section.has_result = section.body, [], False
            self._add_head(gap, moves)
        else:
            for row in gap:
                if row.holds is _Holds.TAG:
                    self._add_tag(row.tokens[0])
                else:
                    self._add_among_moves(row)

    def _add_among_moves(self, row: _Row) -> None:
        """A sentence is a comment. Anything less may be a mistyped move, and is left to be refused."""
        section, words = self._sections[-1], [token.text for token in row.tokens if token.kind is Kind.WORD]
        is_sentence = (
            row.holds is _Holds.PROSE
            and sum(len(word) > 1 for word in words) > 1
            and not section.has_result
            and not any(token.depth or token.kind in _NEVER_IN_A_SENTENCE for token in row.tokens)
            and not any(
                re.search(r"[\d{}]", word) or (len(word) > 1 and self._is_move[word]) for word in words
            )
        )
        if not is_sentence:
            self._add_moves(row.tokens)
            return
        first, sentence = row.tokens[0], as_title(self._text, row.tokens)
        self._add_moves([first._replace(kind=Kind.COMMENT, text=sentence, end=row.tokens[-1].end)])
        if not section.notices:
            section.notices.append(
                _("Line {line}: {text} was read as a comment.", line=first.line, text=quoted(sentence))
            )

    def _starts_a_game(self, gap: list[_Row], moves: _Row | None) -> bool:
        section = self._sections[-1]
        names = {row.tokens[0].name.lower() for row in gap if row.holds is _Holds.TAG}
        if names & section.tag_names:
            return True
        if not (moves and section.has_words):
            return False
        restarts = _is_first_number(moves.tokens[0])
        if section.has_result:
            return bool(names) or restarts
        parted = moves.after_blank_line or any(row.holds is not _Holds.COMMENTS for row in gap)
        return restarts and parted and section.has_second_move and bool(section.tags or not names)

    def _start_game(self, gap: list[_Row], moves: _Row | None) -> None:
        ended = self._sections[-1]
        own = list(takewhile(lambda row: row.holds is _Holds.COMMENTS and not row.after_blank_line, gap))
        ended.body += [token for row in own for token in row.tokens]
        gap = gap[len(own) :]
        if gap and gap[0].holds is _Holds.PROSE and not (ended.has_result or gap[0].after_blank_line):
            line, title = gap[0].tokens[0].line, quoted(as_title(self._text, gap[0].tokens))
            ended.notices.append(
                _(
                    "Line {line}: {text} was read as the next game's title, and not as moves.",
                    line=line,
                    text=title,
                )
            )
        self._sections.append(Section())
        self._add_head(gap, moves)

    def _add_head(self, gap: list[_Row], moves: _Row | None) -> None:
        """Prose is a title if a tag or move 1 follows. Otherwise it may be a mistyped move."""
        section = self._sections[-1]
        tags = [index for index, row in enumerate(gap) if row.holds is _Holds.TAG]
        titles_end = len(gap) if moves and _starts_at_one(moves) else tags[-1] if tags else 0
        title_rows = next((index for index, row in enumerate(gap) if row.tokens[0].name), titles_end)
        if title := [token for row in gap[:title_rows] for token in row.tokens]:
            section.comments.append(as_title(self._text, title))
        for index, row in enumerate(gap[title_rows:], start=title_rows):
            if row.holds is _Holds.TAG or (row.holds is _Holds.LOOSE_TAG and not section.body):
                self._add_tag(row.tokens[0])
            elif index >= titles_end:
                self._add_among_moves(row)
            elif row.holds is _Holds.COMMENTS:
                section.comments += [token.text for token in row.tokens]
            else:
                section.comments.append(as_title(self._text, row.tokens))

    def _add_tag(self, tag: Token) -> None:
        self._sections[-1].tags.append(tag)
        self._sections[-1].tag_names.add(tag.name.lower())


def _starts_at_one(row: _Row) -> bool:
    """In a spreadsheet's row the number has no dot."""
    first, *rest = row.tokens[:2]
    return _is_first_number(first) or (first.text == "1" and any(len(token.text) > 2 for token in rest))


def _is_first_number(token: Token) -> bool:
    return token.kind is Kind.NUMBER and not token.depth and token.text.rstrip(" .…):") == "1"
