"""The places where a game's tokens can mean two things. Each function lists the meanings, likeliest first."""

from operator import attrgetter
from typing import NamedTuple

from boardgames.games.text import quoted
from boardgames.language import _
from boardgames.session.record.layout import Section, as_title
from boardgames.session.record.tokens import Kind, Token, Vocabulary, lines_of, number_of


class Meaning(NamedTuple):
    tokens: list[Token]
    notice: str = ""
    """What to say if this meaning is taken while another would do as well."""
    is_a_guess: bool = False
    """The notice is due even if no other meaning fits, because this one may hide a mistake."""


def above_the_tags(text: str, section: Section, is_move: Vocabulary) -> list[Meaning]:
    """What stands above the tags is the game's first moves, or a title."""
    if not section.above:
        return [Meaning(section.body)]
    first, title = section.above[0], as_title(text, section.above)
    titled = [first._replace(kind=Kind.COMMENT, text=title), *section.body]
    if not any(t.kind in (Kind.WORD, Kind.NUMBER) and is_move[t.text.rstrip(".")] for t in section.above):
        return [Meaning(titled)]
    place = {"line": first.line, "text": quoted(title)}
    as_moves = _("Line {line}: {text} stands above the tags, and was read as the first moves.", **place)
    joined = Meaning(section.above + section.body, as_moves, len(section.above) == 1)
    if not any(token.kind is Kind.WORD for token in section.body):
        return [joined]
    notice = _(
        "Line {line}: {text} stands above the tags, and was read as a title. Its moves were not played.",
        **place,
    )
    return [joined, Meaning(titled, notice, is_a_guess=True)]


def without_list_brackets(tokens: list[Token], is_move: Vocabulary) -> list[Token]:
    """With no main line to vary, brackets only hold the moves together, as in moves = [5, 1, 9]."""
    if any(token.kind is Kind.WORD and not token.depth and is_move[token.text] for token in tokens):
        return tokens
    first = next((index for index, token in enumerate(tokens) if token.kind is Kind.OPEN), None)
    if first is None or not all(is_move[token.text] for token in tokens[first:] if token.kind is Kind.WORD):
        return tokens
    if sum((token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE) for token in tokens):
        return tokens
    is_assigned = first > 0 and tokens[first - 1].text == "="
    kept = [token for token in tokens[:first] if not (is_assigned and token.line == tokens[first].line)]
    return kept + [t._replace(depth=0) for t in tokens[first:] if t.kind not in (Kind.OPEN, Kind.CLOSE)]


def semicolons(text: str, tokens: list[Token]) -> list[Meaning]:
    """A semicolon starts a comment, as in PGN, or parts two moves."""
    if Kind.SEMICOLON not in map(attrgetter("kind"), tokens):
        return [Meaning(tokens)]
    likeliest: list[Token] = []
    parting: list[Token] = []
    commenting: list[Token] = []
    first_doubt: tuple[Token, bool] | None = None
    rows = list(lines_of(text, tokens))
    is_a_habit = sum(any(token.kind is Kind.SEMICOLON for token in row[1:-1]) for row in rows) > 1
    for row in rows:
        signs = [index for index, token in enumerate(row) if token.kind is Kind.SEMICOLON]
        as_moves = as_comment = [token for token in row if token.kind is not Kind.SEMICOLON]
        parts = True
        # With several between the moves of one line, it can only part them.
        if signs and (len(signs) == 1 or signs[0] == 0) and len(as_moves) > signs[0]:
            sign = row[signs[0]]
            comment = sign._replace(kind=Kind.COMMENT, text=text[sign.end : row[-1].end].strip())
            as_comment = [*row[: signs[0]], comment]
            touches = bool(text[sign.start - 1 : sign.start].strip())
            parts = touches or (signs[0] > 0 and (is_a_habit or row[-1].kind is Kind.RESULT))
            first_doubt = first_doubt or (comment, parts)
        likeliest += as_moves if parts else as_comment
        parting += as_moves
        commenting += as_comment
    if not first_doubt:
        return [Meaning(parting)]
    comment, parts = first_doubt
    doubt = _(
        "Line {line}: {text} could be a comment or more moves.",
        line=comment.line,
        text=quoted("; " + comment.text),
    )
    moves = " ".join((doubt, _("It was read as moves; put a comment in {{braces}}.")))
    remark = " ".join((doubt, _("It was read as a comment; part moves with spaces.")))
    meanings = [Meaning(likeliest, moves if parts else remark)]
    if parting != likeliest:
        meanings.append(Meaning(parting, moves))
    if commenting != likeliest:
        meanings.append(Meaning(commenting, remark, is_a_guess=True))
    return meanings


