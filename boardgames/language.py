"""The player's language. The window chooses one; the commands never do, and so they speak English.

A message is a whole sentence or label, with named placeholders: `_("{name} wins", name=name)`. Translate it
when it is shown, never on import, so that a change of language works at once.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The count is the placeholder `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English words with two meanings, such as 'Draw' on a button and as a result."""
    return _catalogue.pgettext(context, message).format(**values)


def N_(message: str) -> str:  # noqa: N802
    """Marks a constant for the catalogue. Pass it through `_` when it is shown."""
    return message
