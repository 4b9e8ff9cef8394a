"""The book's cover: a sentence being rolled, with the words that did not come up beside it."""

from dataclasses import dataclass
from random import Random

from dicebook.kit.study import Study
from dicebook.kit.values import Faces, Word, words
from dicebook.model.sampling import Play, play, seeded

STEPS = 7


@dataclass(frozen=True)
class Step:
    faces: Faces | None
    token: Word
    others: tuple[Word, ...]


def cover(study: Study) -> tuple[Step, ...]:
    game, throw = study.on_dice(study.hand.followers), seeded(Random(0))

    def appeal(rolled: Play) -> tuple[bool, int, int]:
        simple = sum(turn.table.throws == 1 for turn in rolled.turns)
        return rolled.ending == "stop", len(set(rolled.tokens)), simple

    best = max((play(game, throw, STEPS) for _ in range(60)), key=appeal)
    return tuple(
        Step(
            Faces(turn.table.die, turn.readings[-1][:3]) if turn.table.throws else None,
            Word(turn.token),
            words(token for token in turn.table.distribution.tokens if token != turn.token)[:3],
        )
        for turn in best.turns
    )
