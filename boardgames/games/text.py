"""Text as people type and save it, brought to one plain form for the readers."""

import codecs
import unicodedata
from collections.abc import Iterable
from itertools import islice

from boardgames.games.errors import LimitError, MalformedError

MAX_FILE_BYTES = 16 * 1024 * 1024

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("×✕✖", "x"),
        "\u2044": "/",
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"),
    }
)


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitError("the file is over the limit of 16 MB")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8" or data.startswith(codecs.BOM_UTF8):
            raise MalformedError("the text is cut off or damaged; save it again as UTF-8") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise MalformedError("this is not a text file")
    return unify_line_ends(text)


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # UTF-16 with no mark still shows itself: every other byte of ASCII text is zero.
    head = data[:64]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) / 4:
        return "utf-16-be"
    return "utf-8"


def unify_line_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """Lower case, with ASCII for typographic dashes, quotes, spaces and full-width letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return unify_line_ends(text).lower().strip()


def quoted(text: str, most: int = 40) -> str:
    """The text at fault, short and on one line, for an error message."""
    line = "".join(c if c.isprintable() else "?" for c in " ".join(text[: 4 * most].split()))
    return f"'{line}'" if len(line) <= most else f"'{line[:most]}...'"


def listed(choices: Iterable[str], most: int = 8) -> str:
    """'a, b or c', cut short when there are many."""
    shown = list(islice(choices, most + 1))
    if len(shown) > most:
        return ", ".join(shown[:most]) + " and more"
    return " or ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
