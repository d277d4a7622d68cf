"""The words around a board: those that say something about the position, and those that do not."""

import re
from collections.abc import Collection, Iterable, Mapping

from boardgames.games.errors import AmbiguousError
from boardgames.games.text import quoted
from boardgames.games.wrapping import cut
from boardgames.language import _

SIDE = "side to move"
UNCLEAR = "unclear"
"""The caption under which a line is kept that may give the move to a side, in words that we do not know."""

_NOT_NOW = re.compile(r"\b(?:last|prev|just|after|before|not\b|if\b|was\b|were\b|then\b)|n't")
_SHORT_COMMENT = re.compile(r"(?m)(?:#|//|/\*|%|<!--)([a-z :,'.!()]{5,40}+)(?=\*/|-->|$)")
_UNNAMED_SIDE = re.compile(
    r"""player ?[12]|(?:turn|player) *+=|is_?next|(?:turn|player|move|side|next)["']:"""
)
_OF_THE_TURN = re.compile(r"\b(?:turn|mov|played|plays|to play|next|go|went|start|began|begin|first|up\b)")


def turn_captions(sides: Collection[str]) -> list[tuple[str, str]]:
    """Patterns for "Next player: X" and for "X to move", in their usual wordings."""
    if not sides:
        return []
    side = (
        rf"""(?:(?:player|computer|human|ai)[ ])?["'(]?(?<![\w/])({"|".join(sides)})(?:\b|(?=s[ ]))["')]?"""
    )
    heading = r"""["']? \b (?:(?:side|player|whose|your|next)[ _]?)?
        (?: to[ _]?(?:move|play|go) | turn | (?:next|current|active)[ _]?(?:player|turn|move|side|up)?
        | (?:player|side|move)(?=[ ]*+[:=]) ) ["']? (?:[ ]*+[:=,?-] | [ ](?:is|of|for))? [ ]*+"""
    verb = r"""(?:'?s | [ ]is | [ ]has | ,[ ](?:it's[ ])?your)? [ \t]++
        (?:to\s++(?:move|play|go|start) | on[ ](?:the[ ])?move | turn | moves? | plays | go(?:es)?
        | starts | next | up)\b
        (?:[ ](?:next|now|first|to[ ](?:move|play)))? (?![ ]\S{0,4}\d)"""
    return [
        (SIDE, rf"""(?x) \(? {heading} {side} [).;,!]? (?=[ }}]*+$ | (?<=["'],))"""),
        (SIDE, rf"(?x) \(? (?:\b(?:it'?s|it[ ]is|now)[ ]){{0,2}} {side} {verb} [).:!]?"),
    ]


def take_captions(
    text: str, captions: Iterable[tuple[str, str]], spellings: Mapping[str, str]
) -> tuple[str, dict[str, str]]:
    """The text without its captions, and the value that they give to each name."""
    said: dict[str, str] = {}
    for name, written in captions:
        pattern = re.compile(written, re.MULTILINE)
        for line in text.split("\n") if name == SIDE else []:
            if pattern.search(line) and _NOT_NOW.search(line):
                raise unclear_turn(line, spellings)
        for found in pattern.finditer(text):
            value = spellings.get(found[pattern.groups], found[pattern.groups])
            if said.setdefault(name, value) != value:
                if name == SIDE:
                    raise both_to_move()
                # Translators: {name} is a word of the notation, 'score' or 'target'.
                raise AmbiguousError(
                    _(
                        "the {name} is given as both {first} and {second}; keep one",
                        name=name,
                        first=said[name],
                        second=value,
                    )
                )
        text = cut(pattern, text)
    return text, said


def side_in_comments(text: str, sides: Mapping[str, str]) -> str | None:
    """The side that is named by a comment with nothing else in it, such as '# O to move'."""
    patterns = [written for _name, written in turn_captions(sides)]
    comments = set(_SHORT_COMMENT.findall(text))
    found = (re.fullmatch(pattern, comment.strip()) for comment in comments for pattern in patterns)
    named = {sides[caption[1]] for caption in found if caption}
    if len(named) > 1:
        raise both_to_move()
    return next(iter(named), None)


def take_lone_side(text: str, sides: Mapping[str, str]) -> tuple[str, str | None]:
    """The text without a side's name that ends it or has the first line to itself, and that side."""
    side = "|".join(sides) or "(?!)"
    gap = r"(?<=[\s,;/])" if len(re.findall(r"[/\n]", text.strip())) > 1 else ""
    found = re.search(rf"{gap}\(?({side})(?!\W*\n[,;]{{2}})[.):]?[\s,;/]*+\Z", text) or re.match(
        rf"\s*+({side}):? *\n", text
    )
    if not found:
        return text, None
    return text[: found.start()].removesuffix(" ") + text[found.end() :], sides[found[1]]


def take_prose(text: str, marks: Collection[str]) -> tuple[str, list[str]]:
    """The text without the sentences above and below the board, and those sentences."""
    letters = {mark for mark in marks if len(mark) == 1}

    def is_prose(line: str) -> bool:
        cells = re.findall(r"[^\s|,;]+", line)
        if 2 * sum(cell in marks for cell in cells) > len(cells) > 2:
            return False  # a row with a slip in it
        words = set(re.findall(r"(?<!\\)[^\W\d_]{2,}", line)) - {*marks, "row"}
        strange = (word for word in words if word not in "abcde" and word not in "edcba")
        is_worded = any(sum(letter not in letters for letter in word) > 1 for word in strange)
        opens_a_call = line.rstrip().endswith("(")  # such as np.transpose(, which changes the board
        return (is_worded and not opens_a_call) or bool(re.search(r"[a-z]{5}: *\d", line))

    lines = text.split("\n")
    board = [number for number, line in enumerate(lines) if line.strip() and not is_prose(line)]
    board = board or [number for number, line in enumerate(lines) if "\t\t" in line]  # every cell is blank
    prose = [line for line in lines[: board[0]] + lines[board[-1] + 1 :] if line.strip()] if board else []
    return "\n".join(line for line in lines if line not in prose), prose


def may_give_the_turn(line: str, sides: Collection[str]) -> bool:
    words = re.findall(r"\w+", line)
    if any(word in sides for word in words):
        return bool(_OF_THE_TURN.search(line)) or (len(words) <= 3 and not re.search("w[io]n", line))
    return bool(_UNNAMED_SIDE.search(line))


def both_to_move() -> AmbiguousError:
    return AmbiguousError(_("the text gives the move to both sides; keep one"))


def unclear_turn(line: str, sides: Collection[str]) -> AmbiguousError:
    example = f"{next(iter(sides)).capitalize()} to move"  # the reader knows only English
    return AmbiguousError(
        _("{text} leaves it unclear whose turn it is; write '{example}'", text=quoted(line), example=example)
    )
