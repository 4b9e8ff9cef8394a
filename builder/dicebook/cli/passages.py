"""--passage, for the commands that otherwise count a whole text."""

import argparse

from dicebook.build.reading.texts import read_text
from dicebook.build.settings import READERS, Settings
from dicebook.cli.arguments import checked
from dicebook.kit.study import Study

BOARD = "board"


def add_passage(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--passage",
        dest="counted",
        metavar="LIST|board",
        type=checked(lambda value: value if value == BOARD else READERS["passage"](value)),
        help="count only these sentences, such as 12-20, or those on the board (default: all)",
    )


def counted(args: argparse.Namespace, settings: Settings) -> Study:
    source = read_text(args.text, settings.encoding)
    study = Study(source.prose, source.title, settings.options)
    if not args.counted:
        return study
    from dicebook.kit.passages import named, passage_of

    return (
        passage_of(study, settings.format) if args.counted == BOARD else named(study, args.counted)
    )
