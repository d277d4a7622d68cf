"""Plays one reading of a game's tokens, and builds its tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from boardgames.games.base import AnyGame, Turn
from boardgames.games.errors import IllegalError, InputError, MalformedError
from boardgames.games.text import quoted
from boardgames.language import N_, _
from boardgames.session.record.model import MAX_PLIES
from boardgames.session.record.tokens import GLYPHS, Kind, Token, Vocabulary, number_of, side_labels, too_long
from boardgames.session.tree import AnyNode, Line, Node

_STRAYS = {
    # Translators: {{ and }} each stand for one brace.
    "{": N_("a comment opens with {{ and never closes; end it with }}"),
    "}": N_("there is a }} with no comment to close; remove it"),
    ")": N_("there is a ) with no variation to close; remove it"),
    "]": N_("there is a ] with nothing to close; remove it"),
}


@dataclass
class _Variation:
    opening: Token
    replaces: AnyNode
    """The move to which it gives an alternative."""
    end: AnyNode | None = None
    preface: list[str] = field(default_factory=list)


class Movetext:
    def __init__(self, text: str, game: AnyGame, start: Any, is_move: Vocabulary) -> None:
        self._text, self._game, self._is_move = text, game, is_move
        self.line: Line[Any, Any] = Line(game, [Node(start)])
        self.results: list[Token] = []
        self.notices: list[str] = []
        self.misnumbered: list[Token] = []
        """Move numbers that do not fit their place, by which one reading is better than another."""
        self._open: list[_Variation] = []
        self._comments: dict[AnyNode, list[str]] = {}
        self._marks: dict[AnyNode, list[int]] = {}
        self._numbers_skipped = 0 if start == game.start() else None
        self._remark_line = 0

    def play(self, tokens: list[Token]) -> None:
        if len(tokens) > MAX_PLIES and sum(token.kind is Kind.WORD for token in tokens) > MAX_PLIES:
            raise too_long(tokens[-1].line)
        rest, word = iter(tokens), Kind.WORD
        for token in rest:
            if token.line == self._remark_line:
                continue
            if token.kind is word:
                self._word(token, rest)
            else:
                self._other(token)
        if self._open:
            opening = self._open[0].opening
            raise MalformedError(
                _("a variation opens with {bracket} and never closes", bracket=opening.text), opening.line
            )
        for node, comments in self._comments.items():
            node.comments = tuple(comments)
        for node, marks in self._marks.items():
            node.marks = tuple(marks)

    @property
    def _node(self) -> AnyNode:
        """The latest move."""
        return (self._open[-1].end or self._open[-1].replaces) if self._open else self.line.end

    def _word(self, token: Token, rest: Iterator[Token]) -> None:
        if token.text in GLYPHS and not self._is_move[token.text]:
            self._mark(token.text)
        elif self._open:
            try:
                self._move_in_variation(token.text)
            except InputError as error:
                self._give_up_variation(token, error, rest)
        elif token.text in _STRAYS:
            raise MalformedError(_(_STRAYS[token.text]), token.line)
        elif self.results:
            self._remark_after_result(token)
        else:
            try:
                self.line.append_word(token.text)
            except InputError as error:
                raise type(error)(error.cause, token.line) from None

    def _other(self, token: Token) -> None:
        match token.kind:
            case Kind.NUMBER if not self._open and not self.results:
                self._check_number(token)
            case Kind.SIDE if not self._open and not self.results:
                self._check_side(token)
            case Kind.MARK:
                self._mark(token.text)
            case Kind.COMMENT:
                self._comment(token.text)
            case Kind.BRACKET:
                self._comment(self._text[token.start : token.end])
            case Kind.RESULT if not self._open:
                self.results.append(token)
            case Kind.OPEN:
                self._open.append(_Variation(token, self._node))
            case Kind.CLOSE if self._open:
                closed = self._open.pop()
                if closed.end is None and closed.preface:
                    self._comment(" ".join(closed.preface))

    def _comment(self, text: str) -> None:
        if self._open and self._open[-1].end is None:
            self._open[-1].preface.append(text)
        else:
            self._comments.setdefault(self._node, []).append(text)

    def _mark(self, text: str) -> None:
        """Signs that say nothing of the move's worth, such as + for a threat, are dropped."""
        glyph = int(text[1:]) if text[0] == "$" else GLYPHS.get(text[:2] if text[0] in "!?" else text)
        if glyph and self._node.parent:
            self._marks.setdefault(self._node, []).append(glyph)

    def _check_number(self, token: Token) -> None:
        """People number every two plies, or every one."""
        number, plies = number_of(token), len(self.line)
        by_pairs = (plies + (self.line.turn_at(0) is Turn.MIN)) // 2 + 1
        if self._numbers_skipped is None:  # a game from a set position may start at any number
            self._numbers_skipped = number - by_pairs
        if number - self._numbers_skipped not in (by_pairs, plies + 1):
            self.misnumbered.append(token)

    def _check_side(self, token: Token) -> None:
        game, turn = self._game, self.line.turn_at(len(self.line))
        if side_labels(game).get(token.text) is not turn:
            if turn is Turn.CHANCE:
                raise IllegalError(
                    _("{text} stands before a move that is chance's", text=quoted(token.text)), token.line
                )
            side = _(game.sides[turn])
            raise IllegalError(
                _("{text} stands before a move that is {side}'s", text=quoted(token.text), side=side),
                token.line,
            )

    def _move_in_variation(self, word: str) -> None:
        variation, game = self._open[-1], self._game
        before = variation.end or variation.replaces.parent
        if before is None:
            raise InputError(_("it comes before any move"))
        try:
            move = game.parse_move(before.state, word)
        except InputError:
            # People write a variation after chance's answer to the move that it replaces.
            if variation.end or game.turn(before.state) is not Turn.CHANCE or not before.parent:
                raise
            before = before.parent
            move = game.parse_move(before.state, word)
        variation.end = before.add(game, move)
        variation.end.preface, variation.preface = tuple(variation.preface), []

    def _give_up_variation(self, token: Token, error: InputError, rest: Iterator[Token]) -> None:
        """What is left of it becomes a comment, so that nothing in brackets can spoil the main line."""
        variation = self._open[-1]
        closing = next((t for t in rest if t.kind is Kind.CLOSE and t.depth == variation.opening.depth), None)
        if closing is None:
            return
        start = token.start if variation.end else variation.opening.end
        variation.preface = []
        self._comment(self._text[start : closing.start].strip())
        self._other(closing)
        if self._is_move[token.text] and not self.notices:
            self.notices.append(
                _(
                    "Line {line}: a variation was kept as a comment: {cause}.",
                    line=token.line,
                    cause=error.cause,
                )
            )

    def _remark_after_result(self, token: Token) -> None:
        if self._is_move[token.text]:
            raise MalformedError(
                _("{text} follows the result, which must come last", text=quoted(token.text)), token.line
            )
        end = self._text.find("\n", token.start)
        self._comment(self._text[token.start : end if end > 0 else None].strip())
        self._remark_line = token.line
