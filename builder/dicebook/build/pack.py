"""A class set for one lesson: a different sheet for each pupil, the key, and a copy order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import ceil

from dicebook.build.assemble import printables
from dicebook.build.edition import Edition
from dicebook.build.leaves import Leaves
from dicebook.build.settings import Settings, read_settings
from dicebook.build.workers import Workers
from dicebook.document.documents import Document
from dicebook.document.references import another_copy
from dicebook.document.views import marks
from dicebook.errors import DicebookError
from dicebook.lessons.wording import die_in_full, plural
from dicebook.render.pdf import page_count
from dicebook.render.printables import Copy

MOST_PUPILS = 200
PATIENCE = 150  # repeats in a row, after which no new sheet is expected
SHARING = {"pupil": 1, "pair": 2, "group": 4, "class": MOST_PUPILS}


@dataclass(frozen=True)
class Pack:
    files: dict[str, bytes]
    order: str
    sample: Document  # one of its sheets


def worksheet_for(edition: Edition, lesson: int) -> Document:
    if sheet := edition.book.of_lesson("worksheet", lesson):
        return sheet
    raise DicebookError(
        f"Lesson {lesson} has no worksheet. Write one as worksheets/{lesson:02}-NAME.md."
    )


def answers(sheet: Document) -> tuple[str, ...]:
    return tuple(map(marks, sheet.all("exercise")))


def public_sheets(edition: Edition, usual: Document, lack: str) -> Iterator[Document]:
    """A website may have been built with the pack's settings, the project's or the defaults."""
    book, likely = edition.book, (edition.settings, read_settings(edition.project.root), Settings())
    for seed, level in product({each.seed for each in likely}, {each.level for each in likely}):
        built = replace(book, materials=replace(book.materials, seed=seed, level=level))
        yield another_copy(usual.manuscript, built, 0, lack)


def different_sheets(
    edition: Edition, usual: Document, wanted: int, lack: str = ""
) -> list[Document]:
    """Up to `wanted` sheets whose answers differ from one another's and from a website's."""
    found: list[Document] = []
    lack, repeats = lack or usual.lack, 0
    with edition.cache.remembering():
        taken = set(map(answers, public_sheets(edition, usual, lack)))
        for variant in count(1):
            sheet = another_copy(usual.manuscript, edition.book, variant, lack)
            repeats += 1
            if sheet.lack == lack and (own := answers(sheet)) not in taken:
                found.append(sheet)
                taken.add(own)
                repeats = 0
            if len(found) == wanted or repeats > PATIENCE:
                break
    return found


def class_sheets(edition: Edition, lesson: int, wanted: int) -> tuple[Edition, list[Document]]:
    """If the text gives too few sheets, the whole lesson moves to the spare text."""
    usual = worksheet_for(edition, lesson)
    sheets = different_sheets(edition, usual, wanted)
    if len(sheets) == wanted:
        return edition, sheets
    if not usual.lack:
        options = edition.book.materials.texts["spare"]().options
        settings = replace(edition.settings, options=options)
        spare = replace(edition, settings=settings, text=edition.library.text_paths["spare"])
        lack = f"{plural(wanted, 'sheet')} with different answers"
        others = different_sheets(spare, worksheet_for(spare, lesson), wanted, lack)
        if len(others) == wanted:
            return spare, others
    if wanted == 1:  # its answers never vary
        return edition, [usual]
    raise DicebookError(
        f"{usual.study.name} gives only {plural(len(sheets) or 1, 'different sheet')} for lesson "
        f"{lesson}, not {wanted}. Use a longer text, or make a smaller pack and copy it."
    )


def make_pack(edition: Edition, workers: Workers, lesson: int, names: Sequence[str]) -> Pack:
    """`names` has one entry for each pupil, which is "" if the sheet is to be left unnamed."""
    edition, sheets = class_sheets(edition, lesson, len(names))
    press, usual = edition.press, worksheet_for(edition, lesson)
    class_set = list(map(Copy, sheets, names, count(1)))
    wanted = [*usual.manuscript.prints, *{"boards/custom"} & edition.book.printables.keys()]
    shared = {name: name.replace("s/", "-", 1) for name in wanted}
    pages = [press.sheets("pack/pupils", class_set), press.class_key("pack/key", class_set)]
    if notes := edition.book.of_lesson("guide", lesson):
        pages.append(press.plan("pack/plan", notes))
    if chapter := edition.book.of_lesson("chapter", lesson):
        pages.append(press.slides("pack/slides", chapter))
    makers = printables(edition)
    pages += [makers[f"site/print/{name}"](f"pack/{file}") for name, file in shared.items()]
    leaves = Leaves(press.theme, workers)
    files = {
        path.removeprefix("pack/"): pdf
        for path, pdf in leaves.pdfs(pages, leaves.charts(pages)).items()
    }
    order = "\n".join(copy_order(edition, usual, len(names), files, shared)) + "\n"
    return Pack(files | {"copy-order.txt": order.encode()}, order, sheets[0])


def copy_order(
    edition: Edition, usual: Document, pupils: int, files: dict[str, bytes], shared: dict[str, str]
) -> Iterator[str]:
    leaves = {name: ceil(page_count(pdf) / 2) for name, pdf in files.items()}
    jobs = [("pupils.pdf", 1, "a different sheet for each pupil, each starting on a fresh leaf")]
    for name, file in shared.items():
        share = usual.meta.get("print", {}).get(name, "pair")
        purpose = (
            f"“{edition.book.printables[name]}”, "
            f"one for {'the' if share == 'class' else 'each'} {share}"
        )
        jobs.append((f"{file}.pdf", ceil(pupils / SHARING[share]), purpose))
    jobs.append(("key.pdf", 1, "for the teacher only: marking grid, then working"))
    jobs += [("plan.pdf", 1, "for the teacher: lesson plans")] * ("plan.pdf" in files)
    settings = edition.settings
    yield (
        f"Copy order for lesson {usual.number}, {usual.title}: "
        f"{plural(pupils, 'pupil')}, {settings.level} level"
    )
    yield f"\nPrint on {settings.paper.title()}, double-sided, in black and white, at actual size:"
    for file, number, purpose in jobs:
        yield (
            f"  {plural(number, 'copy', 'copies')} of {file} "
            f"({plural(number * leaves[file], 'leaf', 'leaves')}): {purpose}"
        )
    yield (
        "  Paper in all: "
        f"{plural(sum(number * leaves[file] for file, number, _ in jobs), 'leaf', 'leaves')}"
    )
    if "slides.pdf" in files:
        yield "\nTo show on a screen: slides.pdf"
    yield "\nBring:"
    if usual.meta.get("dice"):
        for die in usual.study.options.dice:
            yield f"  {ceil(pupils / 2)} × {die.name}: for each pair, {die_in_full(die)}"
    else:
        yield "  No dice."
    yield from (f"  {thing}" for thing in usual.meta.get("bring", ()))
