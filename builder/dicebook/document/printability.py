"""Which values can go on a page."""

from collections.abc import Iterable
from fractions import Fraction

from dicebook.kit import values
from dicebook.kit.exercises import Answer, Blank, Slip, parts_of

PRINTABLE = (str, int, Fraction, values.Display, values.Sentence, values.Faces, Blank)
CONTAINERS = (values.Phrase, values.Strong, values.Table, Slip)


def unprintable(value: object) -> str:
    """Why a value cannot go on a page, or "" if it can."""
    if isinstance(value, float):
        return "A decimal must say how it is rounded: add |decimal(2) or |percent."
    if isinstance(value, Answer):
        return next(filter(None, map(unprintable, (value.value, *value.slips))), "")
    if isinstance(value, CONTAINERS):
        stack = list(parts_of(value))
        while stack:
            part = stack.pop()
            if isinstance(part, tuple):
                stack += part
            elif fault := unprintable(part):
                return fault
        return ""
    if isinstance(value, PRINTABLE) and not isinstance(value, bool):
        return ""
    if isinstance(value, Iterable):
        return "This gives several values. Add |listed, or use a for."
    what = "nothing" if value is None else f"a {type(value).__name__}"
    return f"This gives {what}, which cannot be printed."
