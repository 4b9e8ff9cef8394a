"""The quiz that a class takes before and after the lessons."""

import re

import pytest

from dicebook.marking.scheme import read_scheme
from dicebook.render.printables import Copy
from dicebook.render.schemes import scheme_file
from support.books import CONTENTS, edition, production, question
from support.pdfs import pages_of

LAST_PART = [each.name for each in CONTENTS.lessons if each.number >= 15]


@pytest.mark.parametrize("later", [[], LAST_PART], ids=["to chapter 14", "with Part 4"])
def test_the_opening_quiz_uses_no_word_that_the_book_must_teach(later):
    made = edition(lessons=["from-dice-to-chatbots", *later])
    quiz = next(each for each in made.book.documents if each.name == "quiz")
    questions = [question(node.children) for node in quiz.exercises]
    assert len(questions) == 8 + len(later)
    assert {each.answers[0] for each in questions} == set("ABC")
    jargon = "token|model|context|prompt|weight|loss|parameter|temperature|network|bias"
    assert not [each for each in questions if re.search(jargon, each.wording)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_opening_quiz_takes_one_side(paper):
    made = production(edition(lessons=LAST_PART, paper=paper))
    assert len(pages_of(made.one("site/print/worksheets/quiz.pdf"))) == 1


def test_a_report_sends_the_teacher_to_another_lessons_slide():
    made = edition()
    quizzes = [Copy(each) for each in made.book.having("worksheet") if not each.number]
    with made.sources.in_use():
        scheme = read_scheme("marking.json", scheme_file(quizzes, made.book.decks))
    places = {each.title: each.taught_on for each in scheme.worksheets}
    assert places["Before and after"]["2"] == "Lesson 2, slide 9: Added dice have favourites"
    assert places["Final quiz"]["2"] == "Lesson 11, slide 9: Take one step"
    assert not [
        place for quiz in places.values() for place in quiz.values() if "slide" not in place
    ]
    # The six statements of true or false come from these lessons.
    several = places["Final quiz"]["6"]
    assert re.findall(r"Lesson (\d+), slide", several) == ["13", "15", "16", "17", "18", "18"]
    assert "Lesson 18, slide 9: Can a picture be a text?" in several
