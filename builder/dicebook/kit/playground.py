"""The counts that the dials widget reshapes in the browser."""

from collections.abc import Sequence

from dicebook.kit.costly import costly
from dicebook.kit.prompts import WORDING, backing_off, prompt_tokens, wording
from dicebook.kit.study import Study
from dicebook.kit.tables import Data
from dicebook.model.counting import followers
from dicebook.model.distribution import Distribution, alphabetical
from dicebook.model.sampling import LINE_LIMIT
from dicebook.model.text import CLOSING_MARKS, END, START

__all__ = [
    "CLOSING_MARKS",
    "END",
    "LINE_LIMIT",
    "LONGEST_MEMORY",
    "LONG_LINE",
    "START",
    "WORDING",
    "abbreviations",
    "counted",
    "every_dial",
    "lengths_tried",
    "one_table",
]

LONGEST_MEMORY = 4
LONG_LINE = 30


def lengths_tried(study: Study, memory: int) -> list[int]:
    nowhere = (END,)  # nothing follows it, so the model backs off all the way
    return [len(context) for context, _ in backing_off(followers(study.text, memory), nowhere)]


def abbreviations(study: Study) -> list[str]:
    """The tokens, such as mr, whose full stop does not end a prompt's sentence."""
    return [
        token
        for token in sorted(study.text.counts)
        if prompt_tokens(f"{token}. Fox", study.options, study.text) == (token, "fox")
    ]


def counted(study: Study, memories: Sequence[int]) -> Data:
    """Tokens go by number, to keep the page small.

    `tables` maps a context to its rows, favourite first, as "token:count token:count".
    `backoff` maps a context's length to the lengths to try, in order.
    """
    text = study.text
    tokens = [START, END, *sorted(text.counts, key=alphabetical)]
    number = {token: str(place) for place, token in enumerate(tokens)}.__getitem__
    tables = {
        " ".join(map(number, context)): " ".join(
            f"{number(choice.token)}:{choice.seen}" for choice in Distribution.of(counts).choices
        )
        for memory in memories
        for context, counts in followers(text, memory).counts.items()
    }
    return {
        "title": study.title,
        "tokens": tokens,
        "stops": list(filter(text.stops, tokens)),
        "tables": tables,
        "backoff": {str(memory): lengths_tried(study, memory) for memory in memories},
        "sentences": sorted({" ".join(map(number, each)) for each in text.sequences}),
    }


@costly
def one_table(study: Study, first: str) -> Data:
    return {
        "mode": "table",
        "text": counted(study, [1]),
        "words": list(dict.fromkeys((first, *study.branching[:12]))),
        "limit": LINE_LIMIT,
    }


@costly
def every_dial(studies: Sequence[Study], prompts: Sequence[str]) -> Data:
    first = studies[0]
    return {
        "mode": "prompt",
        "texts": [
            counted(study, range(LONGEST_MEMORY + 1)) | {"abbreviations": abbreviations(study)}
            for study in studies
        ],
        "closing": sorted(CLOSING_MARKS),
        "wording": wording(first.text.unit),
        "prompts": [prompt_tokens(prompt, first.options, first.text) for prompt in prompts],
        "longest": LONGEST_MEMORY,
        "limit": LONG_LINE,
    }
