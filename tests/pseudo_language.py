"""A language that needs no catalogue: each message in «marks», with Bengali digits and full stops."""

import re
from gettext import NullTranslations

from babel.messages import Catalog

from boardgames import language
from boardgames.language.translation import Translation


class _Marked(NullTranslations):
    def gettext(self, message):
        return f"«{re.sub(r'[.]$', '।', message)}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


def speak_pseudo(monkeypatch):
    catalogue = Catalog("bn")
    catalogue.add("0123456789", "০১২৩৪৫৬৭৮৯", context="digits")
    pseudo = Translation(catalogue)
    pseudo.messages = _Marked()
    monkeypatch.setattr(language, "_chosen", pseudo)


def untranslated(text):
    """The words, and any English full stop, that stand outside every message."""
    while (shorter := re.sub("«[^«»]*»", "", text)) != text:
        text = shorter
    return re.findall(r"[A-Za-z]{3,}|\.(?!\S)", text)
