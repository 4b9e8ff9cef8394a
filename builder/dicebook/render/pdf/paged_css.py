"""The parts of a style sheet that PlutoPrint 0.23 passes over, and what can stand in for them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect
import tinycss2

# An element of our own, put around blocks that no page may come between.
TOGETHER = "kept-together"
WANTED = (
    *("string-set", "page", "break-before", "break-after", "break-inside", "content"),
    *("bookmark-level", "bookmark-label", "--may-float", "--may-break"),
)
TARGET_PAGE = re.compile(r"target-counter\(\s*attr\(href[^)]*\)\s*,\s*page\s*\)")
ANYWHERE = re.compile(r"overflow-wrap\s*:\s*anywhere")
STAND_INS = (
    (TARGET_PAGE, "attr(data-page)"),
    (re.compile(r"\bstring\(\s*([\w-]+)\s*\)"), r"string(\1, first)"),
    (re.compile(r"\bstring\(\s*([\w-]+)\s*,\s*([\w-]+)\s*\)"), r'var(--\1-\2, "")'),
    # A paragraph that is never split leaves no line alone.
    (re.compile(r"\borphans\s*:\s*[2-9]"), "break-inside: avoid"),
    # Or it would split even a word that fits on the next line.
    (ANYWHERE, "overflow-wrap: break-word"),
    # Such digits would look right, but be lost to searching and copying.
    (re.compile(r"\btabular-nums\b"), "normal"),
)


class Declaration(NamedTuple):
    specificity: tuple[int, int, int]
    xpath: str
    classes: set[str]  # without any one of which, a page need not be searched
    name: str
    value: str


class Translator(cssselect.HTMLTranslator):
    def xpath_class(self, class_selector: Any) -> Any:
        """A rough test comes first, which spares nearly every element the slow and exact one."""
        name = self.xpath_literal(class_selector.class_name)
        xpath = self.xpath(class_selector.selector).add_condition(f"contains(@class, {name})")
        return self.xpath_attrib_includes(xpath, "@class", class_selector.class_name)


class StyleSheet(NamedTuple):
    css: str  # as PlutoPrint is to read it
    declarations: list[Declaration]


@lru_cache(maxsize=64)
def read_sheet(css: str) -> StyleSheet:
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    written = []
    declarations: list[Declaration] = []
    for rule in printed(rules):
        if rule.type == "qualified-rule":
            selectors = tinycss2.serialize(rule.prelude)
            declarations += declared(selectors, rule.content)
            block = tinycss2.serialize(rule.content)
            written.append(f"{through_wrappers(selectors)}{{{block}}}")
            if ANYWHERE.search(block):  # nothing less lets a column be narrower than a word
                written.append(f"table :where({selectors}){{word-break:break-all}}")
        elif rule.type == "at-rule":
            written.append(rule.serialize())
    css = "\n".join(written)
    for pattern, stand_in in STAND_INS:
        css = pattern.sub(stand_in, css)
    return StyleSheet(css, declarations)


def printed(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        is_media = rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content
        if is_media and tinycss2.serialize(rule.prelude).strip() == "print":
            yield from printed(tinycss2.parse_rule_list(rule.content, True, True))
        else:
            yield rule


def declared(selectors: str, content: list[Any]) -> Iterator[Declaration]:
    for each in tinycss2.parse_blocks_contents(content):
        if each.type != "declaration" or each.lower_name not in WANTED:
            continue
        value = tinycss2.serialize(each.value).strip()
        if each.lower_name == "content" and not TARGET_PAGE.search(value):
            continue
        try:
            for selector in cssselect.parse(selectors):
                xpath = Translator().selector_to_xpath(selector)
                classes = set(classes_in(selector.parsed_tree))
                yield Declaration(selector.specificity(), xpath, classes, each.lower_name, value)
        except cssselect.SelectorError:
            continue  # as CSS itself passes over a selector that it does not know


def classes_in(selector: Any) -> Iterator[str]:
    """Not those inside :not() and its like."""
    while selector is not None:
        if isinstance(selector, cssselect.parser.Class):
            yield selector.class_name
        elif isinstance(selector, cssselect.parser.CombinedSelector):
            yield from classes_in(selector.subselector)
        selector = getattr(selector, "selector", None)


def through_wrappers(selectors: str) -> str:
    """A child is still a child when it has been wrapped."""
    wrapped = (
        f"{selectors[: found.end()]} :where({TOGETHER}) >{selectors[found.end() :]}"
        for found in re.finditer(r">(?![^(\[]*[)\]])", selectors)
    )
    return ",".join([selectors, *wrapped])
