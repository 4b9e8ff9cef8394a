"""A volume's title page and its page of rules."""

from collections.abc import Sequence
from math import cos, sin, tau

from dicebook.kit.dictionary import Entry, key, written
from dicebook.kit.values import Strong, say
from dicebook.kit.wording import die_in_full, plural
from dicebook.model.dice import Die
from dicebook.render.dictionary.entries import Setter
from dicebook.render.dictionary.pages import FRONT_PAGES, Bookmark, Layout
from dicebook.render.dictionary.prose import Prose, shortened
from dicebook.render.dictionary.sheet import MARGIN, Sheet
from dicebook.render.dictionary.typesetting import (
    ACCENT,
    SANS,
    SANS_BOLD,
    SERIF,
    SERIF_BOLD,
    SERIF_ITALIC,
    SOFT,
    TINT,
    Style,
    together,
)

Span = tuple[Entry, Entry]  # a volume's first and last

KITE = [(0, -1.15), (0.95, 0.3), (0, 0.95), (-0.95, 0.3)]
CORNERS = {2: 60, 4: 3, 6: 4, 8: 3, 12: 5, 20: 6}
SPECIMEN_WIDTH = 140
SPECIMEN_ROWS = 8


def outline(die: Die) -> list[tuple[float, float]]:
    if die.sides not in CORNERS:
        return KITE
    corners = CORNERS[die.sides]
    turns = [tau * (n + 0.5 * (corners == 4)) / corners for n in range(corners)]
    return [(1.1 * sin(turn), -1.1 * cos(turn)) for turn in turns]


def draw_dice(sheet: Sheet, layout: Layout, y: float) -> None:
    dice = layout.book.rules.dice or layout.book.study.game.dice
    for place in range(3):
        die, x = dice[place % len(dice)], sheet.centre + 78 * (place - 1)
        corners = [(x + 29 * across, y + 29 * down) for across, down in outline(die)]
        sheet.stroke(*corners, corners[0], colour=ACCENT, weight=1.8)
        face = written(die, (die.faces[(3, 1, 4)[place] % die.sides],))
        sheet.text(x, y + 8, Style(layout.case, SANS_BOLD, 22, ACCENT)(face), 0.5)


def centred(sheet: Sheet, y: float, style: Style, text: str, most: int = 3) -> float:
    """At most so many lines from the baseline y. Returns the next baseline."""
    width = sheet.width - 90
    lines = style.wrap(text, width)
    for line in [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]:
        sheet.text(sheet.centre, y, style.within(line, width), 0.5)
        y += 1.3 * style.size
    return y


def title_page(layout: Layout, number: int, spans: Sequence[Span]) -> Sheet:
    book, case = layout.book, layout.case
    sheet = Sheet(layout.paper, 1, layout.setter.leftward)
    for inset, weight in ((1, 1.6), (6, 0.4)):
        left, right = sheet.left + inset, sheet.right - inset
        top, bottom = MARGIN + inset, sheet.height - MARGIN - inset
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        sheet.stroke(*corners, colour=ACCENT, weight=weight)
    y = centred(
        sheet, 0.23 * sheet.height, Style(case, SERIF_ITALIC, 20, SOFT), "A dice dictionary of"
    )
    title = book.study.title[:200]
    style = Style(case, SERIF_BOLD, 42)
    if len(style.wrap(title, sheet.width - 90)) > 2:
        style = Style(case, SERIF_BOLD, 27)
    y = centred(sheet, y + 32, style, title)
    draw_dice(sheet, layout, y + 30)
    dice = " and ".join(map(die_in_full, book.rules.dice))
    y = centred(sheet, y + 112, Style(case, SERIF, 15), book.game_name)
    y = centred(sheet, y, Style(case, SERIF_ITALIC, 13, SOFT), dice and f"for {dice}", 4)
    if len(spans) > 1:
        volume = f"Volume {number} of {len(spans)}"
        y = centred(sheet, y + 40, Style(case, SANS_BOLD, 20, ACCENT), volume)
        first, last = (Style(case, SANS_BOLD, 16).within(e.heading, 180) for e in spans[number - 1])
        span = together([first, Style(case, SERIF_ITALIC, 16)("  to  "), last])
        sheet.text(sheet.centre, y, span, 0.5)
    small, study = Style(case, SANS, 10, SOFT), book.study
    counted = f"{plural(study.tokens, 'token')}, {study.distinct:,} distinct"
    entries = plural(len(book.entries), "entry", "entries")
    y = centred(sheet, sheet.height - MARGIN - 56, small, f"{entries}, counted from {counted}")
    centred(sheet, y + 2, small, f"Made with dicebook · {study.code}")
    return sheet


