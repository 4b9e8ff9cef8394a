"""The passage of a text that a board holds, and that a class then counts from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dicebook.errors import DicebookError
from dicebook.kit.board_sheets import Board
from dicebook.kit.boards import fits, lay_out
from dicebook.kit.costly import costly
from dicebook.kit.language import ngettext
from dicebook.kit.paper import Format
from dicebook.kit.study import Study
from dicebook.kit.wording import plural
from dicebook.model.choosing import choose
from dicebook.model.excerpt import Excerpt
from dicebook.model.furniture import furniture

# Each board's own model options.
Boards = Sequence[Mapping[str, Any]]

MOST_FURNITURE = 0.2  # of a text that is used whole


def board(study: Study, format: Format, title: str = "") -> Board:
    return lay_out(passage_of(study, format), format, title)


def passage_of(study: Study, format: Format, boards: Boards = ({},), most: int = 0) -> Study:
    """What the teacher chose, or the whole text if these boards of it fit, or its best sentences.

    `most` is a limit on its tokens.
    """
    if format.passage and not study.is_excerpt:
        return named(study, format.passage)
    return study.part(best_passage(study, format.sheets, boards, most))


def named(study: Study, numbers: Sequence[int]) -> Study:
    count = len(study.text.sequences)
    if study.options.unit != "word":
        raise DicebookError("A passage is chosen by its sentences, so the unit must be word.")
    if max(numbers) <= count:
        return study.part(Excerpt(tuple(number - 1 for number in numbers)))
    gaps = {"number": max(numbers), "title": study.title}
    if study.by_lines:
        raise DicebookError(
            ngettext(
                "There is no line {number}: “{title}” has {count} line.",
                "There is no line {number}: “{title}” has {count} lines.",
                count,
                **gaps,
            )
        )
    raise DicebookError(
        ngettext(
            "There is no sentence {number}: “{title}” has {count} sentence.",
            "There is no sentence {number}: “{title}” has {count} sentences.",
            count,
            **gaps,
        )
    )


@costly
def best_passage(study: Study, sheets: int, boards: Boards, most: int) -> Excerpt:
    """Its places are among the study's own sequences."""
    text = study.text

    def holds(some: Excerpt) -> bool:
        part = study.part(some)
        short = not most or part.tokens <= most
        return short and all(fits(part.using(**each), sheets) for each in boards)

    everything = Excerpt(tuple(range(len(text.sequences))))
    whole_fits = holds(everything)
    if whole_fits and (text.unit != "word" or study.is_excerpt):
        return everything
    if text.unit == "word":
        is_furniture = furniture(study.prose, (study.parent or study).text, study.options.tokenise)
        if whole_fits:
            story = Excerpt(
                tuple(n for n in everything.places if not is_furniture(text.sequences[n]))
            )
            unwanted = text.tokens - story.of(text).tokens
            cluttered = story.places and unwanted > max(MOST_FURNITURE * text.tokens, 20)
            return story if cluttered and holds(story) else everything
        for wanted in (lambda each: not is_furniture(each), bool):
            if places := choose(text, wanted, lambda some: holds(Excerpt(some)), sheets):
                return Excerpt(places)
    return opening(study, holds, sheets)


def opening(study: Study, holds: Callable[[Excerpt], bool], sheets: int) -> Excerpt:
    """The start of the shortest sequence, when not even that fits whole."""
    lengths = list(map(len, study.text.sequences))
    place = lengths.index(min(lengths))
    length = min(lengths[place], (150 if study.options.unit == "word" else 1000) * sheets)
    while length and not holds(Excerpt((place,), length)):
        length = length * 3 // 4
    if not length:
        raise DicebookError(
            f"Not even one word of {study.name} fits on {plural(sheets, 'sheet')}. "
            "Allow more with --sheets."
        )
    return Excerpt((place,), length)
