"""The chapter's examples, worked again from the bundled texts."""

from collections import Counter
from fractions import Fraction

from dicebook.document.views import plain_text
from support.books import edition, part_of
from support.pages import gaps, numbers, rows, words, worked_example

LESSON = "from-dice-to-chatbots"


def test_the_worked_example_moves_a_bead(out):
    example = worked_example(out, LESSON, "A preference pair")
    replies = [words(each).split() for each in example.select("li .sentence")]
    (fork,) = gaps(example, "in the box for {},")
    winner, loser = (reply[reply.index(fork) + 1] for reply in replies)
    before, after = (Counter({row[0]: int(row[n]) for row in rows(example)}) for n in (1, 2))
    assert after == before + Counter([winner]) - Counter([loser]) != before
    for token, sentence in ((winner, "rises from {} to {}."), (loser, "falls from {} to {}.")):
        chances = [Fraction(box[token], box.total()) for box in (before, after)]
        assert numbers(example, sentence) == chances


def test_the_chapter_computes_the_size_of_the_table():
    prose = " ".join(plain_text(part_of(edition(lessons=[LESSON]), "chapter", LESSON).body).split())
    assert "50,000 × 50,000. That is 2.5 billion rows" in prose
    assert "GPT-3 had 175 billion weights" in prose
