"""What the studio's page asks of Python. This runs in the browser, under Pyodide."""

import json
import re
import sys
import tempfile
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dicebook.build.cache import Cache
from dicebook.build.pupils import MOST_PUPILS
from dicebook.build.reading.class_list.pupils import class_list_in
from dicebook.build.reading.class_list.rows import tabs_in
from dicebook.build.reading.class_list.words import words_of
from dicebook.build.reading.texts import read_text
from dicebook.build.studio.engine import WHEELS
from dicebook.build.studio.sets import ClassSet, code_from, fresh_code
from dicebook.build.studio.site import Unpacked
from dicebook.build.studio.stories import Form, Story
from dicebook.errors import DicebookError
from dicebook.kit.language import N_, _, speaking
from dicebook.render.page import Page
from dicebook.render.standalone import for_a_browser, standalone

Files = Sequence[tuple[str, bytes]]
Schemes = Sequence[tuple[str, str]]  # each with its name

# Where a command's message names an option, the studio has a box or has nothing to offer.
# The rest are from code that has no catalogue, or only a board's.
REWORDED = {
    r"Pick the names by heading.*": N_(
        "Under “Column of names”, give its heading or number, or two such as 1,2 for a first "
        "name and a surname."
    ),
    r"Pick one with --name-tab": N_("Under “Tab”, give one of these"),
    r"Leave out --name-tab\.": N_("Leave “Tab” empty."),
    r"For a text or a class list, you can instead.*": N_("Or copy its words, and paste them here."),
    r"The card for .* needs too many throws.*": N_(
        "A card needs too many throws to fit the page. Use dice with more sides."
    ),
    r"Not even one word of .*|A card of .* is too big.*": N_(
        "A card is too big for the page. Try another story."
    ),
    r".* would take over \d+ sheets.*": N_(
        "That would take too many sheets. Choose fewer sentences."
    ),
    r"The text (is empty|has only punctuation).*": N_(
        "The text is empty, or has only punctuation and symbols. Give it at least one word."
    ),
    r"The text has no letters.*": N_("This lesson needs a text with letters in it."),
}

# A few words on a line of their own, and no date, byline, chapter's number or sentence.
HEADING = re.compile(r"\s*(?!(?i:by|por) )([^\d\n:.,;_]{2,60})(?<![!?”\"»])\n[ \t]*\n")


class NeedsWheel(BaseException):
    """Not an Exception, so that it passes through whatever was importing."""


class WheelFinder:
    """Last in sys.meta_path, so it hears only of what has not been loaded yet."""

    def find_spec(self, name: str, *_more: object) -> None:
        if name in WHEELS:
            raise NeedsWheel(WHEELS[name].file)


@contextmanager
def loading_wheels() -> Iterator[None]:
    sys.meta_path.append(finder := WheelFinder())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def heading_of(prose: str) -> str:
    """A better title to offer than a file's name, which is often such as "story FINAL (2)"."""
    return found[1].strip() if (found := HEADING.match(prose)) else ""


def reworded(message: str) -> str:
    for pattern, instead in REWORDED.items():
        if found := re.search(pattern, message):
            message = message.replace(found[0], _(instead))
    return message


@dataclass
class Studio:
    """Each public method but `answer` is a request. The last story and set are kept."""

    unpacked: Unpacked
    _story: Story | None = None
    _set: ClassSet | None = None

    def answer(self, wanted: str, details: str, files: Iterable[Sequence[Any]] = ()) -> str:
        """JSON with a `result`, an `error`, or a `wheel` to load before asking again."""
        request: Callable[..., object] = getattr(self, wanted)
        given = json.loads(details)
        if opened := [(str(name), bytes(data)) for name, data in files]:
            given["files"] = opened
        with speaking(self.unpacked.site.language):
            try:
                return json.dumps({"result": request(**given)}, default=self._as_json)
            except DicebookError as error:
                return json.dumps({"error": reworded(str(error))})
            except NeedsWheel as wheel:
                return json.dumps({"wheel": str(wheel)})

    def _as_json(self, value: Page | bytes) -> str:
        if isinstance(value, Page):
            return self._whole(value).html
        return b64encode(value).decode()

    def _whole(self, page: Page) -> Page:
        return for_a_browser(page, self.unpacked.theme, self.unpacked.charts)

    @contextmanager
    def _reading(self, form: Form) -> Iterator[Story]:
        if not self._story or self._story.form != form:
            self._story = Story(self.unpacked, form)
        with loading_wheels(), self._story.sources.in_use():
            yield self._story

    @contextmanager
    def _making(self, form: Form, code: str) -> Iterator[ClassSet]:
        with self._reading(form) as story:
            if not self._set or (self._set.story.form, self._set.code) != (form, code):
                self._set = ClassSet(story, code_from(code))
            yield self._set

    def open_text(self, files: Files) -> object:
        ((name, data),) = files
        with tempfile.TemporaryDirectory() as folder, chdir(folder), loading_wheels():
            # A lone "-" would mean standard input.
            (path := Path("_" if name == "-" else name)).write_bytes(data)
            source = read_text(path)
        is_stated = words_of(source.title) != words_of(path.stem)
        heading = "" if is_stated else heading_of(source.prose)
        return {"prose": source.prose, "title": heading or source.title}

    def class_list(self, files: Files, column: str = "", tab: str = "") -> object:
        ((name, data),) = files
        names, remarks, needs = class_list_in(tabs_in(data, name), name, column, tab)
        if len(names) > MOST_PUPILS:
            raise DicebookError(_("A set has from 1 to {most} sheets.", most=MOST_PUPILS))
        pupils = [(each, *own) for each, own in zip(names, needs, strict=True)]
        return {"pupils": pupils, "remarks": remarks}

    def passage(self, form: Form, start: int | None = None) -> object:
        with self._reading(form) as story:
            return story.shown(start)

    def check(self, form: Form) -> object:
        with self._reading(form) as story:
            return story.checked()

    def roll(self, form: Form) -> object:
        with self._reading(form) as story:
            return story.roll()

    def make(self, form: Form, code: str = "") -> object:
        with self._making(form, code or fresh_code()) as made:
            return made.summary()

    def printable(self, form: Form, code: str, file: str) -> object:
        with self._making(form, code) as made:
            return made.pages(file)

    def slides(self, form: Form, code: str) -> object:
        with self._making(form, code) as made:
            return standalone(self._whole(made.pages("slides.html")[0]), self.unpacked.theme, {})

    def to_fill_in(self, form: Form, code: str) -> object:
        with self._making(form, code) as made:
            return made.to_fill_in()

    def mark(self, opened: Schemes, kept: Schemes, files: Files = ()) -> object:
        """By the schemes that came with the files, and whichever kept sets have their sheets."""
        from dicebook.marking.hand_ins import HandIn
        from dicebook.marking.register import arrivals
        from dicebook.render.results import results

        codes = {work.sheet for _file, work in arrivals(files) if isinstance(work, HandIn)}
        used = [each for each in kept if any(json.dumps(code) in each[1] for code in codes)]
        encoded = [(name, scheme.encode()) for name, scheme in [*opened, *used] or kept[:1]]
        return results(encoded, files, self.unpacked.theme)._asdict()


def start(folder: str) -> Studio:
    """The cache is in the browser's memory, and goes with the page."""
    return Studio(Unpacked(Path(folder), Cache(Path(folder, "cache"))))
