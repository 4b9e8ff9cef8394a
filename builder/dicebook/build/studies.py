"""A file as a study."""

from functools import lru_cache
from pathlib import Path

from dicebook.build.project import BUNDLED, Project
from dicebook.build.reading.texts import TextFile, read_text
from dicebook.kit.language import ENGLISH, N_, _, speaking
from dicebook.kit.study import Study
from dicebook.model.options import Options

STORY = BUNDLED / "content/texts/dragon.txt"
BUNDLED_TITLES = {
    "dragon.txt": N_("The Dragon Ate My Homework"),
    "shakespeare.txt": N_("Nine Plays by Shakespeare"),
    "shakespeare-scene.txt": N_("A Scene from Shakespeare"),
    "rhymes.txt": N_("Retold Nursery Rhymes"),
    "weather.txt": N_("Weather Reports"),
    "support.txt": N_("Support Replies"),
}


# The same text is the same study, so whatever has been counted from it is counted only once.
shared_study = lru_cache(maxsize=8)(Study)


def default_story(project: Project, tag: str) -> Path:
    """A language may have its own, such as content/texts/es/dragon.txt."""
    parts = tag.split("-")
    tags = ("-".join(parts[:n]) for n in range(len(parts), 0, -1))
    names = (f"content/texts/{each}/{STORY.name}" for one in tags for each in (one, one.lower()))
    return next((project.files[name] for name in names if name in project.files), STORY)


def title_of(path: Path, source: TextFile) -> str:
    bundled = path.resolve().is_relative_to(BUNDLED / "content" / "texts")
    return _(BUNDLED_TITLES[path.name]) if bundled and path.name in BUNDLED_TITLES else source.title


def study_of(path: Path, options: Options, title: str = "", encoding: str | None = None) -> Study:
    with speaking(ENGLISH):  # as the command line does
        source = read_text(path, encoding)
    return shared_study(source.prose, title or title_of(path, source), options)
