"""What to print and bring for a lesson, from its worksheet's front matter."""

from collections.abc import Iterator, Mapping

from dicebook.document.documents import Document
from dicebook.document.plans import element
from dicebook.document.references import Printable
from dicebook.document.tree import Element
from dicebook.kit.language import N_, _
from dicebook.kit.wording import die_in_full

# By title alone, since a build, a pack and the studio each offer the file in their own way.
COPIES = {
    "pupil": N_("“{title}”: one for each pupil."),
    "pair": N_("“{title}”: one for each pair."),
    "trio": N_("“{title}”: one for each trio."),
    "group": N_("“{title}”: one for each group."),
    "class": N_("“{title}”: one for the class."),
}
DICE = {
    "pair": N_("For each pair, {die}."),
    "trio": N_("For each trio, {die}."),
    "group": N_("For each group, {die}."),
}


def things(sheet: Document, printables: Mapping[str, Printable]) -> Iterator[str]:
    yield _("Worksheet {number}: one for each pupil, and its key for you.", number=sheet.number)
    for name, share in sheet.meta.get("print", {}).items():
        if (printable := printables.get(name)) and printable.made:
            line = _(COPIES[share], title=printable.title)
            if printable.copy_of:
                line += " " + _("Print this lesson’s own, which is counted from another passage.")
            yield line
    if sharing := sheet.meta.get("dice"):
        yield _(DICE[sharing], die=die_in_full(sheet.study.die))
    yield from sheet.meta.get("bring", ())


def equipment(sheet: Document, printables: Mapping[str, Printable]) -> Element:
    return element("ul", *(element("li", each) for each in things(sheet, printables)))
