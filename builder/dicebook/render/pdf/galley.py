"""An article as one long column of slugs, and what its style sheets say about parting them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from dicebook.render.pdf.elements import Element, Styles, text_of
from dicebook.render.pdf.page_breaks import Slug

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LISTS = ("ul", "ol")
HOLDERS = ("div", "figure", "blockquote", "dl", "table", "tbody", *LISTS)
BLOCKS = (*HOLDERS, *HEADINGS, "p", "pre", "li", "thead", "tfoot", "tr", "figcaption")
COLONS = (":", "\N{FULLWIDTH COLON}")
# The cost of a break, as page_breaks.py counts it: in anything, and in what would rather be whole.
PARTING, RELUCTANT, LEAVING_ONE = 0.004, 0.05, 0.03
# A figure waits until the next section has begun only to save a gap of a quarter of a page.
NEXT_SECTION = 0.35
ALONE = 0.3  # for a last page that holds at most one whole block, such as a box
HEADING_AND_A_LINE = 0.075  # of a page, and too little to end one with

Path = tuple[Element, ...]  # from a child of the article down to a slug


class Galley(NamedTuple):
    article: Element
    paths: Sequence[Path]
    styles: Styles

    def slugs(self, tops: Mapping[Element, float], foot: float) -> list[Slug]:
        """Given where each element starts, and where the last ends, in pages."""
        neighbours = list(pairwise([(), *self.paths]))
        edges = [tops[path[shared(before, path)]] for before, path in neighbours]
        slugs, floats, heading_top = [], False, -inf
        last = self.paths[-1][0] if self.paths else None
        for (before, path), (top, bottom) in zip(neighbours, pairwise([*edges, foot]), strict=True):
            depth, is_heading = shared(before, path), path[-1].tag in HEADINGS
            breaking = self._breaking(before, path) if before else 0
            if top - heading_top < HEADING_AND_A_LINE:
                breaking += RELUCTANT
            if path[0] is last or (depth and path[0].getnext() is last):
                breaking += ALONE
            if is_heading:
                heading_top = top
            movable = path[0] in self.styles["--may-float"]
            if not depth:
                floats = movable and breaking < inf and not self._leads_in(path[0])
            slugs.append(
                Slug(
                    height=bottom - top,
                    breaking=breaking,
                    repeated=sum(tops[parts_of(each)[0]] - tops[each] for each in path[:depth]),
                    inside=depth > 0,
                    floats=floats,
                    passing=inf if movable else NEXT_SECTION if is_heading else 0,
                )
            )
        return slugs

    def _breaking(self, before: Path, after: Path) -> float:
        depth = shared(before, after)
        if any(map(self._leads_in, before[depth:])) or any(
            avoids(self.styles, "break-before", each) for each in after[depth:]
        ):
            return inf
        if not depth:  # a list is usually introduced by the paragraph before it
            return LEAVING_ONE if after[0].tag in LISTS else 0
        whole = [each for each in after[:depth] if avoids(self.styles, "break-inside", each)]
        cost = PARTING + RELUCTANT * len(whole)
        parts = parts_of(after[depth - 1])
        if after[depth].tag in ("tr", "li") and after[depth] in (parts[1], parts[-1]):
            cost += LEAVING_ONE
        return cost

    def _leads_in(self, element: Element) -> bool:
        """Whether it makes no sense without what follows."""
        announces = element.tag == "p" and text_of(element).endswith(COLONS)
        return announces or avoids(self.styles, "break-after", element)


def galley_of(article: Element, styles: Styles) -> Galley:
    def paths(holder: Element, above: Path) -> Iterator[Path]:
        for each in parts_of(holder):
            whole = avoids(styles, "break-inside", each) and each not in styles["--may-break"]
            if holds_only_blocks(each) and not whole:
                yield from paths(each, (*above, each))
            else:
                yield *above, each

    return Galley(article, list(paths(article, ())), styles)


def parts_of(holder: Element) -> list[Element]:
    """Not a table's headings, which belong to every part of it."""
    return [each for each in holder.iterchildren("*") if each.tag != "thead"]


def holds_only_blocks(element: Element) -> bool:
    if element.tag not in HOLDERS or element.xpath("text()[normalize-space()]"):
        return False
    parts = parts_of(element)
    return bool(parts) and all(each.tag in BLOCKS for each in parts)


def shared(one: Path, other: Path) -> int:
    """How many holders two slugs have in common."""
    return sum(mine is theirs for mine, theirs in zip(one, other, strict=False))


def avoids(styles: Styles, name: str, element: Element) -> bool:
    return styles[name].get(element, "").startswith("avoid")
