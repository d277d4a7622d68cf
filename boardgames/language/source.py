"""English, in which the source is written. It needs no catalogue, so it does not wait for Babel to load."""

from collections.abc import Sequence
from datetime import date, datetime
from gettext import NullTranslations
from typing import Literal

Conjunction = Literal["and", "or"]


class English:
    code = "en"
    messages = NullTranslations()

    def fill(self, message: str, values: dict[str, object]) -> str:
        return message.format_map(values)

    def digits(self, text: str) -> str:
        return text

    def number(self, value: float, spec: str) -> str:
        return format(value, spec)

    def day(self, day: date) -> str:
        return f"{day.day} {day:%b %Y}"

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}, {moment:%H:%M}"

    def listed(self, items: Sequence[str], conjunction: Conjunction) -> str:
        return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
