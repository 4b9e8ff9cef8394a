"""Every file of a build, made in memory so that an error publishes nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from dicebook.build.edition import Edition
from dicebook.build.files import zipped
from dicebook.build.leaves import Leaves, load_engines
from dicebook.build.rehearsal import rehearse
from dicebook.build.workers import Workers
from dicebook.lessons.wording import plural
from dicebook.render.printables import Copy
from dicebook.render.theme import Page
from dicebook.render.website import Download, Website

# By its usual path, less the ending: what makes a printable, given the path that it is to have.
Makers = dict[str, Callable[[str], Page]]


@dataclass(frozen=True)
class Extras:
    pdf: bool = True
    both_papers: bool = False
    zip: bool = False
    studio: bool = False


def printables(edition: Edition) -> Makers:
    book, press = edition.book, edition.press
    makers: Makers = {"site/print/book": partial(press.volume, documents=book.having("chapter"))}
    if guide := book.having("guide"):
        makers["teacher/guide"] = partial(press.volume, documents=guide, guide=True)
    for name in edition.board_names:
        makers[f"site/print/{name}"] = partial(board_page, edition, name)
    for sheet in book.having("worksheet") + book.having("handout"):
        copies = [Copy(sheet)]
        makers[f"site/print/{sheet.printable}"] = partial(press.sheets, copies=copies)
        if sheet.role == "worksheet":
            makers[f"teacher/keys/{sheet.name}"] = partial(press.sheets, copies=copies, key=True)
    for chapter in book.lessons:
        makers[f"teacher/slides/{chapter.name}"] = partial(press.slides, chapter=chapter)
    return makers


def board_page(edition: Edition, name: str, path: str) -> Page:
    return edition.press.board(path, edition.board(name))


def downloads(edition: Edition) -> Iterator[Download]:
    book = edition.book
    yield Download(
        "book", edition.settings.title, f"The book: {plural(len(book.lessons), 'chapter')}."
    )
    for each in edition.definitions:
        others = tuple(
            ("coin" if die.sides == 2 else die.name, path) for path, die in each.variants.items()
        )
        yield Download(each.path, each.title, f"Board. {each.about}", each.lesson, others)
    for sheet in book.having("worksheet") + book.having("handout"):
        about = f"{sheet.role.title()}. {sheet.meta.get('about', '')}"
        yield Download(sheet.printable, sheet.title, about, sheet.manuscript.lesson)


def other_paper(edition: Edition) -> str:
    return "letter" if edition.settings.paper == "a4" else "a4"


def website(edition: Edition, extras: Extras) -> Website:
    press = edition.press
    return Website(
        press.theme,
        press.imprint,
        edition.book,
        list(downloads(edition)),
        "pdf" if extras.pdf else "html",
        edition.settings.paper,
        other_paper(edition) * extras.both_papers,
        extras.studio,
    )


def on_other_paper(edition: Edition) -> Iterator[Page]:
    """The printables again, in a folder named after the paper. Slides have no paper size."""
    paper = other_paper(edition)
    for path, make in printables(edition.on(paper)).items():
        top = "site/print" if path.startswith("site/") else "teacher"
        if not path.startswith("teacher/slides/"):
            yield make(path.replace(top, f"{top}/{paper}", 1))


def assemble(edition: Edition, workers: Workers, extras: Extras) -> dict[str, bytes]:
    rehearse(edition, workers)
    workers.meanwhile(partial(load_engines, extras.pdf))
    theme, site = edition.press.theme, website(edition, extras)
    files: dict[str, bytes] = {}
    if extras.studio:  # first, so that a failed download is not found after all the other work
        from dicebook.build.studio_files import studio_files

        files |= studio_files(edition)
    pages = [make() for make in site.pages.values()]
    printed = [make(path) for path, make in printables(edition).items()]
    printed += on_other_paper(edition) if extras.both_papers else ()
    leaves = Leaves(theme, workers)
    charts = leaves.charts(pages + printed)
    for page in pages if extras.pdf else pages + printed:
        files[page.path] = page.html.encode()
        files |= {
            f"{page.area}/{name}": data for name, data in leaves.shown_on(page, charts).items()
        }
    for name, path in theme.assets.items():
        files[f"site/{name}"] = files[f"teacher/{name}"] = path.read_bytes()
    if extras.pdf:
        files |= leaves.pdfs(printed, charts)
        names = (each.name for each in site.downloads)
        files |= leaves.previews(
            {f"site/previews/{name}.png": files[f"site/print/{name}.pdf"] for name in names}
        )
    if extras.zip:
        inside = {
            name.removeprefix("site/"): data
            for name, data in files.items()
            if name.startswith("site/")
        }
        files["site.zip"] = zipped(inside)
    return files
