"""Noticing what a translated book works out from English texts, so that it can say so."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dicebook.document.evaluate import Evaluator, Scope
from dicebook.document.inputs import Inputs
from dicebook.document.manuscript import Role
from dicebook.document.statements import Assignment, Loop
from dicebook.document.tree import (
    Child,
    Children,
    Computed,
    Element,
    Exercise,
    Node,
    Paragraph,
    Section,
    Value,
    Widget,
    only,
    walk,
)
from dicebook.document.vocabulary import expressions
from dicebook.kit.exercises import parts_of
from dicebook.kit.language import _
from dicebook.kit.study import Study
from dicebook.kit.values import Display, Sentence, Table, Word


@dataclass(kw_only=True)
class WatchfulEvaluator(Evaluator):
    """An expression is English if it asks for an English text, or uses a name that came of one."""

    inputs: Inputs
    asked: list[str]  # the scope adds each such text that it gives
    _names: set[str] = field(default_factory=set)
    _english: bool = False  # the expression that was run last
    _widgets: set[int] = field(default_factory=set)  # by their lines

    def value(self, node: Computed, scope: Scope) -> Any:
        self.asked.clear()
        value = super().value(node, scope)
        used = {use.name for use in expressions().compiled(node.source).uses}
        self._english = bool(self.asked or used & self._names)
        if self._english and isinstance(node, Assignment):
            self._english = not self._is_own(value)
        named = set(node.names if isinstance(node, Assignment | Loop) else ())
        named |= {"given", "answer"} if isinstance(node, Exercise) else set()
        self._names = self._names | named if self._english else self._names - named
        if self._english and isinstance(node, Widget):
            self._widgets.add(node.line)
        return value

    def _is_own(self, value: object) -> bool:
        """A chapter may choose among several texts, and find its example in the book's own."""
        found = list(texts_in(value))
        own, tokens = self.inputs.text.prose, self.inputs.text.text.counts
        return bool(found) and all(
            (each.parent or each).prose == own if isinstance(each, Study) else each in tokens
            for each in found
        )

    def shown(self, value: object) -> Value:
        node = super().shown(value)
        if self._english and (isinstance(value, Table) or shows_text(value)):
            return replace(node, english=self.inputs.english_text)
        return node

    def node(self, node: Node, scope: Scope) -> Sequence[Child]:
        done = super().node(node, scope)
        if isinstance(node, Widget) and node.line in self._widgets:
            return [replace(each, english=self.inputs.english_text) for each in only(done, Widget)]
        return done


def texts_in(value: object) -> Iterator[Study | str]:
    """The studies and tokens that a value holds."""
    if isinstance(value, Study | Word):
        yield value
    elif isinstance(value, Sentence):
        yield from value.tokens
    else:
        for part in parts_of(value):
            yield from texts_in(part)


def shows_text(value: object) -> bool:
    """A number reads the same whatever it was counted from, and so does a table of numbers."""
    if isinstance(value, Word | Sentence | Display) and not isinstance(value, Table):
        return True
    return any(map(shows_text, parts_of(value)))


def quotes_english(children: Iterable[Child]) -> bool:
    """Prose says what a table of numbers measures. A slide has none, so there any table counts."""
    found = (node for node in walk(children) if isinstance(node, Value | Widget) and node.english)
    return any(isinstance(node, Widget) or shows_text(node.value) for node in found)


def with_notices(body: Children, role: Role) -> Children:
    """Once on a sheet, and once for each run of English sections. A slide has one at its foot."""

    def noticed() -> Iterator[Child]:
        said, section = role == "deck", 0
        for place, node in enumerate(body):
            leads = not place and role in ("chapter", "guide")
            if isinstance(node, Section) and role in ("chapter", "guide"):
                said, section = said and quotes_english(body[section:place]), place
            elif not said and not leads and quotes_english([node]):
                said = True
                yield notice()
            yield node

    return tuple(noticed())


def notice() -> Paragraph:
    words = _("The experiment here uses an English text, so its words and letters are in English.")
    return Paragraph(children=(Element(tag="em", children=(words,)),))
