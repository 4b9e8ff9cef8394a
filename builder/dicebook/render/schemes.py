"""From worksheets to the scheme that marks them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from dicebook.document import fields
from dicebook.document.decks import Deck
from dicebook.document.documents import Document
from dicebook.document.tree import Exercise, Reference, walk
from dicebook.document.views import is_a_reason, plain_text, spoken
from dicebook.kit.exercises import Answer
from dicebook.kit.language import N_, _, current, speaking
from dicebook.kit.values import Faces, Phrase, Sentence, Strong, Word
from dicebook.marking.matching import Piece, Value
from dicebook.marking.numbers import choices, folded
from dicebook.marking.scheme import Field, Question, Scheme, Sheet, Worksheet, written
from dicebook.render.printables import Copy

MOST_WORDS = 4  # in an answer that every pupil can be expected to word alike
# Translators: any of these, in a question or a heading, shows that it asks for a percentage.
IN_PER_CENT = N_("percentage, (%)")


def pieces(value: object) -> Iterator[Piece]:
    match value:
        case Phrase():
            for part in value.parts:
                yield from pieces(part)
        case Strong():
            yield from pieces(value.value)
        case Word() | Sentence() | Faces():
            yield value
        case _:
            yield spoken(value)


def flattened(value: object) -> Value:
    found: list[Piece] = []
    for plain, run in groupby(pieces(value), lambda piece: type(piece) is str):
        alike = list(run)
        found += ["".join(map(str, alike))] if plain else alike
    return tuple(found)


def is_closed(answer: Answer) -> bool:
    if answer.rule == "written" or is_a_reason(answer) or not spoken(answer).strip():
        return False
    wording = (each for each in flattened(answer.value) if type(each) is str)
    items = (item for each in wording for item in re.split("[,;]", each))
    return all(len(re.findall(r"[^\W\d]+", item)) <= MOST_WORDS for item in items)


def ways_to_type(value: object, prompt: str) -> list[Value]:
    """A bare number of per cent may be typed with the sign."""
    asked = folded(prompt.rpartition(fields.GAP)[2])
    if type(value) is int and any(each in asked for each in choices(IN_PER_CENT)):
        return [flattened(value), (f"{value}%",)]
    return [flattened(value)]


def field_of(field: fields.FormField, lowest_terms: bool) -> Field:
    answer = field.answer
    if not answer or not is_closed(answer):
        return Field(field.id, field.prompt, spoken(answer) if answer else field.model)
    return Field(
        field.id,
        field.prompt,
        spoken(answer),
        [way for each in (answer.value, *answer.also) for way in ways_to_type(each, field.prompt)],
        [(way, e.cause) for e in answer.slips for way in ways_to_type(e.value, field.prompt)],
        answer.rule == "any_order",
        answer.rule == "lowest_terms" or (lowest_terms and isinstance(answer.value, Fraction)),
    )


def question_of(question: fields.FormQuestion, lowest_terms: bool) -> Question:
    found = [field_of(each, lowest_terms) for each in question.fields]
    closed = {each.id for each in found if each.right}
    halves = [each.id for each in question.fields if each.answer and each.answer.in_a_share]
    shares = [pair for pair in list(pairwise(halves))[::2] if closed.issuperset(pair)]
    tables = [rows for rows in question.tables if all(map(closed.issuperset, rows))]
    return Question(question.number, question.title, found, shares, tables)


def questions_of(sheet: Document) -> list[Question]:
    lowest_terms = sheet.meta.get("lowest_terms", False)
    return [question_of(each, lowest_terms) for each in fields.fillable(sheet.body).questions]


def for_the_teacher(asked: Question, original: Question) -> Question:
    """A translated question's answers, with all that is said about them in the class's language."""

    def described(theirs: Field, ours: Field) -> Field:
        causes = ours.slips if len(ours.slips) == len(theirs.slips) else theirs.slips
        slips = [(wrong, why) for (wrong, _a), (_b, why) in zip(theirs.slips, causes, strict=True)]
        return theirs._replace(
            prompt=ours.prompt, key=ours.key, slips=slips, untranslated=ours.right
        )

    if len(asked.fields) != len(original.fields):
        return asked
    found = list(map(described, asked.fields, original.fields))
    return asked._replace(title=original.title, fields=found)


def sheet_of(copy: Copy) -> Sheet:
    if not (copy.language and copy.original):
        return Sheet(copy.code, copy.pupil, questions_of(copy.document))
    with speaking(copy.language):
        asked = questions_of(copy.document)
    originals = {each.number: each for each in questions_of(copy.original)}
    questions = [for_the_teacher(each, originals.get(each.number, each)) for each in asked]
    return Sheet(copy.code, copy.pupil, questions, copy.language.tag)


def slide_of(deck: Deck, number: int) -> dict[str, object]:
    return {"number": number, "title": plain_text(deck.slides[number].title)}


def lesson_and_slide(deck: Deck, number: int) -> str:
    lesson = deck.document.number
    return _("Lesson {lesson}, slide {number}: {title}", lesson=lesson, **slide_of(deck, number))


def taught_on(exercise: Exercise, sheet: Document, decks: Mapping[int | None, Deck]) -> str:
    """A slide if any has it, or the first lesson that a quiz's key names, or else its chapter.

    In that lesson, the slide for a question with the same id serves for the quiz's too.
    """
    own = decks.get(sheet.number) if sheet.number else None
    if own and (number := own.teaching(exercise.id)):
        return _("Slide {number}: {title}", **slide_of(own, number))
    name = f"{sheet.name}/{exercise.id}"
    if found := [lesson_and_slide(deck, n) for deck in decks.values() for n in deck.naming(name)]:
        return "\n".join(found)
    for node in walk(exercise.children, Reference):
        if node.key.startswith("number:"):
            lesson = plain_text(node.children)
            if (deck := decks.get(int(lesson))) and (number := deck.teaching(exercise.id)):
                return lesson_and_slide(deck, number)
            return _("Lesson {number}", number=lesson)
    return _("Chapter {number}", number=sheet.number) if own else ""


def title_of(sheet: Document) -> str:
    if not sheet.number:
        return sheet.title
    return _("Worksheet {number}: {title}", number=sheet.number, title=sheet.title)


def scheme_file(copies: Sequence[Copy], decks: Mapping[int | None, Deck]) -> bytes:
    """For a class's copies of a worksheet, or for a website's one copy of each."""
    worksheets = []
    for _name, run in groupby(copies, lambda copy: copy.document.name):
        alike = list(run)
        keyed = [copy.in_the_key.document for copy in alike]
        first = keyed[0]
        exercises = {each.number: each for sheet in keyed for each in sheet.exercises}
        places = {number: taught_on(each, first, decks) for number, each in exercises.items()}
        sheets = list(map(sheet_of, alike))
        public = not alike[0].place and not alike[0].pupil
        worksheets.append(Worksheet(first.number, title_of(first), places, sheets, public))
    others = {copy.language.tag: copy.language for copy in copies if copy.language}
    return written(Scheme(current.get(), worksheets, list(others.values())))
