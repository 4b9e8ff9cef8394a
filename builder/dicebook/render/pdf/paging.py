"""Running heads, page references, bookmarks and blank pages, for an engine with none of them.

The page is laid out, the PDF says where each marked element fell, and the page is written again
with that filled in.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from dicebook.render.pdf.elements import Element, Styles, text_of, written
from dicebook.render.pdf.paged_css import TOGETHER
from dicebook.render.pdf.source import faulty

SHORT = 500  # characters: a block that may as well move whole, to stay with its heading
ROOM = 6  # ems under a heading, for the start of a longer block
SUBHEADING = 4  # more, if that block opens with a heading of its own
BLANK, BLANK_STYLE = "blank-page", "display:block;break-before:page;height:1px"
# A speck on the baseline. Anything inline is also placed on the next page if its line touches it.
MARK_STYLE = "display:inline-block;width:.1px;height:1px"
SETTING = re.compile(r"([\w-]+)\s+(?:attr\(([\w-]+)\)|content\([^)]*\))")


class Places(NamedTuple):
    pages: Mapping[str, int] = {}  # by the name of a mark, from 1
    after_blank: frozenset[str] = frozenset()  # the marks that have a blank page before them


class Heading(NamedTuple):
    level: int
    label: str


class Paging:
    """Changes the tree that it is given."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self.root, self.body = root, root.find("body")
        if self.body is None:
            self.body = etree.SubElement(root, "body")
        self.cover = self._take_cover(styles["page"])
        self.strings = {each: strings_set(each, how) for each, how in styles["string-set"].items()}
        rectos = [each for each, how in styles["break-before"].items() if how == "right"]
        by_id = {each.get("id"): each for each in root.iterfind(".//*[@id]")}
        self.references = {
            link: by_id[target]
            for link in styles["content"]
            if (target := unquote(link.get("href", "")).removeprefix("#")) in by_id
        }
        headings = headings_in(root, styles)
        self.marks = self._mark({*self.strings, *rectos, *self.references.values(), *headings})
        self.outline = {name: headings[e] for e, name in self.marks.items() if e in headings}
        self.rectos = {self.marks[each]: each for each in rectos}
        for each in rectos:  # a blank page may come between it and the neighbour in its selector
            each.set("style", f"{each.get('style', '')};break-before:page")
        keep_together(styles)

    def _take_cover(self, named: Mapping[Element, str]) -> tuple[str, str] | None:
        """The name and HTML of a first page with margins of its own, which must be set apart."""
        if not len(self.body) or named.get(self.body[0], "auto") == "auto":
            return None
        alone = etree.Element("html", self.root.attrib)
        alone.extend(deepcopy(head) for head in self.root.iterfind("head"))
        etree.SubElement(alone, "body").append(deepcopy(self.body[0]))
        self.body[0].set("style", "height:1px;padding:0;overflow:hidden;break-after:page")
        return named[self.body[0]], written(alone)

    def _mark(self, elements: set[Element]) -> dict[Element, str]:
        """Name the place where each starts, in order. A PDF keeps only names that are linked to."""
        in_order = filter(elements.__contains__, self.root.iter()) if elements else ()
        marks = {each: f"place-{number}" for number, each in enumerate(in_order)}
        links = etree.SubElement(self.body, "div", hidden="")
        for element, name in marks.items():
            mark_start(element, name)
            etree.SubElement(links, "a", href=f"#{name}")
        for link, target in self.references.items():
            link.set("href", f"#{marks[target]}")
        return marks

    def likely_places(self) -> Places:
        """A leaf for each part that starts on a right-hand page, as a class's sheets mostly have.

        If so, one pass is enough. It never is for a page with references.
        """
        if self.references:
            return Places()
        pages, page = dict[str, int](), 1
        for name in self.marks.values():
            if pages and name in self.rectos:
                page += 2
            pages[name] = page
        return Places(pages)

    def places(self, found: Mapping[str, int], last: Places) -> Places:
        """Where things will be, given where they were `found` when the page was set with `last`."""
        pages, after_blank, shift = {}, set(last.after_blank), 0
        for element, name in self.marks.items():
            on_cover = self.cover and self.body[0] in (element, *element.iterancestors())
            if not (page := 1 if on_cover else found.get(name)):
                raise faulty([f"No page shows <{element.tag}> “{text_of(element)[:40]}”."])
            if name in self.rectos and (page + shift) % 2 == 0:
                shift += -1 if name in after_blank else 1
                after_blank ^= {name}
            pages[name] = page + shift
        return Places(pages, frozenset(after_blank))

    def reads_the_same(self, one: Places, other: Places) -> bool:
        """Whether the page would be set alike with either, as a lone worksheet is with none."""
        named = {self.marks[each] for each in self.references.values()} | one.after_blank
        return (
            one.after_blank == other.after_blank
            and all(one.pages.get(name) == other.pages.get(name) for name in named)
            and list(self.page_rules(one)) == list(self.page_rules(other))
        )

    def html(self, places: Places) -> str:
        for link, target in self.references.items():
            link.set("data-page", str(places.pages.get(self.marks[target], "00")))
        etree.strip_elements(self.root, BLANK, with_tail=False)
        for name in places.after_blank:
            self.rectos[name].addprevious(etree.Element(BLANK, style=BLANK_STYLE))
        return written(self.root)

    def page_rules(self, places: Places) -> Iterator[str]:
        """What `string()` gives on each page, as the variables that stand in for it."""
        settings = (
            (places.pages.get(name, 1), setting)
            for element, name in self.marks.items()
            for setting in self.strings.get(element, {}).items()
        )
        for page, on_page in groupby(settings, key=lambda each: each[0]):
            here = [setting for _, setting in on_page]
            first, last = dict(reversed(here)), dict(here)
            for start, values in (
                (page, {"first": first, "last": last, "first-except": dict.fromkeys(last, "")}),
                (page + 1, {"first": last, "first-except": last}),
            ):
                variables = (
                    f"--{name}-{which}:{quoted(text)}"
                    for which, texts in values.items()
                    for name, text in texts.items()
                )
                yield f"@page :nth(n+{start}){{{';'.join(variables)}}}"


