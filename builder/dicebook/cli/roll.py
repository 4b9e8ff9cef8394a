"""dicebook roll: sentences from a seed or from real dice, with every throw shown."""

import argparse
import re
from collections.abc import Iterator
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from dicebook.build.settings import Settings
from dicebook.cli.arguments import add_settings, add_text, checked, settings_of
from dicebook.cli.passages import add_passage, counted, in_the_boards_language
from dicebook.cli.progress import tell
from dicebook.cli.tables import context_label, span_label
from dicebook.errors import DicebookError
from dicebook.kit.paper import MOST_SHEETS
from dicebook.kit.prompts import no_table, prompt_tokens
from dicebook.kit.study import Study
from dicebook.kit.values import Faces, visible
from dicebook.kit.wording import plural, points
from dicebook.model.branches import branches
from dicebook.model.dice import Reading
from dicebook.model.faces import DiceTable, Span
from dicebook.model.moves import moves
from dicebook.model.options import whole
from dicebook.model.sampling import LINE_LIMIT, Play, Recorded, Turn, play, seeded
from dicebook.model.tokens import spell

if TYPE_CHECKING:
    from dicebook.kit.boards import Layout

LONG_LINE = 100


def rolls(written: object) -> list[int]:
    coin = {"h": "1", "t": "2"}
    faces = [coin.get(face, face) for face in re.split(r"[\s,;-]+", str(written).lower()) if face]
    for face in faces or [""]:
        if not re.fullmatch(r"[0-9]{1,3}", face):
            raise DicebookError(f"'{face}' is not a face of a die. Write rolls like 3,5,1.")
    return list(map(int, faces))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    add_settings(source, "seed")
    source.add_argument(
        "--rolls", type=checked(rolls), metavar="3,5,1", help="the faces that real dice showed"
    )
    parser.add_argument(
        "-n",
        "--count",
        type=checked(whole(1, 10**6)),
        metavar="COUNT",
        help="how many sentences (default: 1, or as many as --rolls makes)",
    )
    parser.add_argument("--prompt", metavar="WORDS", default="", help="words to continue from")
    parser.add_argument(
        "--backoff", action="store_true", help="use a shorter context where there is no table"
    )
    parser.add_argument(
        "--limit",
        type=checked(whole(1, 10**6)),
        metavar="N",
        help=f"stop after N tokens (default: {LONG_LINE}, or {LINE_LIMIT} words with no context)",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="show the sentences alone")
    add_passage(parser)
    add_text(parser)


def run(args: argparse.Namespace) -> None:
    settings = settings_of(args)
    options = settings.options
    study = counted(args, settings)
    game = study.game
    layout = printed(study, settings, bool(args.counted)) if args.rolls or args.counted else None
    if args.rolls and not (layout or args.counted):
        tell("This is the whole text. For the part that is on its board, add --passage board.")
    prompt = prompt_tokens(args.prompt, options, game.model.text)
    if explanation := no_table(game.model, prompt):
        if not args.backoff:
            raise DicebookError(f"{explanation} Add --backoff to do that, or change the prompt.")
        tell(explanation)
    if game.odds == "nearest":
        tell(f"Nearest odds: the worst is out by {points(game.worst_error)}.")
    recorded = Recorded(args.rolls) if args.rolls else None
    seed = SystemRandom().randrange(10**6) if args.seed is None else args.seed
    if not recorded and args.seed is None:
        tell(f"Add --seed {seed} to get these rolls again.")
    throw = recorded or seeded(Random(seed))
    usual = LINE_LIMIT if options.unit == "word" and not game.model.memory else LONG_LINE
    for number in range(args.count or (len(args.rolls) if recorded else 1)):
        rolled = play(game, throw, args.limit or usual, prompt, args.backoff)
        if not args.quiet:
            if number:
                print()
            print(*throws(rolled, layout), sep="\n")
        print(spell(rolled.tokens, options.unit))
        if rolled.ending == "limit" and options.unit == "word":
            tell(f"Stopped at {plural(len(rolled.turns), 'token')}, with no closing mark.")
        if rolled.ending == "no rolls":
            tell("The rolls ran out before the end. Throw some more and add them to the list.")
        if (
            recorded
            and (rolled.ending == "no rolls" or not args.count)
            and not (recorded.left and rolled.rolls)
        ):
            break
    if recorded and recorded.left:
        tell(f"{plural(recorded.left, 'roll was', 'rolls were')} left over.")


def printed(study: Study, settings: Settings, chosen: bool) -> "Layout | None":
    """The board that has exactly this text. One of a chosen passage takes the sheets it needs."""
    from dicebook.kit.boards import best_layout, fits

    with in_the_boards_language(settings):
        return (
            best_layout(study) if fits(study, MOST_SHEETS if chosen else settings.sheets) else None
        )


def throws(rolled: Play, layout: "Layout | None") -> Iterator[str]:
    """A line for each throw: the table, what came up, and the row that it hit."""

    def cells(turn: Turn, reading: Reading, span: Span) -> tuple[str, str]:
        if not reading:
            return "no throw", "only row"
        row = on_card(turn.table, reading) if layout else f"row {span_label(turn.table, span)}"
        return f"{turn.table.die.name}: {Faces(turn.table.die, reading).label}", row

    lines = [
        (
            context_label(turn.context),
            *cells(turn, reading, span),
            "roll again" if span.token is None else spell(map(visible, tokens)),
        )
        for turn, tokens in moves(rolled, layout.folding if layout else None)
        for reading, span in turn.hits
    ]
    widths = [max((len(line[n]) for line in lines), default=0) for n in range(3)]
    for *columns, written in lines:
        yield "  " + "  ".join(map(str.ljust, columns, widths)) + f"  -> {written}"


def on_card(table: DiceTable, reading: Reading) -> str:
    """A card has a group for each throw but the one that picks the row."""
    path, low, high, _token = next(
        each
        for each in branches(table)
        if reading[: len(each.path)] == each.path and reading[len(each.path)] <= each.high
    )
    groups = [f"group {face}" for face in path]
    return ", ".join([*groups, f"row {Faces(table.die, (low,), (high,)).label}"])
