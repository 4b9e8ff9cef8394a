"""Changes that would make a board play better, each one particular enough to act on."""

from collections.abc import Iterable, Iterator

from dicebook.kit.findings import all_of
from dicebook.kit.language import _, ngettext
from dicebook.kit.playability import Playability
from dicebook.kit.wording import decimal, die_label, quoted
from dicebook.model.dials import Dials
from dicebook.model.dice import DICE
from dicebook.model.faces import quickest
from dicebook.model.text import END, START, Tokens
from dicebook.model.tokens import spell
from dicebook.model.variety import CHOICES, LONGEST, NEW, SHORTEST, UNEVEN, Variety, is_uneven

MOST_WORDS, MOST_SENTENCES = 6, 3  # to name at once
VERY_SHORT = 30  # tokens
SLOW = 2.5  # throws for a token
COMMON_DICE = tuple(DICE[name] for name in ("d6", "d10", "d20", "d100"))


def advice(play: Playability) -> Iterator[str]:
    model = play.game.model
    if play.good is False and model.dials != Dials():
        # No edit can be relied on to show through the dials.
        yield _("Check it again with the temperature at 1, and without top-k or top-p.")
    elif play.variety and not play.good:
        if model.memory > 1:
            yield _("Use a shorter context: the more a card remembers, the fewer choices it has.")
        yield from edits(play, play.variety)
    if play.throws_per_token > SLOW:
        yield quicker(play)


def edits(play: Playability, variety: Variety) -> Iterator[str]:
    if play.whole.tokens < VERY_SHORT:
        yield _("It is very short, so it will run out of surprises. Aim for 80 to 120 words.")
    if variety.length > LONGEST:
        yield from shorter_sentences(play)
    if variety.choices < CHOICES:
        yield from more_choices(play, CHOICES - variety.choices)
    if variety.uneven < UNEVEN:
        yield from more_favourites(play, UNEVEN - variety.uneven)
    if variety.length < SHORTEST:
        yield from longer_sentences(play)
    if variety.new < NEW:
        yield fewer_copies(play)


def shown(tokens: Iterable[str]) -> str:
    return quoted(spell(each for each in tokens if each != START))


def more_choices(play: Playability, wanted: int) -> Iterator[str]:
    """The commonest words first: a new follower makes their cards uneven too."""
    counts = play.game.model.counts
    forced = [each for each in counts if len(counts[each]) == 1 and START not in each]
    forced.sort(key=lambda each: -sum(counts[each].values()))
    if words := forced[: min(wanted, MOST_WORDS)]:
        yield ngettext(
            "Use {words} again, with a different word after it. That gives it a choice.",
            "Use {words} again, each with a different word after it. That gives each a choice.",
            len(words),
            words=all_of(map(shown, words)),
        )


def more_favourites(play: Playability, wanted: int) -> Iterator[str]:
    counts, text = play.game.model.counts, play.passage.text
    even = (e for e in play.choices if START not in e and not is_uneven(counts[e].values()))
    pairs = [(*each, min(counts[each], key=lambda t: (t == END, text.stops(t)))) for each in even]
    if pairs := pairs[:wanted]:
        yield ngettext(
            "Write {pairs} once more. That gives its card a favourite.",
            "Write {pairs} once more each. That gives their cards a favourite.",
            len(pairs),
            pairs=all_of(map(shown, pairs)),
        )


def by_length(play: Playability) -> list[Tokens]:
    return sorted(dict.fromkeys(play.passage.text.sequences), key=len)


def shorter_sentences(play: Playability) -> Iterator[str]:
    for each in reversed(by_length(play)[-MOST_SENTENCES:]):
        if len(each) > LONGEST:
            yield _("Split “{sentence}” into shorter sentences.", sentence=play.opening_of(each))
    if not play.whole.by_lines and "\n" in play.whole.prose.strip():
        yield _("If it is verse, split it into lines and not sentences.")


def longer_sentences(play: Playability) -> Iterator[str]:
    for each in by_length(play)[:MOST_SENTENCES]:
        if len(each) < SHORTEST:
            yield _("Add a few words to “{sentence}”", sentence=play.opening_of(each))


def fewer_copies(play: Playability) -> str:
    """A second use makes a loop. It does most at the rarest word, which had the least choice."""
    model, text = play.game.model, play.passage.text
    copied = max(dict.fromkeys(text.sequences), key=lambda each: model.chance_of(text.closed(each)))
    _first, *steps = model.steps(text.closed(copied))
    context = max(
        (context for context, _token, _chance in steps),
        key=lambda each: (START not in each, -sum(model.counts[each].values())),
    )
    return _(
        "Play often just copies “{sentence}” Use {word} a second time in that sentence, "
        "with a different word after it.",
        sentence=play.opening_of(copied),
        word=shown(context),
    )


def quicker(play: Playability) -> str:
    slow = _(
        "Each token takes {throws} throws, which is slow.", throws=decimal(play.throws_per_token)
    )
    biggest = max(play.game.table(each).used for each in play.choices)
    if (best := quickest(biggest, COMMON_DICE)[0]) in play.game.dice:
        return " ".join([slow, _("A shorter text would be quicker.")])
    return " ".join([slow, _("A {die} would be quicker.", die=die_label(best))])
