"""A gameboard: rules, cards and writing lines, dealt onto as few sheets as will hold them.

Sizes are in points, and agree with site/board.css.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dicebook.errors import DicebookError
from dicebook.kit.cards import Card, Cards, balanced, card, deal, faces_width, width_of
from dicebook.kit.costly import costly
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.paper import PRINTABLE, USUAL_SHEETS, Format
from dicebook.kit.rules import Rules, rules
from dicebook.kit.study import HAND_TOKENS, Study
from dicebook.kit.values import Faces, Phrase, Word
from dicebook.kit.wording import plural
from dicebook.model.game import Odds

ROWS_ON_A_SHEET = 260  # more than ever fit, for turning a novel away at once

TITLES = {
    "equal": N_("The equal-chance game"),
    "frequency": N_("The frequency game"),
    "followers": N_("The follower game"),
}


@dataclass(frozen=True)
class BoardSheet:
    cards: Cards
    lines: int  # to write on


@dataclass(frozen=True)
class Board:
    title: str
    source: str
    code: str
    odds: Odds
    rules: Rules
    sheets: tuple[BoardSheet, ...]
    size: int  # of the type on the cards
    format: Format
    budget: int = 0  # of its excerpt, if the text had to be shortened

    def part_of(self, study: Study) -> Study:
        """As much of the text that the board was made from as is on it."""
        return study.shortened(self.budget) if self.budget else study


def source_of(study: Study) -> str:
    return ngettext(
        "Counted from {text}: {count} token, {distinct} distinct.",
        "Counted from {text}: {count} tokens, {distinct} distinct.",
        study.tokens,
        text=study.name,
        distinct=study.distinct,
    )


def pieces(value: object) -> Iterable[float]:
    """The widths of the parts of a phrase that no line break can split."""
    if isinstance(value, Phrase):
        return [width for part in value.parts for width in pieces(part)]
    if isinstance(value, Faces):
        return [faces_width(value)]
    if isinstance(value, Word):
        return [width_of(value.label) + 0.9]
    return [0.98 * width_of(word) + 0.27 for word in str(value).split()]


def lines_in(value: object, width: float) -> int:
    lines, used = 1, 0.0
    for piece in pieces(value):
        if used and used + piece > width:
            lines, used = lines + 1, 0
        lines += int(piece // width)
        used += piece % width
    return lines


def heading_height(study: Study, how: Rules, width: float) -> float:
    """In ems: the title, its source, the three steps, and the example with its notes."""
    steps = max(lines_in(step, width / 3 - 3.2) for step in how.steps)
    below = lines_in(Phrase((_("Example."), how.example)), width - 1.6)
    below += lines_in(" ".join(how.notes), width - 1.6) if how.notes else 0
    return 2.7 + 1.3 * lines_in(source_of(study), width) + 1.35 * steps + 1.4 * below + 2.9


def paginate(
    deck: list[Card], top: float, size: int, lines: int, format: Format
) -> list[BoardSheet] | None:
    """The deck on sheets in type of one size, or None if it takes too many."""
    width, height = PRINTABLE[format.paper]
    base = format.size
    foot, line, label = 1.7 * base, 2.2 * base, 1.5 * base
    sheets: list[BoardSheet] = []
    while len(sheets) < format.sheets:
        room = height - foot - (2.6 * base if sheets else top * base)
        tall = min(room, height / 2) / size if len(deck) > 1 else 0
        spare = room - label - lines * line
        if not deal(deck, width / size, spare / size, tall)[1]:
            dealt = balanced(deck, width / size, tall) if deck else Cards((), width / size)
            if dealt.height * size > spare:
                dealt = deal(deck, width / size, spare / size, tall)[0]
            return [*sheets, BoardSheet(dealt, int((room - label - dealt.height * size) // line))]
        dealt, left = deal(deck, width / size, room / size, tall)
        if not left:  # only the lines do not fit, so let some cards keep them company
            dealt, left = deal(deck, width / size, spare / size, tall)
        deck = left
        sheets.append(BoardSheet(dealt, int(max(room - label - dealt.height * size, 0) // line)))
    return None


def lay_out(study: Study, format: Format, title: str = "") -> Board | None:
    """A board of exactly this text, in the largest type that costs no extra sheet."""
    most = format.sheets * ROWS_ON_A_SHEET
    if study.distinct > most or sum(map(len, study.game.model.counts.values())) > 8 * most:
        return None
    game = study.game
    deck = [card(game, context) for context in game.model.contexts]
    if sum(len(each.rows) for each in deck) > most:
        return None
    how = rules(game, ((context, game.table(context)) for context in game.model.contexts))
    top = heading_height(study, how, PRINTABLE[format.paper][0] / format.size)
    size = format.size
    sheets = paginate(deck, top, size, 1, format)
    if sheets is None:
        return None
    # Three lines to write on are better than one, but not worth another sheet.
    roomy = paginate(deck, top, size, 3, format)
    sheets = roomy if roomy and len(roomy) == len(sheets) else sheets
    # A lone table looks best in two columns, if they fit at all.
    widest = max(each.width for each in deck)
    if len(deck) == 1 and 2 * (widest + 4) * size <= PRINTABLE[format.paper][0]:
        widest = 2 * widest + 1
    while size < format.size + 7 and widest * (size + 1) <= PRINTABLE[format.paper][0]:
        larger = paginate(deck, top, size + 1, 3, format)
        if larger is None or len(larger) > len(sheets):
            break
        size, sheets = size + 1, larger
    title = title or _(TITLES[game.model.kind])
    return Board(title, source_of(study), study.code, game.odds, how, tuple(sheets), size, format)


@costly
def board(study: Study, format: Format, title: str = "") -> Board:
    """A board of the whole text or, if that would take too many sheets, of a stated excerpt."""
    budget = (
        HAND_TOKENS * format.sheets // USUAL_SHEETS * (1 if study.options.unit == "word" else 8)
    )
    made = lay_out(study, format, title)
    while made is None and budget:
        if made := lay_out(study.shortened(budget), format, title):
            return replace(made, budget=budget)
        budget = budget * 3 // 4
    if made is None:
        raise DicebookError(
            f"Not even one word of {study.name} fits on {plural(format.sheets, 'sheet')}. "
            "Allow more with --sheets."
        )
    return made
