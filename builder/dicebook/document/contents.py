"""Which Markdown files make the book, and in what order. A lesson's place gives it its number."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from dicebook.document import front_matter
from dicebook.document.manuscript import BookPart, Lesson, Manuscript, Role
from dicebook.document.problems import Problems
from dicebook.document.tomlfile import line_of
from dicebook.errors import DicebookError, nearest


class Shelf(NamedTuple):
    folder: str
    role: Role
    lessons: bool = False  # it holds a file for each lesson


SHELVES = (
    Shelf("content/front", "chapter"),
    Shelf("content/parts", "part"),
    Shelf("content", "chapter", lessons=True),
    Shelf("content/back", "chapter"),
    Shelf("worksheets", "worksheet", lessons=True),
    Shelf("worksheets/extra", "worksheet"),
    Shelf("worksheets/handouts", "handout"),
    Shelf("content/teacher/front", "guide"),
    Shelf("content/teacher", "guide", lessons=True),
    Shelf("content/teacher/slides", "deck", lessons=True),
    Shelf("content/teacher/back", "guide"),
)
FILE_NAME = re.compile(r"(?:(\d+)[-_ ])?(.+)\.md", re.I)
RESERVED = {"index", "downloads", "search", "studio", "tomorrow"}


@dataclass(frozen=True)
class Contents:
    manuscripts: Sequence[Manuscript]
    founders: Sequence[Manuscript]  # each lesson's first file, which is its chapter if it has one
    bundled: Collection[str]  # the paths of the files that come with dicebook

    @property
    def lessons(self) -> list[Lesson]:
        return [each.lesson for each in self.founders if each.lesson]

    def lesson(self, written: int | str) -> Lesson:
        """By its name, or by the number that the book prints."""
        lessons = self.lessons
        if found := next((each for each in lessons if written in each), None):
            return found
        if isinstance(written, str):
            hint = nearest(written, (each.name for each in lessons))
            raise DicebookError(f"There is no lesson called '{written}'. {hint}")
        first, last = lessons[0].number, lessons[-1].number
        raise DicebookError(f"There is no lesson {written}. The lessons are {first} to {last}.")

    def lesson_for(self, written: int | str, path: str) -> Lesson:
        """As a file names it. There a number is the one on the chapter's file, so it never moves.

        If two chapters have it, a new file means the new one and a bundled file the bundled one.
        """
        filed = [each for each in self.founders if each.filed == written]
        alike = [each for each in filed if (each.path in self.bundled) == (path in self.bundled)]
        return self.lesson((alike or filed)[0].slug if filed else written)

    @cached_property
    def openings(self) -> dict[Lesson | None, Manuscript]:
        """The file that opens each lesson's part. A part runs until the next one starts."""
        parts = [(each.part.start, each) for each in self.manuscripts if each.part]
        # A chapter that stands before one with a lower number is in that one's part.
        places = accumulate((each.filed or 0 for each in reversed(self.founders)), min)
        return {
            founder.lesson: opening
            for founder, place in zip(reversed(self.founders), places, strict=True)
            for start, opening in parts
            if start <= place
        }

    def parts_holding(self, lessons: Collection[str]) -> set[Manuscript]:
        return {part for lesson, part in self.openings.items() if lesson and lesson.name in lessons}

    @cached_property
    def _printables(self) -> dict[str, str]:
        sheets = [each for each in self.manuscripts if each.printable]
        uses = Counter((each.role, each.slug) for each in sheets)
        return {
            f"{each.role}s/{name}": each.printable
            for each in sheets
            for name in (each.slug, each.stem)
            if name == each.stem or uses[each.role, name] == 1
        }

    def printable(self, written: str) -> str:
        """A printable's present name. A worksheet may be named with its file's number, or none."""
        return self._printables.get(written, written)


def read_contents(
    paths: Iterable[str], read: Callable[[str], str], bundled: Collection[str]
) -> Contents:
    problems = Problems()
    files = list(shelved(sorted(paths, key=lambda path: path in bundled), read, problems))
    # Two lessons may each have a worksheet called "practice", but a chapter's name is its lesson's.
    check_unique(files, lambda e: e.slug if e.role == "chapter" else e.stem, "name", problems)
    check_unique(files, lambda each: each.part and each.part.start, "number", problems)
    problems.check()
    found = Contents(files, numbered(in_runs(founders_of(files), bundled)), bundled)
    joined = [replace(each, lesson=lesson_of(each, found, problems)) for each in files]
    check_unique(joined, lambda each: each.number, "lesson", problems)
    problems.check()
    found = replace(found, manuscripts=in_order(joined))
    return replace(found, manuscripts=[renamed(each, found) for each in found.manuscripts])


