"""Finds the messages that the source marks for translation.

Babel's own extractor reads tokens, and so loses a message that is an argument of another, or in an f-string.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message

ROOT = Path(__file__).resolve().parents[2]
_MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}  # and how many of their arguments are text
_NOTE = re.compile(r"# Translators:(.*\n(?: *#.*\n)*)")
_NOTE_REACH = 3  # lines


def marked_messages() -> Catalog:
    """In the order of the source, so that a scene's messages stand together."""
    catalogue = Catalog(fuzzy=False)
    names = sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "boardgames").rglob("*.py"))
    for name in [*names, "packaging/installer_words.py"]:
        for message in messages_in((ROOT / name).read_text("utf-8"), name):
            message.flags.discard("python-format")  # Babel takes '5% of' for a placeholder
            catalogue[message.id] = message
    return catalogue


def messages_in(source: str, name: str) -> Iterator[Message]:
    calls = sorted(_marked_calls(source, name), key=lambda found: (found[0].lineno, found[0].col_offset))
    notes = {}
    for note in _NOTE.finditer(source):
        last = source.count("\n", 0, note.end())
        near = (call.lineno for call, _ in calls if last < call.args[0].lineno <= last + _NOTE_REACH)
        notes[next(near, None)] = " ".join(re.sub(r"\n *#", " ", note[1]).split())
    for call, texts in calls:
        context = texts.pop(0) if _function(call) == "pgettext" else None
        comments = [notes[call.lineno]] if call.lineno in notes else []
        key = tuple(texts) if len(texts) > 1 else texts[0]
        yield Message(key, locations=[(name, None)], auto_comments=comments, context=context)


def _marked_calls(source: str, name: str) -> Iterator[tuple[ast.Call, list[str]]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and _function(node) in _MARKERS:
            texts = node.args[: _MARKERS[_function(node)]]
            if any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts):
                raise ValueError(f"{name}:{node.lineno}: a message must be whole, with named placeholders")
            if all(isinstance(text, ast.Constant) for text in texts):
                yield node, [text.value for text in texts]


def _function(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")
