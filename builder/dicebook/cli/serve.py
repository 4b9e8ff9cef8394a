"""dicebook serve: a live preview on this computer."""

import argparse
from pathlib import Path

from dicebook.build.preview import Preview
from dicebook.build.server import serve
from dicebook.cli.arguments import add_settings, checked
from dicebook.cli.build import add_edition_arguments, sources_of
from dicebook.cli.engines import engines_of
from dicebook.cli.progress import tell
from dicebook.errors import DicebookError
from dicebook.model.options import whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="N",
        type=checked(whole(0, 65535)),
        default=8000,
        help="(default: 8000; 0 takes any free port)",
    )
    parser.add_argument("--studio", action="store_true", help="include the in-browser studio")
    add_settings(parser, "lessons")
    add_edition_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.text == Path("-"):
        raise DicebookError("Standard input cannot be watched for changes. Name a file.")
    preview = Preview(Path.cwd(), lambda: sources_of(args), args.studio, engines_of(args))
    serve(preview, args.port, tell)
