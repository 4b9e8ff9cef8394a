"""What workers can do for a pack, while its lesson is worked out and its sheets are drawn."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from dicebook.build.edition import Edition, evaluate
from dicebook.build.loading import Setup, Sources, load_again
from dicebook.build.pack import slides
from dicebook.build.production import Files, Production
from dicebook.build.themes import compile_templates
from dicebook.build.workers import Workers
from dicebook.document.compiling import compiled
from dicebook.document.manuscript import Lesson, Manuscript
from dicebook.render.pdf import Engine, warm_up


def get_ready(
    sources: Sources, lessons: Collection[Lesson], workers: Workers, engine: Engine
) -> None:
    wanted = [each for each in reversed(sources.contents.manuscripts) if each.lesson in lessons]
    workers.aside(partial(compile_lessons, sources.setup, sources.fingerprint, wanted, engine))
    workers.aside(partial(compile_theme, sources.setup, engine))


def compile_lessons(
    setup: Setup, fingerprint: str, files: Sequence[Manuscript], engine: Engine
) -> None:
    with setup.cache.remembering(fingerprint):
        for each in files:
            compiled(each)
    warm_up(engine)


def compile_theme(setup: Setup, engine: Engine) -> None:
    unused = ("web/", "linear/", "print/dictionary")
    compile_templates(setup.project, setup.cache, lambda name: not name.startswith(unused))
    warm_up(engine)


def begin_slides(
    edition: Edition, lesson: Lesson, workers: Workers, engine: Engine
) -> Callable[[], Files]:
    """The lesson's experiments are in the cache by now, so a worker soon has its own edition."""
    setup, text = edition.sources.setup, edition.sources.inputs.text
    return workers.later(partial(make_slides, setup, text.prose, text.title, lesson, engine))


def make_slides(setup: Setup, prose: str, title: str, lesson: Lesson, engine: Engine) -> Files:
    edition = evaluate(load_again(setup, prose, title), [lesson.name])
    itself = Workers(setup.cache, lambda *_: None, alone=True)
    return Production(edition, slides(edition, lesson.number, engine), itself, engine).everything()
