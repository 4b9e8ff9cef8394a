"""Near and far among rows of numbers, and a way to draw long rows on a flat page."""

from collections.abc import Sequence
from math import dist, hypot

from dicebook.model.neural.record import Row


def same_size(rows: Sequence[Row]) -> list[Row]:
    """Each row scaled to length 1. Otherwise a short row would be near to everything."""
    sizes = (hypot(*row) or 1 for row in rows)
    return [tuple(n / size for n in row) for row, size in zip(rows, sizes, strict=True)]


def neighbours(rows: Sequence[Row], place: int) -> list[tuple[int, float]]:
    """The place of every other row and its distance from this one, nearest first."""
    others = ((n, dist(rows[place], row)) for n, row in enumerate(rows) if n != place)
    return sorted(others, key=lambda other: other[1])


def flatten(rows: Sequence[Row], numbers: int) -> tuple[list[Row], list[float]]:
    """Each row as a few numbers, measured along the directions in which the rows differ most.

    These are the principal components. Also gives the share of the spread that each one keeps.
    """
    import numpy as np

    centred = np.array(rows) - np.mean(rows, axis=0)
    places, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    flat = (places * sizes)[:, :numbers]
    # Either way round is as good, so fix one: the farthest row is on the positive side.
    flat *= np.sign(flat[np.abs(flat).argmax(axis=0), range(flat.shape[1])])
    kept = sizes[:numbers] ** 2 / ((sizes**2).sum() or 1)
    return [tuple(row) for row in flat.tolist()], kept.tolist()
