"""The worksheet's solvers."""

from collections import Counter
from fractions import Fraction

from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.study import Study
from dicebook.kit.values import Sentence, Word, joined, listed, say, table
from dicebook.kit.wording import plural, times
from dicebook.lessons.guess_the_next_word.guessing import (
    before,
    favourites,
    fresh,
    openings,
)
from dicebook.model.text import END

__all__ = ["END", "chance_of_follower", "count_tokens", "fill_the_blanks"]


def fill_the_blanks(draw: Draw, study: Study) -> Solution:
    """given: nothing. answer: table."""
    count = draw.by_level(2, 3, 4)
    handy = [word for word in study.branching if len(study.after(word).choices) <= 6]
    usable = fresh(study, handy or study.branching, count)
    ties = {word: len(favourites(study.after(word))) for word in usable}
    # As few ties as the text allows, with some words to spare so that sheets differ.
    most = max(sorted(ties.values())[: count + 2])
    pool = [word for word in usable if ties[word] <= most]
    rows, steps = [], []
    for word in draw.some(pool, count):
        after, backwards = study.after(word), before(study, word)
        best = listed(favourites(after), "or")
        wrong = Slip(listed(favourites(backwards), "or"), "reversing the pair")
        opening = draw.pick(openings(study, word, longest=3))
        rows.append([say("{} …", opening.shown), Word(word), blank(best, "phrase", [wrong])])
        seen = (say("{} {}", Word(each.token), times(each.seen)) for each in after.choices)
        steps.append(say("After {}: {}.", Word(word), joined(seen, ", ")))
    return Solution(
        {}, {"table": table(["Beginning", "Look for", "Best guess"], rows, align="lll")}, steps
    )


def count_tokens(draw: Draw, study: Study) -> Solution:
    """given: lines. answer: tokens, distinct."""
    wanted = draw.by_level(11, 17, 25)
    chosen: list[Sentence] = []
    for sentence in draw.shuffled(study.sentences):
        if (room := wanted + 4 - sum(len(each.tokens) for each in chosen)) > 4:
            short = len(sentence.tokens) <= room
            chosen += (
                [sentence] if short else [] if chosen else [study.sentence(sentence.tokens[-room:])]
            )
    counts = Counter(token for sentence in chosen for token in sentence.tokens)
    no_stops = [count for token, count in counts.items() if not study.text.stops(token)]
    cause = "forgetting the full stop"
    repeated = [say("{} {}", Word(token), times(n)) for token, n in counts.items() if n > 1]
    return Solution(
        {"lines": chosen},
        {
            "tokens": blank(counts.total(), slips=[Slip(sum(no_stops), cause)]),
            "distinct": blank(len(counts), slips=[Slip(len(no_stops), cause)]),
        },
        [
            f"Tokens in each line: {', '.join(str(len(each.tokens)) for each in chosen)}.",
            say("Repeated: {}. Each of those counts once.", listed(repeated))
            if repeated
            else "No token is repeated.",
        ],
    )


def chance_of_follower(draw: Draw, study: Study) -> Solution:
    """given: word, follower. answer: uses, hits, chance."""
    word = draw.pick(fresh(study, study.branching[:10]))
    after = study.after(word)
    follower = draw.pick([each for each in after.choices if each.token != END])
    backwards = before(study, word).weights.get(follower.token, 0)
    cause = "reversing the pair"
    return Solution(
        {"word": Word(word), "follower": Word(follower.token)},
        {
            "uses": blank(after.total),
            "hits": blank(follower.seen, slips=[Slip(backwards, cause)]),
            "chance": blank(
                after.chance(follower.token), slips=[Slip(Fraction(backwards, after.total), cause)]
            ),
        },
        [f"{follower.seen} out of {plural(after.total, 'use')}. Any equal fraction is right."],
    )
