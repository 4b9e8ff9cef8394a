"""The prose in a Word file, read from its XML, so that no fault in its other parts matters."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from dicebook.build.reading.formats import join_paragraphs
from dicebook.build.reading.limits import MB, TEXT_LIMIT, check_document_size, check_text_size
from dicebook.errors import DicebookError
from dicebook.kit.language import _

_BREAKS = {"tc": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Settings, tracked deletions, pronunciation guides, and a text box's second copy.
_UNREAD = frozenset({"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"})


def word_prose(data: bytes, name: str) -> str:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_unpacked_size(archive, name)
            (part,) = (
                link.attrib["Target"].lstrip("/")
                for link in fromstring(archive.read("_rels/.rels"))
                if link.attrib["Type"].endswith("/officeDocument")
            )
            (body,) = fromstring(archive.read(part)).findall("{*}body")
        return join_paragraphs("".join(_text(body)).split("\n\n"))
    except DicebookError:
        raise
    except Exception as error:  # The zip and XML readers share no narrower class.
        raise DicebookError(
            _(
                "{file} is damaged or is not a Word document. Open it and save it as .docx or "
                ".txt.",
                file=name,
            )
        ) from error


def _text(element: Element) -> Iterator[str]:
    for child in element:
        tag = _local(child.tag)
        if tag == "t":
            yield child.text or ""
        elif tag not in _UNREAD and not (tag == "r" and _is_unseen(child.find("{*}rPr"))):
            yield "\n\n" if tag == "txbxContent" else ""
            yield from _text(child)
            yield "\n\n" if tag == "p" and not _runs_on(child) else _BREAKS.get(tag, "")


def _runs_on(paragraph: Element) -> bool:
    """A drop cap is stored as a paragraph, and so is one whose end was deleted or hidden."""
    frame = paragraph.find("{*}pPr/{*}framePr")
    drop_cap = _setting(frame, "dropCap") in ("drop", "margin")
    return drop_cap or _is_unseen(paragraph.find("{*}pPr/{*}rPr"))


def _is_unseen(look: Element | None) -> bool:
    return look is not None and any(
        _local(each.tag) in ("vanish", "del", "moveFrom")
        and _setting(each, "val") not in ("0", "false", "off")
        for each in look
    )


def _setting(element: Element | None, name: str) -> str | None:
    settings = [] if element is None else element.items()
    return next((value for key, value in settings if _local(key) == name), None)


def _local(name: str) -> str:
    """The name without its namespace, which is all that differs in a Strict Open XML file."""
    return name.rpartition("}")[2]


def _check_unpacked_size(archive: ZipFile, name: str) -> None:
    parts = archive.infolist()
    check_document_size(sum(part.file_size for part in parts), name)
    size = 0
    for part in parts:
        if part.file_size > TEXT_LIMIT and part.filename.endswith(".xml"):
            with archive.open(part) as stream:
                while chunk := stream.read(MB):
                    size += len(re.sub(rb"<[^<>]*>", b"", chunk))
                    check_text_size(size, name)
