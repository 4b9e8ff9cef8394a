"""dicebook pack: a class set of worksheets for one lesson, with everything needed to teach it."""

import argparse
from pathlib import Path

from dicebook.build.class_sheets import class_sheets
from dicebook.build.edition import evaluate
from dicebook.build.pack import COPY_ORDER, MOST_PUPILS, plan_pack
from dicebook.build.production import Production, import_libraries
from dicebook.build.publish import check_folder, publish
from dicebook.build.reading.class_list.pupils import read_class_list
from dicebook.build.workers import workers
from dicebook.cli.arguments import checked, settings_of
from dicebook.cli.build import add_edition_arguments, lack_remark, sources_of
from dicebook.cli.engines import bulk_engine
from dicebook.cli.progress import ProgressBar, tell
from dicebook.document import front_matter
from dicebook.errors import DicebookError
from dicebook.kit.wording import plural
from dicebook.model.options import whole

CROWD = 120  # pupils


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lesson",
        metavar="N",
        type=checked(front_matter.lesson),
        required=True,
        help="its number or name",
    )
    parser.add_argument(
        "--pupils",
        metavar="N",
        type=checked(whole(1, MOST_PUPILS)),
        help=f"up to {MOST_PUPILS} (default: as many as --names lists)",
    )
    parser.add_argument(
        "--names",
        "--class-list",
        metavar="FILE",
        type=Path,
        help="a class list, as .txt, .csv, .xlsx, .docx or .rtf, to put names on the sheets",
    )
    parser.add_argument(
        "--name-column",
        metavar="COLUMN",
        default="",
        help="the list's column of names, by heading, number or letter; or two, such as B,A",
    )
    parser.add_argument(
        "--name-tab", metavar="TITLE", default="", help="the workbook's tab that holds the class"
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True)
    add_edition_arguments(parser)


def class_of(args: argparse.Namespace) -> list[str]:
    if not args.names and not args.pupils:
        raise DicebookError("Say how many sheets to make, with --pupils N or --names FILE.")
    if not args.names:
        if args.name_column or args.name_tab:
            raise DicebookError("--name-column and --name-tab need a class list: add --names FILE.")
        return [""] * int(args.pupils)
    encoding = settings_of(args).encoding
    names, remarks = read_class_list(args.names, args.name_column, args.name_tab, encoding)
    tell(f"Read {plural(len(names), 'name')} from {args.names}:")
    tell("\n".join([*(f"{n:4}  {name}" for n, name in enumerate(names, 1)), *remarks]))
    if len(names) > (most := args.pupils or MOST_PUPILS):
        limit = "--pupils is" if args.pupils else "a pack holds at most"
        raise DicebookError(f"{args.names} lists {len(names):,} pupils, but {limit} {most}.")
    return names + [""] * ((args.pupils or 0) - len(names))


def run(args: argparse.Namespace) -> None:
    names, engine = class_of(args), bulk_engine(args)
    sources = sources_of(args)
    lesson = sources.contents.lesson(args.lesson)
    check_folder(args.out, sources.paths, sources.setup.project.folders)
    # Only the sheets and their key take long, and for a crowd both at once take too much memory.
    most = 1 if len(names) > CROWD else 2
    with ProgressBar() as progress, workers(sources.setup.cache, progress, most) as team:
        team.meanwhile(import_libraries)
        edition, sheets = class_sheets(evaluate(sources, [lesson.name]), lesson, len(names))
        files = Production(edition, plan_pack(edition, sheets, names, engine), team).everything()
    publish(args.out, files, owner="pack")
    if sheets[0].lack:
        tell(lack_remark(sheets[0]))
    tell(f"Wrote the pack to {args.out}.")
    print(files[COPY_ORDER].decode(), end="")
