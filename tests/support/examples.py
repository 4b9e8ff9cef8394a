"""The bundled texts as a pupil reads them, to work a chapter's example again."""

from fractions import Fraction

from support import pupil
from support.books import DRAGON, ROOT

DRAGON_LINES = pupil.lines_of(DRAGON)
TOKENS = pupil.tokens_in(DRAGON_LINES)
WEATHER, SUPPORT = (
    pupil.lines_of((ROOT / "content/texts" / name).read_text("utf-8"))
    for name in ("weather.txt", "support.txt")
)


def chance(lines, word, follower):
    box = pupil.followers_of(lines, word)
    return Fraction(box[follower], box.total())


def ranked(box):
    return sorted(box, key=lambda token: (-box[token], token))
