"""python-pptx's own template, made widescreen and given the book's look."""

import re
from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from dicebook.render.powerpoint.drawingml import ACCENTED, position
from dicebook.render.powerpoint.shapes import ACCENT, INK, SOFT, TINT, WARM, Box
from dicebook.render.slides import ACROSS, BOTTOM, GUTTER, HEIGHT, MARGIN, TITLE_TOP, TOP, WIDTH

HALF = (ACROSS - GUTTER) / 2
TITLE = Box(MARGIN, TITLE_TOP, ACROSS, 64)
BODY = Box(MARGIN, TOP, ACROSS, BOTTOM - TOP)
FEET = [
    Box(790, 508, 60, 22),
    Box(MARGIN, 508, 740, 22),
    Box(852, 508, 60, 22),
]  # the date is first
OPENING = "Title Slide"
BY_BODIES = ("Title Only", "Title and Content", "Two Content")
# Where each layout's own placeholders go. The rest follow the master.
PLACES = {
    OPENING: [Box(MARGIN, 110, ACROSS, 140), Box(MARGIN, 266, ACROSS, 200)],
    "Title Only": [],
    "Title and Content": [],
    "Two Content": [
        TITLE,
        BODY._replace(width=HALF),
        BODY._replace(left=MARGIN + HALF + GUTTER, width=HALF),
    ],
}
COLOURS = {"dk1": INK, "dk2": SOFT, "lt2": TINT, "accent1": ACCENT, "accent2": WARM}


def place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = (Pt(each) for each in box)


def rule(top: float) -> Any:
    return parse_xml(
        f'<p:cxnSp {nsdecls("a", "p")}><p:nvCxnSpPr><p:cNvPr id="99" name="Rule"/><p:cNvCxnSpPr/>'
        f'<p:nvPr userDrawn="1"/></p:nvCxnSpPr><p:spPr>{position(Box(MARGIN, top, ACROSS, 0))}'
        f'<a:prstGeom prst="line"><a:avLst/></a:prstGeom><a:ln w="{Pt(2)}">{ACCENTED}</a:ln>'
        "</p:spPr></p:cxnSp>"
    )


def slots_of(layout: Any) -> list[str]:
    """The attributes by which a slide's shape takes the place of each of its placeholders."""
    slots = layout.element.xpath(".//p:ph")
    return [" ".join(f'{name}="{value}"' for name, value in each.items()) for each in slots]


def restyle(master: Any) -> None:
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    source = theme.blob.decode()
    for name, colour in COLOURS.items():
        chosen = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
        source = re.sub(f"<a:{name}>.*?</a:{name}>", chosen, source, flags=re.S)
    theme._blob = source.encode()
    for shape, box in zip(master.placeholders, [TITLE, BODY, *FEET], strict=True):
        place(shape, box)
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        shape.text_frame.margin_top = shape.text_frame.margin_bottom = 0
    found = master.element.xpath
    found(".//p:sp[.//p:ph[@type='title']]//a:bodyPr")[0].set("anchor", "b")
    for style in found(".//p:titleStyle/a:lvl1pPr | .//p:sp[.//p:ph[@type='ftr']]//a:lvl1pPr"):
        style.set("algn", "l")
    found(".//p:titleStyle//a:defRPr")[0].attrib.update({"b": "1", "sz": "4000"})
    found(".//p:titleStyle//a:schemeClr")[0].set("val", "accent1")
    for pale in found(".//p:sp//a:tint"):
        pale.getparent().remove(pale)


def blank_presentation() -> Any:
    show = Presentation()
    show.slide_width, show.slide_height = Pt(WIDTH), Pt(HEIGHT)
    del show.element.sldSz.attrib["type"]  # which says 4:3
    restyle(show.slide_master)
    for layout in list(show.slide_layouts):
        if layout.name not in PLACES:
            show.slide_layouts.remove(layout)
            continue
        for shape, box in zip(layout.placeholders, PLACES[layout.name], strict=False):
            place(shape, box)
        for pale in layout.element.xpath(".//a:tint"):
            pale.getparent().remove(pale)
        below = PLACES[OPENING][0] if layout.name == OPENING else TITLE
        layout.element.xpath(".//p:sp")[-1].addnext(rule(below.top + below.height + 4))
    return show
