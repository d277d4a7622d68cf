"""What a reader raises for text that it cannot take."""

from boardgames.language import _


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show to a person."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        if self.column is None:
            # Translators: a line of a text. Here and elsewhere, {cause} is a whole clause with no full stop.
            return _("line {line}: {cause}", line=self.line, cause=self.cause)
        return f"line {self.line}, column {self.column}: {self.cause}"  # only the Lab's trees have columns


class MalformedError(InputError):
    """The text does not follow the notation."""


class IllegalError(InputError):
    """The text is well formed, but the rules forbid what it says."""


class AmbiguousError(InputError):
    """The text could mean more than one thing."""


class LimitError(InputError):
    """The input is larger than a stated limit."""
