"""dicebook messages: a catalogue of the pages' own words, to translate."""

import argparse
from pathlib import Path

from dicebook.cli.arguments import checked
from dicebook.cli.progress import tell
from dicebook.model.options import language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tag", metavar="TAG", type=checked(language), help="such as cy or pt-BR")


def run(args: argparse.Namespace) -> None:
    from dicebook.build.files import write_atomically
    from dicebook.build.languages import FOLDER
    from dicebook.build.messages import updated
    from dicebook.build.project import Project
    from dicebook.kit.wording import plural

    name = f"{FOLDER}/{args.tag}.po"
    catalogue, left = updated(Project(Path.cwd()), name, args.tag)
    write_atomically(Path(name), catalogue)
    tell(f"Wrote {name}, with {plural(left, 'message')} to translate.")
