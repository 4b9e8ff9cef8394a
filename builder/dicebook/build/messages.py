"""Finding the messages in Python, templates and scripts, without running any of them."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from jinja2.ext import babel_extract

from dicebook.build import gameboards, languages
from dicebook.build.project import PACKAGE, Project
from dicebook.render import messages

KEYWORDS = {**DEFAULT_KEYWORDS, "phrase": None, "nphrase": (1, 2)}
READERS = {".py": "python", ".js": "javascript", ".html": babel_extract, ".jinja": babel_extract}
OPTIONS = {"silent": "false", "template_string": True, "parse_template_string": True}


def found_in(files: Iterable[tuple[str, Path]]) -> Catalog:
    catalogue = Catalog(project="dicebook", fuzzy=False, header_comment="")
    for name, path in files:
        with path.open("rb") as file:
            found = extract(READERS[path.suffix], file, KEYWORDS, ["Translators:"], OPTIONS)  # type: ignore[arg-type]
            for line, message, comments, context in found:
                catalogue.add(
                    message, None, [(name, line)], auto_comments=comments, context=context
                )
    return catalogue


def theme_files(project: Project, *endings: str) -> Iterator[tuple[str, Path]]:
    for name, path in project.files.items():
        if name.startswith(("site/", "figures/")) and path.suffix in endings:
            yield name, path


def template(project: Project) -> Catalog:
    """Every message, with no translations."""
    ours = [(each.relative_to(PACKAGE.parent), each) for each in sorted(PACKAGE.rglob("*.py"))]
    own = [(each.relative_to(project.root), each) for each in project.python]
    code = [(name.as_posix(), path) for name, path in ours + own]
    catalogue = found_in([*code, *theme_files(project, ".html", ".jinja", ".js")])
    for message in gameboards.messages(project):
        catalogue.add(message, None, [(gameboards.FILE, 1)])
    return catalogue


def updated(project: Project, name: str, tag: str) -> tuple[bytes, int]:
    """A catalogue's file with today's messages, and how many are left to translate.

    A translation whose English has gone is kept at the end, as a comment.
    """
    if name in project.files:
        catalogue = languages.read_catalogue(project, name)
    else:
        catalogue = Catalog(
            tag.replace("-", "_"), project="dicebook", fuzzy=False, header_comment=""
        )
    catalogue.update(template(project), update_creation_date=False)
    file = io.BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    wanting = (each for each in catalogue if each.fuzzy or not all(languages.forms_of(each.string)))
    return file.getvalue(), sum(bool(each.id) for each in wanting)


def key_of(message: Message) -> str:
    """As gettext has it, with any context in front."""
    english = languages.forms_of(message.id)[0]
    return f"{message.context}\x04{english}" if message.context else english


def script(project: Project, tag: str) -> bytes:
    """Only the scripts' own messages, since the others include the wording of the keys."""
    catalogue = languages.merged(project, languages.catalogues_for(project, tag))
    used = found_in(theme_files(project, ".js"))
    wanted = (catalogue.get(each.id, each.context) for each in used if each.id)
    pairs = [(key_of(each), languages.forms_of(each.string)) for each in wanted if each]
    return messages.script(pairs, catalogue.plural_expr).encode()
