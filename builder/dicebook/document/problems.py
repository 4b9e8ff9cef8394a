"""Mistakes in the book's files, collected so that they can all be reported at once."""

from collections.abc import Callable
from typing import NamedTuple

from dicebook.errors import DicebookError

Report = Callable[[int, str], None]


class Problem(NamedTuple):
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message.strip()}"


class BookError(DicebookError):
    """One line for each problem, each starting with its file and line."""


class RunawayError(BookError):
    """A file ran for too long, so nothing else is waited for."""


class Problems(list[Problem]):
    def within(self, path: str) -> Report:
        return lambda line, message: self.append(Problem(path, line, message))

    def check(self) -> None:
        if self:
            raise BookError("\n".join(map(str, sorted(set(self)))))
