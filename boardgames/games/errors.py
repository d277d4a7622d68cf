"""What a reader raises for text that it cannot take."""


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
        column = "" if self.column is None else f", column {self.column}"
        return f"line {self.line}{column}: {self.cause}"


class MalformedError(InputError):
    """The text does not follow the notation."""


class IllegalError(InputError):
    """The text is well formed, but the rules forbid what it says."""


class AmbiguousError(InputError):
    """The text could mean more than one thing."""


class LimitError(InputError):
    """The input is larger than a stated limit."""
