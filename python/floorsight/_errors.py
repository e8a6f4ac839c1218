"""Exceptions and warnings."""

import os
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path


class Error(Exception):
    """A refused input, with its cause, its place and what to do about it.

    Attributes:
        message: The cause, as one sentence.
        help: What to do about it, if anything is known.
        file: The file that was being read.
        line: The line at fault, from 1, if the input is text.
        column: The column at fault, in characters from 1.
        text: That whole line.
    """

    line: int | None
    column: int | None
    text: str | None

    def __init__(
        self, message: str, help: str | None = None, file: Path | None = None, place: tuple[int, int, str] | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.help, self.file = message, help, file
        self.line, self.column, self.text = place or (None, None, None)

    def __str__(self) -> str:
        place = f"{self.file or 'input'}:{self.line}:{self.column}: " if self.line else ""
        return printable(place + self.message + (f"; {self.help}" if self.help else ""))


class InputError(Error, ValueError):
    """A map or an argument is wrong."""


class LimitError(Error):
    """The input is well formed, but passes a limit on size, memory or time."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class InternalError(Error):
    """A bug in floorsight."""


class PlanWarning(UserWarning):
    """Something was guessed, or looks wrong but is allowed."""


def printable(text: str) -> str:
    """`text` with each character that could act on a terminal spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def warn(messages: Iterable[str]) -> None:
    """Issues each message as from the line that called into this package."""
    for message in messages:
        level, frame = 1, sys._getframe()
        while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            level, frame = level + 1, frame.f_back
        warnings.warn(printable(message), PlanWarning, stacklevel=level)
