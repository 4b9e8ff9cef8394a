"""A sheet to type on: a named, labelled field for each blank, and what the key says of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicebook.document import tree
from dicebook.document.tree import Child, Children, has_tag, only
from dicebook.document.views import for_pupils, plain_text, spoken
from dicebook.kit.aloud import mark_name
from dicebook.kit.exercises import Answer, Blank, answers_in
from dicebook.kit.language import _
from dicebook.kit.values import Display, Drawing, Phrase, Strong, Table, Word, comma

GAP = "…"  # another blank, within a label
SENTENCE_END = re.compile(r"(?<=[.?!。？！])\s+")
SHORTEST_PROMPT, LONGEST_PROMPT = 20, 240  # in characters
LINES_FOR_A_DRAWING = 2


@dataclass(frozen=True)
class Entry(Blank):
    """A blank to type in."""

    id: str
    label: str


@dataclass(frozen=True, kw_only=True)
class WritingBox(tree.WritingLines):
    id: str
    label: str


class FormField(NamedTuple):
    id: str
    prompt: str  # the words that lead up to it
    answer: Answer | None = None
    model: str = ""  # of a written answer


@dataclass
class FormQuestion:
    """What is outside every exercise is a question too, with no number."""

    exercise: tree.Exercise | None = None
    title: str = ""
    fields: list[FormField] = field(default_factory=list)
    tables: list[list[list[str]]] = field(default_factory=list)  # whose rows may go in any order

    @property
    def number(self) -> str:
        return self.exercise.number if self.exercise else ""


class Fillable(NamedTuple):
    body: Children  # for pupils
    questions: list[FormQuestion]  # for the teacher


def fillable(body: Children) -> Fillable:
    rest = FormQuestion()
    walker = Walker([], rest)
    shown = for_pupils(walker.children(body))
    return Fillable(shown, [each for each in (*walker.questions, rest) if each.fields])


def said(value: object) -> str:
    """For a label, so never an answer, and with marks by their names."""
    match value:
        case Answer() | Blank():
            return GAP
        case Phrase():
            return "".join(map(said, value.parts))
        case Strong():
            return said(value.value)
        case Word():
            return mark_name(value) or value.label
    return spoken(value)


def words_of(children: Iterable[Child]) -> str:
    return plain_text(for_pupils(children))


def shortened(words: str) -> str:
    prompt = " ".join(words.replace("↻", "").split()).strip(f"{GAP} ")
    if len(prompt) > LONGEST_PROMPT:
        return f"{GAP} {prompt[-LONGEST_PROMPT:].split(' ', 1)[-1]}"
    return prompt


def last_sentences(words: str) -> str:
    """Enough to make sense alone, and back to the question if there is one since the last blank."""
    asks = "?" in words.rpartition(GAP)[2]
    prompt = ""
    for sentence in reversed(SENTENCE_END.split(words)):
        if len(prompt) < SHORTEST_PROMPT or (asks and "?" not in prompt):
            prompt = f"{sentence} {prompt}"
    return shortened(prompt)


def title_of(exercise: tree.Exercise) -> str:
    """The bold words that open it, or else its first sentence."""
    opening = next((each.children for each in tree.walk(exercise.wording, tree.Paragraph)), ())
    bold = tree.bold_opening(opening)
    return SENTENCE_END.split(words_of([bold] if bold else opening))[0].rstrip(".")


def place_in_table(head: Sequence[str], name: str, row: int, column: int) -> str:
    """A heading that repeats, such as "Loss", belongs to the one before it."""

    def explained(heading: str) -> str:
        """A bare number is a step, a round or whatever the corner says."""
        return f"{head[0]} {heading}".strip() if heading.isdecimal() else heading

    first = column - 1 if column > 1 and head.count(head[column]) > 1 else column
    name = shortened(name) or _("row {number}", number=row)
    return comma().join(map(explained, filter(None, [name, *head[first : column + 1]])))


@dataclass
class Walker:
    questions: list[FormQuestion]
    question: FormQuestion
    words: str = ""  # so far in this paragraph
    earlier: str = ""  # the last paragraph that had any
    cell: str = ""  # its place, within a table

    def add(self, prompt: str, answer: Answer | None = None, model: str = "") -> tuple[str, str]:
        """A new field's id and label."""
        number, place = self.question.number, len(self.question.fields) + 1
        self.question.fields.append(FormField(f"{number or 0}.{place}", prompt, answer, model))
        if number:
            label = _("Question {number}, answer {place}", number=number, place=place)
        else:
            label = _("Answer {place}", place=place)
        label = _("{field}: {prompt}", field=label, prompt=prompt) if prompt else label
        return self.question.fields[-1].id, label

    def box(self, lines: int, prompt: str, model: str = "") -> WritingBox:
        id, label = self.add(prompt, model=model)
        return WritingBox(lines=lines, id=id, label=label)

    def children(self, children: Iterable[Child]) -> Children:
        return tuple(done for child in children for done in self.child(child))

    def child(self, child: Child) -> Sequence[Child]:
        match child:
            case str():
                self.words += child
                return [child]
            case tree.Working() | tree.OneMedium(medium="print") | tree.WrittenAnswer(lines=0):
                return []
            case tree.OneMedium():
                return self.children(child.children)
            case tree.WrittenAnswer():
                prompt = shortened(self.words or self.earlier)
                return [self.box(child.lines, prompt, plain_text(child.children))]
            case tree.Exercise():
                self.questions.append(FormQuestion(child, title_of(child)))
                inner = Walker(self.questions, self.questions[-1])
                return [child.holding(inner.children(child.children))]
            case tree.Value(value=Table() as table):
                return [replace(child, value=self.table(table))]
            case tree.Value(value=Drawing() as drawing):
                return [child, *self.instead_of(drawing)]
            case tree.Value():
                return [replace(child, value=self.value(child.value))]
            case tree.Element(tag="table"):
                return [self.typed_table(child)]
            case tree.Section() if not self.question.number:
                self.question.title = words_of(child.children)
        done = child.holding(self.children(child.children))
        if isinstance(child, tree.Paragraph | tree.Section) or has_tag(child, "li", "td", "th"):
            self.earlier, self.words = self.words.strip(f"{GAP} \n") or self.earlier, ""
        return [done]

    def value(self, value: object) -> object:
        match value:
            case Answer() | Blank():
                prompt = comma().join(filter(None, [self.cell, last_sentences(self.words)]))
                answer = value if isinstance(value, Answer) else None
                self.words += GAP
                return Entry(value.room, *self.add(prompt or self.question.title, answer))
            case Phrase():
                return Phrase(tuple(map(self.value, value.parts)))
            case Strong():
                return Strong(self.value(value.value))
        self.words += "" if isinstance(value, Display) else said(value)
        return value

    def table(self, table: Table) -> Table:
        head, unnamed = list(map(said, table.head)), []

        def filled(number: int, row: Sequence[object]) -> tuple[object, ...]:
            start, name = len(self.question.fields), said(row[0]) if row else ""
            cells = tuple(
                self.in_cell(place_in_table(head, name, number, column)).value(cell)
                if isinstance(cell, Answer | Blank | Phrase | Strong)
                else cell
                for column, cell in enumerate(row)
            )
            if 0 < number <= len(table.rows) and all(isinstance(each, Answer) for each in row):
                unnamed.append([each.id for each in self.question.fields[start:]])
            return cells

        top, *rows, foot = map(
            filled, range(len(table.rows) + 2), (table.head, *table.rows, table.foot)
        )
        if len(unnamed) > 1:
            self.question.tables.append(unnamed)
        return replace(table, head=top, rows=tuple(rows), foot=foot)

    def typed_table(self, table: tree.Element) -> tree.Node:
        """One that was written in Markdown."""
        rows = [only(e.children, tree.Node) for e in tree.walk(table.children) if has_tag(e, "tr")]
        head = [words_of(cell.children) for cell in rows[0]]
        places = (
            place_in_table(head, words_of(row[0].children), number, column)
            for number, row in enumerate(rows)
            for column in range(len(row))
        )

        def filled(node: tree.Node) -> tree.Node:
            if has_tag(node, "td", "th"):
                return node.holding(self.in_cell(next(places)).children(node.children))
            return node

        return table.holding(tree.rewritten(table.children, filled))

    def in_cell(self, place: str) -> "Walker":
        return Walker(self.questions, self.question, cell=place)

    def instead_of(self, drawing: Drawing) -> Sequence[Child]:
        answers = answers_in(dict(drawing.data))
        if not (drawing.to_draw_on or answers):
            return []
        advice = _("You cannot draw on this picture. Use paper, or say here what you would put.")
        note = tree.Paragraph(children=(tree.Element(tag="em", children=(advice,)),))
        prompt = _("What you would put on the picture")
        return [note, self.box(LINES_FOR_A_DRAWING, prompt, "; ".join(map(spoken, answers)))]
