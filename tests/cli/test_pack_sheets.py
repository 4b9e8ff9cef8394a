"""Which sheets a pack may hold."""

import pytest

from dicebook.build.class_sheets import answers, different_sheets
from dicebook.build.edition import evaluate
from dicebook.build.settings import read_settings
from support.books import dicebook, sources_in
from support.pdfs import pages_of
from support.projects import own_lesson, write


@pytest.mark.parametrize("site_seed", [1, 5, 14], ids=["default", "book.toml", "the pack's"])
def test_no_sheet_has_the_answers_of_a_site_built_with_another_seed(project, site_seed):
    sheet = "::: exercise a\n{{ blank(draw.between(1, 20)) }}\n:::"
    own_lesson(project, worksheet=sheet, settings="seed = 5")

    def with_seed(seed):
        settings = read_settings(project).changed({"seed": seed})
        made = evaluate(sources_in(project, settings))
        return made, made.book.of_lesson("worksheet", 50)

    every_sheet = different_sheets(*with_seed(14), ["core"] * 20)
    assert len(every_sheet) >= 17
    assert answers(with_seed(site_seed)[1]) not in map(answers, every_sheet)


def test_a_text_with_too_few_sheets_gives_way_to_the_spare_one(project):
    sheet = "::: exercise a\n{{ blank(draw.pick(hand.ranked)) }}\n:::"
    own_lesson(
        project, "## Ours\n\nWe read {{ text.title }}.\n\n::: key\n{{ text.title }}\n:::", sheet
    )
    write(project, {"tiny.txt": "We hop. We skip."})
    done = dicebook("pack", "--lesson", "50", "--pupils", "6", "--text", "tiny.txt", "--out", "p")
    assert done.returncode == 0, done.stderr
    assert (
        "needs a sheet with different answers for each pupil" in done.stderr
        and "Dragon" in done.stderr
    )
    for file in ("pupils.pdf", "slides.pdf"):
        words = " ".join(pages_of(project / "p" / file))
        assert "Dragon" in words and "tiny" not in words.lower()
