"""The boards that a build makes, as worksheets/boards.toml defines them."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from dicebook.build.loading import Sources
from dicebook.build.project import Project
from dicebook.document import front_matter
from dicebook.document.inputs import Inputs
from dicebook.document.manuscript import Lesson
from dicebook.document.problems import Problems
from dicebook.document.tomlfile import line_of, read_keys, read_toml, wording
from dicebook.kit.boards import Board, board
from dicebook.kit.language import _
from dicebook.kit.paper import Format
from dicebook.kit.study import Study
from dicebook.model.dice import Die
from dicebook.model.options import READERS, dice, one_of

FILE = "worksheets/boards.toml"
CUSTOM = "custom"
WORDED = ("title", "about")


@dataclass(frozen=True)
class BoardRecipe:
    name: str
    title: str
    about: str = ""
    lesson: Lesson | None = None
    text: str = ""  # one of the further texts, or "" for the book's own
    also: tuple[Die, ...] = ()  # other dice to make it for
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return f"boards/{self.name}"

    def on(self, die: Die) -> "BoardRecipe":
        options = self.options | {"dice": (die,)}
        return replace(self, name=f"{self.name}-{die.name}", also=(), options=options)

    def make(self, inputs: Inputs, format: Format) -> Board:
        if self.text:
            study = inputs.texts[self.text]()
        elif self.options.get("unit", "word") == "word":
            study = played(inputs.text, format)
        else:
            study = inputs.text
        return board(study.using(**self.options), format, self.title)


def played(text: Study, format: Format) -> Study:
    """As much of the book's text as the follower board holds, so that all boards agree."""
    return board(text, format).part_of(text)


def messages(project: Project) -> list[str]:
    """The boards' own words, for the catalogue."""
    problems = Problems()
    boards = read_toml(project.read(FILE), problems.within(FILE)).values()
    problems.check()
    found = (each.get(key) for each in boards if isinstance(each, dict) for key in WORDED)
    return [each for each in found if isinstance(each, str) and each]


def recipes(sources: Sources, problems: Problems) -> list[BoardRecipe]:
    source, report = sources.setup.project.read(FILE), problems.within(FILE)
    options = sources.setup.settings.options
    readers = {
        **dict.fromkeys(WORDED, lambda value: _(wording(value))),
        "lesson": lambda value: sources.contents.lesson_for(front_matter.lesson(value), FILE),
        "also": dice,
        "text": one_of(*sources.inputs.texts),
        **READERS,
    }
    found = []
    for name, written in read_toml(source, report).items():
        if not isinstance(written, dict) or not name.replace("-", "").isalnum():
            report(
                line_of(source, name), "Each board starts with a plain name, such as [my-board]."
            )
            continue
        keys = {"title": name, **read_keys(written, readers, source, report, name)}
        own: dict[str, Any] = {"odds": options.odds, "within": options.within}
        own |= {key: keys.pop(key) for key in keys.keys() & READERS.keys()}
        found.append(BoardRecipe(name, options=own, **keys))
    if replace(options, odds="exact", within=None) != sources.setup.lesson_options:
        about = _("Made with the model options of this build.")
        own = asdict(options) | {"dice": options.dice}
        found.append(BoardRecipe(CUSTOM, _("Your own game"), about, options=own))
    return found
