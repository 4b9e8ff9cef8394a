"""A presentation's parts, and the links between them, put together by python-pptx."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI

from dicebook.render.illustrations import size_of
from dicebook.render.office import xml_safe
from dicebook.render.powerpoint.drawingml import SLIDE_NUMBER, ShapeTree, body
from dicebook.render.powerpoint.master import BY_BODIES, OPENING, blank_presentation, slots_of
from dicebook.render.powerpoint.shapes import (
    Box,
    Grid,
    Image,
    Line,
    Page,
    Ring,
    Run,
    Show,
    Text,
    TokenBox,
)

UNDATED = datetime(2000, 1, 1)


class Slide:
    """Added to the end of a presentation."""

    def __init__(self, made: Any, layout_name: str, language: str) -> None:
        layout, listed = made.slide_layouts.get_by_name(layout_name), made.element.sldIdLst
        self.made, self.number, self.tree = made, len(listed) + 1, ShapeTree(language)
        self.slots = slots_of(layout)
        self.part = self._part(f"slides/slide{self.number}", CONTENT_TYPE.PML_SLIDE)
        self.part.relate_to(layout.part, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        listed.add_sldId(made.part.relate_to(self.part, RELATIONSHIP_TYPE.SLIDE))

    def _part(self, name: str, content_type: str) -> Part:
        return Part(PackURI(f"/ppt/{name}.xml"), content_type, self.made.part.package)

    def fill(self, name: str, slot: str, lines: Sequence[Line], size: float = 0) -> None:
        self.tree.placeholder(name, slot, body(self.tree.lines(lines, size)))

    def show(self, image: Image, png: bytes) -> None:
        picture = self.made.part.package.get_or_add_image_part(io.BytesIO(png))
        self.tree.picture(image, self.part.relate_to(picture, RELATIONSHIP_TYPE.IMAGE))

    def finish(self, notes: Sequence[Line]) -> None:
        self.part.blob = self.tree.written("sld")
        if not notes:
            return
        master, tree = self.made.notes_master, ShapeTree(self.tree.language)
        _header, _date, picture, words, _footer, number = slots_of(master)
        tree.placeholder("Slide Image Placeholder", picture)
        tree.placeholder("Notes Placeholder", words, body(tree.lines(notes)))
        tree.placeholder("Slide Number Placeholder", number)
        part = self._part(f"notesSlides/notesSlide{self.number}", CONTENT_TYPE.PML_NOTES_SLIDE)
        part.blob = tree.written("notes")
        part.relate_to(master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        part.relate_to(self.part, RELATIONSHIP_TYPE.SLIDE)
        self.part.relate_to(part, RELATIONSHIP_TYPE.NOTES_SLIDE)


def fitted(image: Image, png: bytes) -> Image:
    box, (width, height) = image.box, size_of(png)
    scale = min(box.width / width, box.height / height, 1.5)
    left = box.left + (box.width - width * scale) / 2
    return image._replace(box=Box(left, box.top, width * scale, height * scale))


def add_opening(made: Any, show: Show) -> None:
    slide = Slide(made, OPENING, show.language)
    slide.fill("Title", slide.slots[0], [Line([Run(show.title)])], 54)
    slide.fill("Subtitle", slide.slots[1], show.subtitle, 30)
    if show.logo:
        slide.show(show.logo, show.logo_png)
    slide.finish(show.notes)


def add_page(made: Any, page: Page, language: str, pngs: Mapping[str, bytes]) -> None:
    plain = sum(isinstance(each, Text) and each.look == "plain" for each in page.shapes)
    slide = Slide(made, BY_BODIES[min(plain, 2)], language)
    title, *spare, _date, footer, number = slide.slots
    slide.fill("Title", title, [Line(page.title)], page.title_size)
    for each in page.shapes:
        match each:
            case Text():
                slide.tree.text(each, spare.pop(0) if spare and each.look == "plain" else "")
            case Grid():
                slide.tree.grid(each)
            case Image():
                slide.show(fitted(each, pngs[each.name]), pngs[each.name])
            case TokenBox():
                slide.tree.token(each)
            case Ring():
                slide.tree.ring(each)
    slide.fill("Footer Placeholder", footer, [Line([Run(page.foot)])])
    slide.tree.placeholder("Slide Number Placeholder", number, body(SLIDE_NUMBER))
    slide.finish(page.notes)


def written(show: Show, pngs: Mapping[str, bytes]) -> bytes:
    made = blank_presentation()
    made.element.get_or_add_sldIdLst()
    add_opening(made, show)
    for page in show.pages:
        add_page(made, page, show.language, pngs)
    about = made.core_properties
    about.title, about.author = xml_safe(show.title)[:255], xml_safe(show.author)[:255]
    about.last_modified_by, about.comments, about.language = "dicebook", "", show.language
    about.created = about.modified = UNDATED
    file = io.BytesIO()
    made.save(file)
    return file.getvalue()
