"""The table of outputs: for each path in the output folder, what makes that file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dicebook.kit.charts import Chart
from dicebook.render.office import Draft
from dicebook.render.page import Page
from dicebook.render.pdf import Engine


@dataclass(frozen=True)
class Written:
    """A page, as it stands. What it needs joins the table once it has been written."""

    write: Callable[[str], Page]  # given its path


@dataclass(frozen=True)
class Standalone:
    """A page, as one file with all that it needs inside it."""

    write: Callable[[str], Page]


@dataclass(frozen=True)
class Typeset:
    """A page, as a PDF."""

    write: Callable[[str], Page]
    engine: Engine


@dataclass(frozen=True)
class Assembled:
    """A Word or PowerPoint file."""

    draft: Callable[[], Draft]


@dataclass(frozen=True)
class Thumbnail:
    """A picture of the first page of another output."""

    pdf: str


@dataclass(frozen=True)
class Derived:
    """Anything else, made from the contents of the outputs that it needs."""

    make: Callable[[Mapping[str, bytes]], bytes]
    needs: Sequence[str] = ()  # paths, or whole folders


# A chart is drawn, and a path is copied.
Output = Written | Standalone | Typeset | Assembled | Thumbnail | Derived | Chart | Path | bytes
Outputs = dict[str, Output]
