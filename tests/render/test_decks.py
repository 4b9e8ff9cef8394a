"""One deck gives the plans, and the same slides as a PDF, a web page and a PowerPoint file."""

import io
import re
from itertools import pairwise

import pytest
from pptx import Presentation
from pptx.enum.dml import MSO_FILL
from pptx.enum.shapes import MSO_SHAPE_TYPE

from dicebook.build.edition import evaluate
from dicebook.build.outputs import Standalone
from dicebook.build.printouts import press_of
from dicebook.cli.build import remarks
from dicebook.document.tree import Plan, Value, walk
from dicebook.document.views import plain_text
from dicebook.kit.boards import lay_out
from dicebook.kit.class_board import ClassBoard
from dicebook.kit.exercises import Draw
from dicebook.kit.values import Strip
from dicebook.render.powerpoint.package import written
from dicebook.render.powerpoint.shapes import Page, Show
from dicebook.render.powerpoint.strips import boxes_of
from dicebook.render.slide_sizes import text_height
from dicebook.render.slides import Part, screens_of
from support.books import ROOT, edition, part_of, production, source_of, sources_in, stem, values_in
from support.pages import lesson_page, read_page, rows, words
from support.pdfs import pages_of
from support.projects import own_lesson, problems, write
from support.texts import FARM, STORY

DECK = "content/teacher/slides/50-mine.md"
FIRST = "follower-tables"
CHAPTER = "::: figure sizes\n{{ bars(['a'], {'Size': [1]}) }}\n\nA caption.\n:::"
SHEET = "::: exercise sum\n**Add up.** What is 1 + 1? {{ blank('SECRET') }}\n:::"
SLIDES = """# Mine

Why?

::: slide 10/20 Ask
Which animal?

::: reveal
An okapi {{ '<a:t>&</script>' }}
:::

::: do
Take a vote.
:::

::: do 50
Vote again.
:::

::: pupils
A zebra.
:::
:::

::: slide -/25 Look
| Pet | Legs |
|---|---|
| Hen | 2 |

::: side
{% show fig:sizes %}
:::

::: do
Compare.
:::
:::

::: slide 15/5 Roll
{% show ex:sum %}

{{ board("followers").live }}

::: do
Set @ex:sum.
:::
:::
"""


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    root = tmp_path_factory.mktemp("deck")
    files = {
        DECK: SLIDES,
        "content/teacher/50-mine.md": "# Mine\n\nNotes.\n",
        "content/pets.txt": "Hens peck. Hens nap. Cats nap.",
    }
    own_lesson(root, CHAPTER, SHEET, files, 'text = "pets.txt"\n')
    return production(evaluate(sources_in(root)))


@pytest.fixture
def shown(mine, tmp_path):
    """The deck as a pack has it, alone in its folder."""
    press, deck = press_of(mine.edition), mine.edition.book.decks[50]
    mine.outputs["slides.html"] = Standalone(lambda path: press.slide_show(path, deck))
    write(tmp_path, {"slides.html": mine.one("slides.html")})
    return tmp_path / "slides.html"


def test_the_plans_come_from_the_slides(mine, tmp_path):
    write(tmp_path, {"notes.html": mine.one("teacher/50-mine.html")})
    short, long = map(rows, read_page(tmp_path / "notes.html").select(".plan"))
    assert [row[:3] for row in short] == [["10", "0–10", "2"], ["15", "10–25", "4"]]
    assert [row[1:3] for row in long] == [["0–20", "2"], ["20–45", "3"], ["45–50", "4"]]
    assert short[0][3].endswith("Take a vote.") and long[0][3].endswith("vote. Vote again.")
    assert short[1][3].endswith("Set question 1.")


def test_in_the_pdf_a_question_has_a_page_before_its_answer(mine):
    _title, asked, answered, look, roll = pages_of(mine.one("teacher/slides/50-mine.pdf"))
    assert "Which animal?" in asked and "okapi" not in asked and "okapi" in answered
    assert asked.split()[-1] == answered.split()[-1] == "2"
    assert "50-minute lesson only" in look and "zebra" not in asked + answered
    assert "Question 1. Add up." in roll and "SECRET" not in roll and "1 + 1" not in roll


