"""What to print for a pack, how many copies, and what to bring."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from dicebook.build.settings import Settings
from dicebook.document.documents import Document
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.paper import paper_name
from dicebook.kit.wording import die_in_full
from dicebook.render.pdf import page_count

SHARING = {"pupil": 1, "pair": 2, "group": 4}
SHARED_BY = {
    "pupil": N_("“{title}”, one for each pupil"),
    "pair": N_("“{title}”, one for each pair"),
    "group": N_("“{title}”, one for each group"),
    "class": N_("“{title}”, one for the class"),
}
LEVELS = {"support": N_("support level"), "core": N_("core level"), "stretch": N_("stretch level")}


class Shared(NamedTuple):
    file: str
    title: str
    by: str


class PrintJob(NamedTuple):
    file: str
    copies: int
    purpose: str


def leaves(count: int) -> str:
    return ngettext("{count} leaf", "{count} leaves", count)


@dataclass(frozen=True)
class CopyOrder:
    sheet: Document
    pupils: int
    shared: Sequence[Shared]
    settings: Settings

    def written(self, pdfs: Mapping[str, bytes]) -> bytes:
        return "".join(f"{line}\n" for line in self.lines(pdfs)).encode()

    def jobs(self) -> Iterator[PrintJob]:
        purpose = _("a different sheet for each pupil, each starting on a fresh leaf")
        yield PrintJob("pupils.pdf", 1, purpose)
        for file, title, by in self.shared:
            copies = ceil(self.pupils / SHARING.get(by, self.pupils))
            yield PrintJob(file, copies, _(SHARED_BY[by], title=title))
        yield PrintJob("key.pdf", 1, _("for the teacher only: marking grid, then working"))
        yield PrintJob("plan.pdf", 1, _("for the teacher: lesson plans"))

    def lines(self, pdfs: Mapping[str, bytes]) -> Iterator[str]:
        sheet, paper = self.sheet, 0
        yield ngettext(
            "Copy order for lesson {number}, {title}: {count} pupil, {level}",
            "Copy order for lesson {number}, {title}: {count} pupils, {level}",
            self.pupils,
            number=sheet.number,
            title=sheet.title,
            level=_(LEVELS[self.settings.level]),
        )
        yield "\n" + _(
            "Print on {paper}, double-sided, in black and white, at actual size:",
            paper=paper_name(self.settings.paper),
        )
        for job in (each for each in self.jobs() if each.file in pdfs):
            paper += (used := job.copies * ceil(page_count(pdfs[job.file]) / 2))
            yield "  " + ngettext(
                "{count} copy of {file} ({leaves}): {purpose}",
                "{count} copies of {file} ({leaves}): {purpose}",
                job.copies,
                file=job.file,
                leaves=leaves(used),
                purpose=job.purpose,
            )
        yield "  " + _("Paper in all: {leaves}", leaves=leaves(paper))
        if "slides.pdf" in pdfs:
            yield "\n" + _("To show on a screen: {file}", file="slides.pdf")
        yield "\n" + _("Bring:")
        yield from (f"  {thing}" for thing in (*self.dice(), *sheet.meta.get("bring", ())))

    def dice(self) -> Iterator[str]:
        if not self.sheet.meta.get("dice"):
            yield _("No dice.")
            return
        for die in self.sheet.study.options.dice:
            yield _(
                "{pairs} × {name}: for each pair, {die}",
                pairs=ceil(self.pupils / 2),
                name=die.name,
                die=die_in_full(die),
            )
