"""Splits a record's text into tokens. It knows how moves are spelled, but not which are legal.

To stay linear, a pattern that fails must not look far past the place where the next one starts.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from boardgames.games.base import AnyGame, Turn
from boardgames.games.errors import InputError, LimitError, MalformedError
from boardgames.games.text import plain, quoted, unify_line_ends
from boardgames.language import N_, _
from boardgames.session.record.model import MAX_PLIES
from boardgames.session.tree import MARKS


class Kind(Enum):
    TAG = auto()
    BRACKET = auto()
    """Text in square brackets. One with a `name` can be a tag without quotes."""
    COMMENT = auto()
    SEMICOLON = auto()
    """With no prose after it, so that it may part two moves or start a comment."""
    OPEN = auto()
    CLOSE = auto()
    NUMBER = auto()
    RESULT = auto()
    MARK = auto()
    WORD = auto()
    SIDE = auto()
    """Who makes the next move, as in `White: c2-c3` or `X5`."""


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    line: int
    depth: int = 0
    """How many variations are open around it."""
    name: str = ""


GLYPHS = MARKS | {"‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "□": 7, "=": 10, "∞": 13, "⩲": 14, "+=": 14, "+/=": 14}
GLYPHS |= {"⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19}
GLYPHS |= {"⨀": 22, "⟳": 32, "↑": 36, "→": 40, "⇆": 132, "∆": 140, "⌓": 142, "n": 146}
SETUP_TAGS = ("Format", "Game", "Rules", "Position", "Result")
RESULT = re.compile(
    r"(?:(?:[12] *[-:] *0|0 *[-:] *[12]|1 *- *1|0-0|(?:½|1/2|0[.,]5) *[-:] *(?:½|1/2|0[.,]5))(?![\w/@])|\*)"
)

_SYMBOLS = "‼⁇⁉⁈□∞⩲⩱±∓⨀⟳⇆∆⌓"
_LETTERS = rf"""(?:[^\s,|.…;(){{}}\[\]$!?+=#*<"`\\{_SYMBOLS}-]|-(?!/?\+))+"""
_TOKEN = re.compile(
    rf"""[\s,|.…>"\\]*+ (?:
      (?P<SKIP> ```\w* | `++ | [-=_*~]{{3,}} | \*\* | moves\b:?
        | -++> | /(?=\s) | ^[-•*](?=[ ][^\s\d]{{0,5}}+\d) )
    | (?P<ASIDE> /\*[^*\n]*+\*/ | <[^<>\n\d]++> )
    | (?P<RESULT> {RESULT.pattern.replace(" ", "[ ]")} )
    | (?P<NUMBER> (?:(?:move|turn|ply)[ ])? \d{{1,7}} [ ]*+ (?: \\?[.…]+ | \) | :(?=\s) ) )
    | (?P<REMARK> (?<!\S) (?: // | % | --(?=[ ]?$ | [ ][a-z]++[ ][a-z][^\d\n]{{0,200}}+$)
        | \#(?=[^\S\n]*+[^\s\d]|[ ]+\d) ) )
    | (?P<MARK> [!?]+ | \$\d{{1,3}} | [{_SYMBOLS}] | \+/?[-=] | [-=]/?\+ | =(?:/∞)? | \++ | \# )
    | (?P<SQUARES> (?<![\w-]) \d (?:-\d){{2,}}+ (?![\w-]) )
    | (?P<WORD> [a-z]\d (?: [ ]*+ (?:-++>|→) [ ]*+ [a-z]\d (?![-x:]) ){{1,24}}+
        | {_LETTERS} (?: (?:(?<=\d)[ ]*+[-x:@]|(?<=\d[-x:@])) [ ]*+ (?=[a-z]\d) {_LETTERS} )* )
    | (?P<OTHER> . ) | \Z )""",
    re.VERBOSE | re.MULTILINE,
)
_KINDS = {kind.name: kind for kind in Kind}
_NAME = r"\[\s*+([^\W\d][\w-]*+)"
_QUOTE = "[\"“”„‘’'«»]"
_TAG = re.compile(rf'{_NAME}\s*+[:=]?\s*+"((?:[^"\\]|\\.)*)"\s*+\]')
_TAG_IN_ANY_QUOTES = re.compile(rf"{_NAME}\s*+[:=]?\s*+{_QUOTE}([^\n]{{0,500}}?){_QUOTE}\s*+\]")
_TAG_WITHOUT_QUOTES = re.compile(rf'{_NAME}(?:\s*+[:=]\s*+|\s++)([^\]\n"]*+)\]')
_TAG_START = re.compile(rf"{_NAME}\s*+[:=]?\s*+{_QUOTE}")
_TAG_LINE = re.compile(rf"^[^\S\n]*+(?:\[\s*+(?i:game)[\s:=]++\w|{_TAG_START.pattern})", re.MULTILINE)
_BRACKET = re.compile(r"\[([^\[\]\n]*+)\]")
_COMMENT = re.compile(r"\{([^}]*+)\}")
_COMMENT_IN_TITLE = re.compile(r"\{([^{}]*+)\}")  # a title may have a stray brace
_COMMENT_WITH_ESCAPES = re.compile(r"\{((?:[^\\}]|\\.)*)\}", re.DOTALL)
_UP_TO_SEMICOLON = re.compile(r"[^;{\n]*")
_REST_OF_LINE = re.compile(r".*")
_BEFORE_NUMBER = ascii_lowercase + " "
_MOST_WORDS = MAX_PLIES + 10_000  # titles have words too
_MOST_TOKENS = 4 * MAX_PLIES


def looks_like_record(text: str) -> bool:
    return _TAG_LINE.search(unify_line_ends(text)) is not None


def lines_of(text: str, tokens: list[Token]) -> Iterator[list[Token]]:
    """A line end inside a comment ends no line."""
    first = 0
    for index, (token, after) in enumerate(pairwise(tokens), start=1):
        if after.line != token.line and "\n" in text[token.end : after.start]:
            yield tokens[first:index]
            first = index
    if tokens:
        yield tokens[first:]


def number_of(token: Token) -> int:
    """The value of a move's number."""
    return int(token.text.rstrip(" .…):"))


def too_long(line: int) -> LimitError:
    return LimitError(_("the record is over the limit of {most:,} plies", most=MAX_PLIES), line)


def side_labels(game: AnyGame) -> dict[str, Turn]:
    """What may stand before a move to say whose it is: `white:`, `w:`, and a name of one letter by itself."""
    labels = [(plain(name), turn) for turn, name in game.sides.items()]
    initials = {name[0] + ":": turn for name, turn in labels}
    names = {name + ":": turn for name, turn in labels} | {
        name: turn for name, turn in labels if len(name) == 1
    }
    return names | (initials if len(initials) == len(labels) else {})


def takes_any_word(game: AnyGame) -> bool:
    """Whether its `parse_move` calls nonsense illegal, and not malformed, so that prose looks like moves."""
    return Vocabulary([game])["nonsense"]


class Vocabulary(dict[str, bool]):
    """Says of each word whether it is spelled like a move of one of the games."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        self._games = [(game, game.start()) for game in games]
        self.sides = {label for game, _start in self._games for label in side_labels(game)}

    def __missing__(self, word: str) -> bool:
        self[word] = False
        for game, start in self._games:
            try:
                game.parse_move(start, word)
            except MalformedError:
                continue
            except InputError:
                pass
            self[word] = True
        return self[word]


class _Folding(dict[int, str]):
    """`plain`, a character at a time, so that offsets into the folded text fit the text itself."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        folded = (char.isprintable() and plain(char)) or ("\n" if char == "\n" else " ")
        folded = folded.replace("'", '"')
        self[code] = folded if len(folded) == 1 and folded not in "{}[]" else char
        return self[code]


class Scanner:
    def __init__(self, text: str, is_move: Vocabulary) -> None:
        self._text, self._is_move = text, is_move
        self._folded = text.translate(_Folding())
        self._last_closing_brace = text.rfind("}")
        self._tokens: list[Token] = []
        self._line, self._depth = 1, 0
        self._parts_moves = False
        """Whether some semicolon has had only moves after it."""
        self._tags: dict[str, str] = {}
        """The latest game's, because its format says whether comments have escapes."""
        self.notices: list[tuple[int, str]] = []
        """Each with its line."""

    def scan(self) -> list[Token]:
        folded, tokens, offset, counted, words = self._folded, self._tokens, 0, 0, 0
        is_move, word = self._is_move, Kind.WORD
        while (found := _TOKEN.match(folded, offset)) and (group := found.lastgroup):
            start, offset = found.span(group)
            self._line += folded.count("\n", counted, start)
            counted, text = start, found[group]
            if group == "WORD":
                text, words = text.replace(" ", ""), words + (len(text) == 1 or not text.isdigit())
                if is_move[text] or not (end := self._side(text, start)):
                    tokens.append(Token(word, text, start, offset, self._line, self._depth))
                else:
                    offset = end
            elif group == "SQUARES":
                for at in range(start, offset, 2):
                    self._add(word, folded[at], at, at + 1)
            elif group == "ASIDE":
                self._add(Kind.COMMENT, self._text[start:offset].strip("/*<> "), start, offset)
            elif group == "NUMBER" and self._depth and text.endswith(")"):
                offset = self._add(word, text.rstrip(" )"), start, offset - 1)
            elif group == "NUMBER":
                self._add(Kind.NUMBER, text.lstrip(_BEFORE_NUMBER).replace("\\", ""), start, offset)
            elif group == "REMARK":
                offset = self._comment_to_end_of_line(start, offset)
            elif group == "OTHER":
                offset = self._punctuation(text, start)
            elif group != "SKIP":
                self._add(_KINDS[group], text, start, offset)
            if words > _MOST_WORDS or len(tokens) > _MOST_TOKENS:
                raise too_long(self._line)
        return tokens

    def _add(self, kind: Kind, text: str, start: int, end: int, name: str = "") -> int:
        self._tokens.append(Token(kind, text, start, end, self._line, self._depth, name))
        return end

    def _side(self, word: str, start: int) -> int | None:
        """Where a side's label ends, if the word starts with one and a move follows."""
        for label in (word[: word.find(":") + 1], word[0]):
            after = label in self._is_move.sides and _TOKEN.match(self._folded, start + len(label))
            if after and after["WORD"] and "\n" not in after[0] and self._is_move[after["WORD"]]:
                return self._add(Kind.SIDE, label, start, start + len(label))
        return None

    def _punctuation(self, char: str, start: int) -> int:
        if char == ";":
            return self._semicolon(start)
        if char == "{" and (end := self._comment(start)):
            return end
        if char == "[" and (end := self._tag(start) or self._bracket(start)):
            return end
        if char in "([":
            self._add(Kind.OPEN, char, start, start + 1)
            self._depth += 1
            return start + 1
        if char in ")]" and self._depth:
            self._depth -= 1
            return self._add(Kind.CLOSE, char, start, start + 1)
        return self._add(Kind.WORD, char, start, start + 1)  # harmless in a title, and an error among moves

    def _comment(self, start: int) -> int | None:
        escapes = self._tags.get("format", "").startswith("2")
        pattern = _COMMENT_WITH_ESCAPES if escapes else _COMMENT if self._tags else _COMMENT_IN_TITLE
        found = pattern.match(self._text, start) if start < self._last_closing_brace else None
        if not found:
            if self._tags:
                self._last_closing_brace = 0  # no later comment closes either
            return None
        before, brace, _after = found[1].partition("{")
        if brace and any(self._is_move[plain(word)] for word in before.rsplit(maxsplit=1)[-1:]):
            self._notice(
                # Translators: {{ and }} each stand for one brace.
                N_(
                    "Line {line}: a comment holds moves and a second {{. "
                    "If it should end before them, add a }}."
                )
            )
        text = re.sub(r"\\([\\{}])", r"\1", found[1]) if escapes else found[1]
        return self._add(Kind.COMMENT, text, start, found.end())

    def _comment_to_end_of_line(self, start: int, after_sign: int) -> int:
        rest = _rest(_REST_OF_LINE, self._text, after_sign)
        return self._add(Kind.COMMENT, rest.strip(), start, after_sign + len(rest))

    def _semicolon(self, start: int) -> int:
        after = _rest(_UP_TO_SEMICOLON, self._folded, start + 1)
        words = [found["WORD"] for found in _TOKEN.finditer(after) if found["WORD"]]
        moves = [self._is_move[word] for word in words if self._is_move[word] or not word.isdigit()]
        if all(moves) and (moves or not words) and "[" not in after:
            self._parts_moves |= bool(moves)
            return self._add(Kind.SEMICOLON, ";", start, start + 1)
        may_part = self._parts_moves or self._text[start - 1 : start].strip()
        if may_part and moves[:1] == [True] and sum(moves) * 2 >= len(moves):
            self._notice(
                N_("Line {line}: {text} was read as a comment, because not all of it is moves."),
                text=quoted(";" + after),
            )
        return self._comment_to_end_of_line(start, start + 1)

    def _starts_afresh(self) -> bool:
        """Whether nothing on this line so far is a move or prose."""
        last = self._tokens[-1] if self._tokens else None
        return (
            not last
            or last.line < self._line
            or last.kind in (Kind.TAG, Kind.COMMENT, Kind.RESULT)
            or bool(last.name)
        )

    def _tag(self, start: int) -> int | None:
        found = _TAG.match(self._text, start)
        if not found and self._starts_afresh() and _TAG_START.match(self._text, start):
            found = _TAG_IN_ANY_QUOTES.match(self._text, start)
            if not (found or _TAG_WITHOUT_QUOTES.match(self._text, start)):
                raise self._bad_tag(start)
        return found and self._add_tag(found[1], re.sub(r'\\(["\\])', r"\1", found[2]), found)

    def _add_tag(self, name: str, value: str, found: re.Match[str]) -> int:
        if name.lower() in self._tags and name.lower() in ("game", "format"):
            self._tags = {}
        self._tags[name.lower()], self._depth = plain(value), 0
        return self._add(Kind.TAG, value, found.start(), found.end(), name)

    def _bracket(self, start: int) -> int | None:
        """None if the bracket opens a variation."""
        first = _TOKEN.match(self._folded, start + 1)
        word = (first and first["WORD"]) or ""
        if not first or first["NUMBER"] or (len(word) > 1 and self._is_move[word]):
            return None
        listed = (found := _BRACKET.match(self._text, start)) and plain(found[1]).replace(",", " ").split()
        if listed and len(listed) > 1 and all(self._is_move[item.strip(" '\"")] for item in listed):
            return None
        afresh = self._starts_afresh() and '"' not in first[0]
        if afresh and (found := _TAG_WITHOUT_QUOTES.match(self._text, start)):
            if found[1].capitalize() in SETUP_TAGS:
                return self._add_tag(found[1], found[2].strip(), found)
            return self._add(Kind.BRACKET, found[2].strip(), start, found.end(), found[1])
        if (found := _BRACKET.match(self._text, start)) and not (afresh and word.capitalize() in SETUP_TAGS):
            return self._add(Kind.BRACKET, found[1], start, found.end())
        if afresh and word[:1].isalpha():
            raise self._bad_tag(start)
        return None

    def _bad_tag(self, start: int) -> MalformedError:
        line = quoted(_rest(_REST_OF_LINE, self._text, start))
        return MalformedError(_('{text} is not a tag; write one as [Game "beads"]', text=line), self._line)

    def _notice(self, message: str, **values: object) -> None:
        self.notices.append((self._line, _(message, line=self._line, **values)))


def _rest(pattern: re.Pattern[str], text: str, offset: int) -> str:
    found = pattern.match(text, offset)
    return found[0] if found else ""
