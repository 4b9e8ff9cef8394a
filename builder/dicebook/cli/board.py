"""dicebook board: one gameboard, as a PDF or as a web page to print."""

import argparse
from pathlib import Path

from dicebook.cli.arguments import add_settings, add_text, settings_of
from dicebook.cli.engines import add_engine, engines_of
from dicebook.cli.progress import tell
from dicebook.errors import DicebookError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--out", metavar="FILE", type=Path, required=True, help="ending in .pdf or .html"
    )
    add_settings(parser, "paper", "large_print", "sheets", "passage")
    parser.add_argument(
        "--form",
        choices=("board", "cups", "map"),
        default="board",
        help="a board for dice, cards to cut out and draw from cups, or an A3 poster",
    )
    add_engine(parser)
    add_text(parser)


def run(args: argparse.Namespace) -> None:
    from dicebook.build import seals
    from dicebook.build.cache import Cache
    from dicebook.build.languages import language_of
    from dicebook.build.project import Project
    from dicebook.build.studies import study_of
    from dicebook.build.themes import theme_of
    from dicebook.kit.language import speaking
    from dicebook.kit.passages import passage_of
    from dicebook.kit.wording import plural
    from dicebook.render.pdf import make_pdf
    from dicebook.render.printables import Press
    from dicebook.render.standalone import standalone

    ending = args.out.suffix.lower()
    if ending not in (".pdf", ".html"):
        raise DicebookError(f"{args.out}: a board's name must end in .pdf or .html.")
    seal = seals.PDF if ending == ".pdf" else seals.HTML
    seals.check_replaceable(args.out, seal, "board", args.text)
    settings = settings_of(args)
    project, cache = Project(Path.cwd()), Cache()
    with speaking(language_of(project, settings.options.language, cache)):
        study = study_of(args.text, settings.options, encoding=settings.encoding)
        press = Press(theme_of(project, cache), settings.imprint, settings.format)
        with settings.blaming("passage"):
            passage = passage_of(study, press.format)
        page = press.game("board.html", passage, args.form)
    if ending == ".pdf":
        data = make_pdf(page.html, "board.html", press.theme.assets, engines_of(args).published)
    else:
        data = standalone(page, press.theme).encode()
    seals.write_sealed(args.out, data, seal, "board")
    if passage.is_excerpt and not settings.passage:
        tell(
            f"The board uses {passage.full_name}, which play best on "
            f"{plural(settings.sheets, 'sheet')}. Choose others with --passage, or allow more "
            "with --sheets."
        )
    tell(f"Wrote {args.out}: {plural(page.sheets, 'sheet')}.")
