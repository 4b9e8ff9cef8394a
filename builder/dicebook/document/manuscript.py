"""One Markdown file as it was written, and its place in the book."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict

Role = Literal["part", "chapter", "worksheet", "handout", "guide", "deck"]
FOLDERS = {
    "part": "site",
    "chapter": "site",
    "worksheet": "site/worksheets",
    "handout": "site/handouts",
    "guide": "teacher",
    "deck": "teacher/slides",
}


class Lesson(NamedTuple):
    name: str  # such as "follower-tables"
    number: int  # from its place in the book


class BookPart(NamedTuple):
    number: int
    start: int  # the number on its file, which is that on the file of its first chapter


class FrontMatter(TypedDict, total=False):
    print: dict[str, str]  # each printable that the lesson uses, and who shares a copy
    bring: tuple[str, ...]
    dice: str  # who shares a die, or "" if none is needed
    lowest_terms: bool  # it asks for them, so marking does
    about: str
    lesson: int | str
    public: bool  # these notes or slides may be in the studio


@dataclass(frozen=True)
class Manuscript:
    path: str
    role: Role
    slug: str  # its file's name, without any number
    filed: int | None  # that number, if it is a lesson's chapter, worksheet or notes
    source: str
    body: str  # the Markdown, with each line still at its own number
    meta: FrontMatter = field(compare=False)
    lesson: Lesson | None = None
    part: BookPart | None = None  # the one that it opens

    @property
    def number(self) -> int | None:
        """A handout may belong to a lesson, but does not bear its number."""
        return self.lesson.number if self.lesson and self.filed else None

    @property
    def name(self) -> str:
        """Of its pages and PDFs, without their endings."""
        if self.part:
            return f"part-{self.slug}"
        return f"{self.number:02}-{self.slug}" if self.number else self.slug

    @property
    def stem(self) -> str:
        """Unlike its name, this stays the same when another lesson is put before it."""
        return f"{self.filed:02}-{self.slug}" if self.filed else self.slug

    @property
    def page(self) -> str:
        """Its web page, within the output folder."""
        return f"{FOLDERS[self.role]}/{self.name}.html"

    @property
    def anchor(self) -> str:
        return f"{self.role}-{self.name}"

    @property
    def printable(self) -> str:
        """A worksheet's or handout's name under site/print/, or "" for any other file."""
        return f"{self.role}s/{self.name}" if self.role in ("worksheet", "handout") else ""