def slug_of(file: str) -> str:
    """What a Markdown file is called in the book, or "" for any other file."""
    match = FILE_NAME.fullmatch(file)
    return re.sub(r"[^\w-]+", "-", match[2].lower()) if match else ""


def shelved(
    paths: Sequence[str], read: Callable[[str], str], problems: Problems
) -> Iterator[Manuscript]:
    """Shelf by shelf, in the order of their numbers. Those with one number keep their order."""
    named: dict[str, list[tuple[int, str, str]]] = {shelf.folder: [] for shelf in SHELVES}
    for path in paths:
        folder, _, file = path.rpartition("/")
        match = FILE_NAME.fullmatch(file)
        if match and folder in named:
            named[folder].append((int(match[1] or 0), slug_of(file), path))
        # A numbered file that no shelf takes would otherwise be left out in silence.
        elif re.fullmatch(r"\d+-.*\.md\.txt", file, re.I):
            problems.within(path)(1, "Take '.txt' off the end of this file's name.")
        elif re.fullmatch(r"\d+-.*\.md", file) and folder != "content/texts":
            hint = nearest(folder, named)
            problems.within(path)(1, f"Pages are not read from this folder. {hint}")
    for shelf in SHELVES:
        pages = (each for each in named[shelf.folder] if each[1] != "readme")
        for place, (number, slug, path) in enumerate(sorted(pages, key=lambda each: each[0]), 1):
            report = problems.within(path)
            part = BookPart(place, number) if shelf.role == "part" else None
            if shelf.lessons and not number:
                report(1, "Start the file's name with its lesson's number, from 01.")
            elif part and not number:
                report(1, "Start the file's name with its first chapter's number, from 01.")
            elif slug in RESERVED and shelf.role in ("chapter", "guide") and not shelf.lessons:
                report(1, f"The site has its own page called '{slug}'.")
            meta, body = front_matter.split(source := read(path), report)
            filed = number if shelf.lessons else None
            yield Manuscript(path, shelf.role, slug, filed, source, body, meta, part=part)


def check_unique(
    files: Iterable[Manuscript], key: Callable[[Manuscript], object], what: str, problems: Problems
) -> None:
    seen: dict[tuple[Role, object], Manuscript] = {}
    for each in filter(key, files):
        if (first := seen.setdefault((each.role, key(each)), each)) is not each:
            problems.within(each.path)(
                1,
                f"This has the same {what} as {first.path}. Rename or remove one of them. "
                "To replace a bundled file, give yours exactly its name and number.",
            )


def founders_of(files: Iterable[Manuscript]) -> list[Manuscript]:
    """Each chapter begins a lesson, and so does a worksheet or notes that no chapter claims."""
    found: list[Manuscript] = []
    for file in (each for each in files if each.filed):
        claimed = any(file.slug == each.slug or file.filed == each.filed for each in found)
        if file.role == "chapter" or not claimed:
            found.append(file)
    return sorted(found, key=lambda each: each.filed or 0)


def in_runs(founders: Sequence[Manuscript], bundled: Collection[str]) -> list[Manuscript]:
    """New lessons with consecutive numbers stay together, so that each can have its number."""
    new = {each.filed for each in founders if each.path not in bundled}

    def place(file: Manuscript) -> tuple[int, bool]:
        number = file.filed or 0
        while file.path not in bundled and number - 1 in new:
            number -= 1
        return number, file.path in bundled

    return sorted(founders, key=place)


def numbered(founders: Iterable[Manuscript]) -> list[Manuscript]:
    """A lesson has its file's number, unless those before it have pushed it on."""
    found, number = [], 0
    for each in founders:
        number = max(each.filed or 0, number + 1)
        found.append(replace(each, lesson=Lesson(each.slug, number)))
    return found


def lesson_of(file: Manuscript, contents: Contents, problems: Problems) -> Lesson | None:
    named = file.filed and any(each.slug == file.slug for each in contents.founders)
    written = file.slug if named else file.filed or file.meta.get("lesson")
    try:
        return contents.lesson_for(written, file.path) if written else None
    except DicebookError as error:
        problems.within(file.path)(line_of(file.source, "lesson"), str(error))
        return None


def in_order(files: Iterable[Manuscript]) -> list[Manuscript]:
    folders = [shelf.folder for shelf in SHELVES]
    return sorted(
        files, key=lambda each: (folders.index(each.path.rpartition("/")[0]), each.number or 0)
    )


def renamed(file: Manuscript, contents: Contents) -> Manuscript:
    """With the printables that it calls for under their present names."""
    prints = {contents.printable(name): share for name, share in file.meta.get("print", {}).items()}
    return replace(file, meta={**file.meta, "print": prints})
