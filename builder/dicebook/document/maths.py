"""LaTeX to a MathML tree. Computed values go in afterwards, so they are never read as LaTeX."""

import re
from dataclasses import replace
from functools import cache
from html import unescape
from xml.etree import ElementTree

from dicebook.document.statements import Expression
from dicebook.document.syntax.spans import WITHIN
from dicebook.document.tree import Child, Element
from dicebook.errors import DicebookError

# What both a browser and the print style sheet can set.
SUPPORTED = {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle"}
SUPPORTED |= {"mfrac", "msup", "msub", "msubsup", "msqrt"}

# Unlike in prose, braces on either side of a value are LaTeX's own.
VALUE = re.compile(rf"\{{\{{(?!\{{)({WITHIN})\}}\}}")
SLOT = "\ue001"


@cache
def converted(latex: str) -> ElementTree.Element:
    from latex2mathml.converter import convert_to_element

    try:
        return convert_to_element(latex)
    except Exception as error:  # its errors share no base class
        raise DicebookError(f"This mathematics cannot be read ({type(error).__name__}).") from None


def maths(source: str, line: int, display: bool) -> Element:
    sources = VALUE.findall(source)
    numbers = iter(range(len(sources)))
    latex = VALUE.sub(lambda _: rf"{{\text{{{SLOT}{next(numbers)}{SLOT}}}}}", source)

    def convert(element: ElementTree.Element) -> Element:
        text = unescape(element.text or "")
        if element.tag not in SUPPORTED or text.startswith("\\"):
            raise DicebookError(
                f"'{text or element.tag}' cannot be set. Mathematics may use symbols, \\text, "
                "\\frac, \\sqrt, powers and subscripts."
            )
        children: list[Child] = [
            Expression(line=line, source=sources[int(part)].strip()) if n % 2 else part
            for n, part in enumerate(text.split(SLOT))
        ]
        look = {"class": "name"} if element.tag == "mi" and len(text) == 1 else {}
        if element.tag == "mo" and text in "=+−×÷≈<>≤≥≠→←":
            look = {"class": "spaced"}
        children += map(convert, element)
        return Element(line=line, tag=element.tag, attributes=look, children=tuple(children))

    look = {"display": "block", "tabindex": "0"} if display else {}
    return replace(convert(converted(latex)), attributes=look)
