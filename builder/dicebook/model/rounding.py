"""The one place where a number is rounded for print: half up, as pupils do."""

from fractions import Fraction


def exactly(number: Fraction | float) -> Fraction:
    """A float is taken as it prints, so 2.675 rounds as the 2.675 that a reader sees."""
    return Fraction(str(number)) if isinstance(number, float) else Fraction(number)


def as_printed(number: Fraction | float, places: int) -> Fraction:
    top, bottom = exactly(number).as_integer_ratio()
    units, left_over = divmod(abs(top) * 10**places, bottom)
    if 2 * left_over >= bottom:
        units += 1
    return Fraction(-units if top < 0 else units, 10**places)
