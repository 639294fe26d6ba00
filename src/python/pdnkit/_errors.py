"""What can go wrong."""

from typing import NamedTuple, Optional


class Diagnostic(NamedTuple):
    """An error, a warning or a note. What does not apply is empty or 0."""

    severity: str
    code: str
    message: str
    move: str = ""
    file: str = ""
    line: int = 0
    column: int = 0


class Error(Exception):
    """Any failure of pdnkit. The code of its diagnostic is empty if pdn-check(1) has none."""

    def __init__(self, message: str, diagnostic: Optional[Diagnostic] = None) -> None:
        super().__init__(message)
        self.diagnostic = diagnostic or Diagnostic("error", "", message)


class Malformed(Error, ValueError):
    """An input or an argument is wrong or damaged."""


class IllegalMove(Malformed):
    """A move is illegal, ambiguous, or no move at all."""


class Unsupported(Error, ValueError):
    """An input is of a kind that is not read, or a name is unknown."""


class OverLimit(Error):
    """An input or a task is beyond a limit that the manual states."""


class ReadError(Error, OSError):
    """A file could not be opened or read."""


class InputWarning(UserWarning):
    """An input was read on an assumption, such as a guessed encoding."""
