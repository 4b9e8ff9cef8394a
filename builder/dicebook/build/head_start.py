"""What workers can do for a pack, while its lesson is worked out and its sheets are drawn."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from dicebook.build.edition import evaluate
from dicebook.build.loading import Setup, Sources, load_again
from dicebook.build.pack import slides
from dicebook.build.production import Files, Production
from dicebook.build.themes import compile_templates
from dicebook.build.workers import Workers
from dicebook.document.compiling import compiled
from dicebook.document.manuscript import Lesson
from dicebook.render.pdf import Engine, warm_up

SLOW_TO_LOAD = ("dicebook.render.charts.drawing", "dicebook.render.powerpoint.package")


def compile_theme(setup: Setup, engine: Engine) -> None:
    unused = ("web/", "linear/", "print/dictionary")
    compile_templates(setup.project, setup.cache, lambda name: not name.startswith(unused))
    warm_up(engine)


def begin_slides(
    sources: Sources, lesson: Lesson, workers: Workers, engine: Engine
) -> Callable[[], Files]:
    setup, text = sources.setup, sources.inputs.text
    return workers.later(partial(make_slides, setup, text.prose, text.title, lesson, engine))


def make_slides(setup: Setup, prose: str, title: str, lesson: Lesson, engine: Engine) -> Files:
    """It evaluates last, by when the main process has put most experiments in the cache."""
    sources = load_again(setup, prose, title)
    with sources.in_use():
        for each in reversed(sources.contents.manuscripts):  # the main process starts at the first
            if each.lesson == lesson:
                compiled(each)
    for name in SLOW_TO_LOAD:
        import_module(name)
    edition = evaluate(sources, [lesson.name])
    itself = Workers(setup.cache, lambda *_: None, alone=True)
    return Production(edition, slides(edition, lesson.number, engine), itself, engine).everything()
