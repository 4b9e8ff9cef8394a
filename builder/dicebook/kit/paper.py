"""What is common to everything printed: its paper and its imprint."""

from dataclasses import dataclass
from typing import Literal

from dicebook.kit.language import _

Paper = Literal["a4", "letter"]

# Width and height in points, inside a margin of 12 mm.
PRINTABLE: dict[Paper, tuple[float, float]] = {"a4": (527, 773), "letter": (543, 723)}
USUAL_SHEETS = 4


def paper_name(paper: str) -> str:
    return _("A4") if paper == "a4" else _("Letter")


@dataclass(frozen=True)
class Format:
    paper: Paper = "a4"
    large_print: bool = False
    sheets: int = USUAL_SHEETS  # the most that a board may take

    @property
    def size(self) -> int:
        """The smallest type on the page."""
        return 16 if self.large_print else 11


@dataclass(frozen=True)
class Imprint:
    title: str
    subtitle: str
    author: str
    language: str
