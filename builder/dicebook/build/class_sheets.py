"""A different worksheet for each pupil in a class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product

from dicebook.build.edition import Edition, evaluate
from dicebook.build.loading import load
from dicebook.build.settings import Settings, read_settings
from dicebook.build.sides import PackSide, SideOf
from dicebook.document.book import Book
from dicebook.document.documents import Document
from dicebook.document.manuscript import Lesson
from dicebook.document.views import marks
from dicebook.errors import DicebookError
from dicebook.kit.exercises import Level
from dicebook.kit.language import N_
from dicebook.kit.wording import plural

PATIENCE = 150  # repeats in a row, after which no new sheet is expected
TOO_FEW = N_("a sheet with different answers for each pupil")


class TooFewSheets(DicebookError):
    """Neither the text nor the spare one gives each pupil different answers."""


def worksheet_for(edition: Edition, lesson: Lesson) -> Document:
    if sheet := edition.book.of_lesson("worksheet", lesson.number):
        return sheet
    raise DicebookError(
        f"Lesson {lesson.number} has no worksheet. "
        f"Write one as worksheets/{lesson.number:02}-{lesson.name}.md."
    )


def answers(sheet: Document) -> tuple[str, ...]:
    return tuple(map(marks, sheet.exercises))


def at_level(book: Book, level: Level) -> Book:
    return replace(book, inputs=replace(book.inputs, level=level))


def public_sheets(
    edition: Edition, usual: Document, levels: Sequence[Level], lack: str
) -> Iterator[Document]:
    """A website may have been built with the pack's settings, the project's or the defaults."""
    book, setup = edition.book, edition.sources.setup
    likely = (setup.settings, read_settings(setup.project.root), Settings())
    seeds = {each.seed for each in likely}
    for seed, level in product(seeds, {*levels, *(each.level for each in likely)}):
        built = replace(book, inputs=replace(book.inputs, seed=seed, level=level))
        yield built.another_copy(usual.manuscript, 0, lack)


def different_sheets(
    edition: Edition,
    usual: Document,
    levels: Sequence[Level],
    lack: str = "",
    side_of: SideOf = PackSide,
) -> list[Document]:
    """A sheet at each level in turn, for as long as no other, nor a website, has its answers."""
    found: list[Document] = []
    lack, repeats = lack or usual.lack, 0
    with edition.sources.in_use():
        taken = set(map(answers, public_sheets(edition, usual, levels, lack)))
        inputs = edition.book.inputs
        sides = {each: side_of(usual, replace(inputs, level=each), lack) for each in set(levels)}
        for variant in count(1):
            side = sides[levels[len(found)]]
            sheet = side.sheet(edition.book, variant)
            repeats += 1
            if sheet and (own := answers(sheet)) not in taken:
                found.append(sheet)
                taken.add(own)
                repeats = 0
            if len(found) == len(levels) or repeats > PATIENCE:
                break
    return found


def on_spare_text(edition: Edition, lesson: Lesson) -> Edition:
    setup = edition.sources.setup
    options = edition.book.inputs.texts["spare"]().options
    options = replace(options, language=setup.settings.options.language)
    spare = replace(setup, settings=replace(setup.settings, options=options, passage=()))
    return evaluate(load(spare, setup.further_texts["spare"]), [lesson.name])


def class_sheets(
    edition: Edition, lesson: Lesson, levels: Sequence[Level], side_of: SideOf = PackSide
) -> tuple[Edition, list[Document]]:
    """If the text gives too few sheets at any level, the whole lesson moves to the spare text."""
    usual, wanted = worksheet_for(edition, lesson), len(levels)
    sheets = different_sheets(edition, usual, levels, side_of=side_of)
    if len(sheets) == wanted:
        return edition, sheets
    if not usual.lack:
        spare = on_spare_text(edition, lesson)
        others = different_sheets(spare, worksheet_for(spare, lesson), levels, TOO_FEW, side_of)
        if len(others) == wanted:
            return spare, others
    if wanted == 1 and side_of is PackSide:  # its answers never vary
        with edition.sources.in_use():
            only = at_level(edition.book, levels[0]).another_copy(usual.manuscript, 0, usual.lack)
        return edition, [only]
    raise TooFewSheets(
        f"{usual.study.name} gives only {plural(len(sheets) or 1, 'different sheet')} for lesson "
        f"{lesson.number}, not {wanted}. Use a longer text, or make a smaller pack and copy it."
    )
