"""Boards, read back from their PDFs."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

from dicebook.build.cache import Cache
from dicebook.build.project import Project
from dicebook.build.settings import READERS, Settings
from dicebook.build.themes import theme_of
from dicebook.errors import DicebookError
from dicebook.kit.charts import bars
from dicebook.kit.passages import board
from dicebook.kit.study import Study
from dicebook.model.dice import DICE
from dicebook.render import charts
from dicebook.render.fonts import system_font
from dicebook.render.pdf import make_pdf
from dicebook.render.pdf.source import Source
from dicebook.render.printables import Press
from support import boxes, layout, pupil
from support.books import DRAGON, ROOT
from support.pdfs import glyphs_of, pages_of, sizes_of
from support.printing import EACH_ENGINE, NO_PANGO, USABLE
from support.texts import AWKWARD

PROJECT = Project(ROOT)
LINES = [re.findall(r"\w+|[.!]", line) for line in DRAGON.lower().splitlines()]
PIPS = str.maketrans(
    {pips: f" {face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)} | {"H": " 1 ", "T": " 2 "}
)


def written(prose, **chosen):
    settings = Settings().changed(
        {key: value if value is True else READERS[key](value) for key, value in chosen.items()}
    )
    press = Press(theme_of(PROJECT, Cache()), settings.imprint, settings.format)
    made = board(Study(prose, "A text", settings.options), settings.format)
    return made, (press.board("b.html", made).html, "b.html", press.theme.assets)


def printed(prose, engine="plutoprint", **chosen):
    made, page = written(prose, **chosen)
    return made, make_pdf(*page, engine)


def rows_on(document, data):
    """Each card's heading and rows, as the PDF's own text inside each row's rectangle."""
    cards = {}
    for page, glyphs in zip(document.pages, glyphs_of(data), strict=True):

        def read(box, page=page, glyphs=glyphs):
            left, top = box.position_x * 0.75, (page.height - box.position_y) * 0.75
            right, bottom = left + box.margin_width() * 0.75, top - box.margin_height() * 0.75
            inside = [
                g for g in glyphs if left < g.left < right and bottom < (g.top + g.bottom) / 2 < top
            ]
            inside.sort(key=lambda glyph: glyph.left)
            gaps = (
                " " * (b.left - a.right > 3.5) + b.text
                for a, b in zip(inside[:1] + inside, inside, strict=False)
            )
            return "".join(gaps)

        for box in boxes.within(page._page_box):
            if type(box).__name__ == "BlockBox" and "card" in boxes.classes(box):
                heading, *rows = map(read, box.children)
                cards.setdefault(re.search(r"[A-Za-z]+", heading)[0], []).extend(rows)
    return cards


@NO_PANGO
@pytest.mark.parametrize("kind", DICE)
def test_the_faces_in_the_pdf_give_the_texts_own_odds(kind):
    from dicebook.render.pdf import weasy

    document = weasy.lay_out(Source(*written(DRAGON, dice=kind)[1]))
    cards = rows_on(document, document.write_pdf())
    assert len(cards) == 17
    for heading, rows in cards.items():
        owned = Counter()
        for row in rows:
            throw, token = re.fullmatch(
                r"(always|[⚀-⚅HT\d –]+(?:(?:to|or)[⚀-⚅HT\d ]+)?)(.+)", row
            ).groups()
            token = token.replace(" ", "").removesuffix("stop")
            ends = [
                tuple(map(int, end.translate(PIPS).split()))
                for end in re.split("to|or|–", throw)
                if end != "always"
            ]
            every = product(DICE[kind].faces, repeat=len(ends[0]) if ends else 0)
            owned[token] = sum(ends[0] <= each <= ends[-1] for each in every) if ends else 1
        del owned["↻rollagain"]
        counts = pupil.followers_of(LINES, heading)
        assert {t: Fraction(n, owned.total()) for t, n in owned.items()} == {
            t: Fraction(n, counts.total()) for t, n in counts.items()
        }


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@EACH_ENGINE
def test_the_default_board_is_one_sheet_of_11_point_type(paper, size, engine):
    _, data = printed(DRAGON, engine, paper=paper)
    assert sizes_of(data) == [size]
    assert min(glyph.size for glyph in next(glyphs_of(data))) > 10.99
    assert 80 <= (study := Study(DRAGON, "")).tokens <= 120
    assert sum(bool(table.again) for _, table in study.game.tables()) <= 2


