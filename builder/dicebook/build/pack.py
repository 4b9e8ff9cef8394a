"""The outputs of a class pack: the pupils' sheets, their key, and the rest of the lesson."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from dicebook.build.copy_order import CopyOrder, Shared
from dicebook.build.edition import Edition
from dicebook.build.gameboards import CUSTOM
from dicebook.build.outputs import Derived, Outputs, Typeset
from dicebook.build.printouts import BOARD, press_of, printouts
from dicebook.document.documents import Document
from dicebook.render.pdf import USUAL, Engine
from dicebook.render.printables import Copy

MOST_PUPILS = 200
COPY_ORDER = "copy-order.txt"


def plan_pack(
    edition: Edition, sheets: Sequence[Document], names: Sequence[str], engine: Engine = USUAL.bulk
) -> Outputs:
    """`names` has one entry for each sheet, which is "" if the sheet is to be left unnamed."""
    book, sheet = edition.book, sheets[0]
    with edition.sources.in_use():
        press = press_of(edition)
        offered = {each.label: each for each in printouts(edition, press)}
    copies = list(map(Copy, sheets, names, count(1)))
    outputs: Outputs = {
        # First, so that it is set while the sheets are written.
        "key.pdf": Typeset(partial(press.class_key, copies=copies), engine),
        "pupils.pdf": Typeset(partial(press.sheets, copies=copies), engine),
    }
    if notes := book.of_lesson("guide", sheet.number):
        outputs["plan.pdf"] = Typeset(partial(press.plan, notes=notes), engine)
    if chapter := book.of_lesson("chapter", sheet.number):
        outputs["slides.pdf"] = Typeset(partial(press.slides, chapter=chapter), engine)
    shares = dict(sheet.meta.get("print", {}))
    if (custom := f"{BOARD.folder}/{CUSTOM}") in offered:
        shares.setdefault(custom, "pair")
    shared = [
        Shared(offered[name].in_pack, book.printables[name], by) for name, by in shares.items()
    ]
    outputs |= {offered[name].in_pack: Typeset(offered[name].write, engine) for name in shares}
    order = CopyOrder(sheet, len(sheets), shared, edition.sources.setup.settings)
    return outputs | {COPY_ORDER: Derived(order.written, list(outputs))}