def test_powerpoint_has_real_text_tables_notes_and_reveals(mine):
    data = mine.one("teacher/slides/50-mine.pptx")
    slides = _title, ask, look, _roll = list(Presentation(io.BytesIO(data)).slides)
    assert [each.shapes.title.text for each in slides] == ["Mine", "Ask", "Look", "Roll"]
    body = ask.placeholders[1]
    assert body.text == "Which animal?\nAn okapi <a:t>&</script>"
    assert ask.element.xpath(".//p:spTgt/@spid | .//p:pRg/@st") == [str(body.shape_id), "1"]
    notes = ask.notes_slide.notes_text_frame.text
    assert "50-minute lesson: from minute 0 to minute 20." in notes and "Pupils: A zebra." in notes
    (table,) = (each.table for each in look.shapes if each.has_table)
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["Pet", "Legs"],
        ["Hen", "2"],
    ]
    (chart,) = (each for each in look.shapes if each.shape_type == MSO_SHAPE_TYPE.PICTURE)
    assert chart.element.xpath(".//@descr")[0].startswith("Bar chart. Size:")
    with mine.edition.sources.in_use():
        draft = mine.outputs["teacher/slides/50-mine.pptx"].draft()
    assert draft.made(dict.fromkeys(draft.pictures, chart.image.blob)) == data


@pytest.mark.parametrize("width", [860, 200])
def test_in_powerpoint_a_strips_tokens_are_outlined_and_shaded_as_on_paper(width):
    strip = Strip((("my", "goat", "ate", "my", "homework"),), frozenset({0, 3}), frozenset({1}))
    part = Part(Value(value=strip), 0, False, 50, 100, width, 160, 30)
    page = Page([], 40, list(boxes_of(strip, part)), [], "")
    data = written(Show("", [], "", "en", [], [page], None, b""), {})
    boxes = [e for e in Presentation(io.BytesIO(data)).slides[1].shapes if not e.is_placeholder]
    assert [each.text for each in boxes] == list(strip.lines[0])
    assert [n for n, each in enumerate(boxes) if each.line.width.pt > 2] == [0, 3]
    assert [n for n, each in enumerate(boxes) if each.fill.type == MSO_FILL.SOLID] == [1]
    for a, b in pairwise(boxes):
        assert a.left + a.width < b.left or a.top + a.height < b.top
    assert max(each.left.pt + each.width.pt for each in boxes) <= 50 + width


def test_the_web_page_works_by_keyboard_from_disk(shown, visit):
    page = visit(shown)
    answer, note = page.locator(".part", has_text="okapi"), page.get_by_text("A zebra.")
    page.get_by_label("Lesson plan").select_option("25")
    page.keyboard.press("ArrowRight")
    assert page.get_by_role("heading", name="Ask").is_visible()
    assert not answer.is_visible() and not note.is_visible()
    page.keyboard.press("Space")
    page.keyboard.press("n")
    assert answer.inner_text() == "An okapi <a:t>&</script>" and note.is_visible()
    assert not page.get_by_text("Vote again.").is_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("p")
    opened.value.locator(".showing").wait_for()
    opened.value.keyboard.press("PageDown")
    page.get_by_role("heading", name="Roll").wait_for()
    # START gives hens on 1 to 4, and hens gives nap on 1 to 3 and peck on 4 to 6.
    page.evaluate("queued.push(3.5 / 6, 3.5 / 6)")
    for _ in range(3):
        page.keyboard.press("r")
    assert page.locator(".live .sentence").inner_text() == "hens peck ."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("10/20", "9/20", ":1: The slides of the 25-minute plan add up to 24 minutes."),
        ("::: do\nCompare.\n:::", "", ":25: This slide needs a '::: do' for the 50-minute plan."),
        ("Why?", "Why?\n\nStray.", ":5: This is outside every slide"),
        ("Take a vote.", "::: reveal\nNo.\n:::", ":13: '::: reveal' goes on a slide"),
        ("fig:sizes", "fig:size", ":31: Nothing here is labelled 'fig:size'."),
        ("Which animal?", "{{ blank(2) }}", ":6: An answer must be inside"),
    ],
)
def test_mistakes_in_a_deck(project, old, new, message):
    found = problems(project, CHAPTER, worksheet=SHEET, files={DECK: SLIDES.replace(old, new)})
    assert any(each.startswith(DECK + message) for each in found), found


def test_a_lesson_with_no_deck_has_slides_from_its_chapter(project):
    question = "::: question\nHow many?\n\n::: answer\nEleven.\n:::\n:::"
    own_lesson(project, f"Only prose.\n\n::: key\nCount.\n:::\n\n{question}")
    pdf = production(evaluate(sources_in(project))).one("teacher/slides/50-mine.pdf")
    _title, key, asked, answered = pages_of(pdf)
    assert "Count." in key and "How many?" in asked
    assert "Eleven." not in asked and "Eleven." in answered


def test_a_bundled_deck_gives_way_to_a_projects_own_plan(project):
    notes = "# Ours\n\n::: plan 5\n|M|Do|\n|-|-|\n|5|Sing.|\n:::\n"
    front = {"content/teacher/front/01-start-here.md": f"# Start\n\n{{% plans {FIRST} %}}\n"}
    write(project, {source_of("content/teacher", FIRST): notes, **front})
    made = evaluate(sources_in(project), [FIRST])
    assert part_of(made, "deck", FIRST) is None
    for page in (part_of(made, "guide", FIRST), made.book.having("guide")[0]):
        assert [plan.minutes for plan in walk(page.body, Plan)] == [5]


