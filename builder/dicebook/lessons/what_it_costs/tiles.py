"""A picture cut into tiles, each of which is a token."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from dicebook.kit.language import _, pgettext
from dicebook.kit.values import Drawing, Strip, Table, comma, table

__all__ = ["heart"]

TILE_EMS = 23 / 9  # as figures/what-it-costs/picture-tiles.jinja draws one
SIDE = 2  # squares
FILLED, EMPTY = "#", "."
Tile = tuple[str, ...]  # its rows of squares

HEART = (
    ".##..##.",
    "########",
    "########",
    "########",
    ".######.",
    "..####..",
    "...##...",
    "........",
)


def cut(picture: Sequence[str]) -> tuple[Tile, ...]:
    """In the order that a page is read."""
    return tuple(
        tuple(row[left : left + SIDE] for row in picture[top : top + SIDE])
        for top in range(0, len(picture), SIDE)
        for left in range(0, len(picture[0]), SIDE)
    )


def filled_squares(tile: Tile) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(tile) for x, each in enumerate(row) if each == FILLED]


def in_words(names: Iterable[object], tiles: Iterable[Tile]) -> Table:
    """For a reader who cannot see the tiles."""
    said = {FILLED: pgettext("a square", "filled"), EMPTY: pgettext("a square", "empty")}
    rows = (
        [name, *(comma().join(said[square] for square in row) for row in tile)]
        for name, tile in zip(names, tiles, strict=False)
    )
    return table([_("Tile"), _("Top row"), _("Bottom row")], rows)


@dataclass(frozen=True)
class Mosaic:
    tiles: tuple[Tile, ...]
    across: int
    vocabulary: tuple[Tile, ...]

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[self.vocabulary.index(tile)] for tile in self.tiles)

    @property
    def strip(self) -> Strip:
        return Strip((self.tokens,))

    def drawing(self, lettered: bool = True) -> Drawing:
        """With `lettered`, the picture is drawn again with a token in place of each tile."""
        down = len(self.tiles) // self.across
        alt = _(
            "A picture in tiles, {across} across and {down} down, and a letter for each kind.",
            across=self.across,
            down=down,
        )
        data = {
            "picture": list(map(filled_squares, self.tiles)),
            "across": self.across,
            "kinds": list(zip(ascii_uppercase, map(filled_squares, self.vocabulary), strict=False)),
            "tokens": self.tokens if lettered else (),
        }
        places = range(1, len(self.tiles) + 1)
        tables = in_words(places, self.tiles), in_words(ascii_uppercase, self.vocabulary)
        shapes = ((2 * TILE_EMS * self.across + 14.2, TILE_EMS * down + 2),) if lettered else ()
        return Drawing("picture-tiles", alt, data, tables, shapes=shapes)


def heart() -> Mosaic:
    tiles = cut(HEART)
    return Mosaic(tiles, len(HEART[0]) // SIDE, tuple(dict.fromkeys(tiles)))
