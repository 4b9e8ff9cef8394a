"""dicebook pack: a class set of worksheets for each lesson, with everything needed to teach it."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from dicebook.build.class_sheets import class_sheets
from dicebook.build.edition import evaluate
from dicebook.build.head_start import begin_slides, compile_theme
from dicebook.build.pack import FORMATS, Pack
from dicebook.build.publish import check_folder, publish
from dicebook.build.pupils import MOST_PUPILS, Pupil, pupil_with
from dicebook.build.reading.class_list.language_names import english_name
from dicebook.build.reading.class_list.needs import Needs
from dicebook.build.reading.class_list.pupils import read_class_list
from dicebook.build.settings import lessons_in_order, parts_of
from dicebook.build.unit import COPY_ORDER, unit_files
from dicebook.build.workers import workers
from dicebook.cli.arguments import checked, settings_of
from dicebook.cli.build import (
    add_edition_arguments,
    lack_remark,
    slide_remarks,
    sources_of,
    translation_remarks,
)
from dicebook.cli.engines import bulk_engine
from dicebook.cli.progress import ProgressBar, tell
from dicebook.errors import DicebookError
from dicebook.kit.exercises import LEVELS
from dicebook.kit.wording import plural
from dicebook.model.options import one_of, whole

WORKERS = 2  # more would take memory and save little time


def formats(value: object) -> set[str]:
    return {one_of(*FORMATS)(each.strip().lower()) for each in parts_of(value)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lesson",
        metavar="LIST",
        type=checked(lessons_in_order),
        action="extend",
        required=True,
        help="a number or a name; or several, such as 1,3-5,applause, for a folder each",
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
        help="a class list, as .txt, .csv, .xlsx, .docx or .rtf, to put names on the sheets; "
        "it may have the columns Level, Large print and Language",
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
    parser.add_argument(
        "--format",
        metavar=",".join(FORMATS),
        type=checked(formats),
        default="pdf",
        help="besides the PDFs, a file for each pupil in each/",
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True)
    add_edition_arguments(parser)


def class_of(args: argparse.Namespace) -> list[Pupil]:
    settings = settings_of(args)
    unnamed = pupil_with("", Needs(), settings)
    if not args.names and not args.pupils:
        raise DicebookError("Say how many sheets to make, with --pupils N or --names FILE.")
    if not args.names:
        if args.name_column or args.name_tab:
            raise DicebookError("--name-column and --name-tab need a class list: add --names FILE.")
        return [unnamed] * int(args.pupils)
    names, remarks, needs = read_class_list(
        args.names, args.name_column, args.name_tab, settings.encoding
    )
    pupils = [pupil_with(name, own, settings) for name, own in zip(names, needs, strict=True)]
    if any(each._replace(language=None) != Needs() for each in needs):
        remarks += totals(pupils)
    tell(f"Read {plural(len(names), 'name')} from {args.names}:")
    tell("\n".join([*(f"{n:4}  {name}" for n, name in enumerate(names, 1)), *remarks]))
    if len(names) > (most := args.pupils or MOST_PUPILS):
        limit = "--pupils is" if args.pupils else "a pack holds at most"
        raise DicebookError(f"{args.names} lists {len(names):,} pupils, but {limit} {most}.")
    return pupils + [unnamed] * ((args.pupils or 0) - len(names))


def totals(pupils: Sequence[Pupil]) -> Iterator[str]:
    """Enough to check the list by, with no names, since the screen may be the class's."""
    levels = Counter(each.level for each in pupils)
    yield f"Levels: {', '.join(f'{levels[each]} {each}' for each in LEVELS if levels[each])}."
    sizes = sorted(Counter(each.large_print for each in pupils if each.large_print).items())
    yield f"Large print: {', '.join(f'{n} in {size} pt' for size, n in sizes) or 'none'}."


def language_remarks(pack: Pack) -> Iterator[str]:
    """What each language's pupils get, again with no names."""
    ours = pack.edition.sources.language
    usual = english_name(ours.tag) if ours.catalogue else "English"
    for tag, count in Counter(each.language for each in pack.pupils if each.language).items():
        second, who = pack.languages.get(tag), f"{english_name(tag)} ({plural(count, 'pupil')})"
        if not second:
            yield (
                f"{who}: dicebook has no translation, so everything is in {usual}. To add boards "
                f"and word lists, run: dicebook messages {tag} --boards"
            )
        elif second.has_sheets:
            yield f"{who}: the sheet, boards and handouts are translated, and there is a word list."
        elif second.has_word_list:
            yield f"{who}: there are boards and a word list, but the sheet stays in {usual}."


def run(args: argparse.Namespace) -> None:
    pupils, engine = class_of(args), bulk_engine(args)
    sources = sources_of(args)
    lessons = dict.fromkeys(map(sources.contents.lesson, args.lesson))
    check_folder(args.out, sources.paths, sources.setup.project.folders)
    levels, packs = [each.level for each in pupils], []
    with ProgressBar() as progress, workers(sources.setup.cache, progress, WORKERS) as team:
        team.aside(partial(compile_theme, sources.setup, engine))
        slides = {lesson: begin_slides(sources, lesson, team, engine) for lesson in lessons}
        for lesson in lessons:
            usual = evaluate(sources, [lesson.name])
            edition, sheets = class_sheets(usual, lesson, levels)
            if edition is not usual:  # the lesson has moved to the spare text
                slides[lesson] = begin_slides(edition.sources, lesson, team, engine)
            packs.append(Pack(edition, sheets, pupils, engine, args.format))
        files = unit_files(packs, list(slides.values()), team)
    publish(args.out, files, owner="pack")
    said: list[str] = []
    for pack in packs:
        if pack.sheets[0].lack:
            tell(lack_remark(pack.sheets[0]))
        said += [*slide_remarks(pack.edition), *translation_remarks(pack.edition)]
        for second in (each for each in pack.languages.values() if each.has_sheets):
            said += translation_remarks(second.edition)
    for remark in (*dict.fromkeys(said), *language_remarks(packs[0])):
        tell(remark)
    tell(f"Wrote the pack to {args.out}.")
    print(files[COPY_ORDER].decode(), end="")
