"""A project's files: the user's own where they exist, and the bundled ones otherwise."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dicebook.build.reading.decoding import decode
from dicebook.document.manuscript import Manuscript, Role
from dicebook.errors import DicebookError, nearest

FOLDERS = ("content", "worksheets", "figures", "site")
PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the four folders inside the package; a checkout has them at its top.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

# Each kind of Markdown file, in the book's order. In the folders marked, NN- is a lesson's number.
SHELVES: tuple[tuple[str, Role, bool], ...] = (
    ("content/front", "chapter", False),
    ("content", "chapter", True),
    ("content/back", "chapter", False),
    ("worksheets", "worksheet", True),
    ("worksheets/extra", "worksheet", False),
    ("worksheets/handouts", "handout", False),
    ("content/teacher/front", "guide", False),
    ("content/teacher", "guide", True),
    ("content/teacher/back", "guide", False),
)
RESERVED = {"index", "downloads", "search", "studio", "tomorrow"}


@dataclass(frozen=True)
class Project:
    root: Path

    @cached_property
    def files(self) -> dict[str, Path]:
        return dict(sorted((listing(BUNDLED) | listing(self.root)).items()))

    def read(self, name: str) -> str:
        try:
            return decode(self.files[name].read_bytes(), name)
        except OSError as error:
            raise DicebookError(f"{name} cannot be read ({error.strerror}).") from None

    def find(self, name: str) -> Path | None:
        """A file that book.toml names: within content/, or else from the top of the project."""
        name = name.replace("\\", "/")
        places = [self.root / "content" / name, self.root / name, BUNDLED / "content" / name]
        return next((place for place in places if place.exists()), None)

    def check_for_strays(self) -> None:
        """A numbered Markdown file that no shelf takes would otherwise be left out in silence."""
        shelves = [folder for folder, _, _ in SHELVES]
        for name in self.files:
            folder, _, file = name.rpartition("/")
            if re.fullmatch(r"\d+-.*\.md\.txt", file, re.I):
                raise DicebookError(f"{name}:1: Take '.txt' off the end of this file's name.")
            if re.fullmatch(r"\d+-.*\.md", file) and folder not in (*shelves, "content/texts"):
                raise DicebookError(
                    f"{name}:1: Pages are not read from this folder. {nearest(folder, shelves)}"
                )

    def manuscripts(self) -> list[Manuscript]:
        self.check_for_strays()
        found: dict[tuple[Role, object], Manuscript] = {}
        for folder, role, numbered in SHELVES:
            shelf = re.compile(rf"{folder}/(?:(\d+)[-_ ])?([^/]+)\.md", re.I)
            matches = filter(None, map(shelf.fullmatch, self.files))
            for match in sorted(matches, key=lambda match: int(match[1] or 0)):
                path, number = match[0], int(match[1] or 0) if numbered else None
                name = re.sub(r"[^\w-]+", "-", match[2].lower())
                if name == "readme":
                    continue
                if number == 0:
                    raise DicebookError(
                        f"{path}:1: Start the file's name with its lesson's number, from 01."
                    )
                if name in RESERVED and not number:
                    raise DicebookError(f"{path}:1: The site has its own page called '{name}'.")
                if clash := found.get((role, number or name)):
                    raise DicebookError(
                        f"{path}:1: This has the same {'number' if number else 'name'} as "
                        f"{clash.path}. Renumber or remove one of them. To replace a bundled file, "
                        "give yours exactly its name."
                    )
                name = f"{number:02}-{name}" if number else name
                found[role, number or name] = Manuscript(path, role, name, number, self.read(path))
        return list(found.values())


def listing(root: Path) -> dict[str, Path]:
    """The files in the four folders, but no editor's litter and no link that leads outside."""
    found = {}
    for top in FOLDERS:
        for folder, inner, names in os.walk(root / top):
            inner[:] = [name for name in inner if not name.startswith((".", "__"))]
            for path in (Path(folder, name) for name in names):
                stray = path.name.startswith((".", "~", "#")) or path.name.endswith(("~", ".py"))
                escapes = path.is_symlink() and not path.resolve().is_relative_to(root.resolve())
                if not stray and not (escapes and root != BUNDLED) and path.is_file():
                    found[path.relative_to(root).as_posix()] = path
    return found
