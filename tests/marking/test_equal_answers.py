"""What counts as the key's answer, case by case. None of these comes from a solver."""

from fractions import Fraction as F

import pytest

from dicebook.build.languages import numerals_of
from dicebook.document.fields import FormField
from dicebook.kit.exercises import Slip, blank
from dicebook.kit.language import Language, speaking
from dicebook.kit.values import Faces, Sentence, Word, either, joined, listed, say, words
from dicebook.marking.judging import verdict
from dicebook.model.dice import Die
from dicebook.render.schemes import field_of

CAT, DOG, STOP = words(["cat", "dog", "."])
D6, COIN = Die(6), Die(2)
TALLY = joined([say("{} {}", CAT, 3), say("{} {}", STOP, 2), say("{} {}", DOG, 1)], ", ")


def judge(answer, typed, prompt=""):
    return verdict(field_of(FormField("1.1", prompt, answer), False), typed)


# A key, what must be taken for it, and what must not. A bar parts the cases.
CASES = [
    (
        F(1, 3),
        "1/3|2/6| 2 / 6 |3 out of 9|one in three|⅓|2/6 = 1/3|1÷3|１/３",
        "0.33|33%|3|1/0|-1/3",
    ),
    (F(1, 3), "1/3.|2 of 6", "1/3 or 1/2|1/2 = 1/3|1/3/1|1 1/3|1,3|13|1/3x"),
    (F(1, 2), "0.5|0,5|.5|50%|50 %|0.500|0,500|50 per cent|3 OUT OF 6|½", "50|5|0.5%|1½|2/1|5,0"),
    (F(3, 2), "1 1/2|1½|1,5", "11/2|1,500|15"),
    (1000, "1000|1,000|1 000|1,000.0|1000 rows", "1.000|1,00|10,00|1000 thousand|10³|1e3"),
    (1, "1|1.000|one|once|01|+1|100%|1.", "1,000|-1|11|1 1|l|1%"),
    (5, "line 5|5 beads", "point 5|5 hundred|not 5"),
    (102, "102", "10²|10 2|1,02"),
    (1234567, "1,234,567|1.234.567|1 234 567", "1,234.567|1234,567|12,34,567"),
    (0, "0|zero|none|0.0|-0", "o|.|-|%"),
    ("−0.25", "-0.25|−0,25|– .25|-1/4", "0.25|--0.25|-0.3"),
    ("33.3%", "33.3%|33,3|33.30 %|0.333", "33%|33.33%|1/3|0.333%|333"),
    ("1.20", "1.2|1,20|1.200", "1.204|1,200|120"),
    ("3/60", "1/20|5%|0.05", "3|3/6"),
    ("Yes", "yes| YES. |y|“Yes”|'yes'", "no|yes no|yesterday|not yes|ye"),
    ("too often", "Too  Often|often", "too seldom|too|not too often"),
    ("B", "b|(B)|B.", "A|AB|B or C|b, c"),
    ("F", "f", "false"),
    ("Model 3", "model 3|Model3|3|model three", "Model 2|Model|Model 33|model 3 or 2|Model -3"),
    (Word("don't"), "Don’t|don't|“don’t”", "dont|don|do not"),
    (Word("café"), "CAFÉ|cafe\u0301", "cafe"),
    (STOP, ".|full stop|“.”", "!|..|stop"),
    (CAT, "cat|Cat.", "cats|cat .|c at|cat dog|cat!"),
    (Word("<end>"), "END|<end>", "start"),
    (Word("3"), "3", "6/2|33"),
    (say("{} → {}", CAT, DOG), "cat → dog|cat->dog|cat --> dog|cat > dog|cat dog|cat, dog", ""),
    (say("{} → {}", CAT, DOG), "cat—>dog|cat=>dog", "dog → cat|catdog|cat|cat <- dog|cat dog cat"),
    (joined(words(["th", "e", "n"]), "\u202f"), "th / e / n|th/e/n|th-e-n", "then|the / n|t/h/e/n"),
    (TALLY, "cat 3, . 2, dog 1|dog 1; cat: 3; full stop (2)|dog x1, cat x3 and . x2", ""),
    (
        TALLY,
        "3 cat, 1 dog, 2 .|cat-3, dog - 1, . = 2",
        "cat 3, dog 2, . 1|cat 3, dog 1|cat 32, dog 1",
    ),
    (
        TALLY,
        "cat 3\ndog once\n. twice",
        "cat 3, . 2, dog 1, dog 1|cat 3, cat 3, . 2|cat -3, . 2, dog 1",
    ),
    (say("{} {}", CAT, "+3"), "cat +3|cat 3|cat + 3", "cat -3|cat - 3|cat-3|3"),
    (say("{} {}", CAT, "−1"), "cat -1|cat - 1|cat−1", "cat 1|cat +1"),
    (
        "−1, −0.5, 0",
        "-1, -0.5, 0|-1 -.5 0|-1,-0.5,0|-1; -0,5; 0",
        "0, -0.5, -1|1, 0.5, 0|-1, 0.5, 0",
    ),
    ("1, 2", "1,2|1 2|1 → 2|1 and 2", "12|1.2|1/2|1, -2|2, 1|1, 2, 3"),
    (listed([CAT, DOG]), "cat and dog|dog, cat", "cat|cat and cat"),
    (either([CAT, DOG]), "cat|dog|cat or dog", "hen|cat or hen"),
    (Faces(D6, (1, 2)), "1-2|1–2|1, 2|12|1 then 2|⚀⚁", "2-1|3|1|1-2-3|1 to 2"),
    (Faces(D6, (1,), (4,)), "1-4|1 – 4|1 to 4|1—4|1, 2, 3, 4|1,2,3 or 4", "1, 4|1 or 4|14|4-1|1-5"),
    (Faces(D6, (3,), (4,)), "3 or 4|3-4|3, 4", "3|34|3-5"),
    (Faces(D6, (1, 1), (2, 3)), "1-1 to 2-3|1-1 – 2-3|11-23|1,1 → 2,3", "1-1, 2-3|1-1 to 3-2|1-1"),
    (Faces(COIN, (1, 2)), "HT|h-t|heads, then tails|1-2", "TH|H"),
    (
        Sentence(("the", "cat", "sat", ".")),
        "The cat sat.|the  cat sat .",
        "the cat sat|the cat sat!",
    ),
    (Sentence(("the", "cat")), "the cat|The cat.|START the cat END", "cat the|the cat sat|thecat"),
    (Sentence(("猫", "来", "了", "。")), "猫来了。|猫 来 了 。", "来猫了。"),
]