def rules_page(layout: Layout, spans: Sequence[Span], bookmarks: Sequence[Bookmark]) -> Sheet:
    """In the largest type that keeps it to one page."""
    for size in (12, 11, 10, 9, 8):
        sheet = Sheet(layout.paper, FRONT_PAGES, layout.setter.leftward)
        prose = Prose(layout.case, size)
        y = draw_key(sheet, layout, prose, draw_rules(sheet, layout, prose))
        if len(spans) > 1:
            y = draw_volumes(sheet, layout, prose, y, spans)
        elif layout.sectioned:
            y = draw_contents(sheet, layout, prose, y, bookmarks)
        if y <= sheet.height - MARGIN:
            break
    return sheet


def subheading(sheet: Sheet, layout: Layout, y: float, title: str) -> float:
    sheet.text(sheet.left, y + 30, Style(layout.case, SANS_BOLD, 14, ACCENT)(title))
    sheet.rule(y + 36)
    return y + 45


def draw_rules(sheet: Sheet, layout: Layout, prose: Prose) -> float:
    how, case, size = layout.book.rules, layout.case, prose.plain.size
    x, width = sheet.left + 28, sheet.width - 70
    sheet.text(sheet.left, MARGIN + 36, Style(case, SERIF_BOLD, 26)("How to play"))
    sheet.rule(MARGIN + 48, ACCENT, 0.8)
    y: float = MARGIN + 62
    for number, step in enumerate(how.steps, 1):
        sheet.text(sheet.left + 4, y + size + 1, Style(case, SANS_BOLD, 17, ACCENT)(str(number)))
        y = prose.draw(sheet, x, y, width, step) + 0.7 * size
    example = say("{} {}", Strong("Example."), how.example)
    height = len(prose.lines(example, width)) * prose.leading
    sheet.tint(sheet.left, y + 2, sheet.width, height + 16, TINT)
    y = prose.draw(sheet, x, y + 10, width, example) + 18
    return bullets(sheet, prose, x, y, width, how.notes)


def bullets(
    sheet: Sheet, prose: Prose, x: float, y: float, width: float, notes: Sequence[object]
) -> float:
    for note in notes:
        sheet.text(x - 11, y + prose.plain.size, prose.throws("•"))
        y = prose.draw(sheet, x, y, width, note) + 0.3 * prose.plain.size
    return y


def draw_key(sheet: Sheet, layout: Layout, prose: Prose, y: float) -> float:
    """A real entry, enlarged, beside what its parts mean."""
    y = subheading(sheet, layout, y, "How to read an entry")
    book, size = layout.book, prose.plain.size
    setter = Setter(book, layout.case, size, prose.leading).for_width(SPECIMEN_WIDTH - 16)
    entry = book.specimen
    top = entry.part(0, SPECIMEN_ROWS)
    block = setter.block(top)
    lines, again = block.lines, block.again
    if top != entry or len(lines) > 2 * SPECIMEN_ROWS:
        lines, again = [*lines[: 2 * SPECIMEN_ROWS], setter.place(0, setter.aside("and so on"))], 0
    setter.draw(sheet, sheet.left + 8, y + 9, lines, again)
    left, right, bottom = (
        sheet.left,
        sheet.left + SPECIMEN_WIDTH,
        y + len(lines) * prose.leading + 16,
    )
    sheet.stroke((left, y + 3), (right, y + 3), (right, bottom), (left, bottom), (left, y + 3))
    notes = key(book, setter.arrow)
    return max(bottom, bullets(sheet, prose, right + 28, y, sheet.right - right - 28, notes))


def draw_contents(
    sheet: Sheet, layout: Layout, prose: Prose, y: float, bookmarks: Sequence[Bookmark]
) -> float:
    y = subheading(sheet, layout, y, "Where each letter begins")
    letters = [mark for mark in bookmarks if len(mark.title) == 1]
    across, height = 13, 2.5 * prose.leading
    for place, (letter, page) in enumerate(letters):
        row, column = divmod(place, across)
        x = (column + 0.5) * sheet.width / across
        x = sheet.right - x if sheet.leftward else sheet.left + x
        top = y + row * height + prose.plain.size
        sheet.text(x, top, prose.strong(letter), 0.5)
        sheet.text(x, top + prose.leading, prose.plain(str(page)), 0.5)
    return y + -(-len(letters) // across) * height


def draw_volumes(
    sheet: Sheet, layout: Layout, prose: Prose, y: float, spans: Sequence[Span]
) -> float:
    y = subheading(sheet, layout, y, "Which volume to open")
    columns = 2 if len(spans) <= 16 else 3
    width, rows = sheet.width / columns, -(-len(spans) // columns)
    for place, span in enumerate(spans):
        first, last = (prose.strong.within(shortened(e.heading), width / 2 - 24) for e in span)
        line = together([prose.throws(f"{place + 1}  "), first, prose.plain(" to "), last])
        column, row = divmod(place, rows)
        sheet.text(sheet.left + column * width, y + prose.plain.size + row * prose.leading, line)
    return y + rows * prose.leading
