"""A lesson's deck: the slides that were written for it, or else some made from its chapter."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from dicebook.document.documents import Document
from dicebook.document.tree import (
    Callout,
    Children,
    Cue,
    Exercise,
    Figure,
    Node,
    Reference,
    Reveal,
    Section,
    Shown,
    Slide,
    Teaches,
    Title,
    Widget,
    in_english,
    only,
    walk,
    without,
)
from dicebook.document.views import answers_only, for_pupils
from dicebook.kit.language import _

PLANS = (25, 50)  # their minutes
ON_SLIDES = ("try", "example", "mistake", "key")
FIRST = 2  # the title has a slide of its own


class Slot(NamedTuple):
    """A slide's time in one plan, in minutes from the lesson's start."""

    number: int
    slide: Slide
    start: int
    end: int

    @property
    def clock(self) -> str:
        return f"{self.start}–{self.end}" if self.end > self.start else str(self.start)


@dataclass(frozen=True)
class Deck:
    document: Document

    @cached_property
    def slides(self) -> dict[int, Slide]:
        """By their numbers."""
        body = self.document.body
        found = only(body, Slide) if self.document.role == "deck" else from_chapter(body)
        return dict(enumerate((e.holding(without(e.children, Teaches)) for e in found), FIRST))

    def teaching(self, exercise: str) -> int | None:
        """The slide that says it teaches a question, or else shows it, or else mentions it."""
        kinds = Teaches, Shown, Reference
        return next((number for kind in kinds for number in self.naming(exercise, kind)), None)

    def naming(self, exercise: str, kind: type[Reference] = Teaches) -> Iterator[int]:
        for number, slide in enumerate(only(self.document.body, Slide), FIRST):
            if any(each.key == f"ex:{exercise}" for each in walk(slide.children, kind)):
                yield number

    @cached_property
    def plans(self) -> dict[int, list[Slot]]:
        """By their minutes."""
        return {plan: slots for plan in PLANS if (slots := self._slots(plan))}

    def _slots(self, plan: int) -> list[Slot]:
        used = {n: slide for n, slide in self.slides.items() if plan in slide.minutes}
        ends = accumulate(slide.minutes[plan] for slide in used.values())
        return [
            Slot(number, slide, end - slide.minutes[plan], end)
            for (number, slide), end in zip(used.items(), ends, strict=True)
        ]

    def timing(self, number: int) -> dict[int, str]:
        """For a slide's notes, in each plan."""
        found = {}
        for plan, slots in self.plans.items():
            slot = next((each for each in slots if each.number == number), None)
            if slot is None:
                found[plan] = _("{plan}-minute lesson: skip this slide.", plan=plan)
            elif slot.start == slot.end:
                found[plan] = _(
                    "{plan}-minute lesson: a moment, at minute {start}.",
                    plan=plan,
                    start=slot.start,
                )
            else:
                found[plan] = _(
                    "{plan}-minute lesson: from minute {start} to minute {end}.",
                    plan=plan,
                    start=slot.start,
                    end=slot.end,
                )
        return found

    @property
    def welcome(self) -> str:
        """The notes of the title's slide."""
        return _("Show this as pupils come in. The lesson starts with the next slide.")

    def only_in(self, number: int) -> str:
        """A reminder at the foot of a slide that some plan skips, or that shows English."""
        slide, said = self.slides[number], []
        if len(slide.minutes) == 1 and len(self.plans) > 1:
            said.append(_("{plan}-minute lesson only", plan=next(iter(slide.minutes))))
        if self.document.translation and in_english(without(slide.children, Cue)):
            said.append(_("From an English text"))
        return " · ".join(said)


def cue_label(cue: Cue) -> str:
    # Translators: these head a slide's notes.
    label = {"do": _("Do"), "say": _("Say"), "pupils": _("Pupils")}[cue.kind]
    if cue.plan:
        return _("{label}, in {plan} minutes:", label=label, plan=cue.plan)
    return _("{label}:", label=label)


def titled(title: Children, *body: Node | str) -> Slide:
    return Slide(children=(Title(children=title), *body))


def from_chapter(body: Children) -> Iterator[Slide]:
    section: Children = ()
    for node in only(body, Node):
        match node:
            case Section():
                section = node.children
            case Widget():
                yield from (titled(section, figure) for figure in node.figures)
            case Figure():
                yield titled(section, node)
            case Callout(kind="key"):
                yield titled((_("Key idea"),), node)
            case Callout(kind=kind) if kind in ON_SLIDES:
                yield titled(node.title or section, *node.body)
            case Exercise(kind="question"):
                answer = Reveal(children=tuple(answers_only(node)))
                yield titled(section, *for_pupils(node.wording), answer)
