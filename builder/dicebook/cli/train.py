"""dicebook train: train the transformer on a text and keep a record of the run."""

import argparse
import math
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dicebook.cli.arguments import add_settings
from dicebook.errors import DicebookError

DEFAULT_MINUTES = 5.0
LARGEST_SEED = 2**32 - 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", metavar="TEXT", type=Path, help="the text to learn from, or - for standard input"
    )
    parser.add_argument(
        "-o", "--out", metavar="RUN.json", type=Path, required=True, help="the record to write"
    )
    add_settings(parser, "encoding")
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--minutes",
        metavar="N",
        type=float,
        default=DEFAULT_MINUTES,
        help="how long to take (default: %(default)g); Ctrl-C stops early and keeps the record",
    )
    length.add_argument(
        "--steps", metavar="N", type=int, help="train for N steps instead, for a repeatable run"
    )
    parser.add_argument(
        "--seed",
        metavar="N",
        type=int,
        default=1,
        help="decides the starting dials and the order of reading (default: %(default)s)",
    )


def check_arguments(args: argparse.Namespace) -> None:
    if not 0 < args.minutes < math.inf:
        raise DicebookError(f"--minutes must be a number above 0, not {args.minutes:g}.")
    if args.steps is not None and args.steps < 1:
        raise DicebookError(f"--steps must be at least 1, not {args.steps}.")
    if not 0 <= args.seed <= LARGEST_SEED:
        raise DicebookError(f"--seed must be from 0 to {LARGEST_SEED}, not {args.seed}.")


@contextmanager
def catching_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Note Ctrl-C instead of raising it, so that it never lands with the dials half turned."""
    presses: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, previous)


def run(args: argparse.Namespace) -> None:
    began = time.monotonic()
    check_arguments(args)

    from tqdm import tqdm

    from dicebook.build.reading.texts import read_text
    from dicebook.build.records import check_writable, write_record
    from dicebook.model.neural.corpus import Corpus
    from dicebook.model.neural.record import Measurement
    from dicebook.model.neural.run import train
    from dicebook.model.neural.settings import TrainingSettings
    from dicebook.model.tokens import tokenise

    source = read_text(args.text, args.encoding)
    for note in source.notes:
        print(note, file=sys.stderr)
    corpus = Corpus(tokenise(source.prose, unit="character"))
    check_writable(args.out)
    minutes = None if args.steps else args.minutes
    settings = TrainingSettings(corpus.shape, steps=args.steps, minutes=minutes)
    print(
        f"Training {settings.shape.parameters:,} parameters on {corpus.held_out.start:,} "
        f"characters, with {len(corpus.held_out):,} held out. Ctrl-C stops and keeps the record.",
        file=sys.stderr,
    )
    with catching_ctrl_c() as pressed:
        with tqdm(
            total=1,
            bar_format="{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}",
            mininterval=0.2 if sys.stderr.isatty() else 10,  # spare a log file
            miniters=0,
            smoothing=0,
        ) as bar:

            def report(progress: float, latest: Measurement) -> None:
                losses = f"loss {latest.train_loss:.2f}, held out {latest.held_out_loss:.2f}"
                bar.set_postfix_str(f"step {latest.step:,}, {losses}", refresh=False)
                bar.n = progress
                bar.update(0)

            record = train(corpus, settings, args.seed, report=report, stop=pressed, began=began)
        write_record(args.out, record)

    steps = record.steps[-1].step
    print(
        f"{'Stopped' if record.interrupted else 'Finished'} at step {steps:,} after "
        f"{record.seconds:.0f} s. Held-out loss {record.final_held_out_loss:.3f} "
        f"(blind guessing: {math.log(settings.shape.vocabulary):.3f}). Wrote {args.out}."
    )
    if record.memorised:
        print(
            f"The held-out loss was lowest at step {record.best.step:,}. After that the network "
            "was memorising the text: a longer text would teach it more.",
            file=sys.stderr,
        )
