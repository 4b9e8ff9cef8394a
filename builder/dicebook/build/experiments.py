"""Working each lesson out once in the pool, so that its simulations are cached side by side."""

from functools import partial
from pathlib import Path

from dicebook.build.cache import digest, toolchain
from dicebook.build.edition import ChosenLessons
from dicebook.build.loading import Setup, Sources, load_with
from dicebook.build.studies import shared_study
from dicebook.build.workers import Job, Workers
from dicebook.document.documents import work_out_all
from dicebook.document.manuscript import Manuscript
from dicebook.document.problems import Problems, RunawayError
from dicebook.errors import DicebookError


def run_experiments(sources: Sources, workers: Workers) -> None:
    text, lessons = sources.inputs.text, dict[str, list[Manuscript]]()
    for each in ChosenLessons(sources, sources.inputs.lessons).manuscripts:
        lessons.setdefault(each.lesson.name if each.lesson else "", []).append(each)
    common = digest(toolchain(), text.fingerprint, sources.fingerprint)
    work = partial(work_out_lesson, sources.setup, text.prose, text.title)
    jobs = {
        name: Job(digest(common, name), partial(work, files)) for name, files in lessons.items()
    }
    workers.run("Experimenting", jobs)


def work_out_lesson(setup: Setup, prose: str, title: str, files: list[Manuscript]) -> bytes:
    """Mistakes are ignored, since the build itself will meet them and report them together."""
    sources = load_with(setup, shared_study(prose, title, setup.lesson_options), Path())
    try:
        with sources.in_use():
            work_out_all(files, sources.inputs, Problems())
    except RunawayError:  # too slow to meet twice
        raise
    except DicebookError:
        pass
    return b""
