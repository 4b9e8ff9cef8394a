"""Tokens, and guessing the next one."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, chain, pairwise

from dicebook.kit.charts import Bars, Line, Lines, bars
from dicebook.kit.language import _
from dicebook.kit.pairs import before, fresh, teaching_word
from dicebook.kit.study import Study
from dicebook.kit.tables import Data
from dicebook.kit.values import Drawing, Phrase, Sentence, Strip, Word, say, words
from dicebook.model.distribution import Distribution
from dicebook.model.text import START
from dicebook.model.tokens import tokenise

__all__ = [
    "MOST_BARS",
    "START",
    "Opening",
    "before",
    "cut",
    "favourites",
    "follower_chart",
    "fresh",
    "growth",
    "openings",
    "repeats_marked",
    "stepper",
    "teaching_word",
    "teaser",
    "writing_loop",
]

MOST_BARS = 8


@dataclass(frozen=True)
class Opening:
    """The words that lead up to one place in the text, and the token that came next."""

    words: Sentence
    next: Word
    whole: bool  # it starts where its sentence does

    @property
    def shown(self) -> Phrase:
        return say("{}{}", "" if self.whole else "… ", self.words)


def openings(study: Study, word: str, longest: int = 6) -> list[Opening]:
    """Every place where the word is used."""
    return [
        Opening(study.sentence(closed[max(n + 1 - longest, 0) : n + 1]), Word(after), n < longest)
        for closed in map(study.text.closed, study.text.sequences)
        for n, (token, after) in enumerate(pairwise(closed))
        if token == word
    ]


def teaser(study: Study, word: str) -> Opening:
    """A long opening that a word follows, and one that the text's title does not give away."""
    title = set(chain.from_iterable(tokenise(study.title).sequences))
    return max(
        openings(study, word),
        key=lambda each: (
            each.next not in title,
            each.next in study.words,
            each.whole,
            len(each.words.tokens),
        ),
    )


def favourites(distribution: Distribution) -> tuple[Word, ...]:
    """The likeliest token, or all that tie for it."""
    top = distribution.choices[0].weight
    return words(choice.token for choice in distribution.choices if choice.weight == top)


def follower_chart(study: Study, word: str) -> Bars:
    after = study.after(word)
    shown = after.tokens[:MOST_BARS]
    labels, shares = list(shown), list(map(after.chance, shown))
    if rest := 1 - sum(shares, Fraction(0)):
        labels.append(_("all the rest"))
        shares.append(rest)
    return bars(labels, {_("Share of what came after “{word}”", word=word): shares}, "percent")


def cut(prose: str) -> Strip:
    return Strip(tokenise(prose).sequences, numbered=True)


def repeats_marked(study: Study) -> Strip:
    tokens = list(chain.from_iterable(study.text.sequences))
    again = frozenset(n for n, token in enumerate(tokens) if token in tokens[:n])
    return Strip(study.text.sequences, shaded=again, numbered=True)


def growth(study: Study, most: int = 2000) -> Lines:
    """Distinct tokens met so far, against tokens read."""
    tokens = list(chain.from_iterable(study.text.sequences[:most]))[:most]
    firsts = {token: place for place, token in reversed(list(enumerate(tokens)))}
    seen = list(accumulate((firsts[token] == n for n, token in enumerate(tokens)), initial=0))
    places = sorted({*range(0, len(tokens), 1 + len(tokens) // 200), len(tokens)})
    return Lines(
        (
            Line(_("distinct tokens"), tuple((n, seen[n]) for n in places)),
            Line(_("if no token\never repeated"), ((0, 0), (len(tokens), len(tokens)))),
        ),
        across=_("Tokens read"),
        up=_("Different tokens met so far"),
    )


def stepper(study: Study) -> Data:
    return {"sequences": study.text.sequences}


def writing_loop(study: Study, word: str) -> Drawing:
    """One trip round the loop, at the place in the text where the chapter began."""
    opening, after = teaser(study, word), study.after(word)
    others = [token for token in after.tokens if token != opening.next][:2]
    shown = [token for token in after.tokens if token == opening.next or token in others]
    data = {
        "so_far": list(opening.words.words),
        "chances": [(Word(token), after.chance(token)) for token in shown],
        "more": len(shown) < len(after.tokens),
        "picked": opening.next,
    }
    alt = _(
        "A robot reads the text so far, and lists the chances for what is next. A die picks "
        "“{token}”. The robot adds that to the text, and repeats.",
        token=opening.next.label,
    )
    return Drawing("writing-loop", alt, data, shapes=((36, 17),))
