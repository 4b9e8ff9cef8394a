"""Writing with no dice: follow the favourite, or follow a few good paths at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from dicebook.model.counting import Model
from dicebook.model.distribution import alphabetical
from dicebook.model.text import Tokens


@dataclass(frozen=True)
class Greedy:
    """All that greedy choice adds to a prompt: `opening`, and then `loop` for ever."""

    opening: Tokens
    loop: Tokens = ()  # empty if the sequence ends


def greedy(model: Model, prompt: Tokens = ()) -> Greedy:
    """The same context always has the same favourite, so meeting one twice proves a loop."""
    written: Tokens = ()
    met: dict[Tokens, int] = {}
    while not (written and model.text.stops(written[-1])):
        context = model.context_after(prompt + written)
        if context in met:
            return Greedy(written[: met[context]], written[met[context] :])
        met[context] = len(written)
        written += (model.distribution(context).choices[0].token,)
    return Greedy(written)


@dataclass(frozen=True)
class Path:
    tokens: Tokens  # those added to the prompt
    chance: Fraction


def extended(model: Model, prompt: Tokens, path: Path) -> Iterator[Path]:
    """Every way to add one token. A path that has ended stays as it is."""
    if path.tokens and model.text.stops(path.tokens[-1]):
        yield path
        return
    after = model.distribution(model.context_after(prompt + path.tokens))
    for token in after.tokens:
        yield Path((*path.tokens, token), path.chance * after.chance(token))


def beam_search(model: Model, width: int, steps: int, prompt: Tokens = ()) -> list[list[Path]]:
    """For each step, the paths tried, likeliest first. The first `width` of them go on."""
    beam, history = [Path((), Fraction(1))], []
    for _ in range(steps):
        tried = [longer for path in beam for longer in extended(model, prompt, path)]
        tried.sort(key=lambda path: (-path.chance, tuple(map(alphabetical, path.tokens))))
        history.append(tried)
        beam = tried[:width]
    return history
