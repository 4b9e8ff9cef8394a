"""dicebook build: from one text to everything."""

import argparse
import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from dicebook.cli.arguments import add_model_options, add_settings, settings_of
from dicebook.cli.progress import ProgressBar, tell

if TYPE_CHECKING:
    from dicebook.build.edition import Edition
    from dicebook.document.documents import Document


def add_edition_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text", metavar="FILE", type=Path, help="the text to build from")
    add_settings(parser, "encoding", "paper", "large_print", "level", "sheets", "seed")
    add_model_options(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=Path, default="out", help="(default: out)")
    parser.add_argument(
        "--no-pdf", action="store_true", help="write print-ready HTML, which needs no Pango"
    )
    parser.add_argument(
        "--studio", action="store_true", help="add the in-browser studio (needs npm the first time)"
    )
    parser.add_argument("--both-papers", action="store_true", help="make A4 and Letter printables")
    parser.add_argument("--zip", action="store_true", help="also pack the site into site.zip")
    add_settings(parser, "lessons")
    add_edition_arguments(parser)


def edition_of(args: argparse.Namespace) -> "Edition":
    from dicebook.build.cache import Cache
    from dicebook.build.edition import Edition
    from dicebook.build.project import Project

    return Edition(Project(Path.cwd()), settings_of(args), args.text, Cache())


def run(args: argparse.Namespace) -> None:
    from dicebook.build.assemble import Extras, assemble
    from dicebook.build.earlier import with_earlier_extras, with_earlier_lessons
    from dicebook.build.publish import publish
    from dicebook.build.workers import workers

    began = time.monotonic()
    edition = edition_of(args)
    if args.lessons:
        edition = with_earlier_lessons(edition, args.out)
    edition.check_output(args.out)
    extras = Extras(not args.no_pdf, args.both_papers, args.zip, args.studio)
    asked, extras = extras, with_earlier_extras(extras, args.out)
    tell(f"Working out the book from {edition.library.text.name}.")
    with ProgressBar() as progress, workers(edition.cache, progress) as team:
        files = assemble(edition, team, extras)
    publish(args.out, files)
    if team.pool:  # only then has much been added
        edition.cache.prune()
    for remark in remarks(edition):
        tell(remark)
    if extras != asked or args.lessons not in (None, edition.settings.lessons):
        tell(
            f"{args.out} held more than you asked for, so that was kept and brought up to date. "
            "For only what you asked for, choose a new folder with --out."
        )
    if not extras.studio:
        tell("Add --studio for a page where visitors make boards from their own text.")
    tell(f"Built in {time.monotonic() - began:.1f} s.")
    print(f"For pupils:   {args.out / 'site' / 'index.html'}")
    print(f"To print:     {args.out / 'site' / 'print'}")
    print(f"For teachers: {args.out / 'teacher' / 'index.html'} (has the keys)")


def remarks(edition: "Edition") -> Iterator[str]:
    text = edition.library.text
    if text.hand.is_excerpt:
        yield f"Hand work uses {text.hand.name}."
    if edition.played.is_excerpt:
        path = shlex.quote(str(edition.library.text_path))
        yield f"The whole text is too big for a board, so the boards use {edition.played.name}."
        yield f"To play all of it, print it as a book: dicebook dictionary {path} -o dictionary.pdf"
    for document in edition.book.documents:
        if document.lack and document.role != "guide":
            yield lack_remark(document)


def lack_remark(document: "Document") -> str:
    needs = f"{document.manuscript.path} needs {document.lack}."
    return f"{needs} Your text cannot give that, so it uses {document.study.name}."
