"""--engine, and what sets the PDFs when it is not given."""

import argparse
from typing import get_args

from dicebook.cli.progress import tell
from dicebook.render.pdf import USUAL, Engine, Engines, can_load, has_pluto, load


def add_engine(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=get_args(Engine),
        help="what sets the PDFs: weasyprint tags them for screen readers, plutoprint is quicker",
    )


def bulk_engine(args: argparse.Namespace) -> Engine:
    return engines_of(args).bulk if args.engine or not has_pluto() else USUAL.bulk


def engines_of(args: argparse.Namespace) -> Engines:
    if only := args.engine or (None if has_pluto() else USUAL.published):
        load(only)
        return Engines(only, only)
    if can_load(USUAL.published):
        return USUAL
    tell("Pango was not found, so PlutoPrint sets the PDFs, without tags for screen readers.")
    return Engines(USUAL.bulk, USUAL.bulk)
