"""Each chapter's worked example, read off its page and worked again from the bundled texts."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import exp, log, prod

from support import pupil
from support.books import DRAGON, ROOT
from support.pages import gaps, number, numbers, rows, words, worked_example

STORY = pupil.lines_of(DRAGON)
TOKENS = pupil.tokens_in(STORY)
WEATHER, SUPPORT = (
    pupil.lines_of((ROOT / "content/texts" / name).read_text("utf-8"))
    for name in ("weather.txt", "support.txt")
)


def chance(lines, word, follower):
    box = pupil.followers_of(lines, word)
    return Fraction(box[follower], box.total())


def ranked(box):
    return sorted(box, key=lambda token: (-box[token], token))


def test_lesson_1_counts_tokens(out):
    example = worked_example(out, 1, "Counting tokens")
    boxes = example.select(".box")
    assert [words(box.small.extract()) for box in boxes] == [str(n + 1) for n in range(len(boxes))]
    tokens = list(map(words, boxes))
    assert " ".join(tokens) in " ".join(TOKENS)
    repeated = [token in tokens[:place] for place, token in enumerate(tokens)]
    assert ["shaded" in box["class"] for box in boxes] == repeated
    assert numbers(example, "number {}, so there are {} tokens.") == [len(tokens)] * 2
    assert numbers(example, "the {} repeats and you have {}") == [sum(repeated), len(set(tokens))]


def test_lesson_2_shares_out_readings(out):
    example, readings = worked_example(out, 2, "Sharing out"), pupil.readings(2)
    tokens = sorted(set(TOKENS))
    each = len(readings) // len(tokens)
    assert numbers(example, "We have {} tokens") == [len(tokens)]
    assert [words(part) for part in example.select("msup > *")] == ["6", "2"]
    assert gaps(example, "With {} throws there are 62={} readings.") == ["two", "36"]
    assert gaps(example, "can have {} of them,") == [pupil.SPELT[each]]
    assert numbers(example, "uses {}×{}={}.") == [len(tokens), each, len(tokens) * each]
    place = readings.index(*gaps(example, "you throw {}.")) // each
    owned = readings[place * each :][:each]
    assert gaps(example, "the row {} to {},") == [owned[0], owned[-1]]
    assert gaps(example, "Write {}.") == [tokens[place]]


def test_lesson_3_turns_counts_into_faces(out):
    example, readings = worked_example(out, 3, "From counts to faces"), pupil.readings(2)
    tokens = gaps(example, "They are {}, {} and {},")
    counts = list(map(TOKENS.count, tokens))
    each, spare = divmod(len(readings), sum(counts))
    assert numbers(example, "counts are {}, {} and {}.") == counts
    assert numbers(example, "They come to {}.") == [sum(counts)]
    assert numbers(example, "twice gives {}.") == [len(readings)]
    assert numbers(example, "{} goes into {} twice, with {} left") == [sum(counts), 36, spare]
    assert numbers(example, "each count by {}.") == [each] == [2]
    expected = []
    for token, count in zip(tokens, counts, strict=True):
        owned, readings = readings[: count * each], readings[count * each :]
        expected.append([token, str(count), str(len(owned)), f"{owned[0]} to {owned[-1]}"])
    expected.append(["↻ roll again", "", str(spare), f"{readings[0]} to {readings[-1]}"])
    assert rows(example) == expected
    assert numbers(example, f"{tokens[0]} owns {{}} of the {{}}") == [counts[0] * each, 36 - spare]
    check = [counts[0], sum(counts), Fraction(counts[0], sum(counts))]
    assert numbers(example, "count is {} out of {}. Both make {}.") == check


def test_lesson_4_rolls_a_sentence(out):
    example, written = worked_example(out, 4, "Rolling a sentence"), ["START"]
    for card, throw, row, token in rows(example):
        assert card.removeprefix("★ ") == written[-1]
        box = pupil.followers_of(STORY, written[-1])
        if throw == "always":
            assert list(box) == [token]
        else:
            readings = pupil.readings(throw.count("-") + 1)
            owners = pupil.share_out(box, readings)
            owned = [each for each in readings if owners.get(each) == token]
            assert throw in owned
            assert row == " to ".join(dict.fromkeys([owned[0], owned[-1]]))
        written.append(token)
    assert written[-1] in pupil.CLOSERS
    assert words(example).endswith("The sentence is " + " ".join(written[1:]))


def test_lesson_5_merges_pairs(out):
    example = worked_example(out, 5, "Three merges")
    cells = [row.select("td")[-1] for row in example.select("tbody tr")]
    printed = [
        ["/".join(word.split("\u202f")) for word in re.split(r"[^\w\u202f]+", cell.text) if word]
        for cell in cells
    ]
    spaced = [" ".join(word.replace("/", "")) for word in printed[0]]
    assert gaps(example, "text is {} words.") == [pupil.SPELT[len(spaced)]]
    new = " ".join(*gaps(example, "So “{}” becomes"))
    for (merge, count, _), after in zip(rows(example)[1:], printed[1:], strict=True):
        pairs = Counter(pair for word in spaced for pair in pairwise(word.split()))
        ((pair, seen),) = pairs.most_common(1)
        assert (merge, count) == (" + ".join(pair), str(seen))
        *spaced, new = (pupil.ring(word, *pair) for word in [*spaced, new])
        assert after == [word.replace(" ", "/") for word in spaced]
    assert len(printed) == 4 and words(example).endswith(f"becomes {new}.")


def test_lesson_6_squares_the_counts(out):
    example = worked_example(out, 6, "Squaring the counts")
    box = pupil.followers_of(STORY, *gaps(example, "followers of {} in"))
    total = sum(count**2 for count in box.values())
    expected = [
        [
            token,
            str(box[token]),
            pupil.as_percent(Fraction(box[token], box.total())),
            str(box[token] ** 2),
            pupil.as_percent(Fraction(box[token] ** 2, total)),
        ]
        for token in ranked(box)
    ]
    assert rows(example) == expected
    assert rows(example, "tfoot") == [["Total", str(box.total()), "", str(total), ""]]
    assert gaps(example, "The chance of {} rises from {} to {}.") == expected[0][::2]


def test_lesson_6_follows_a_beam(out):
    example = worked_example(out, 6, "A beam two paths wide")
    start = tuple(gaps(example, "Start from {},"))

    def turns(path):
        return [chance(WEATHER, *pair) for pair in pairwise(path)]

    def onward(paths):
        longer = [
            (*p, token) for p in paths for token in ranked(pupil.followers_of(WEATHER, p[-1]))
        ]
        return sorted(longer, key=lambda path: -prod(turns(path)))

    first = onward([start])
    second = onward(first[:2])
    assert [row[0] for row in rows(example)] == ["1", "", "", "2", "", ""]
    assert [row[1:] for row in rows(example)] == [
        [
            " ".join(path),
            f"{' × '.join(map(str, turns(path)))} = {pupil.as_percent(prod(turns(path)))}",
            "keep" if place < 2 else "drop",
        ]
        for step in (first, second)
        for place, path in enumerate(step[:3])
    ]
    for path, sentence in (
        (onward(first[:1])[0], "writes {} {} {}, with a chance of {}."),
        (second[0], "finds {} {} {}, with {}."),
    ):
        assert gaps(example, sentence) == [*path, pupil.as_percent(prod(turns(path)))]


def test_lesson_7_backs_off(out):
    example = worked_example(out, 7, "Backing off")
    context = gaps(example, "context length of 4. Its prompt is “{} {} {} {}”.")
    expected = []
    while not (box := pupil.followers_of_run(WEATHER, context)):
        expected.append([str(len(context)), " ".join(context), "no table"])
        context = context[1:]
    top = ", ".join(f"{token} {box[token]}" for token in ranked(box)[:3])
    expected.append([str(len(context)), " ".join(context), f"{top}, and {len(box) - 3} others"])
    assert rows(example) == expected


def test_lesson_8_rewards_a_win(out):
    example = worked_example(out, 8, "One lucky win")
    gain = pupil.SPELT.index(*gaps(example, "gains {} beads."))
    boxes = [
        (int(words(board.rect.find_next("text"))), sum(int(words(n)) for n in board.select("text")))
        for board in example.select("svg:has(rect)")
    ]
    assert len(boxes) == 3
    assert rows(example) == [
        [name, *(f"{picked + more} of {total + more}" for picked, total in boxes)]
        for name, more in (("Before", 0), ("After", gain))
    ]


def test_lesson_9_applauds_a_sentence(out):
    example = worked_example(out, 9, "One round")
    expected = []
    for word, bead in pairwise(["START", *words(example.select_one(".sentence")).split()]):
        box = pupil.followers_of(STORY, word)
        beads = (f"{box[bead] + more} of {box.total() + more}" for more in (0, 3))
        expected.append([word, bead, *beads])
    assert rows(example) == expected


def test_lesson_10_marks_three_models(out):
    example = worked_example(out, 10, "Marking three models")
    expected, losses = [], []
    for word, token in pairwise(["START", *(row[0] for row in rows(example))]):
        equal, share = Fraction(1, len(set(TOKENS))), Fraction(TOKENS.count(token), len(TOKENS))
        chances = [equal, share, chance(STORY, word, token)]
        losses.append([-log(each) for each in chances])
        expected.append([token, *(x for c in chances for x in (str(c), f"{-log(c):.2f}"))])
    assert rows(example) == expected
    averages = [sum(column) / len(column) for column in zip(*losses, strict=True)]
    assert rows(example, "tfoot")[0][2::2] == [f"{each:.2f}" for each in averages]
    assert numbers(example, "Model {} has the lowest") == [averages.index(min(averages)) + 1]


def test_lesson_11_steps_downhill(out):
    example = worked_example(out, 11, "Six steps downhill")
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


def test_lesson_12_compares_distances(out):
    example = worked_example(out, 12, "Which is nearer?")
    x, y = numbers(example, "at about ({}, {}).")
    totals = []
    for item in example.select("li"):
        across, up, *working = numbers(item, "is at ({}, {}), which gives {}² + {}² = {}.")
        totals.append((across - x) ** 2 + (up - y) ** 2)
        assert working == [abs(across - x), abs(up - y), totals[-1]]
    near, far = totals
    assert near < far


def test_lesson_13_adds_a_second_text(out):
    example = worked_example(out, 13, "Fine-tuning one box")
    (word,) = gaps(example, "the box for {}.")
    old, added = (pupil.followers_of(lines, word) for lines in (WEATHER, SUPPORT))
    boxes = old, added, old + added

    def chances(token):
        return [pupil.as_percent(Fraction(box[token], box.total()), 0) for box in boxes[::2]]

    assert rows(example) == [
        [token, *(str(box[token]) for box in boxes), *chances(token)] for token in ranked(boxes[2])
    ]
    assert rows(example, "tfoot")[0][1:4] == [str(box.total()) for box in boxes]
    gainer, *change = gaps(example, "The chance of {} rises from {} to {},")
    assert change == chances(gainer) and number(change[0]) < number(change[1])


def test_lesson_14_moves_a_bead(out):
    example = worked_example(out, 14, "A preference pair")
    replies = [words(each).split() for each in example.select("li .sentence")]
    (fork,) = gaps(example, "in the box for {},")
    winner, loser = (reply[reply.index(fork) + 1] for reply in replies)
    before, after = (Counter({row[0]: int(row[n]) for row in rows(example)}) for n in (1, 2))
    assert after == before + Counter([winner]) - Counter([loser]) != before
    for token, sentence in ((winner, "rises from {} to {}."), (loser, "falls from {} to {}.")):
        chances = [Fraction(box[token], box.total()) for box in (before, after)]
        assert numbers(example, sentence) == chances
