"""Takes off what surrounds a pasted board or tree: forum markup, comments and the commands' own reports.

Every pattern here is possessive or stops at the end of its line, so that reading takes linear time.
"""

import re

from boardgames.games.errors import MalformedError
from boardgames.games.text import unify_line_ends
from boardgames.language import _

_GAP = "\uffff"  # stands where something was cut; it is no character, so no text has it
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+>)++ ?|^\.\.\. (?= *+\[)|\x1b\[[\d;]*+m", re.MULTILINE)
_STRING = r"""(?<![\w\\]) (?: "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | “[^“”\n]*+” )"""
_MARKUP = r"""
    ^[ \t]*+ (?:```++|~~~++) [\w+#]*+ [ \t]*+$ | ^[ \t]*+`++ | (?<!`)`++[ \t]*+$
    | (?i: \[/?(?:code|quote|pre|tt)(?:=[^][\n]*+)?\] | </?(?:pre|code)> )
"""
_REPORT = r"""
    ^[ \t]*+ (?:boardgames:|\$)[ ].*+
    | (?:\A|^[ \t]*+\n) [ \t]*+ (?:
        (?:Move|Ply)[ ]{2}[^:\n]*+$ | The[ ]game[ ]is[ ]over\. | (?:.++\n){0,2} [ \t]*+Game[ ]{2}
    ) .*+ (?:\n[ \t]*+\S.*+)*+
"""
_COMMENT = r"""
    /\*(?s:.*?)(?:\*/|(?P<unclosed>\Z)) | <!--(?s:.*?)(?:-->|(?P<unended>\Z)) | ^[ \t]*+(?:%|;;++[ ]).*+
    | (?<![^\s,;\[\](){}]) //.*+
"""
_HASH_COMMENT = r"(?<![^\W\d]) \# (?!\d++:) .*+"  # C# and #1: are names of moves
_HASH_FRAME = r"""
    ^ (?= (?:.*+\n){0,2} [ \t]*+ \#{5} ) (?: (?= (?:[^\#\n]*+\#){2} ) (?!.*[A-Za-z]{3}) .*+ \n? ){5,}+
"""
_ASIDE = re.compile(
    f"(?P<kept>{_STRING} | {_HASH_FRAME}) | {_MARKUP} | {_REPORT} | {_COMMENT} | {_HASH_COMMENT}",
    re.MULTILINE | re.VERBOSE,
)

DECLARATION = re.compile(
    r"""[^\W\d] (?: [\w.:*&\ \t] | <[\w:<>,\ ]*+ | \[[\w\[,]*+ (?:\]++ | (?:;\ ?\d++\])++) )*+ = \s*+
    (?= (?:[^\W\d](?:[\w.<>!\ ]|::)*+)? [\[({"'] )""",
    re.VERBOSE,
)
"""What stands before a literal in a program, such as `tree =` or `char board[3][3] =`."""


def unwrap(text: str) -> str:
    """The text without what is no part of a position, as if that had never been typed."""
    return _without_gaps(blank_asides(unquote(text), _GAP))


def cut(pattern: re.Pattern[str], text: str) -> str:
    """The text without the pattern's matches, and without the lines that held nothing else."""
    return _without_gaps(pattern.sub(_GAP, text))


def _without_gaps(text: str) -> str:
    lines = []
    for line in text.split("\n"):
        if _GAP not in line:
            lines.append(line)
        elif line.replace(_GAP, "").strip():
            kept = line.rstrip(f" {_GAP}") if line.rstrip().endswith(_GAP) else line
            lines.append(kept.lstrip(_GAP).replace(_GAP, " "))
    return "\n".join(lines)


def unquote(text: str) -> str:
    """Without the > that mail, forums and Python's prompt put before each line, or a terminal's colours."""
    return _QUOTE_MARKS.sub("", unify_line_ends(text))


def blank_asides(text: str, filler: str = " ") -> str:
    """Spaces in place of comments, code fences and reports, so that nothing else moves."""

    def blanked(found: re.Match[str]) -> str:
        if found.lastgroup in ("unclosed", "unended"):
            closing = "*/" if found.lastgroup == "unclosed" else "-->"
            line = text.count("\n", 0, found.start()) + 1
            raise MalformedError(
                _("a comment opens here and never closes; end it with {closing}", closing=closing), line
            )
        return found[0] if found["kept"] else "\n".join(filler * len(part) for part in found[0].split("\n"))

    return _ASIDE.sub(blanked, text)
