"""What an earlier build left in a folder, so that asking for less does not take it away."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

from dicebook.build.loading import Sources
from dicebook.build.planning import ZIP, Extras
from dicebook.build.printouts import BOOK
from dicebook.build.publish import published
from dicebook.kit.paper import PRINTABLE


def with_earlier_lessons(sources: Sources, out: Path) -> Sources:
    """They are built again, not just left, so that the book, contents and keys all agree."""
    # A lesson's number may have changed since, but not its name.
    pages = (PurePosixPath(name) for name in published(out))
    held = {each.stem.partition("-")[2] for each in pages if each.match("site/[0-9]*.html")}
    wanted = held.union(sources.inputs.lessons)
    lessons = tuple(each.name for each in sources.contents.lessons if each.name in wanted)
    return replace(sources, inputs=replace(sources.inputs, lessons=lessons))


def with_earlier_extras(extras: Extras, out: Path) -> Extras:
    names = published(out)

    def holds(*beginnings: str) -> bool:
        return any(name.startswith(beginnings) for name in names)

    return replace(
        extras,
        both_papers=extras.both_papers or holds(*(f"{BOOK.top}/{each}/" for each in PRINTABLE)),
        zip=extras.zip or holds(ZIP),
        studio=extras.studio or holds("site/studio/"),
    )