def bare_numbers(tokens: list[Token], is_move: Vocabulary) -> list[Meaning]:
    """A move's number may have lost its dot. That is plain to see, unless moves are numbers too."""
    if not is_move["1"]:
        return [Meaning([t._replace(kind=Kind.NUMBER) if _is_bare_number(t) else t for t in tokens])]
    words = [token for token in tokens if token.kind in (Kind.WORD, Kind.NUMBER) and not token.depth]
    for step in (3, 2):  # a number for every two moves, or for each
        numbers = words[::step]
        if len(words) < step + 2 or any(token.text != str(n) for n, token in enumerate(numbers, start=1)):
            continue
        start_lines = all(words[n - 1].line < words[n].line for n in range(step, len(words), step))
        if start_lines or len({token.text for token in words}) < len(words):
            doubt = _("Line {line}: '1' and '2' could be moves or their numbers.", line=words[0].line)
            chosen = set(numbers)
            numbered = [token._replace(kind=Kind.NUMBER) if token in chosen else token for token in tokens]
            return [
                Meaning(tokens, " ".join((doubt, _("They were read as moves; write a number as '1.'.")))),
                Meaning(numbered, " ".join((doubt, _("They were read as numbers."))), is_a_guess=True),
            ]
    return [Meaning(tokens)]


def dotted_numbers(tokens: list[Token], is_move: Vocabulary) -> list[Meaning]:
    """Where moves are numbers, '5.' is a move's number if a move follows it, or a move and a full stop."""
    if not is_move["1"]:
        return [Meaning(tokens)]
    ends = (index for index, token in enumerate(tokens) if token.kind is Kind.RESULT and not token.depth)
    places = [i for i in range(next(ends, len(tokens))) if tokens[i].kind in (Kind.WORD, Kind.NUMBER)]
    tokens, notice, last_number, after_number = tokens[:], "", 0, False
    for order, index in enumerate(places):
        token, later = tokens[index], [tokens[place] for place in places[order + 1 : order + 3]]
        digits = token.text[:-1].strip()
        if token.kind is Kind.NUMBER and digits.isdecimal() and is_move[digits]:
            in_order = int(digits) == last_number + 1 and not after_number and bool(last_number or not order)
            is_number = _has_its_move(token, later, in_order) if later else in_order and last_number > 0
            if not (is_number and later):
                doubt = _(
                    "Line {line}: {text} could be a move or a move's number.",
                    line=token.line,
                    text=quoted(token.text),
                )
                choice = _("It was read as a number.") if is_number else _("It was read as a move.")
                notice = notice or f"{doubt} {choice}"
            if not is_number:
                tokens[index] = token = token._replace(kind=Kind.WORD, text=digits)
        after_number = token.kind is Kind.NUMBER
        if after_number and not token.depth:
            last_number = number_of(token)
    return [Meaning(tokens, notice, is_a_guess=True)]


def _is_bare_number(token: Token) -> bool:
    return token.text.isdecimal() and token.kind is Kind.WORD and len(token.text) < 8


def _has_its_move(number: Token, later: list[Token], in_order: bool) -> bool:
    same_line = later[0].line == number.line
    if later[0].kind is Kind.WORD:
        return same_line or in_order
    return in_order and same_line and all(token.line > number.line for token in later[1:])
