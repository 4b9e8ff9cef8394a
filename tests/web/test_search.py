"""Search, used from a disk as a reader would use it."""

from urllib.parse import urlsplit

import pytest

from support.books import number_of
from support.projects import built, own_lesson, write

FILLER = "Nothing much happens in this paragraph.\n\n" * 60
CHAPTER = f"""
## Aims

We aim to be fair. The colour of the centre boxes is memorised.

## Machines

{FILLER}An AI has a temperature, in a café or anywhere. 猫来了。

{FILLER}
"""
WORKSHEET = """
::: exercise pets
Which animal purrs? {{ blank("ocelot") }}

::: answer
Any marmalade cat.
:::
:::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("search")
    own_lesson(root, CHAPTER, WORKSHEET)
    write(root / "out", built(root))
    return root / "out/site"


def found(page, query):
    page.get_by_role("searchbox").fill(query)
    return page.locator("#results a").all_inner_texts()


def marks(page):
    return page.locator("mark").all_inner_texts()


def test_a_word_is_found_however_it_is_typed(site, visit):
    page = visit(site / "search.html")
    for typed, word in {
        "temprature": "temperature",
        "tempreature": "temperature",
        "temperatures": "temperature",
        "tempe": "temperature",
        "memorizing": "memorised",
        "color": "colour",
        "center": "centre",
        "box": "boxes",
        "CAFE": "café",
        "猫": "猫",
    }.items():
        assert {"Aims", "Machines"} & set(found(page, typed)), typed
        assert word in marks(page), typed


def test_a_short_word_is_only_itself(site, visit):
    page = visit(site / "search.html")
    assert "Machines" in found(page, "AI")
    assert "Aims" not in found(page, "AI")
    assert set(marks(page)) == {"AI"}


def test_it_says_when_it_has_guessed_or_found_nothing(site, visit):
    page = visit(site / "search.html")
    for typed, said in {
        "temperature": "There is 1 result.",
        "temprature": "There is 1 result with a similar spelling.",
        "zeppelin": "Nothing was found. Try fewer words, or other ones.",
        "(*[": "Nothing was found. Try fewer words, or other ones.",
        "": "",
    }.items():
        found(page, typed)
        assert page.get_by_role("status").inner_text() == said


def test_a_worksheet_is_found_by_its_questions_and_never_its_answers(site, visit):
    page = visit(site / "search.html")
    assert found(page, "purrs") == ["Worksheet 50: Sheet"]
    index = (site / "search-index.js").read_text("utf-8")
    assert "ocelot" not in index
    assert "marmalade" not in index


def test_things_are_found_by_what_a_teacher_calls_them(out, visit):
    page = visit(out / "site/search.html")
    number = number_of("follower-tables")
    assert found(page, f"worksheet {number}")[0] == f"Worksheet {number}: Follower tables"
    assert found(page, f"chapter {number}")[0] == f"Chapter {number}: Follower tables"
    assert "The follower game" in found(page, f"lesson {number} board")
    assert "Worksheet: Before and after" in found(page, "quiz")
    assert "An old idea" in found(page, "Markov chains")


def test_every_result_leads_somewhere(out, visit):
    for place in visit(out / "site/search.html").evaluate("Dicebook.pages"):
        address = urlsplit(place[0])
        html = (out / "site" / address.path).read_text("utf-8")
        assert not address.fragment or f'id="{address.fragment}"' in html, address


def test_a_result_lands_on_its_word_and_back_keeps_the_query(site, visit):
    page = visit(site / "search.html")
    found(page, "temprature")
    page.get_by_role("link", name="Machines").click()
    page.wait_for_function(
        """() => {
          const box = document.querySelector("article mark")?.getBoundingClientRect();
          return box && box.top > 0 && box.bottom < innerHeight;
        }"""
    )
    assert marks(page) == ["temperature"]
    for move in (page.go_back, page.reload):
        move()
        assert page.get_by_role("searchbox").input_value() == "temprature"
        assert page.locator("#results a").all_inner_texts() == ["Machines"]