@pytest.mark.parametrize(("key", "equal", "unequal"), CASES, ids=[each[1] for each in CASES])
def test_equal_and_unequal_answers(key, equal, unequal):
    assert [each for each in equal.split("|") if not judge(blank(key), each).right] == []
    assert [each for each in unequal.split("|") if judge(blank(key), each).right] == []


@pytest.mark.parametrize(
    ("tag", "typed", "value"),
    [
        ("es", "1.000", 1000),
        ("es", "1,000", 1),
        ("es", "1.5", F(3, 2)),
        ("es", "1.234,5", F(2469, 2)),
        ("fr", "1 000", 1000),
        ("fr", "1,000", 1),
        ("fr", "1.000", None),  # neither mark is its own, so it could mean either
        ("de-CH", "1’000", 1000),
        ("en-IN", "1,00,000", 100000),
    ],
)
def test_a_separator_means_what_it_does_in_the_sheets_language(tag, typed, value):
    with speaking(Language(tag, numerals_of(tag))):
        keys = (1, 1000, 100000, F(3, 2), F(2469, 2))
        taken = [key for key in keys if judge(blank(key), typed).right]
    assert taken == ([value] if value else [])


def test_a_list_in_any_order_must_still_be_whole():
    ties = blank(either([CAT, DOG, STOP]), rule="any_order")
    assert all(judge(ties, each).right for each in ("dog, ., cat", "cat or . or dog", ". dog cat"))
    assert not any(judge(ties, each).right for each in ("cat", "cat, dog", "cat dog . hen"))
    letters = blank("A, C", rule="any_order")
    assert all(judge(letters, each).right for each in ("c, a", "AC", "C and A", "a & c"))
    assert not any(judge(letters, each).right for each in ("A", "A, A", "ABC", "A, C, D"))


def test_slips_that_any_question_can_have():
    lowest = blank(F(1, 3), rule="lowest_terms")
    assert judge(lowest, "1/3").right and judge(lowest, "2/6 = 1/3").right
    for answer, typed, slip in [
        (lowest, "2/6", "not cancelling to lowest terms"),
        (lowest, "2 out of 6", "not cancelling to lowest terms"),
        (blank("33.3%"), "33.333", "not rounding as the question asks"),
        (blank("0.67"), "2/3", "not rounding as the question asks"),
        (blank(Sentence(("go", "on", "."))), "Go on", "forgetting the closing mark"),
    ]:
        assert judge(answer, typed)[2:] == (False, [slip])
    assert not judge(blank("0.67"), "0.66").slips and not judge(blank(3), "3.2").slips


def test_a_number_of_per_cent_may_have_its_sign():
    assert judge(blank(12), "12%", "What percentage is cut away?").right
    assert judge(blank(12), "12 %", "Share (%), t").right
    assert not judge(blank(12), "12%", "Keep 80%. How many is that?").right
    kept = blank(12, slips=[Slip(88, "giving what is kept")])
    assert judge(kept, "88%", "What percentage is cut away?").slips == ["giving what is kept"]


def test_a_slip_is_known_in_any_form():
    answer = blank(F(1, 6), slips=[Slip(F(1, 2), "adding"), Slip("50%", "guessing")])
    assert judge(answer, "3 out of 6").slips == ["adding", "guessing"]
    assert not judge(answer, "1/4").slips


@pytest.mark.parametrize(
    "typed", ["9" * 2000, "1," * 1000, ", " * 1000, "cat 3, " * 280, "=" * 2000]
)
def test_the_longest_nonsense_is_only_wrong(typed):
    assert not any(judge(blank(key), typed).right for key, _equal, _unequal in CASES)
