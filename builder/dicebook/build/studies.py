"""A file as a study."""

from functools import lru_cache
from pathlib import Path

from dicebook.build.project import BUNDLED
from dicebook.build.reading.texts import Source, read_text
from dicebook.kit.language import N_, _
from dicebook.kit.study import Study
from dicebook.model.options import Options

BUNDLED_TITLES = {
    "dragon.txt": N_("The Dragon Ate My Homework"),
    "shakespeare.txt": N_("Nine Plays by Shakespeare"),
    "shakespeare-scene.txt": N_("A Scene from Shakespeare"),
    "rhymes.txt": N_("Nursery Rhymes"),
    "weather.txt": N_("Weather Reports"),
    "support.txt": N_("Support Replies"),
}


# The same text is the same study, so whatever has been counted from it is counted only once.
shared_study = lru_cache(maxsize=8)(Study)


def title_of(path: Path, source: Source) -> str:
    bundled = path.resolve().parent == BUNDLED / "content" / "texts"
    return _(BUNDLED_TITLES[path.name]) if bundled and path.name in BUNDLED_TITLES else source.title


def study_of(path: Path, options: Options, title: str = "", encoding: str | None = None) -> Study:
    source = read_text(path, encoding)
    return shared_study(source.prose, title or title_of(path, source), options)
