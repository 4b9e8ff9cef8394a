"""Making articles up into pages: small ones of known heights, and the search by brute force."""

from itertools import combinations, pairwise
from math import inf
from random import Random

import pytest

from dicebook.render import pdf
from dicebook.render.pdf.page_breaks import FEW_LINES, FULL, TOO_MUCH, Slug, best_pages, gap_cost
from support import layout
from support.books import ROOT
from support.printing import EACH_ENGINE, NO_PANGO

# A page holds 100 units of 4 points.
CSS = """
@font-face { font-family: a; src: url(assets/a.ttf) }
@page { size: 400pt 440pt; margin: 20pt }
body { font: 8pt/10pt a } body, p, h2, figure, ol { margin: 0 } h2 { break-after: avoid }
figure { break-inside: avoid; --may-float: yes }
.box { break-inside: avoid; --may-break: yes }
table { border-spacing: 0 } td, th { padding: 0 }
"""


def blocks(*described):
    """Each is a tag, its words and its height."""
    parts = (each.split() for each in described)
    return "".join(f'<{t} style="height:{4 * int(h)}pt">{words}</{t}>' for t, words, h in parts)


def pages(engine, *articles):
    body = "".join(f"<article data-made-up>{each}</article>" for each in articles)
    html = f'<!doctype html><html lang="en"><head><style>{CSS}</style></head><body>{body}'
    html = html.replace("</style>", "article + article { break-before: page }</style>")
    files = {"assets/a.ttf": ROOT / "site/fonts/FiraSans-Regular.ttf"}
    made = layout.pages(pdf.make_pdf(html, "a.html", files, engine))
    return [" ".join(text for _, text in page.lines(0, 0)) for page in made]


CASES = {
    "prose moves up past a figure": (
        ["p a 55", "figure F 50", "p b 35", "p c 20"],
        ["a b", "F c"],
    ),
    "figures stay in order": (
        ["p a 55", "figure F 50", "figure G 10", "p b 35", "p c 20"],
        ["a b", "F G c"],
    ),
    "a colon holds its figure": (
        ["p a 50", "p b: 10", "figure F 50", "p c 30"],
        ["a", "b: F c"],
    ),
    "a figure stays in its section": (
        ["p a 79", "figure F 30", "h2 H 5", "p b 10", "p c 20"],
        ["a", "F H b c"],
    ),
    "unless that leaves a large gap": (
        ["p a 60", "figure F 45", "h2 H 5", "p b 25", "p c 20"],
        ["a H b", "F c"],
    ),
    "a heading is not left behind": (["p a 85", "h2 H 5", "p b 30"], ["a", "H b"]),
    "nor with one line": (["p a 85", "h2 H 4", "p b 3", "p c 30"], ["a", "H b c"]),
    "a last page is more than a few lines": (["p a 80", "p b 15", "p c 8"], ["a", "b c"]),
    "and more than one block": (["p a 80", "p b 15", "p c 30"], ["a", "b c"]),
    "even at the price of two gaps": (
        ["p a 78", "p b 15", "p c 63", "p d 30", "p e 48", "p f 16", "p g 16", "p h 30"],
        ["a", "b c", "d e f", "g h"],
    ),
    "an early break saves a later gap": (
        ["p a 80", "p b 15", "p c 65", "figure F 60"],
        ["a", "b c", "F"],
    ),
}


@EACH_ENGINE
@pytest.mark.parametrize("case", CASES)
def test_where_pages_end(engine, case):
    described, expected = CASES[case]
    assert pages(engine, blocks(*described)) == expected


@EACH_ENGINE
def test_a_table_repeats_its_headings_and_a_list_keeps_counting(engine):
    rows = "".join(f"<tr>{blocks(f'td r{n} 15')}</tr>" for n in range(5))
    table = f'<div class="box"><table><thead><tr>{blocks("th Top 5")}</thead>{rows}</table></div>'
    steps = f"<div class='box'><ol>{blocks(*(f'li s{n} 18' for n in range(4)))}</ol></div>"
    found = pages(engine, blocks("p a 55") + table, blocks("p b 55") + steps)
    assert found[:2] == ["a Top r0 r1", "Top r2 r3 r4"]
    assert [sorted(page.split()) for page in found[2:]] == [
        ["1.", "2.", "b", "s0", "s1"],
        ["3.", "4.", "s2", "s3"],
    ]


@EACH_ENGINE
def test_a_box_stays_whole_if_the_gap_is_small(engine):
    box = f'<div class="box">{blocks("p b 10", "p c 30")}</div>'
    assert pages(engine, blocks("p a 83") + box) == ["a", "b c"]


@EACH_ENGINE
def test_what_is_empty_or_has_an_accent_in_its_name_is_measured(engine):
    article = "<p></p><span></span>" + blocks("p a 55", "figure F 50", "p b 35", "p c 20")
    assert pages(engine, article.replace("<figure", '<figure id="canción"')) == ["a b", "F c"]


@EACH_ENGINE
def test_a_paragraph_taller_than_a_page_is_left_to_the_engine(engine):
    found = pages(engine, f"<p>{'word ' * 1200}</p>", blocks("p next 10"))
    assert " ".join(found).count("word") == 1200 and found[-1] == "next"


@NO_PANGO
def test_weasyprint_measures_where_there_is_no_plutoprint(monkeypatch):
    monkeypatch.setattr(pdf, "has_pluto", lambda: False)
    described, expected = CASES["prose moves up past a figure"]
    assert pages("weasyprint", blocks(*described)) == expected


def cost_of(slugs, pages):
    *full, last = used = [sum(slugs[each].height for each in page) for page in pages]
    if max(used) > FULL:
        return inf
    breaking = sum(slugs[page[0]].breaking for page in pages[1:])
    return breaking + sum(map(gap_cost, full)) + TOO_MUCH * max(0, FEW_LINES - last)


def test_no_other_breaks_cost_less():
    random = Random(1)
    for _ in range(20):
        slugs = [Slug(random.uniform(0.03, 0.5), random.choice([0, 0.05])) for _ in range(9)]
        ways = (each for count in range(9) for each in combinations(range(1, 9), count))
        least = min(cost_of(slugs, [range(*e) for e in pairwise([0, *way, 9])]) for way in ways)
        assert cost_of(slugs, best_pages(slugs)) == pytest.approx(least)


def test_everything_is_set_once_and_only_what_floats_is_ever_late():
    random = Random(2)
    moved = 0
    for _ in range(50):
        slugs = [Slug(random.uniform(0.03, 0.5), floats=random.random() < 0.3) for _ in range(25)]
        found = best_pages(slugs)
        order = [each for page in found for each in page]
        assert sorted(order) == list(range(25))
        assert all(sum(slugs[each].height for each in page) <= FULL for page in found)
        for place, slug in enumerate(order):
            overtaken = [each for each in order[place:] if each < slug]
            assert all(slugs[each].floats and not slugs[slug].floats for each in overtaken)
        moved += order != sorted(order)
    assert moved
