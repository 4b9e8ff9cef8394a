"""A slide's shapes as XML. Through python-pptx's objects they take ten times as long to write."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from dicebook.render.office import xml_safe
from dicebook.render.powerpoint.reveals import Entrance, timing
from dicebook.render.powerpoint.shapes import (
    ACCENT,
    INK,
    PLAIN_TINT,
    RULE,
    TINT,
    WARM,
    WARM_TINT,
    Box,
    Grid,
    Image,
    Line,
    Ring,
    Run,
    Text,
    TokenBox,
)
from dicebook.render.slide_sizes import CELL_SIDE, FRAME, INDENT, LINE
from dicebook.render.theme import direction

SIDES = {"left": "l", "centre": "ctr", "right": "r"}
UNSTYLED_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
SLIDE_NUMBER = (
    '<a:p><a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum"><a:t>‹#›</a:t>'
    "</a:fld></a:p>"
)
ACCENTED = '<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>'
RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'


def safe(text: str) -> str:
    return escape(xml_safe(text))


def fill(code: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{code}"/></a:solidFill>' if code else "<a:noFill/>"


def outline(code: str, width: float = 2, edge: str = "") -> str:
    return f'<a:ln{edge} w="{Pt(width)}">{fill(code)}</a:ln{edge}>'


def position(box: Box, prefix: str = "a") -> str:
    return (
        f'<{prefix}:xfrm><a:off x="{Pt(box.left)}" y="{Pt(box.top)}"/>'
        f'<a:ext cx="{Pt(box.width)}" cy="{Pt(box.height)}"/></{prefix}:xfrm>'
    )


def rounded(share: float = 0) -> str:
    """The corners' radius is this share of the height, or else the usual one."""
    radius = f'<a:gd name="adj" fmla="val {int(share * 100_000)}"/>' if share else ""
    return f'<a:prstGeom prst="roundRect"><a:avLst>{radius}</a:avLst></a:prstGeom>'


def body(paragraphs: str, frame: str = "<a:bodyPr/>", prefix: str = "p") -> str:
    return f"<{prefix}:txBody>{frame}<a:lstStyle/>{paragraphs or '<a:p/>'}</{prefix}:txBody>"


def fixed_frame(margin: float = 0, wrap: str = "square", centred: bool = False) -> str:
    anchor = 'anchor="ctr"' if centred else ""
    margins = f'lIns="{Pt(margin)}" rIns="{Pt(margin)}" tIns="0" bIns="0"'
    return f'<a:bodyPr {anchor} wrap="{wrap}" {margins}><a:noAutofit/></a:bodyPr>'


def borders(grid: Grid, row: int, column: int) -> Iterator[str]:
    """A cell's edges, and then its fill."""
    last = row == len(grid.rows) - 1
    heavy = (
        {"L": not column, "R": column or not row, "T": not row, "B": last}
        if grid.card
        else {"B": not row}
    )
    for edge, is_heavy in heavy.items():
        if is_heavy or edge == "B":
            yield outline(INK, 2, edge) if is_heavy else outline(RULE, 0.75, edge)
    if grid.card and not row:
        yield fill(TINT)


