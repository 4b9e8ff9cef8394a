"""Asking the model a lesson's questions, and keeping its answers in the project."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from dicebook.build import seals
from dicebook.build.chatbot.names import base_of
from dicebook.build.chatbot.records import RecordFiles, encode
from dicebook.build.files import write_atomically
from dicebook.errors import DicebookError
from dicebook.model.chatbot.record import About, Answer, Question, Record

if TYPE_CHECKING:
    from dicebook.build.chatbot.loading import PublishedModel

COMMAND = "record"

Asked = Sequence[tuple[str, Question]]
Progress = Callable[[str, int, int], None]


class Answered(NamedTuple):
    about: About
    new: list[Answer]


def find_model(wanted: str) -> "PublishedModel":
    try:
        from dicebook.build.chatbot.loading import published
    except ImportError as error:
        raise DicebookError(
            f"Running a real model needs libraries that are not installed ({error.name}). Install "
            'dicebook again as "dicebook[chatbot]"; in a copy of its source, use: '
            'pip install ".[chatbot]"'
        ) from None
    return published(wanted)


def answers_of(
    model: str, asked: Asked, about: About | None, old: Sequence[Answer], progress: Progress
) -> Answered:
    """`about` gave the `old` answers. The same model is not asked the same thing twice."""
    source = find_model(model)
    if not about or (about.name, about.revision) != (source.files.name, source.revision):
        about, old = None, []
    known = {(each.name, each.question) for each in old}
    wanted = [each for each in asked if each not in known]
    if about and not wanted:
        return Answered(about, [])
    for name, question in wanted:
        try:
            source.context_of(question)
        except DicebookError as error:
            raise DicebookError(f"[{name}] {error}") from None
    chatbot = source.load()
    new = chatbot.answer(wanted, partial(progress, chatbot.about.short_name))
    return Answered(chatbot.about, new)


def record_lesson(
    files: RecordFiles, model: str, base: str | None, afresh: bool, progress: Progress
) -> list[Answer]:
    """Returns the answers that are new."""
    asked, root = files.questions(), files.project.root
    seals.check_replaceable(root / files.name, seals.JSON, COMMAND)
    old = None
    with suppress(DicebookError):
        old = None if afresh else files.record()
    answers = old.answers if old else ()
    of_chat = [each for each in asked if not each[1].base]
    of_base = [each for each in asked if each[1].base]
    base = (base or base_of(model)) if of_base else None
    about, new = answers_of(model, of_chat, old.model if old else None, answers, progress)
    before = None
    if base:
        before, more = answers_of(base, of_base, old.base if old else None, answers, progress)
        new += more
    latest = {(each.name, each.question): each for each in (*answers, *new)}
    record = Record(about, tuple(latest[each] for each in asked), before)
    seals.write_sealed(root / files.name, encode(record), seals.JSON, COMMAND)
    # With its own copy of the questions, a project's record outlasts an upgrade of dicebook.
    if not (root / files.questions_name).exists():
        bundled = files.project.files[files.questions_name]
        write_atomically(root / files.questions_name, bundled.read_bytes())
    return new
