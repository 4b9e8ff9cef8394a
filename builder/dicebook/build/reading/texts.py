"""From a teacher's file to its prose."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from dicebook.build.reading import formats
from dicebook.build.reading.decoding import decode
from dicebook.build.reading.limits import (
    DOCUMENT_LIMIT,
    TEXT_LIMIT,
    check_document_size,
    check_text_size,
)
from dicebook.errors import DicebookError
from dicebook.kit.language import N_, _
from dicebook.model import gutenberg

_PICTURE = N_("{file} is a picture, not text. Type or paste its words into a .txt file.")
_SHEET = N_("{file} is a spreadsheet. Copy the cells that hold your text into a .txt file.")
_SLIDES = N_("{file} is a slide show. Export it as a PDF, or copy its words into a .txt file.")
_WEB_PAGE = N_("{file} is a web page. Open it in a browser and copy the words into a .txt file.")
_OLD_OFFICE = N_(
    "{file} is an old or password-protected Office file. Open it and save it as .docx or .txt, "
    "without a password."
)
_UNREAD_SUFFIXES = {
    suffix: refusal
    for suffixes, refusal in {
        ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .svg": _PICTURE,
        ".xls .xlsx .ods .numbers .csv .tsv": _SHEET,
        ".ppt .pptx .odp .key": _SLIDES,
        ".html .htm .xhtml .mht .mhtml .webarchive": _WEB_PAGE,
        ".doc": N_("{file} is an old Word file. Open it and save it as .docx or .txt."),
        ".odt": N_("{file} is an OpenDocument file. Open it and save it as .docx or .txt."),
        ".pages": N_("{file} is a Pages document. Use File > Export To > Word or Plain Text."),
        ".gdoc": N_(
            "{file} is a link to a Google document. Use File > Download > Plain Text there."
        ),
        ".epub .mobi .azw3": N_("{file} is an e-book. Get its plain-text edition instead."),
        ".zip .gz .7z .rar": N_("{file} is an archive. Unpack it and choose the text inside."),
    }.items()
    for suffix in suffixes.split()
}
_UNREAD_OPENINGS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyphei": _PICTURE,
    rb"\xd0\xcf\x11\xe0": _OLD_OFFICE,
    rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)": _WEB_PAGE,
}
_DOCUMENT_OPENINGS = {b"%PDF-": ".pdf", b"PK\x03\x04": ".docx", b"{\\rtf": ".rtf"}
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=(?:#.*\n|\n){0,9}[\w-]+:)((?s:.*?))^(?:---|\.\.\.)[ \t]*$", re.M
)


@dataclass(frozen=True)
class TextFile:
    prose: str
    title: str
    notes: tuple[str, ...]
    """How the file was read, in sentences for a teacher."""


def read_text(path: str | Path, encoding: str | None = None) -> TextFile:
    """The prose in a file, or on standard input if the path is "-"."""
    if str(path) == "-":
        name, file, data = "Standard input", Path("Your text"), _read_standard_input()
    else:
        name, file = str(path), Path(path)
        data = _read_file(file)
    prose, title, notes = _extract(data, name, file.suffix.lower(), encoding)
    if _document_kind(data):
        check_text_size(len(prose.encode()), name)
    if gutenberg.is_wrapped(prose):
        title = gutenberg.title(prose) or title
        prose = gutenberg.unwrap(prose)
        notes.append("The Project Gutenberg header and licence were left out.")
    if not prose.strip():
        raise DicebookError(
            _("{file} is empty: it has no text to count. Give it at least one word.", file=name)
        )
    return TextFile(prose, title or _readable(file.stem), tuple(notes))


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise DicebookError("Standard input is closed. Pipe a text in, or name a file.")
    data = sys.stdin.buffer.read(TEXT_LIMIT + 1)
    check_text_size(len(data), "Standard input")
    return data


def _read_file(file: Path) -> bytes:
    try:
        if file.is_dir():
            _refuse_by_suffix(str(file), file.suffix.lower())  # Pages saves folders too.
            raise DicebookError(f"{file} is a folder. Name a text file inside it.")
        with file.open("rb") as stream:
            data = stream.read(TEXT_LIMIT + 1)
            if len(data) > TEXT_LIMIT and _document_kind(data):
                data += stream.read(DOCUMENT_LIMIT + 1 - len(data))
    except FileNotFoundError as error:
        raise DicebookError(f"{file} does not exist. Check its name and folder.") from error
    except OSError as error:
        raise DicebookError(
            f"{file} cannot be read ({error.strerror}). "
            "Close any program that has it open, or try a copy of it."
        ) from error
    check_document_size(len(data), str(file))
    return data


def _document_kind(data: bytes) -> str | None:
    return next(
        (kind for start, kind in _DOCUMENT_OPENINGS.items() if data.startswith(start)), None
    )


def _extract(
    data: bytes, name: str, suffix: str, encoding: str | None
) -> tuple[str, str | None, list[str]]:
    """The prose, any title that the file states, and notes. Contents outrank the file's name."""
    kind = _document_kind(data)
    if kind == ".rtf":  # Often named .doc.
        return formats.rtf_prose(data, name), None, ["Read as a Rich Text document."]
    _refuse_by_suffix(name, suffix)
    for opening, refusal in _UNREAD_OPENINGS.items():
        if re.match(opening, data[:1024], re.S):
            raise _refusal(name, refusal)
    kind = kind or (suffix if data else None)
    if kind == ".docx":
        from dicebook.build.reading.word import word_prose

        return word_prose(data, name), None, ["Read as a Word document."]
    if kind == ".pdf":
        from dicebook.build.reading.pdf_prose import pdf_prose

        prose, notes = pdf_prose(data, name)
        return prose, None, notes
    check_text_size(len(data), name)

    prose = decode(data, name, encoding)
    markdown = suffix in (".md", ".markdown", ".mdown", ".qmd", ".rmd")
    notes = [f"Read as {'Markdown' if markdown else 'plain text'}."]
    title = None
    front = _FRONT_MATTER.match(prose)
    # In plain text, "Tom: hello" between two rules is a line of a play.
    if front and (markdown or re.search(r"^([a-z][\w-]*|Title|Author|Date):", front[1], re.M)):
        stated = re.search(r"^title:[ \t]*([^\s>|].*)", front[1], re.M | re.I)
        title = stated[1].strip().strip("\"'") if stated else None
        prose = prose[front.end() + 1 :]
        notes.append("The front matter was left out.")
    if markdown:
        prose = formats.markdown_prose(prose)
        notes.append("Formatting, code blocks, pictures and link addresses were left out.")
    elif (uncommented := formats.without_google_notes(prose)) != prose:
        prose = uncommented
        notes.append("Comments and footnotes were left out.")
    return prose, title, notes


def _refuse_by_suffix(name: str, suffix: str) -> None:
    if suffix in _UNREAD_SUFFIXES:
        raise _refusal(name, _UNREAD_SUFFIXES[suffix])


def _refusal(name: str, why: str) -> DicebookError:
    readable = _("dicebook reads .txt, .md, .docx, .rtf and .pdf files.")
    return DicebookError(f"{_(why, file=name)} {readable}")


def _readable(stem: str) -> str:
    words = " ".join(re.sub("[-_]", " ", stem).split())
    # A file's name may hold bytes that are not text.
    words = words.encode(errors="ignore").decode()
    return words[:1].upper() + words[1:] or "Your text"
