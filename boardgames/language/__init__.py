"""The player's language. The window chooses one; the commands never do, and so they speak English.

A message is a whole sentence or label, with named placeholders: `_("{name} wins", name=name)`. Translate it
when it is shown, never on import, so that a change of language works at once.

A placeholder that is given an int or a float is written in the language's digits, and `{points:,}` groups
them as the language does. Pass a string for what must stay as it is, such as a move or the face of a tile.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime

from boardgames.language.catalogues import load
from boardgames.language.source import Conjunction, English

_chosen = load(English.code)
_override: ContextVar[English | None] = ContextVar("language", default=None)


def _current() -> English:
    return _override.get() or _chosen


def set_language(code: str) -> None:
    """For every thread. The code is one of `catalogues.names()`."""
    global _chosen
    _chosen = load(code)


def current_language() -> str:
    return _current().code


@contextmanager
def english() -> Iterator[None]:
    """For records, saves, JSON and logs. It holds on this thread only, and can decorate a function."""
    token = _override.set(load(English.code))
    try:
        yield
    finally:
        _override.reset(token)


def _(message: str, /, **values: object) -> str:
    language = _current()
    # gettext answers an empty message with the catalogue's header.
    return message and language.fill(language.messages.gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The count is the placeholder `{count}`."""
    language = _current()
    return language.fill(language.messages.ngettext(one, many, count), {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English words with two meanings, such as 'Draw' on a button and as a result."""
    language = _current()
    return language.fill(language.messages.pgettext(context, message), values)


def N_(message: str) -> str:  # noqa: N802
    """Marks a constant for the catalogue. Pass it through `_` when it is shown."""
    return message


def number(value: float, spec: str = ",") -> str:
    """In English, `format(value, spec)`: 12,345 by default, or +1.5 with '+.1f'."""
    return _current().number(value, spec)


def percent(share: float, decimals: int = 0) -> str:
    """0.25 as 25%."""
    return number(share, f".{decimals}%")


def digits(text: str) -> str:
    """Figures that are already laid out, such as a clock's 4:05, in the language's digits."""
    return _current().digits(text)


def day(when: date) -> str:
    """3 Mar 2026."""
    return _current().day(when)


def day_and_time(when: datetime) -> str:
    """3 Mar 2026, 14:05."""
    return _current().moment(when)


def listed(items: Iterable[str], conjunction: Conjunction = "and") -> str:
    """'a, b and c'."""
    return _current().listed(list(items), conjunction)