@dataclass
class ShapeTree:
    """One slide, or its notes. A `slot` is the attributes of a placeholder in its layout."""

    language: str
    shapes: list[str] = field(default_factory=list)
    entrances: list[Entrance] = field(default_factory=list)

    def written(self, root: str) -> bytes:
        waiting = [each for each in self.entrances if each.step]
        return (
            '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            f'<p:{root} {nsdecls("a", "p", "r")}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" '
            f'name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{"".join(self.shapes)}'
            "</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>"
            f"{timing(waiting) if waiting else ''}</p:{root}>"
        ).encode()

    @property
    def next_id(self) -> int:
        return len(self.shapes) + 2  # the tree itself is the first

    def _naming(self, name: str, alt: str = "") -> str:
        described = f'descr="{safe(alt)}"' if alt else ""
        return f'<p:cNvPr id="{self.next_id}" name="{name} {self.next_id - 1}" {described}/>'

    def _shape(
        self, name: str, look: str, words: str, kind: str = "<p:cNvSpPr/><p:nvPr/>", alt: str = ""
    ) -> None:
        about = f"<p:nvSpPr>{self._naming(name, alt)}{kind}</p:nvSpPr>"
        self.shapes.append(f"<p:sp>{about}<p:spPr>{look}</p:spPr>{words}</p:sp>")

    def placeholder(self, name: str, slot: str, words: str = "", look: str = "") -> None:
        kind = f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {slot}/></p:nvPr>'
        self._shape(name, look, words, kind)

    def _run(self, run: Run, size: float) -> str:
        given = {
            "lang": "en-GB" if run.english else safe(self.language),
            "sz": round(size * run.scale) * 100,
            "b": int(run.bold),
            "i": int(run.italic),
            "u": run.underline and "sng",
            "baseline": run.raised * 30000,
        }
        look = ACCENTED if run.accent else ""
        look += f'<a:highlight><a:srgbClr val="{run.shade}"/></a:highlight>' if run.shade else ""
        look += '<a:latin typeface="Courier New"/>' if run.fixed else ""
        named = " ".join(f'{name}="{value}"' for name, value in given.items() if value)
        return "<a:br/>".join(
            text and f"<a:r><a:rPr {named}>{look}</a:rPr><a:t>{text}</a:t></a:r>"
            for text in safe(run.text).split("\n")
        )

    def _line(self, line: Line, size: float, exact: bool) -> str:
        indent, height = Pt(INDENT * (size or 12)), Pt(size * (LINE - 0.05)).centipoints
        hanging = -indent if line.bullet or line.first_number else 0
        backwards = direction("".join(run.text for run in line.runs)) == "rtl"
        named = f'algn="{SIDES[line.side]}" marL="{indent * line.level}" indent="{hanging}"'
        named += ' rtl="1"' if backwards else ""
        look = f'<a:lnSpc><a:spcPts val="{height}"/></a:lnSpc>' if exact else ""
        look += f'<a:spcBef><a:spcPts val="{Pt(line.above).centipoints}"/></a:spcBef>'
        if line.first_number:
            look += f'<a:buAutoNum type="arabicPeriod" startAt="{line.first_number}"/>'
        else:
            look += '<a:buChar char="•"/>' if line.bullet else "<a:buNone/>"
        runs = (run._replace(accent=True) if line.step else run for run in line.runs)
        words = "".join(self._run(run, size) for run in runs)
        # Without this, an empty cell would be as tall as 18-point type.
        end = f'<a:endParaRPr sz="{round(size) * 100}"/>' if size else ""
        return f"<a:p><a:pPr {named}>{look}</a:pPr>{words}{end}</a:p>"

    def lines(self, lines: Sequence[Line], size: float = 0, exact: bool = False) -> str:
        """With no `size`, they take the layout's. An `exact` line keeps its height beside dice."""
        return "".join(self._line(each, size, exact) for each in lines)

    def text(self, text: Text, slot: str = "") -> None:
        at, lines = position(text.box), self.lines(text.lines, text.size)
        if text.look != "plain":
            self.entrances.append(Entrance(text.step, self.next_id))
            ink, tint = (ACCENT, TINT) if text.look == "key" else (RULE, PLAIN_TINT)
            corners = rounded(min(0.5 * text.size / text.box.height, 0.5))
            words = body(lines, fixed_frame(FRAME * text.size, centred=True))
            self._shape("Rounded Rectangle", at + corners + fill(tint) + outline(ink), words)
            return
        self.entrances += (Entrance(e.step, self.next_id, n) for n, e in enumerate(text.lines))
        words = body(lines, fixed_frame())
        if slot:
            self.placeholder("Content Placeholder", slot, words, at)
        else:
            kind = '<p:cNvSpPr txBox="1"/><p:nvPr/>'
            self._shape("TextBox", at + RECTANGLE + fill(""), words, kind)

    def token(self, token: TokenBox) -> None:
        self.entrances.append(Entrance(token.step, self.next_id))
        look = position(token.box) + rounded() + fill(WARM_TINT if token.shaded else "")
        look += outline(INK, 4) if token.marked else outline(RULE, 1.5)
        words = body(self.lines(token.lines, token.size), fixed_frame(wrap="none", centred=True))
        self._shape("Rounded Rectangle", look, words)

    def ring(self, ring: Ring) -> None:
        self.entrances.append(Entrance(ring.step, self.next_id))
        look = position(ring.box) + RECTANGLE + fill("") + outline(WARM, 5)
        self._shape("Rectangle", look, body(""), alt=ring.alt)

    def _cell(self, grid: Grid, row: int, column: int) -> str:
        line, merging = grid.rows[row][column], ""
        if not row and grid.card:
            merging = 'hMerge="1"' if column else 'gridSpan="2"'
        elif not row:
            line = line._replace(runs=[run._replace(bold=True) for run in line.runs])
        left = 0 if grid.card and column else Pt(CELL_SIDE * grid.size)
        margins = f'marT="0" marB="0" marL="{left}" marR="{0 if grid.card else left}"'
        words = body(self.lines([line], grid.size, exact=True), prefix="a")
        edges = "".join(borders(grid, row, column))
        return f'<a:tc {merging}>{words}<a:tcPr anchor="ctr" {margins}>{edges}</a:tcPr></a:tc>'

    def grid(self, grid: Grid) -> None:
        self.entrances.append(Entrance(grid.step, self.next_id, has_text=False))
        columns = "".join(f'<a:gridCol w="{Pt(width)}"/>' for width in grid.widths)
        rows = "".join(
            f'<a:tr h="{Pt(height)}">'
            f"{''.join(self._cell(grid, row, column) for column in range(len(grid.widths)))}</a:tr>"
            for row, height in enumerate(grid.heights)
        )
        box = grid.box._replace(width=sum(grid.widths), height=sum(grid.heights))
        self.shapes.append(
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._naming('Table')}<p:cNvGraphicFramePr>"
            '<a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>'
            f"{position(box, 'p')}<a:graphic><a:graphicData "
            'uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>'
            f'<a:tblPr firstRow="1"><a:tableStyleId>{UNSTYLED_TABLE}</a:tableStyleId></a:tblPr>'
            f"<a:tblGrid>{columns}</a:tblGrid>{rows}</a:tbl></a:graphicData></a:graphic>"
            "</p:graphicFrame>"
        )

    def picture(self, image: Image, link: str) -> None:
        """It fills its box. `link` is the id of the slide's relationship to the PNG."""
        self.entrances.append(Entrance(image.step, self.next_id, has_text=False))
        self.shapes.append(
            f"<p:pic><p:nvPicPr>{self._naming('Picture', image.alt)}<p:cNvPicPr>"
            '<a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill>'
            f'<a:blip r:embed="{link}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>'
            f"<p:spPr>{position(image.box)}{RECTANGLE}</p:spPr></p:pic>"
        )
