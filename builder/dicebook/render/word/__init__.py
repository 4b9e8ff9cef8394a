"""A flow as a Word file. python-docx is not imported until one is assembled."""

from collections.abc import Mapping
from dataclasses import dataclass

from dicebook.kit.paper import Paper
from dicebook.render.linear.flow import Flow


@dataclass(frozen=True)
class Emblem:
    png: bytes
    alt: str


@dataclass(frozen=True)
class WordFile:
    flow: Flow
    styles: str  # as XML
    paper: Paper
    size: int  # of its type, in points
    language: str
    author: str
    logo: Emblem | None


def assemble(file: WordFile, pngs: Mapping[str, bytes]) -> bytes:
    from dicebook.render.word.package import written

    return written(file, pngs)
