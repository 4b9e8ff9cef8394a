"""A language as a build uses it: the project's catalogue for it, and Babel's rules for numbers."""

import gettext
import io
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from dicebook.build.cache import Cache, digest
from dicebook.build.project import Project
from dicebook.document.problems import BookError, Problem, Problems
from dicebook.kit.language import GAP, Language, Numerals

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = "content/languages"


def catalogues_for(project: Project, tag: str) -> list[str]:
    """The general before the particular: es.po, then es-MX.po."""
    parts = tag.lower().split("-")
    named = {name.lower().replace("_", "-"): name for name in project.files}
    wanted = (f"{FOLDER}/{'-'.join(parts[: n + 1])}.po" for n in range(len(parts)))
    return [named[each] for each in wanted if each in named]


def language_of(project: Project, tag: str, cache: Cache) -> Language:
    """Remembered, since Babel is slow to start."""
    names = catalogues_for(project, tag)
    call = digest("language", tag, *(project.files[name] for name in names))
    found: Language = cache.remember(call, partial(compile_language, project, tag, names))
    return found


def compile_language(project: Project, tag: str, names: list[str]) -> Language:
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    if names:
        write_mo(compiled, merged(project, names))
    return Language(tag, numerals_of(tag), compiled.getvalue())


def numerals_of(tag: str) -> Numerals:
    from babel import Locale, UnknownLocaleError, numbers

    parts = tag.split("-")
    while parts:
        try:
            locale = Locale.parse("_".join(parts))
        except (UnknownLocaleError, ValueError):
            parts.pop()
            continue
        percent = locale.percent_formats[None]
        return Numerals(
            numbers.get_decimal_symbol(locale),
            # The book's fonts have no narrow no-break space.
            numbers.get_group_symbol(locale).replace("\u202f", "\u00a0"),
            locale.decimal_formats[None].grouping,
            f"{percent.prefix[0]}{{}}{percent.suffix[0]}".replace("\u202f", "\u00a0"),
        )
    return Numerals()


def read_catalogue(project: Project, name: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(io.StringIO(project.read(name)), abort_invalid=True)
    except PoFileError as error:
        raise BookError(str(Problem(name, error.lineno + 1, "This line cannot be read."))) from None
    catalogue.charset = "utf-8"
    return catalogue


def merged(project: Project, names: list[str]) -> "Catalog":
    """Only what has been translated, and is not marked as out of date."""
    from babel.messages import Catalog

    whole, problems = Catalog(fuzzy=False), Problems()
    for name in names:
        catalogue = read_catalogue(project, name)
        try:
            gettext.c2py(catalogue.plural_expr)
        except ValueError:
            problems.within(name)(1, "The rule after 'Plural-Forms:' cannot be read.")
        if name == names[0] or any(each.pluralizable for each in catalogue):
            whole.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
        for message in catalogue:
            if message.id and all(forms_of(message.string)) and not message.fuzzy:
                for fault in faults_in(message):
                    problems.within(name)(message.lineno or 1, fault)
                whole.delete(message.id, message.context)
                whole[message.id] = message
    problems.check()
    return whole


def forms_of(wording: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(wording) if isinstance(wording, tuple | list) else (wording or "",)


def faults_in(message: "Message") -> Iterator[str]:
    """A plural form may say its number in words, as in "one die"."""
    gaps = {gap for form in forms_of(message.id) for gap in GAP.findall(form)}
    counted = {"count"} if message.pluralizable else set()
    for form in forms_of(message.string):
        used = set(GAP.findall(form))
        for gap in sorted(used - gaps - counted):
            yield f"This translation has a gap, {{{gap}}}, that the English does not."
        for gap in sorted(gaps - used - counted):
            yield f"This translation leaves out the gap {{{gap}}}."