def test_a_bundled_deck_gives_way_when_what_it_shows_is_gone(project):
    sheet = source_of("worksheets", FIRST)
    renamed = (ROOT / sheet).read_text("utf-8").replace("exercise could-it", "exercise ours")
    write(project, {sheet: renamed, source_of("content/teacher", FIRST): "# Ours\n"})
    made = evaluate(sources_in(project), [FIRST])
    assert part_of(made, "deck", FIRST) is None and made.book.decks


def too_full(made):
    with made.sources.in_use():
        decks = (each for each in made.book.decks.values() if each.document.role == "deck")
        sheets = [(deck.document.name, each) for deck in decks for each in screens_of(deck)]
    assert sheets
    return [(name, each.number) for name, each in sheets if not each.readable]


def test_the_back_row_can_read_every_bundled_slide():
    made = edition()
    assert too_full(made) == []
    with made.sources.in_use():
        parts = [p for deck in made.book.decks.values() for s in screens_of(deck) for p in s.parts]
    assert min(each.size for each in parts if each.is_picture) >= 16


def test_a_slide_that_is_too_full_is_noticed(project):
    own_lesson(project, files={DECK: "# Mine\n\n::: slide Long\n" + "Some words. " * 120 + "\n:::"})
    made = evaluate(sources_in(project))
    assert too_full(made) == [("50-mine", 2)]
    assert [each for each in remarks(made) if each.startswith(f"{DECK}:3: Slide 2 is too full")]


def test_a_wide_space_takes_room_on_a_slide():
    assert text_height(("a b c d",), 4) == 1.25
    assert text_height(("a\u2003b\u2003c\u2003d",), 4) > 1.25


@pytest.mark.parametrize(
    "opening, name",
    [("**Add up** these.", "Add up."), ("**Add up.**", "Add up."), ("**Sum?**", "Sum?")],
)
def test_a_questions_name_ends_as_a_sentence_does(project, opening, name):
    deck = "# Mine\n\n::: slide Sum\n{% show ex:sum %}\n:::"
    own_lesson(project, CHAPTER, SHEET.replace("**Add up.**", opening), {DECK: deck})
    slide = evaluate(sources_in(project)).book.decks[50].slides[2]
    assert plain_text(slide.children).strip() == f"Sum Question 1. {name}"


def test_a_drawing_that_needs_more_than_a_slide_is_noticed(project):
    def slide(ems):
        return f'::: slide Loop\n{{{{ drawing("loop", "", steps=[], back="", ems={ems}) }}}}\n:::\n'

    own_lesson(project, files={DECK: f"# Mine\n\n{slide((30, 10))}\n{slide((30, 40))}"})
    assert too_full(evaluate(sources_in(project))) == [("50-mine", 3)]


@pytest.mark.parametrize(
    ("lesson", "caption", "least"),
    [("guess-the-next-word", "Pick one token.", 19), ("what-it-costs", "The vocabulary", 22)],
)
def test_a_drawing_that_fills_a_slide_has_large_captions(lesson, caption, least, out, visit):
    deck = out / f"teacher/slides/{stem(lesson)}.html"
    words = visit(deck).locator(".drawing p", has_text=caption).first
    pixels = words.evaluate("each => parseFloat(getComputedStyle(each).fontSize)")
    assert pixels * 3 / 4 >= least


@pytest.mark.parametrize("story", ["bed", "trip"])
def test_a_tall_card_shows_the_part_that_holds_the_throw(story):
    prose = (ROOT / f"tests/support/stories/{story}.txt").read_text("utf-8")
    made = edition(prose, ["equal-chance", "word-frequency"])
    assert too_full(made) == []
    with made.sources.in_use():
        sheets = [each for deck in made.book.decks.values() for each in screens_of(deck)]
    turns = [each for each in sheets if plain_text(each.title) == "Take one turn"]
    assert len(turns) == 2
    for sheet in turns:
        asked, _, answer, part = sheet.parts
        reading = values_in([asked.node])[0].parts[-1].first
        ((hit,),) = ([row for row in card.rows if row.hit] for card in part.value.whole)
        assert hit.faces.ends[0] <= reading <= hit.faces.ends[-1] and part.size >= 22
        assert plain_text([answer.node]) == f"Write {hit.label}"


def test_a_plan_says_when_its_board_is_not_the_one_of_that_title_from_another_lesson():
    book = edition(FARM, [FIRST, "the-temperature-dial"]).book
    assert "boards/followers-for-the-temperature-dial" in book.printables
    first, later = (plain_text(book.to_have_ready(each.number)) for each in book.lessons)
    assert "this lesson’s own" not in first and later.count("this lesson’s own") == 1


