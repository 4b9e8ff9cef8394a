"""Folding a run of tokens that offer no choice into the row that leads to it. No odds change."""

from dataclasses import dataclass
from functools import cached_property

from dicebook.model.counting import Model
from dicebook.model.text import Tokens


@dataclass(frozen=True)
class Folding:
    model: Model

    @cached_property
    def _forced(self) -> dict[Tokens, str]:
        """The contexts that need no card, each with its only follower."""
        model, forced = self.model, {}
        for context in model.contexts:
            first, *others = model.distribution(context).tokens
            if not others and context != model.start:
                forced[context] = first
        # A loop with no way out keeps one card, or its row would never end.
        ended: set[Tokens] = set()
        for context in list(forced):
            seen = set[Tokens]()
            while context in forced and context not in ended:
                if context in seen:
                    del forced[context]
                    break
                seen.add(context)
                context = (*context[1:], forced[context])
            ended |= seen
        return forced

    @cached_property
    def contexts(self) -> tuple[Tokens, ...]:
        """Those that keep their cards, in board order."""
        return tuple(each for each in self.model.contexts if each not in self._forced)

    def run(self, context: Tokens, token: str) -> Tokens:
        """The token and all that must follow it, up to the next card or the sentence's end."""
        tokens = [token]
        while (context := (*context[1:], tokens[-1])) in self._forced:
            tokens.append(self._forced[context])
        return tuple(tokens)
