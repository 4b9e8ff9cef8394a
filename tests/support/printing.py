"""Printables as PDFs, by either engine."""

import os
from typing import NamedTuple, get_args

import pytest

from dicebook.build.outputs import Typeset
from dicebook.render.pdf import Engine, can_load, make_pdf
from support.books import production

ENGINES = get_args(Engine)
USABLE = [engine for engine in ENGINES if can_load(engine)]
NO_PANGO = pytest.mark.skipif(
    list(ENGINES) != USABLE and not os.environ.get("CI"), reason="Pango is not installed"
)
EACH_ENGINE = pytest.mark.parametrize(
    "engine", [pytest.param("weasyprint", marks=NO_PANGO), "plutoprint"]
)


class Printed(NamedTuple):
    path: str
    engine: str
    html: str
    pdf: bytes


def printed(made, kind, engines=USABLE):
    """Each of an edition's printables whose path starts with `kind`, by each engine."""
    work = production(made)
    for path, output in list(work.outputs.items()):
        if path.startswith(kind) and isinstance(output, Typeset):
            with made.sources.in_use():
                page = output.write(path)
            work.outputs |= page.needs
            files = {**made.theme.assets, **{name: work.one(name) for name in page.needs}}
            for engine in engines:
                yield Printed(
                    path, engine, page.html, make_pdf(page.html, page.place, files, engine)
                )
