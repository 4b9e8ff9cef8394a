"""The prose inside Markdown, Word and Rich Text files, with blank lines between paragraphs."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, Any

from dicebook.build.reading.limits import MB, TEXT_LIMIT, check_document_size, check_text_size
from dicebook.errors import DicebookError

if TYPE_CHECKING:
    from zipfile import ZipFile

    from markdown_it.token import Token

_LOOKS_LIKE_CODE = re.compile(r"[={}<>\\]|\w\(|^(?:\$|import|def) ", re.M)
_HTML_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.S | re.I
)

_WORD_BREAKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Settings, tracked deletions, pronunciation guides, and a text box's second copy.
_WORD_UNREAD = frozenset({"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"})

_RTF_PARAGRAPH = re.compile(r"(\\\\)|\\(?:par|cell|nestcell)(?![a-z]) ?|\\ *[\r\n]")
# A group of hidden or deleted text. striprtf skips any group that is marked with a star.
_RTF_UNSEEN = re.compile(r"(?<!\\)\{(?=(?:\\[a-z]+-?\d*\s*)*?\\(?:v|deleted)\b)")
_RTF_MARKUP = re.compile(r"\\[a-z]+-?\d* ?|\\'[0-9a-f]|[{}\r\n]")


def markdown_prose(source: str) -> str:
    from html import unescape

    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    paragraphs = []
    for block in parser.parse(source):
        if block.type == "inline":
            words = "".join(map(_inline_prose, block.children or []))
            paragraphs.append(re.sub(r"\A\[[ xX]\] ", "", words))  # A tick box.
        elif block.type == "html_block":
            paragraphs.append(unescape(_HTML_MARKUP.sub(" ", block.content)))
        elif block.type == "code_block" and not _LOOKS_LIKE_CODE.search(block.content):
            paragraphs.append(block.content)  # Markdown takes an indented poem for code.
    return _join(paragraphs)


def word_prose(data: bytes, name: str) -> str:
    from zipfile import ZipFile

    import docx

    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_unpacked_size(archive, name)
        body = docx.Document(BytesIO(data)).element.body
        return _join("".join(_word_text(body)).split("\n\n"))
    except DicebookError:
        raise
    except Exception as error:  # The zip, XML and Word readers share no narrower class.
        raise DicebookError(
            f"{name} is damaged or is not a Word document. Open it and save it as .docx or .txt."
        ) from error


def rtf_prose(data: bytes, name: str) -> str:
    from striprtf.striprtf import remove_pict_groups, rtf_to_text

    try:
        rtf = remove_pict_groups(data.decode("latin-1"))  # type: ignore[no-untyped-call]
        if "\\pict" in rtf:
            rtf = re.sub("[0-9a-fA-F]{64,}", "", rtf)
        _check_rtf_size(rtf, name)
        # Escaped bytes are read in the document's own code page.
        rtf = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", rtf)
        # striprtf ends a paragraph like a line and a cell with "|", and it spells out the
        # address of a link unless this space is there.
        rtf = _RTF_PARAGRAPH.sub(lambda found: found[1] or "\\par\\par ", rtf)
        rtf = rtf.replace("\\fldinst{", "\\fldinst {")
        rtf = _RTF_UNSEEN.sub(r"{\\*\\unseen", rtf)
        text = rtf_to_text(rtf)  # type: ignore[no-untyped-call]
        # An emoji arrives as two UTF-16 halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise DicebookError(f"{name} is damaged. Open it and save it as .docx or .txt.") from error
    return _join(text.split("\n\n"))


def _join(paragraphs: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, paragraphs))) + "\n"


def _inline_prose(token: "Token") -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    line_break = token.type == "html_inline" and token.content.lower().startswith("<br")
    return "\n" if line_break or token.type in ("softbreak", "hardbreak") else ""


def _word_text(element: Any) -> Iterator[str]:
    """Walks the XML, because `Document.paragraphs` misses tables, text boxes and insertions."""
    for child in element.iterchildren("{*}*"):
        tag = child.tag.rpartition("}")[2]
        if tag == "t":
            yield child.text or ""
        elif tag not in _WORD_UNREAD and not (tag == "r" and _is_hidden(child)):
            yield "\n\n" if tag == "txbxContent" else ""
            yield from _word_text(child)
            yield _WORD_BREAKS.get(tag, "")


def _is_hidden(run: Any) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and not {"0", "false", "off"} & set(vanish.values())


def _check_unpacked_size(archive: "ZipFile", name: str) -> None:
    parts = archive.infolist()
    check_document_size(sum(part.file_size for part in parts), name)
    size = 0
    for part in parts:
        if part.file_size > TEXT_LIMIT and part.filename.endswith(".xml"):
            with archive.open(part) as stream:
                while chunk := stream.read(MB):
                    size += len(re.sub(rb"<[^<>]*>", b"", chunk))
                    check_text_size(size, name)


def _check_rtf_size(rtf: str, name: str) -> None:
    if len(rtf) > TEXT_LIMIT:
        size = 0
        for start in range(0, len(rtf), MB):
            size += len(_RTF_MARKUP.sub("", rtf[start : start + MB]))
            check_text_size(size, name)
