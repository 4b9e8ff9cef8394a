"""What to print for a pack, how many copies, and what to bring."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from posixpath import join
from typing import NamedTuple

from dicebook.document.documents import Document
from dicebook.document.equipment import DICE
from dicebook.document.views import spoken
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.paper import USUAL_SIZE, Paper, paper_name
from dicebook.kit.values import either
from dicebook.kit.wording import die_in_full
from dicebook.render.pdf import page_count

SLIDES = ("slides.pdf", "slides.html", "slides.pptx")
SHARING = {"pupil": 1, "pair": 2, "trio": 3, "group": 4}
SHARED_BY = {
    "pupil": N_("“{title}”, one for each pupil"),
    "pair": N_("“{title}”, one for each pair"),
    "trio": N_("“{title}”, one for each trio"),
    "group": N_("“{title}”, one for each group"),
    "class": N_("“{title}”, one for the class"),
}
LEVELS = {"support": N_("support level"), "core": N_("core level"), "stretch": N_("stretch level")}


class PrintJob(NamedTuple):
    file: str
    copies: int
    purpose: str


class SharedCopies(NamedTuple):
    large_print: int
    copies: int
    purpose: str


def shared_copies(title: str, by: str, sizes: Sequence[int]) -> Iterator[SharedCopies]:
    """Those with the commonest size share. Any other pupil has a copy, whoever they sit with."""
    readers = Counter(sorted(sizes))
    commonest, most = readers.most_common(1)[0]
    yield SharedCopies(commonest, ceil(most / SHARING.get(by, most)), _(SHARED_BY[by], title=title))
    for size in sorted(readers.keys() - {commonest}):
        purpose = _(
            "“{title}” in {size}-point type, for those whose sheets are in that size",
            title=title,
            size=size or USUAL_SIZE,
        )
        yield SharedCopies(size, readers[size] if by in SHARING else 1, purpose)


def leaves(count: int) -> str:
    return ngettext("{count} leaf", "{count} leaves", count)


@dataclass(frozen=True)
class LessonOrder:
    sheet: Document
    jobs: Sequence[PrintJob]
    files: Mapping[str, bytes]
    folder: str = ""

    @cached_property
    def paper(self) -> dict[PrintJob, int]:
        """The leaves that each job takes."""
        made = (job for job in self.jobs if job.file in self.files)
        return {job: job.copies * ceil(page_count(self.files[job.file]) / 2) for job in made}

    def printing(self) -> Iterator[str]:
        for job, used in self.paper.items():
            yield "  " + ngettext(
                "{count} copy of {file} ({leaves}): {purpose}",
                "{count} copies of {file} ({leaves}): {purpose}",
                job.copies,
                file=join(self.folder, job.file),
                leaves=leaves(used),
                purpose=job.purpose,
            )

    def the_rest(self, pupils: int) -> Iterator[str]:
        if shows := [join(self.folder, each) for each in SLIDES if each in self.files]:
            yield _("To show on a screen: {file}", file=spoken(either(shows)))
        if any(name.startswith("each/") for name in self.files):
            yield _("To send, a file for each pupil: {folder}", folder=join(self.folder, "each/"))
        yield _("Bring:")
        yield from (f"  {each}" for each in (*self.dice(pupils), *self.sheet.meta.get("bring", ())))

    def dice(self, pupils: int) -> Iterator[str]:
        if not (sharing := self.sheet.meta.get("dice")):
            yield _("No dice.")
            return
        for die in self.sheet.study.options.dice:
            count = ceil(pupils / SHARING[sharing])
            yield f"{count} × {die.name}. {_(DICE[sharing], die=die_in_full(die))}"


def heading(lessons: Sequence[LessonOrder], pupils: int, level: str) -> str:
    about = [ngettext("{count} pupil", "{count} pupils", pupils)]
    if level:
        about.append(_(LEVELS[level]))
    if len(lessons) > 1:
        return ngettext(
            "Copy order for {count} lesson: {pupils}",
            "Copy order for {count} lessons: {pupils}",
            len(lessons),
            pupils=", ".join(about),
        )
    return _(
        "Copy order for lesson {number}, {title}: {pupils}",
        number=lessons[0].sheet.number,
        title=lessons[0].sheet.title,
        pupils=", ".join(about),
    )


def copy_order(lessons: Sequence[LessonOrder], pupils: int, level: str, paper: Paper) -> str:
    how = _(
        "Print on {paper}, double-sided, in black and white, at actual size:",
        paper=paper_name(paper),
    )
    used = sum(sum(each.paper.values()) for each in lessons)
    total = _("Paper in all: {leaves}", leaves=leaves(used))
    lines = [heading(lessons, pupils, level), "", how]
    if len(lessons) == 1:
        lines += [*lessons[0].printing(), f"  {total}", "", *lessons[0].the_rest(pupils)]
    else:
        for each in lessons:
            title = _("Lesson {number}, {title}", number=each.sheet.number, title=each.sheet.title)
            lines += ["", title, *each.printing(), *(f"  {e}" for e in each.the_rest(pupils))]
        lines += ["", total]
    return "".join(f"{line}\n" for line in lines)
