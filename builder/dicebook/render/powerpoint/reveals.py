"""Making parts of a slide appear at a click, in the XML that PowerPoint itself writes."""

from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple


class Entrance(NamedTuple):
    step: int
    shape: int  # its id
    paragraph: int | None = None  # unless the whole shape enters
    has_text: bool = True


def timing(entrances: Sequence[Entrance]) -> str:
    ids = count(3)

    def par(attributes: str, delay: str, inside: str) -> str:
        return (
            f'<p:par><p:cTn id="{next(ids)}" {attributes} fill="hold"><p:stCondLst>'
            f'<p:cond delay="{delay}"/></p:stCondLst><p:childTnLst>{inside}</p:childTnLst>'
            "</p:cTn></p:par>"
        )

    def appear(each: Entrance, trigger: str) -> str:
        n = each.paragraph
        part = "" if n is None else f'<p:txEl><p:pRg st="{n}" end="{n}"/></p:txEl>'
        group = 'grpId="0"' if each.has_text else ""
        return par(
            f'presetID="1" presetClass="entr" presetSubtype="0" {group} nodeType="{trigger}"',
            "0",
            f'<p:set><p:cBhvr><p:cTn id="{next(ids)}" dur="1" fill="hold"><p:stCondLst>'
            f'<p:cond delay="0"/></p:stCondLst></p:cTn><p:tgtEl><p:spTgt spid="{each.shape}">{part}'
            "</p:spTgt></p:tgtEl><p:attrNameLst><p:attrName>style.visibility</p:attrName>"
            '</p:attrNameLst></p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>',
        )

    clicks = ""
    for _step, together in groupby(sorted(entrances, key=lambda e: e.step), lambda e: e.step):
        effects = (appear(e, "withEffect" if n else "clickEffect") for n, e in enumerate(together))
        clicks += par("", "indefinite", par("", "0", "".join(effects)))
    builds = {
        each.shape: 'animBg="1"' if each.paragraph is None else 'uiExpand="1" build="p"'
        for each in entrances
        if each.has_text
    }
    built = "".join(f'<p:bldP spid="{shape}" grpId="0" {how}/>' for shape, how in builds.items())
    on = '<p:cond evt="{}" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>'
    return (
        '<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" restart="never" '
        'nodeType="tmRoot"><p:childTnLst><p:seq concurrent="1" nextAc="seek">'
        f'<p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>{clicks}</p:childTnLst>'
        f"</p:cTn><p:prevCondLst>{on.format('onPrev')}</p:prevCondLst>"
        f"<p:nextCondLst>{on.format('onNext')}</p:nextCondLst></p:seq></p:childTnLst></p:cTn>"
        f"</p:par></p:tnLst>{f'<p:bldLst>{built}</p:bldLst>' if built else ''}</p:timing>"
    )
