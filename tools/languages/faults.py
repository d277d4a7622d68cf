"""What keeps a catalogue from being shipped."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po


def faults(path: Path, marked: Catalog) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        yield f"unreadable: {error}"
        return
    if catalogue.locale_identifier != path.stem:
        yield f"the header must say 'Language: {path.stem}'"
    if catalogue.num_plurals != (forms := get_plural(path.stem).num_plurals):
        yield f"the header must say 'nplurals={forms}'"
    for wanted in filter(lambda message: message.id, marked):
        if fault := _fault(wanted, catalogue.get(wanted.id, wanted.context)):
            yield f"{fault}: {wanted.id!r}"
    unused = [each for each in catalogue if each.id and marked.get(each.id, each.context) is None]
    for message in [*unused, *catalogue.obsolete.values()]:
        yield f"obsolete: {message.id!r}"


def _fault(wanted: Message, found: Message | None) -> str:
    if found is None or _forms(found.id) != _forms(wanted.id):
        return "missing"
    if not all(form.strip() for form in _forms(found.string)):
        return "empty"
    if found.fuzzy:
        return "fuzzy"
    if wanted.context == "digits" and [unicodedata.decimal(c, None) for c in found.string] != [*range(10)]:
        return "not the ten digits in order"
    # Many languages use the singular for 0 or 21 too, so every form needs the plural's placeholders.
    english = [_placeholders(form) for form in _forms(wanted.id)]
    try:
        kept = all(
            english[-1] <= _placeholders(form) <= set().union(*english) for form in _forms(found.string)
        )
    except ValueError:
        return "broken placeholder"
    return "" if kept else "changed placeholder"


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}