SHAPES = [
    {},
    {"dice": "d2", "paper": "letter"},
    {"dice": "d100", "model": "frequency"},
    {"large_print": True, "dice": "d6,d20"},
    {"context": 3, "punctuation": "all", "paper": "letter"},
    {"unit": "character", "dice": "d10", "context": 2},
    {"temperature": "0.7", "model": "equal", "large_print": True},
]


@pytest.mark.parametrize("kind", [kind for kind in AWKWARD if AWKWARD[kind].isascii()])
def test_any_text_gives_a_sound_board(kind):
    place = list(AWKWARD).index(kind)
    for shape in (SHAPES[0], SHAPES[1 + place % 6], SHAPES[1 + (place + 3) % 6]):
        made, source = written(AWKWARD[kind], **shape)
        for engine in USABLE:
            pages = layout.pages(make_pdf(*source, engine))
            assert len(pages) == len(made.sheets) <= 4, (shape, engine)
            assert [fault for page in pages for fault in page.faults()] == [], (shape, engine)


def test_a_long_text_gives_a_stated_excerpt():
    assert re.search(
        r"Counted from sentences \d[\d, to]+ of", pages_of(printed(AWKWARD["novel"])[1])[0]
    )


SCRIPTS = {
    "Greek": "Η γάτα τρώει. Η γάτα πίνει. Η γάτα παίζει. Η γάτα τρώει.",
    "Cyrillic": AWKWARD["russian"],
    "Chinese": AWKWARD["chinese"],
    "Japanese": "ねこがねる。ねこがたべる。",
    "Devanagari": "बिल्ली सोती है। बिल्ली खाती है। कुत्ता सोता है।",
    "Arabic": "القطة تنام هنا. القطة تأكل هنا. الكلب ينام.",
    "Hebrew": AWKWARD["hebrew"],
}


@pytest.mark.parametrize("script", SCRIPTS)
@EACH_ENGINE
def test_other_scripts_print_with_their_ranges_the_right_way_round(script, engine, require):
    try:
        made, data = printed(SCRIPTS[script], engine, dice="d10")
    except DicebookError as error:
        assert "Install the font" in str(error)
        require(None, f"A font for {script}")
    assert not layout.pages(data)[0].faults()
    rows = [
        r
        for s in made.sheets
        for column in s.cards.columns
        for card in column.cards
        for r in card.rows
    ]
    glyphs = sorted(next(glyphs_of(data)), key=lambda glyph: glyph.left)
    ranges = []
    for dash in (glyph for glyph in glyphs if glyph.text == "–"):
        level = [g for g in glyphs if g.text.isdigit() and g.bottom < dash.bottom < g.top]
        ranges.append(
            (
                max((g for g in level if g.left < dash.left), key=lambda g: g.left).text,
                next(g for g in level if g.left > dash.left).text,
            )
        )
    assert set(ranges) == {
        (str(*r.faces.first), str(*r.faces.last))
        for r in rows
        if r.faces and r.faces.between == "–"
    }


def test_a_character_with_no_font_stops_pdfs_and_charts_and_names_a_font():
    # A script so rare that the usual font packages leave it out.
    rare = "\U00010597\U00010598"
    if system_font(rare):
        pytest.skip("this machine has a font for it")
    with pytest.raises(DicebookError, match="Install the font Noto Sans Vithkuqi"):
        printed(f"a {rare}.")
    fonts = theme_of(PROJECT, Cache()).named("site/fonts/", ".ttf")
    with pytest.raises(DicebookError, match="Install the font Noto Sans Vithkuqi"):
        charts.draw(bars([rare], {"n": [1]}), ROOT / "figures/book.mplstyle", fonts)


def test_dollars_and_markup_stay_text_in_a_chart():
    fonts = theme_of(PROJECT, Cache()).named("site/fonts/", ".ttf")
    labels = [r"$\bad{$", "--><script>"]
    svg = charts.draw(bars(labels, {"$a^$": [1, 2]}), ROOT / "figures/book.mplstyle", fonts)
    assert not [each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("script")]
