"""A play as it goes on a printed board, where a folded row gives several tokens at once."""

from typing import NamedTuple

from dicebook.model.folding import Folding
from dicebook.model.sampling import Play, Turn
from dicebook.model.text import Tokens


class Move(NamedTuple):
    turn: Turn  # at a card
    tokens: Tokens  # on the row that it hit


def moves(rolled: Play, folding: Folding | None) -> list[Move]:
    cardless = folding.model.counts.keys() - set(folding.contexts) if folding else set()
    found: list[Move] = []
    for turn in rolled.turns:
        if found and turn.context in cardless:
            found[-1] = Move(found[-1].turn, (*found[-1].tokens, turn.token))
        else:
            found.append(Move(turn, (turn.token,)))
    return found
