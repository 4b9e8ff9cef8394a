"""A file as a study."""

from functools import lru_cache
from pathlib import Path

from dicebook.build.project import BUNDLED
from dicebook.build.reading.texts import read_text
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


def study_of(path: Path, options: Options, title: str = "", encoding: str | None = None) -> Study:
    source = read_text(path, encoding)
    bundled = path.resolve().parent == BUNDLED / "content" / "texts"
    usual = (
        _(BUNDLED_TITLES[path.name]) if bundled and path.name in BUNDLED_TITLES else source.title
    )
    return shared_study(source.prose, title or usual, options)
