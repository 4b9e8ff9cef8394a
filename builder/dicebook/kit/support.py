"""What support sheets share: less to read, a first row done, and counts in place of fractions."""

from collections.abc import Iterable

from dicebook.kit.exercises import Blank, blank
from dicebook.kit.language import _
from dicebook.kit.study import Study
from dicebook.kit.values import Passage, Phrase, Strong, Table, phrase, table
from dicebook.model.text import START, Tokens

__all__ = ["holding", "out_of", "tally_frame", "worked"]


def out_of(part: object, total: object) -> Phrase:
    """A chance as two counts. Either may be a blank."""
    return phrase("{part} out of {total}", part=part, total=total)


def holding(study: Study, *wanted: str | Tokens) -> Passage:
    """Every sentence that has one of these tokens or runs, so their counts are still the cards'."""
    runs = [(each,) if isinstance(each, str) else each for each in wanted]

    def has_one(sequence: Tokens) -> bool:
        line = (START, *study.text.closed(sequence))
        return any(line[n : n + len(run)] == run for run in runs for n in range(len(line)))

    return study.quoting(filter(has_one, study.text.sequences))


def worked(label: object, *cells: object) -> list[object]:
    """A table's row that is filled in already. It must answer nothing else on the sheet."""
    return [phrase("Example: {label}", label=label), *map(Strong, cells)]


def tally_marks(count: int) -> str:
    fives, rest = divmod(count, 5)
    return "\u2003".join("/" * size for size in [*[5] * fives, rest] if size)


def tally_frame(
    heading: object, rows: Iterable[tuple[object, int]], examples: Iterable[tuple[object, int]] = ()
) -> Table:
    """A row for each thing to count, with room for marks and a blank for their number."""
    done = (worked(label, tally_marks(count), count) for label, count in examples)
    to_do = ([label, Blank("word"), blank(count)] for label, count in rows)
    return table([heading, _("Tally"), _("Count")], [*done, *to_do], align="llc", style="grid")
