"""dicebook pack: a class set of worksheets for one lesson, with everything needed to teach it."""

import argparse
from pathlib import Path

from dicebook.build.pack import MOST_PUPILS, make_pack
from dicebook.build.publish import publish
from dicebook.build.reading.class_list.pupils import read_class_list
from dicebook.build.workers import workers
from dicebook.cli.arguments import checked, settings_of
from dicebook.cli.build import add_edition_arguments, edition_of, lack_remark
from dicebook.cli.progress import ProgressBar, tell
from dicebook.errors import DicebookError
from dicebook.lessons.wording import plural
from dicebook.model.options import whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lesson", metavar="N", type=checked(whole(1, 99)), required=True)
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
    names = class_of(args)
    args.lessons = (args.lesson,)
    edition = edition_of(args)
    edition.check_output(args.out)
    with ProgressBar() as progress, workers(edition.cache, progress) as team:
        pack = make_pack(edition, team, args.lesson, names)
    publish(args.out, pack.files, owner="pack")
    if pack.sample.lack:
        tell(lack_remark(pack.sample))
    tell(f"Wrote the pack to {args.out}.")
    print(pack.order, end="")