def headings_in(root: Element, styles: Styles) -> dict[Element, Heading]:
    """For an outline, which only a page whose style sheet labels its bookmarks is given."""
    labels = styles["bookmark-label"]
    levels = {**dict.fromkeys(root.iter("h1"), "1"), **styles["bookmark-level"]} if labels else {}

    def label(element: Element) -> str:
        named = re.fullmatch(r"attr\(([\w-]+)\)", labels.get(element, ""))
        return element.get(named[1], "") if named else text_of(element)

    return {each: Heading(int(n), label(each)) for each, n in levels.items() if n.isdecimal()}


def mark_start(element: Element, name: str) -> None:
    """In its first line, since a block that spans pages may be placed on any of them."""
    mark = etree.Element("span", id=name, style=MARK_STYLE)
    texts = element.xpath("descendant::text()[normalize-space()][not(ancestor::svg)][1]")
    if not texts:
        element.append(mark)
        return
    text, owner = texts[0], texts[0].getparent()
    mark.tail = text.lstrip(" \n")
    if text.is_tail:
        owner.tail = text.removesuffix(mark.tail)
        owner.addnext(mark)
    else:
        owner.text = text.removesuffix(mark.tail)
        owner.insert(0, mark)


def strings_set(element: Element, value: str) -> dict[str, str]:
    return {
        name: element.get(attribute, "") if attribute else text_of(element)
        for name, attribute in SETTING.findall(value)
    }


def keep_together(styles: Styles) -> None:
    """Wrap each run of blocks between which a break is to be avoided."""

    def avoiding(name: str) -> list[Element]:
        return [each for each, how in styles[name].items() if how.startswith("avoid")]

    whole = set(avoiding("break-inside"))
    firsts = [*avoiding("break-after"), *(each.getprevious() for each in avoiding("break-before"))]
    follower = {
        each: each.getnext()
        for each in firsts
        if each is not None
        and each.getnext() is not None
        and whole.isdisjoint(each.iterancestors())
    }
    followers = set(follower.values())
    headed = {each.getparent() for each in follower if each.getprevious() is None}
    for block in [each for each in follower if each not in followers]:
        wrapper = etree.Element(TOGETHER, style="display:block;break-inside:avoid")
        block.addprevious(wrapper)
        wrapper.append(block)
        while (block := follower.get(block)) is not None:
            if block in whole or block in follower or len(text_of(block)) < SHORT:
                wrapper.append(block)
            else:
                room = ROOM + SUBHEADING if block in headed else ROOM
                etree.SubElement(wrapper, "div", style=f"height:{room}em;margin-bottom:-{room}em")


def quoted(text: str) -> str:
    return '"' + re.sub(r"[^\w ]", lambda found: f"\\{ord(found[0]):x} ", text) + '"'
