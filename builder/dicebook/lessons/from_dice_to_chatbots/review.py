"""A question on each part of the book."""

from fractions import Fraction
from math import log10

from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.study import Study
from dicebook.kit.values import Word, joined, say, table
from dicebook.kit.wording import decimal
from dicebook.lessons.from_dice_to_chatbots.chatbots import preference
from dicebook.model.dials import Dials
from dicebook.model.scoring import loss

__all__ = ["DAYS", "downhill", "one_box", "one_pair", "table_rows"]

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday")


def one_box(draw: Draw, study: Study) -> Solution:
    """given: word, follower. answer: frequency, followers, cold, loss."""
    sizes = draw.by_level(range(2, 4), range(2, 5), range(3, 8))
    # Equal counts would leave the temperature nothing to do.
    uneven = [w for w in study.branching if len(set(study.after(w).weights.values())) > 1]
    fitting = [word for word in uneven if len(study.after(word).choices) in sizes]
    word = draw.pick(fitting or uneven[:6] or study.branching[:6])
    after = study.after(word)
    token = draw.pick([each for each in after.tokens if study.count(each)])
    count, chance = after.weights[token], after.chance(token)
    cold = study.followers.dialled(Dials(Fraction(1, 2))).distribution((word,)).chance(token)
    counts = joined((say("{} {}", Word(each), n) for each, n in after.weights.items()), ", ")
    squares = " + ".join(str(n * n) for n in after.weights.values())
    steps: list[object] = [say("After {}: {}.", Word(word), counts)]
    if draw.level != "support":
        steps.append(f"Squared, that is {count * count} out of {squares}.")
    backwards = Fraction(count, study.count(token))
    return Solution(
        {"word": Word(word), "follower": Word(token)},
        {
            "frequency": blank(study.share(token)),
            "followers": blank(chance, slips=[Slip(backwards, "dividing by the wrong word")]),
            "cold": blank(cold, slips=[Slip(chance**2, "squaring the chance")]),
            "loss": blank(
                decimal(loss(chance), 2),
                slips=[Slip(decimal(-log10(chance), 2), "using log, not ln")],
            ),
        },
        steps,
    )


def downhill(draw: Draw) -> Solution:
    """Try each dial up and down. given: loss. answer: table, steepest."""
    names = "ABCD"[: draw.by_level(2, 3, 4)]
    now = draw.between(150, 290)
    slopes = [size * draw.pick((-1, 1)) for size in draw.some(range(2, 10), len(names))]

    def tried(change: int) -> str:
        return decimal(Fraction(now + change, 100), 2)

    rows = []
    for name, slope in zip(names, slopes, strict=True):
        right, wrong = ("down", "up") if slope > 0 else ("up", "down")
        turn = blank(right, slips=[Slip(wrong, "raising the loss")])
        rows.append([name, tried(slope), tried(-slope), turn])
    steepest = max(zip(map(abs, slopes), names, strict=True))[1]
    head = ["Dial", "Loss if turned up", "Loss if turned down", "Turn it up or down?"]
    return Solution(
        {"loss": tried(0)}, {"table": table(head, rows, align="lccl"), "steepest": blank(steepest)}
    )


def table_rows(draw: Draw) -> Solution:
    """given: vocabulary, context, tokens. answer: rows, empty."""
    vocabulary = draw.by_level(10, 10, 100) * draw.between(3, 9)
    context = draw.by_level(2, 3, 4)
    rows, tokens = vocabulary**context, draw.between(2, 8) * draw.by_level(100, 1000, 10**6)
    return Solution(
        {"vocabulary": vocabulary, "context": context, "tokens": tokens},
        {
            "rows": blank(rows, "word", [Slip(vocabulary * context, "multiplying by the context")]),
            "empty": blank(rows - tokens, "word"),
        },
        [say("{} rows. Each token fills one at most.", joined([vocabulary] * context, " × "))],
    )


def one_pair(draw: Draw) -> Solution:
    """given: box, chosen, rejected, word. answer: before, after."""
    days = draw.some(DAYS, draw.by_level(2, 3, 4))
    replies = [f"Come on {day}." for day in days for _ in range(draw.between(2, 6))]
    study = Study(" ".join(replies), "Replies")
    chosen, rejected = (study.sentence(("come", "on", day, ".")) for day in days[:2])
    before, after = preference(study, chosen, rejected).chosen
    box = study.after("on")
    beads, total = box.weights[days[0]], box.total
    shown = table(
        [say("After {}", Word("on")), *map(Word, box.tokens)],
        [["Beads", *box.weights.values()]],
        align="l" + "c" * len(days),
    )
    slip = Slip(Fraction(beads + 1, total + 1), "taking no bead away")
    return Solution(
        {"box": shown, "chosen": chosen, "rejected": rejected, "word": Word(days[0])},
        {"before": blank(before), "after": blank(after, slips=[slip])},
        [f"One bead in and one out, so {beads} of {total} becomes {beads + 1} of {total}."],
    )
