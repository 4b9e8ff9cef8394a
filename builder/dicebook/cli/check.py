"""dicebook check: how a text will play, before anything is printed."""

import argparse
import shutil
import textwrap

from dicebook.build.reading.texts import read_text
from dicebook.cli.arguments import add_settings, add_text, settings_of
from dicebook.kit.passages import board
from dicebook.kit.playability import Checkup
from dicebook.kit.study import Study

LABEL = 17


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, "paper", "large_print", "sheets", "passage")
    add_text(parser)


def run(args: argparse.Namespace) -> None:
    settings = settings_of(args)
    source = read_text(args.text, settings.encoding)
    study = Study(source.prose, source.title, settings.options)
    checkup = Checkup(study, board(study, settings.format), source.notes)
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 100)

    def show(lead: str, text: str) -> None:
        print(textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)))

    print(source.title, end="\n\n")
    for label, finding in checkup.findings:
        show(label.ljust(LABEL), finding)
    for heading, lines in (("Some sentences", checkup.samples), ("What to change", checkup.advice)):
        print(f"\n{heading}")
        for line in lines:
            show("  - ", line)
