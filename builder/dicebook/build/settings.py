"""book.toml, and the command line's changes to it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from dicebook.build.reading.decoding import decode, encoding_name
from dicebook.document.problems import BookError, Problem, Problems
from dicebook.document.tomlfile import (
    line_of,
    list_of,
    read_keys,
    read_toml,
    switch,
    table_of,
    wording,
)
from dicebook.errors import DicebookError
from dicebook.kit.exercises import LEVELS, Level
from dicebook.kit.language import N_, _
from dicebook.kit.paper import MOST_SHEETS, PRINTABLE, USUAL_SHEETS, Format, Imprint, Paper
from dicebook.model.options import READERS as MODEL_READERS
from dicebook.model.options import Options, Reader, one_of, whole

FILE = "content/book.toml"
FORMAT = 1
LONGEST_PASSAGE = 10_000

TITLE = N_("Rolling Words")
SUBTITLE = N_("How language models work, taught with dice")

TEXTS = {
    "spare": "texts/dragon.txt",
    "shakespeare": "texts/shakespeare.txt",
    "rhymes": "texts/rhymes.txt",
    "weather": "texts/weather.txt",
    "support": "texts/support.txt",
}
RUNS = {
    "long": {"record": "records/long.json", "text": "texts/shakespeare.txt"},
    "small": {"record": "records/small.json", "text": "texts/shakespeare-scene.txt"},
}


@dataclass(frozen=True)
class Settings:
    title: str = TITLE
    subtitle: str = SUBTITLE
    author: str = ""
    text: str = TEXTS["spare"]
    text_title: str = ""
    encoding: str | None = None
    paper: Paper = "a4"
    large_print: bool = False
    sheets: int = USUAL_SHEETS
    passage: tuple[int, ...] = ()
    level: Level = "core"
    seed: int = 1
    lessons: tuple[int | str, ...] = ()
    texts: Mapping[str, str] = field(default_factory=dict)
    runs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    options: Options = field(default_factory=Options)
    source: str = ""  # book.toml as written, for the line numbers of later errors
    written: frozenset[str] = field(default=frozenset(), compare=False)  # those taken from it

    @property
    def format(self) -> Format:
        return Format(self.paper, self.large_print, self.sheets, self.passage)

    @property
    def file_names(self) -> list[str]:
        """Of every text and record that a build may read."""
        runs = (name for run in (RUNS | dict(self.runs)).values() for name in run.values())
        return [self.text, *(TEXTS | dict(self.texts)).values(), *runs]

    @property
    def imprint(self) -> Imprint:
        """An author's own title and subtitle are printed as they are written."""
        title = _(TITLE) if self.title == TITLE else self.title
        subtitle = _(SUBTITLE) if self.subtitle == SUBTITLE else self.subtitle
        return Imprint(title, subtitle, self.author, self.options.language)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        own = {part.name for part in fields(self)} & changes.keys()
        options = {name: changes[name] for name in MODEL_READERS.keys() & changes.keys()}
        options_now = replace(self.options, **options)
        now = replace(self, options=options_now, written=self.written.difference(changes))
        return replace(now, **{name: changes[name] for name in own})

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """An error within this is given that setting's line, if it came from book.toml."""
        try:
            yield
        except DicebookError as error:
            if key not in self.written:
                raise
            problem = Problem(FILE, line_of(self.source, key), f"{key}: {error}")
            raise BookError(str(problem)) from None


def version(value: object) -> int:
    if (number := whole(1, 10**6)(value)) > FORMAT:
        raise DicebookError(f"This file is for a newer dicebook; this one reads format {FORMAT}.")
    return number


def numbers(written: str, most: int) -> range:
    """One number, or a range such as 1-4."""
    ends = [whole(1, most)(end.strip()) for end in re.split("[-–]", written, maxsplit=1)]
    return range(min(ends), max(ends) + 1)


def parts_of(value: object) -> tuple[str, ...]:
    """A list in book.toml, or what commas part on the command line."""
    return list_of(str)(value.split(",") if isinstance(value, str) else value)


def lessons(value: object) -> tuple[int | str, ...]:
    """Names or numbers, as in 1-4,7,applause."""
    found: set[int | str] = set()
    for part in parts_of(value):
        found.update([part.strip()] if any(map(str.isalpha, part)) else numbers(part, 99))
    return tuple(sorted(found, key=lambda each: (isinstance(each, str), each)))


def passage(value: object) -> tuple[int, ...]:
    try:
        runs = [numbers(part, 10**7) for part in parts_of(value)]
    except DicebookError as error:
        raise DicebookError(f"{error} Write sentences' numbers like 3,5-9.") from None
    if sum(map(len, runs)) > LONGEST_PASSAGE:
        raise DicebookError(f"A passage can have at most {LONGEST_PASSAGE:,} sentences.")
    return tuple(sorted({number for run in runs for number in run}))


def run(value: object) -> dict[str, str]:
    files = table_of(wording)(value)
    if files.keys() != {"record", "text"}:
        raise DicebookError('A run is written as { record = "run.json", text = "story.txt" }.')
    return files


READERS: dict[str, Reader] = {
    "format": version,
    **dict.fromkeys(["title", "subtitle", "author", "text", "text_title"], wording),
    "encoding": encoding_name,
    "paper": one_of(*PRINTABLE),
    "large_print": switch,
    "sheets": whole(1, MOST_SHEETS),
    "level": one_of(*LEVELS),
    "seed": whole(0, 10**18),
    "lessons": lessons,
    "passage": passage,
    "texts": table_of(wording),
    "runs": table_of(run),
    **MODEL_READERS,
}


def read_settings(root: Path) -> Settings:
    """The project's settings. With no book.toml, the defaults are the bundled book's."""
    path = root / FILE
    if not path.is_file():
        if (root / "book.toml").is_file():
            raise DicebookError(f"book.toml:1: Move this file to {FILE}, where dicebook reads it.")
        return Settings()
    source, problems = decode(path.read_bytes(), FILE), Problems()
    report = problems.within(FILE)
    written = read_toml(source, report)
    # A newer file's other keys would only be noise beside the advice to upgrade.
    read_keys({"format": written.get("format", FORMAT)}, READERS, source, report)
    problems.check()
    found = read_keys(written, READERS, source, report)
    for key in sorted(found.get("texts", {}).keys() & READERS.keys()):
        report(line_of(source, key, "texts"), f"Move '{key}' above the line [texts].")
    problems.check()
    return replace(Settings().changed(found), source=source, written=frozenset(found))
