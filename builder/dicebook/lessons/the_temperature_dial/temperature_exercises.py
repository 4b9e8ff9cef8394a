"""Most counts are made up, so that every pupil's arithmetic is equally kind."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, combinations

from dicebook.kit.exercises import Draw, Slip, Solution, blank, need
from dicebook.kit.language import N_, _, pgettext
from dicebook.kit.pairs import is_uneven
from dicebook.kit.study import Study
from dicebook.kit.support import first_row_done, out_of, worked
from dicebook.kit.values import Word, joined, phrase, say, table, words
from dicebook.kit.wording import over, percent, trimmed
from dicebook.lessons.the_temperature_dial import beams
from dicebook.model.dials import Dials
from dicebook.model.distribution import Distribution, alphabetical
from dicebook.model.text import END, Tokens

__all__ = [
    "END",
    "MOST_FOLLOWERS",
    "cut_the_tail",
    "follow_favourites",
    "look_ahead",
    "made_up",
    "turn_in_steps",
    "turn_the_dial",
]

MOST_FOLLOWERS = 9


def has_favourite(card: Distribution) -> bool:
    """One that has rivals, and wins without a tie-break."""
    return len(card.choices) > 1 and card.choices[0].weight > card.choices[1].weight


def follow_favourites(draw: Draw, study: Study) -> Solution:
    """given: word, first (to be added), limit, tables, cut (if a row is). answer: sentence."""
    limit = draw.by_level(3, 4, 4)
    shown = draw.by_level(1, 0, 0)  # steps that the sheet takes for the pupil
    in_chapter = beams.greedy(study.followers)

    def path(word: str) -> Tokens:
        found = beams.greedy(study.followers, (word,))
        return (word, *(found.opening + found.loop * limit)[:limit])

    def merit(word: str) -> tuple[bool, ...]:
        cards = [study.after(token) for token in path(word)[:-1]]
        sizes = [len(card.choices) for card in cards]
        return (
            any(map(has_favourite, cards[shown:])),
            any(map(is_uneven, cards[shown:])),
            word not in in_chapter.opening + in_chapter.loop,
            max(sizes) <= MOST_FOLLOWERS,
            sum(size > 1 for size in sizes) >= 2,
            len(sizes) >= min(limit, 4),
        )

    tokens = path(max(draw.shuffled(study.words), key=merit))
    spare = [word for word in study.words if word not in tokens and study.count(word) <= 6]
    rows = []
    for word in sorted({*tokens[:-1], *draw.some(spare, 1)}, key=alphabetical):
        # In alphabetical order, so that the favourite has to be looked for.
        commonest = study.after(word).choices[:MOST_FOLLOWERS]
        counts = sorted(commonest, key=lambda choice: alphabetical(choice.token))
        rows.append(
            [Word(word), joined((say("{}\u00a0{}", Word(t), n) for t, n, _weight in counts), ", ")]
        )
    head = [pgettext("above a column of tokens", "After"), _("Followers and counts")]
    return Solution(
        {
            "word": Word(tokens[0]),
            "first": Word(tokens[1]),
            "limit": limit,
            "tables": table(head, rows, align="ll"),
            "cut": any(len(study.after(word).choices) > MOST_FOLLOWERS for word in tokens[:-1]),
        },
        {"sentence": blank(study.sentence(t for t in tokens if t != END), "line")},
        [joined(words(tokens), " → ")],
    )


def made_up(draw: Draw, study: Study, counts: Sequence[int]) -> Distribution:
    """These counts, given to words from the text."""
    wordy = [str(word) for word in study.words if len(word) <= 10]
    need(len(wordy) >= len(counts), N_("a wider choice of short words"))
    return Distribution.of(dict(zip(draw.some(wordy, len(counts)), counts, strict=True)))


def turn_the_dial(draw: Draw, study: Study, hot: bool) -> Solution:
    """given: temperature. answer: table."""
    degree = draw.by_level(2, 2, 3)
    roots = draw.some(range(1, draw.by_level(6, 10, 7)), draw.by_level(2, 3, 3))
    plain = made_up(draw, study, [root**degree if hot else root for root in roots])
    temperature = Fraction(degree) if hot else Fraction(1, degree)
    shaped = Dials(temperature).reshape(plain)
    weights = sorted((root if hot else root**degree for root in roots), reverse=True)

    def shown(part: int, whole: int, chance: Fraction) -> str:
        return over(part, whole) if draw.level == "support" else percent(chance, 0)

    chances = [
        shown(weight, sum(weights), shaped.chance(token))
        for token, weight in zip(plain.tokens, weights, strict=True)
    ]
    stale = shown(weights[0], plain.total, Fraction(weights[0], plain.total))
    first = blank(chances[0], slips=[Slip(stale, _("dividing by the old total"))])
    rows = [
        [_("Count"), *plain.weights.values(), plain.total],
        [_("New number"), *map(blank, weights), blank(sum(weights))],
        [_("New chance"), first, *map(blank, chances[1:]), ""],
    ]
    head = ["", *words(plain.tokens), _("Total")]
    return Solution(
        {"temperature": trimmed(temperature) if degree == 2 else temperature},
        {"table": table(head, rows, align="lc*")},
        [
            _(
                "The favourite has {weight} out of the new total of {total}.",
                weight=weights[0],
                total=sum(weights),
            )
        ],
    )


def turn_in_steps(draw: Draw, study: Study, hot: bool) -> Solution:
    """The same by squares alone. Every example is 2 × 2, which answers no other row.

    given: temperature, favourite. answer: table, counts (the favourite's new chance).
    """
    roots = [2, *sorted(draw.some(range(3, 9), 2))]
    squares = [root * root for root in roots]
    old, new = (squares, roots) if hot else (roots, squares)
    tokens = words(reversed(made_up(draw, study, old).tokens))
    working = _("2, because 2 × 2 = 4") if hot else say("{} × {} = {}", 2, 2, 4)
    rows = [
        worked(tokens[0], old[0], working),
        *([tokens[n], old[n], blank(new[n])] for n in (1, 2)),
    ]
    foot = _("Total"), sum(old), blank(sum(new))
    return Solution(
        {"temperature": trimmed(Fraction(2) if hot else Fraction(1, 2)), "favourite": tokens[-1]},
        {
            "table": table([_("Token"), _("Count"), _("New number")], rows, foot, align="lcl"),
            "counts": out_of(blank(new[-1]), blank(sum(new))),
        },
        [say("{} = {}.", joined(new, " + "), sum(new))],
    )


def cut_the_tail(draw: Draw, study: Study) -> Solution:
    """given: k, p, favourite, target (the running total that p stands for).

    answer: table, kept, and the favourite's chance as top_k, top_p, top_k_counts and top_p_counts.
    """
    size, total = draw.by_level((4, 20), (5, 25), (5, 20))
    splits = [each for each in combinations(range(1, 13), size) if sum(each) == total]
    plain = made_up(draw, study, draw.pick(splits))
    temperature = draw.by_level(Fraction(1), Fraction(1), Fraction(1, 2))
    weights = [count ** int(1 / temperature) for count in plain.weights.values()]
    running = list(accumulate(weights))
    k = draw.between(2, 3)

    def kept_by(share: Fraction) -> int:
        return len(Dials(temperature, top_p=share).reshape(plain).choices)

    shares = draw.shuffled(Fraction(n, 20) for n in range(10, 20))
    p = max(shares, key=lambda share: kept_by(share) != k and 1 < kept_by(share) < size)
    kept = kept_by(p)

    def favourite(dials: Dials) -> Fraction:
        return dials.reshape(plain).chance(plain.tokens[0])

    stale = [Slip(favourite(Dials(temperature)), _("dividing by the old total"))]
    short = []
    if running[kept - 1] > p * running[-1]:
        short.append(Slip(kept - 1, _("stopping short of the target")))
    rows: list[list[object]] = [[_("Count"), *plain.weights.values()]]
    if temperature != 1:
        rows.append([_("New number"), *map(blank, weights)])
    rows.append([_("Running total"), *map(blank, running)])
    return Solution(
        {
            "k": k,
            "p": percent(p, 0),
            "favourite": Word(plain.tokens[0]),
            "target": trimmed(p * running[-1]),
        },
        {
            "top_k_counts": out_of(weights[0], blank(running[k - 1])),
            "top_p_counts": out_of(weights[0], blank(running[kept - 1])),
            "table": table(["", *words(plain.tokens)], rows, align="lc*"),
            "top_k": blank(favourite(Dials(temperature, top_k=k)), slips=stale),
            "kept": blank(kept, slips=short),
            "top_p": blank(favourite(Dials(temperature, top_p=p))),
        },
        [
            _(
                "Top-k gives {top_k}. For top-p the running total must reach {target}, "
                "which gives {top_p}.",
                top_k=over(weights[0], running[k - 1]),
                target=trimmed(p * running[-1]),
                top_p=over(weights[0], running[kept - 1]),
            )
        ],
    )


def look_ahead(draw: Draw, study: Study) -> Solution:
    """Two steps of beam search, two paths wide.

    given: word. answer: table, in_counts (the same without decimals), greedy, beam.
    """

    def onward(word: str) -> list[str]:
        return [token for token in study.after(word).tokens if not study.text.stops(token)]

    size = draw.by_level(2, 3, 3)
    starts = [word for word in study.branching if len(onward(word)) >= size]
    if size == 2:
        need(starts, N_("a word that is followed by two different words"))
    else:
        need(starts, N_("a word that is followed by three different words"))
    word = draw.pick(starts)
    paths = [(token, study.after(token).tokens[0]) for token in draw.some(onward(word), size)]
    # Each first chance, then that of its best follower, in parts of `whole`.
    whole = draw.by_level(10, 10, 20)
    splits = [each for each in combinations(range(1, whole), size) if sum(each) == whole]
    firsts = draw.pick([each for each in splits if each[-1] <= 2 * each[-2]])[::-1]
    while True:
        seconds = draw.some(range(whole // 5, whole), size)
        products = [Fraction(a * b, whole**2) for a, b in zip(firsts, seconds, strict=True)]
        if len(set(products)) == size and (products[1] > products[0] or not draw.between(0, 9)):
            break
    rows: list[list[object]] = []
    counted: list[list[object]] = []
    for place in draw.shuffled(range(size)):
        a, b = Fraction(firsts[place], whole), Fraction(seconds[place], whole)
        added = [Slip(trimmed(a + b), _("adding the chances"))] if place == 0 else []
        first, second = words(paths[place])
        product = blank(trimmed(products[place], 4), slips=added)
        rows.append([first, trimmed(a), second, trimmed(b), product])
        one, two = firsts[place], seconds[place]
        both = say("{} × {} = {}", one, two, out_of(blank(one * two), whole**2))
        counted.append(
            [say("{} → {}", first, second), out_of(one, whole), out_of(two, whole), both]
        )
    head = [
        _("First token"),
        _("Chance"),
        _("Its favourite follower"),
        _("Chance"),
        _("Chance of both"),
    ]
    counted_head = [_("Path"), _("First token"), _("Second token"), _("Both")]
    best, missed = (
        joined(words(paths[products.index(max(each))]), " → ") for each in (products[:2], products)
    )
    return Solution(
        {"word": Word(word)},
        {
            "table": table(head, rows, align="lclcc"),
            "in_counts": first_row_done(table(counted_head, counted, align="llll")),
            "greedy": blank(joined(words(paths[0]), " → "), "phrase"),
            "beam": blank(best, "phrase", [Slip(missed, _("keeping a path that was dropped"))]),
        },
        [
            phrase(
                "After one step the beam holds {first} and {second}. "
                "Greedy choice holds only the first.",
                first=Word(paths[0][0]),
                second=Word(paths[1][0]),
            )
        ],
    )