def test_a_game_for_three_needs_a_die_for_each_trio():
    made = production(edition(lessons=[lesson := "tools-and-thinking"]))
    plan = made.one(f"teacher/{stem(lesson)}.html").decode()
    assert "Put the class in threes" in plan
    assert re.findall(r"For each (\w+), [^<]* die", plan) == ["trio"]


def test_the_first_slides_notes_list_what_the_plan_says_to_have_ready(tmp_path):
    made = production(edition(lessons=[FIRST]))
    names = {"plan.html": "teacher/{}.html", "deck.html": "teacher/slides/{}.html"}
    write(tmp_path, {name: made.one(path.format(stem(FIRST))) for name, path in names.items()})
    needs = list(map(words, read_page(tmp_path / "plan.html").select_one(".note")("li")))
    assert needs[1] == "“The follower game”: one for each pair." and "die" in needs[2]
    assert list(map(words, read_page(tmp_path / "deck.html").select_one(".notes")("li"))) == needs
    title = Presentation(io.BytesIO(made.one(f"teacher/slides/{stem(FIRST)}.pptx"))).slides[0]
    assert title.notes_slide.notes_text_frame.text.split("\n")[2:] == needs


@pytest.mark.parametrize("dice", ["d6", "d20"])
def test_a_move_is_the_row_that_the_printed_board_gives(dice):
    made = edition(STORY, [FIRST], dice)
    hand = part_of(made, "deck", FIRST).hand
    with made.sources.in_use():
        printed = lay_out(hand, made.sources.setup.settings.format)
        moves = ClassBoard(hand).play(Draw("moves"))
    cards = {card.heading: card for sheet in printed.sheets for card in sheet.cards.whole}
    said = []
    for move in moves:
        (card,) = move.card.whole
        (hit,) = (row for row in card.rows if row.hit)
        on_paper = cards[said[-1] if said else "★\u00a0START"]
        assert [(r.faces, r.tokens) for r in card.rows] == [
            (r.faces, r.tokens) for r in on_paper.rows
        ]
        if move.thrown:
            assert hit.faces.ends[0] <= move.throws.parts[-1].first <= hit.faces.ends[-1]
        said += hit.tokens
    assert printed.folded and tuple(said) == moves[-1].so_far.tokens


def test_the_first_lesson_stands_alone():
    deck = part_of(made := edition(lessons=[FIRST]), "deck", FIRST)
    for minutes, slots in made.book.decks[deck.number].plans.items():
        said = [plain_text(each.slide.children) for each in slots]
        assert "chatbot" in said[0] and "AI" in said[0] and "chatbot" in said[-1]
        assert not re.search(r"fraction|Models? \d|\d/\d|%", " ".join(said))
        assert "A token is" in next(each for each in said if "token" in each)
        doing = ((plain_text(each.slide.said("do", minutes)), each.end) for each in slots)
        assert next(end for words, end in doing if "aloud" in words) <= 10


def test_tomorrows_page_has_the_guides_plans_and_none_of_the_answers(out):
    public, guide = read_page(out / "site/tomorrow.html"), lesson_page(out / "teacher", FIRST)
    for ours, theirs in zip(
        rows(public), rows(guide.select_one("article"), ".plan tbody"), strict=True
    ):
        assert ours[:3] == theirs[:3] and ours[3].startswith(theirs[3])
    assert len(public.select(".plan")) == 2
    slides = read_page(out / f"teacher/slides/{stem(FIRST)}.html")
    kept = slides.select(".revealed") + [e for e in slides.select(".cue") if e.b.text == "Pupils:"]
    assert kept and not [e for e in kept if words(e).removeprefix("Pupils: ") in words(public)]


OVERFLOWING = """() => [...document.querySelectorAll(".slide:not(.first)")].filter((slide) => {
  const { top, right } = slide.querySelector(".foot").getBoundingClientRect();
  const parts = [...slide.querySelectorAll(".part, .part table, .drawing")];
  const boxes = parts.map((each) => each.getBoundingClientRect());
  return boxes.some((box) => box.bottom > top || box.right > right + 12);
}).map((slide) => slide.ariaLabel)"""


def test_as_a_browser_sets_them_no_slide_runs_over(out, visit):
    """Sizes are only estimated in Python, and those of drawings are given by their authors."""
    page, found = visit("about:blank"), {}
    page.emulate_media(media="print")
    for deck in sorted((out / "teacher/slides").glob("*.html")):
        page.goto(deck.as_uri())
        page.evaluate("document.fonts.ready")
        found[deck.stem] = page.evaluate(OVERFLOWING)
    assert found and not {name: slides for name, slides in found.items() if slides}
