"""When a bundled deck gives way to a project's own files, and to slides from the chapter."""

from collections.abc import Collection
from dataclasses import replace

from dicebook.build.loading import Sources
from dicebook.build.settings import FILE
from dicebook.document.compiling import parsed
from dicebook.document.manuscript import Manuscript
from dicebook.document.problems import Problems
from dicebook.document.tree import Plan, walk


def bundled_decks(sources: Sources) -> list[Manuscript]:
    files, own = sources.contents.manuscripts, sources.setup.project.own
    return [each for each in files if each.role == "deck" and each.path not in own]


def replaced_decks(sources: Sources) -> list[Manuscript]:
    """A teacher's own plans speak of the chapter, and not of slides that they have never seen."""
    files, own = sources.contents.manuscripts, sources.setup.project.own
    notes = (each for each in files if each.role == "guide" and each.path in own)
    planned = {each.lesson for each in notes if any(walk(parsed(each).tree, Plan))}
    return [each for each in bundled_decks(sources) if each.lesson in planned]


def misfit_decks(sources: Sources, problems: Problems) -> list[Manuscript]:
    """Those that call for a figure, question or board that the project's files have taken away."""
    own = sources.setup.project.own
    if not any(path.endswith((".md", ".toml")) and path != FILE for path in own):
        return []
    return [each for each in bundled_decks(sources) if any(p.path == each.path for p in problems)]


def without_decks(sources: Sources, decks: Collection[Manuscript]) -> Sources:
    if not decks:
        return sources
    kept = [each for each in sources.contents.manuscripts if each not in decks]
    return replace(sources, contents=replace(sources.contents, manuscripts=kept))
