"""Text as people type and save it, brought to one plain form for the readers."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

from boardgames import language
from boardgames.games.errors import LimitError
from boardgames.language import _

MAX_FILE_BYTES = 16 * 1024 * 1024

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("×✕✖", "x"),
        "\u2044": "/",
        **dict(zip("০১২৩৪৫৬৭৮৯०१२३४५६७८९", 2 * "0123456789", strict=True)),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"),
    }
)


def too_large() -> LimitError:
    return LimitError(_("the text is over the limit of 16 MB"))


def unify_line_ends(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    return folded(text).strip()


def folded(text: str) -> str:
    """Lower case, with ASCII for typographic dashes, quotes, spaces, full-width letters and Indian digits."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return unify_line_ends(text).lower()


def quoted(text: str, most: int = 40) -> str:
    """The text at fault, short and on one line, for an error message."""
    line = "".join(c if c.isprintable() else "?" for c in " ".join(text[: 4 * most].split()))
    return f"'{line}'" if len(line) <= most else f"'{line[:most]}...'"


def listed(choices: Iterable[str], most: int = 8) -> str:
    """'a, b or c', cut short when there are many."""
    shown = list(islice(choices, most + 1))
    if len(shown) > most:
        return _("{choices} and more", choices=", ".join(shown[:most]))
    return language.listed(shown, "or")


def with_stop(sentence: str) -> str:
    """Ends a sentence that is also used bare, such as an outcome's reason, as the language ends one."""
    # Translators: a whole sentence, and the mark that ends it.
    return sentence and _("{sentence}.", sentence=sentence)
