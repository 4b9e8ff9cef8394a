"""The marking scheme: every sheet's answers, as plain data and as a file."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.language import Language, Numerals, _
from dicebook.kit.values import Faces, Sentence, Word
from dicebook.marking.matching import Piece, Value
from dicebook.model.dice import Die

SCHEME = "marking.json"
FORMAT = 1


class Field(NamedTuple):
    id: str
    prompt: str
    key: str = ""  # as it is printed, or a model answer
    right: Sequence[Value] = ()  # with none, it is left to the teacher
    slips: Sequence[tuple[Value, str]] = ()  # and their causes
    any_order: bool = False
    lowest_terms: bool = False
    untranslated: Sequence[Value] = ()  # what is right in the class's language, if that is another


class Question(NamedTuple):
    number: str  # or "" for what is outside every question
    title: str
    fields: Sequence[Field]
    shares: Sequence[Sequence[str]] = ()  # pairs of fields that read "3 out of 6"
    tables: Sequence[Sequence[Sequence[str]]] = ()  # rows of fields, to be given in any order


class Sheet(NamedTuple):
    code: str
    pupil: str
    questions: Sequence[Question]
    language: str = ""  # its tag, if it is not the class's


class Worksheet(NamedTuple):
    number: int | None
    title: str
    taught_on: Mapping[str, str]  # slides, one to a line, or a lesson; by the question's number
    sheets: Sequence[Sheet]
    public: bool  # its one sheet is for anyone


class Scheme(NamedTuple):
    language: Language
    worksheets: Sequence[Worksheet]
    others: Sequence[Language] = ()  # that some of its sheets are in


def as_data(part: object) -> object:
    """For JSON, with nothing that is empty."""
    match part:
        case Word():
            return {"token": str(part)}
        case Sentence():
            return {"sentence": part.tokens, "unit": part.unit}
        case Faces():
            return {"die": part.die.sides, "ends": part.ends}
        case Field() | Question():
            needed = (name for name in part._fields if name not in part._field_defaults)
            kept = {*needed, *(name for name in part._fields if getattr(part, name))}
            return {name: as_data(each) for name, each in part._asdict().items() if name in kept}
        case Sheet() | Worksheet():
            return {name: as_data(each) for name, each in part._asdict().items()}
        case tuple() | list():
            return list(map(as_data, part))
    return part


def language_data(language: Language) -> dict[str, object]:
    return {
        "language": language.tag,
        "numerals": astuple(language.numerals),
        "catalogue": b64encode(zlib.compress(language.catalogue)).decode(),
    }


def language_from(data: Any) -> Language:
    point, group, sizes, percent = data["numerals"]
    numerals = Numerals(point, group, tuple(sizes), percent)
    return Language(data["language"], numerals, zlib.decompress(b64decode(data["catalogue"])))


def written(scheme: Scheme) -> bytes:
    data = {
        "format": FORMAT,
        "worksheets": as_data(list(scheme.worksheets)),
        **language_data(scheme.language),
        "others": list(map(language_data, scheme.others)),
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def piece_from(data: Any) -> Piece:
    match data:
        case str():
            return data
        case {"token": str(token)}:
            return Word(token)
        case {"sentence": list(tokens), "unit": unit}:
            return Sentence(tuple(map(str, tokens)), unit)
    return Faces(Die(data["die"]), *(tuple(map(int, end)) for end in data["ends"]))


def value_from(data: Any) -> Value:
    return tuple(map(piece_from, data))


def field_from(data: Any) -> Field:
    field = Field(**data)
    return field._replace(
        right=list(map(value_from, field.right)),
        slips=[(value_from(value), cause) for value, cause in field.slips],
        untranslated=list(map(value_from, field.untranslated)),
    )


def sheet_from(data: Any) -> Sheet:
    questions = [
        Question(**each | {"fields": list(map(field_from, each["fields"]))})
        for each in data["questions"]
    ]
    return Sheet(**data | {"questions": questions})


def read_scheme(name: str, data: bytes) -> Scheme:
    try:
        found = json.loads(data)
        if found["format"] > FORMAT:
            raise DicebookError(
                _(
                    "{file} is in format {format}, from a newer dicebook. Upgrade to use it.",
                    file=name,
                    format=found["format"],
                )
            )
        worksheets = [
            Worksheet(**each | {"sheets": list(map(sheet_from, each["sheets"]))})
            for each in found["worksheets"]
        ]
        return Scheme(language_from(found), worksheets, list(map(language_from, found["others"])))
    except (ValueError, LookupError, TypeError, RecursionError, zlib.error):
        raise DicebookError(
            _(
                "{file} is not a marking scheme, or is damaged. Make the same pack or build again.",
                file=name,
            )
        ) from None
