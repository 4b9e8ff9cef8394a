"""A short new text for each sheet, so that no chapter, board or other key has its counts."""

from dicebook.kit.exercises import Draw
from dicebook.kit.language import _
from dicebook.kit.pairs import spoilt
from dicebook.kit.study import Study
from dicebook.model.sampling import play
from dicebook.model.tokens import spell

__all__ = ["ATTEMPTS", "LONGEST_SENTENCE", "practice_text", "rolled_text"]

ATTEMPTS = 20
LONGEST_SENTENCE = 14


def rolled_text(draw: Draw, study: Study, tokens: int, new_pairs: bool) -> Study:
    """Sentences that Model 3 writes, until there are enough tokens."""
    game, lines = study.on_dice(study.followers), list[str]()
    while tokens > 0:
        plays = (play(game, draw.throw, LONGEST_SENTENCE) for _ in range(ATTEMPTS))
        finished = (each for each in plays if each.ending == "stop")
        rolled = next(finished, None) or play(game, draw.throw, LONGEST_SENTENCE)
        line = rolled.tokens
        if new_pairs and len(lines) % 2 == 0:
            line = spoilt(draw, study, line) or line
        lines.append(spell(line))
        tokens -= len(line)
    return Study("\n\n".join(lines), _("the practice text"), study.options)


def practice_text(draw: Draw, study: Study, tokens: int = 0, new_pairs: bool = False) -> Study:
    """Made from the study's words, with followers to tally and several different counts.

    With `new_pairs` it has pairs that the study lacks, so it can write what no chapter rolls.
    """

    def merit(text: Study) -> tuple[bool, bool, int, int]:
        counts = text.followers.counts
        choices = [word for word in text.ranked if len(counts.get((word,), ())) > 1]
        return (
            bool(choices),
            all(counts[word,] != study.followers.counts.get((word,)) for word in choices),
            min(len(choices), 3),
            min(len({text.count(word) for word in text.words}), 4),
        )

    tokens = tokens or draw.by_level(24, 34, 46)
    return max(
        (rolled_text(draw, study, tokens, new_pairs) for _ in range(ATTEMPTS // 2)), key=merit
    )
