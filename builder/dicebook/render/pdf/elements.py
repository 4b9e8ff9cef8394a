"""A page of HTML as a tree that can be changed, and what its style sheets say about pages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from dicebook.render.pdf.paged_css import Declaration, read_sheet
from dicebook.render.pdf.source import Source, faulty, fetch

Element = Any  # lxml's
Styles = Mapping[str, Mapping[Element, str]]  # by property, then element


def tree_of(html: str) -> Element:
    return etree.fromstring(html, etree.HTMLParser(huge_tree=True))


def written(root: Element) -> str:
    return f"<!doctype html>{etree.tostring(root, method='html', encoding='unicode')}"


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def styles_of(root: Element, source: Source) -> Styles:
    styles: dict[str, dict[Element, str]] = defaultdict(dict)
    classes = set(" ".join(root.xpath("//@class", smart_strings=False)).split())
    matching = cache(root.xpath)
    for each in sorted(declarations_of(root, source), key=lambda each: each.specificity):
        if each.classes <= classes:
            styles[each.name] |= dict.fromkeys(matching(each.xpath), each.value)
    return styles


def declarations_of(root: Element, source: Source) -> Iterator[Declaration]:
    for element in root.xpath("head/link[@rel='stylesheet'] | head/style"):
        css = element.text or ""
        if element.tag == "link":
            url = urljoin(source.url, element.get("href"))
            try:
                css = fetch(source.files, url).body.decode("utf-8-sig", "replace")
            except OSError as error:
                raise faulty([f"Failed to load {url}: {error}"]) from None
        yield from read_sheet(css).declarations
