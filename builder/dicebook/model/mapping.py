"""Placing signposts on a grid and joining them by roads that can be followed by eye.

Roads never share a stretch unless they lead to the same place, and cross only at right angles.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil, log
from random import Random
from typing import NamedTuple

from dicebook.model.sampling import pick

Cell = tuple[int, int]
Road = list[Cell]

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
TURN, CROSSING = 4, 5  # each is as bad as this many cells of road
LANES = 3  # the fewest between two signposts
SWAPS = 1500


class Signpost(NamedTuple):
    """In cells. Roads arrive at its name, which is at the top."""

    width: int
    height: int


class Way(NamedTuple):
    source: int
    down: int  # the row of its sign, from the top of the signpost
    target: int


class RoadMap(NamedTuple):
    corners: list[Cell]  # each signpost's top left
    roads: list[Road]  # from beside each sign, to its place or to a road that goes there
    crossings: int


def arrange(
    posts: Sequence[Signpost], ways: Sequence[Way], page: Cell, random: Random
) -> list[Cell] | None:
    """Columns of signposts, with the first at the top left and joined ones near each other."""
    usual = sum(each.width for each in posts) / len(posts)
    columns = max(min(int(page[0] // (usual + 2 * LANES + 1)), ceil(len(posts) ** 0.5) + 2), 1)
    rows = ceil(len(posts) / columns)
    order = list(range(columns * rows))  # column by column; some spots stay empty

    def stacks() -> list[list[int]]:
        every = (order[n * rows :][:rows] for n in range(columns))
        return [[each for each in stack if each < len(posts)] for stack in every]

    def strain() -> float:
        at = {post: divmod(spot, rows) for spot, post in enumerate(order)}
        spans = ((at[way.source], at[way.target]) for way in ways)
        heights = (sum(posts[each].height + LANES + 2 for each in stack) for stack in stacks())
        crowding = sum(max(height + LANES - page[1], 0) for height in heights)
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in spans) + 2 * crowding

    now = strain()
    for step in range(SWAPS if len(order) > 2 else 0):
        one, other = (1 + pick(random, len(order) - 1) for _ in range(2))
        order[one], order[other] = order[other], order[one]
        if (then := strain()) < now - 3 * (1 - step / SWAPS) * log(1 - random.random()):
            now = then
        else:
            order[one], order[other] = order[other], order[one]
    filled = list(filter(None, stacks()))
    widths = [max(posts[each].width for each in stack) for stack in filled]
    corners: dict[int, Cell] = {}
    for stack, width, left in zip(filled, widths, spread(widths, page[0]), strict=True):
        tops = spread([posts[each].height for each in stack], page[1])
        for each, top in zip(stack, tops, strict=True):
            corners[each] = left + (width - posts[each].width) // 2, top
        if min(left, tops[0]) < 2:
            return None
    return [corners[each] for each in range(len(posts))]


def spread(sizes: Sequence[int], room: int) -> list[int]:
    """Where each starts, with equal gaps between them and smaller ones at the ends."""
    gap = (room - sum(sizes)) / (len(sizes) + 0.2)
    return [round(gap * (n + 0.6)) + sum(sizes[:n]) for n in range(len(sizes))]


@dataclass
class RoadBuilder:
    posts: Sequence[Signpost]
    corners: Sequence[Cell]
    free: set[Cell]
    # By cell and whether it runs across the page: the place that the road there leads to.
    taken: dict[tuple[Cell, bool], int] = field(default_factory=dict)
    onward: dict[int, dict[Cell, Cell]] = field(default_factory=dict)  # for each place's roads
    crossings: int = 0

    def gates(self, place: int) -> dict[Cell, Cell]:
        """The cells just outside a place's name, each with the step that goes in."""
        (left, top), width = self.corners[place], self.posts[place].width
        return {
            (left + width // 2, top - 1): (0, 1),
            (left - 1, top + 1): (1, 0),
            (left + width, top + 1): (-1, 0),
        }

    def build(self, way: Way) -> Road | None:
        """The cheapest road from either end of a sign (A* search)."""
        (left, top), width = self.corners[way.source], self.posts[way.source].width
        gates, joins = self.gates(way.target), self.onward.setdefault(way.target, {})
        xs, ys = zip(*gates, *joins, strict=True)
        west, east, north, south = min(xs), max(xs), min(ys), max(ys)
        starts = ((left - 1, top + way.down), (-1, 0)), ((left + width, top + way.down), (1, 0))
        waiting = [(0, 0, cell, step, (cell, step)) for cell, step in starts]
        came_from: dict[tuple[Cell, Cell], tuple[Cell, Cell]] = {}
        while waiting:
            _, cost, cell, step, before = heappop(waiting)
            if (cell, step) in came_from:
                continue
            came_from[cell, step] = before
            if cell in joins or cell in gates:
                return self.lay(list(trail(came_from, (cell, step)))[::-1], way.target)
            for turn, price in self.moves(cell, step):
                x, y = ahead = cell[0] + turn[0], cell[1] + turn[1]
                clear = ahead in self.free and (ahead, not turn[1]) not in self.taken
                if clear or (gates.get(ahead) == turn and (ahead, not turn[1]) not in self.taken):
                    left_to_go = max(west - x, x - east, 0) + max(north - y, y - south, 0)
                    heappush(
                        waiting,
                        (cost + price + left_to_go, cost + price, ahead, turn, (cell, step)),
                    )
        return None

    def moves(self, cell: Cell, step: Cell) -> Iterator[tuple[Cell, int]]:
        crossing = (cell, bool(step[1])) in self.taken
        yield step, 1 + (CROSSING if crossing else 0)
        if not crossing and cell in self.free:
            yield from ((turn, 1 + TURN) for turn in STEPS if bool(turn[1]) != bool(step[1]))

    def lay(self, road: Road, target: int) -> Road:
        joins = self.onward[target]
        self.crossings += sum(
            (cell, side) in self.taken for cell in road[:-1] for side in (True, False)
        )
        if road[-1] in joins:  # it runs on a little, to show which way the other road goes
            road = [*road, joins[road[-1]]]
        for one, other in pairwise(road):
            across = one[1] == other[1]
            self.taken[one, across] = self.taken[other, across] = target
            joins[one] = other
        return road


def trail(
    came_from: dict[tuple[Cell, Cell], tuple[Cell, Cell]], end: tuple[Cell, Cell]
) -> Iterator[Cell]:
    yield end[0]
    while came_from[end] != end:
        end = came_from[end]
        yield end[0]


def road_map(
    posts: Sequence[Signpost], ways: Sequence[Way], page: Cell, seed: int
) -> RoadMap | None:
    """None if this try leaves no room for something."""
    if not (corners := arrange(posts, ways, page, Random(seed))):
        return None
    free = set(product(range(page[0]), range(page[1])))
    for (left, top), (width, height) in zip(corners, posts, strict=True):
        covered = set(product(range(left - 1, left + width + 1), range(top - 1, top + height + 1)))
        if not covered <= free:
            return None
        free -= covered
    builder, roads = RoadBuilder(posts, corners, free), dict[Way, Road]()

    def length(way: Way) -> int:
        return sum(
            abs(a - b) for a, b in zip(corners[way.source], corners[way.target], strict=True)
        )

    for way in sorted(ways, key=length):
        if not (road := builder.build(way)):
            return None
        roads[way] = road
    return RoadMap(corners, [roads[way] for way in ways], builder.crossings)
