"""Any other language: its words come from a catalogue, and its numbers, dates and lists from Babel."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

from babel import Locale
from babel.dates import format_date, format_datetime
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.numbers import format_decimal

from boardgames.language.source import Conjunction, English

_NUMERAL = re.compile(r"(?P<whole>0|[1-9][0-9,]*)(?:\.(?P<decimals>[0-9]+))?")


class Translation(English, Formatter):
    def __init__(self, catalogue: Catalog) -> None:
        self.code = str(catalogue.locale)
        self._locale = Locale.parse(self.code)
        write_mo(compiled := BytesIO(), catalogue)
        self.messages = GNUTranslations(BytesIO(compiled.getvalue()))
        # Translators: the ten digits of counts, scores and dates. Moves and 2048's tiles keep 0 to 9.
        self._digits = str.maketrans("0123456789", self.messages.pgettext("digits", "0123456789"))

    def fill(self, message: str, values: dict[str, object]) -> str:
        return self.vformat(message, (), values)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return self.number(value, format_spec)
        return format(value, format_spec)

    def digits(self, text: str) -> str:
        return text.translate(self._digits)

    def number(self, value: float, spec: str) -> str:
        """Python rounds it, so that it is the same number in every language."""
        return self.digits(_NUMERAL.sub(self._punctuated, format(value, spec)))

    def _punctuated(self, numeral: re.Match[str]) -> str:
        whole = self._locale.decimal_formats[None].pattern.partition(".")[0] if "," in numeral[0] else "0"
        pattern = f"{whole}.{'0' * len(numeral['decimals'])}" if numeral["decimals"] else whole
        return format_decimal(Decimal(numeral[0].replace(",", "")), pattern, self._locale)

    def day(self, day: date) -> str:
        return self.digits(format_date(day, locale=self._locale))

    def moment(self, moment: datetime) -> str:
        pattern = f"{self._locale.date_formats['medium'].pattern}, HH:mm"
        return self.digits(format_datetime(moment, pattern, locale=self._locale))

    def listed(self, items: Sequence[str], conjunction: Conjunction) -> str:
        return format_list(items, "or" if conjunction == "or" else "standard", self._locale)
