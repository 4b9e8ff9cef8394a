"""The chapter's examples, worked again from the bundled texts."""

from math import exp, log

from support.pages import number, numbers, rows, worked_example

LESSON = "walking-downhill"


def test_the_worked_example_steps_downhill(out):
    example = worked_example(out, LESSON, "Six steps downhill")
    rounded, size = numbers(example, "in the text is {}, and the step size is {}.")
    share = rounded.limit_denominator(12)  # no word has more followers than that
    assert round(share, 2) == rounded
    printed = [list(map(number, row)) for row in rows(example)]
    dial, expected = printed[0][1], []
    for step in range(1, 7):
        yes = 1 / (1 + exp(-dial))
        loss = -share * log(yes) - (1 - share) * log(1 - yes)
        move = -size * (yes - share)
        cells = (number(f"{float(each):.2f}") for each in (dial, yes, yes - share, move))
        expected.append([step, *cells, number(f"{loss:.3f}")])
        dial += move
    assert printed == expected
    assert numbers(example, "a chance of {}, so the gradient is {}.") == expected[0][2:4]
    assert numbers(example, "Multiply that by {} and") == [size]
