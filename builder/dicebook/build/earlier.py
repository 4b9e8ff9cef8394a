"""What an earlier build left in a folder, so that asking for less does not take it away."""

import re
from dataclasses import replace
from pathlib import Path

from dicebook.build.assemble import Extras
from dicebook.build.edition import Edition
from dicebook.build.publish import published


def with_earlier_lessons(edition: Edition, out: Path) -> Edition:
    """They are built again, not just left, so that the book, contents and keys all agree."""
    pages = (re.fullmatch(r"site/(\d+)-[^/]+\.html", name) for name in published(out))
    every = {each.number for each in edition.everything if each.role == "chapter" and each.number}
    lessons = {int(page[1]) for page in pages if page} & every | set(edition.settings.lessons)
    return replace(edition, settings=replace(edition.settings, lessons=tuple(sorted(lessons))))


def with_earlier_extras(extras: Extras, out: Path) -> Extras:
    names = published(out)

    def holds(*beginnings: str) -> bool:
        return any(name.startswith(beginnings) for name in names)

    return replace(
        extras,
        both_papers=extras.both_papers or holds("site/print/a4/", "site/print/letter/"),
        zip=extras.zip or holds("site.zip"),
        studio=extras.studio or holds("site/studio/"),
    )
