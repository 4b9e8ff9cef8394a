"""The prose inside Markdown and Rich Text files, with blank lines between paragraphs."""

import re
from typing import TYPE_CHECKING

from dicebook.build.reading.limits import MB, TEXT_LIMIT, check_text_size
from dicebook.errors import DicebookError
from dicebook.kit.language import _

if TYPE_CHECKING:
    from markdown_it.token import Token

_LOOKS_LIKE_CODE = re.compile(r"[={}<>\\]|\w\(|^(?:\$|import|def) ", re.M)
_HTML_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.S | re.I
)

# How each list opens, and its labels. A quiz's "[a] red" has a space, and a comment has none.
_GOOGLE_NOTES = ((r"\n\[a\](?=\S)", r"\[[a-z]{1,3}\]"), (r"\n_{16}\n+\[1\] ", r"\[\d{1,4}\]"))

_RTF_PARAGRAPH = re.compile(r"(\\\\)|\\(?:par|cell|nestcell)(?![a-z]) ?|\\ *[\r\n]")
# A group of hidden or deleted text, or a list's marker. striprtf skips a group that has a star.
_RTF_UNSEEN = re.compile(r"(?<!\\)\{(?=(?:\\[a-z]+-?\d*\s*)*?\\(?:v|deleted|listtext|pntext)\b)")
# A drop cap is stored as a paragraph of its own.
_RTF_DROP_CAP = re.compile(r"(\\dropcapt[12].{0,1000}?)\\par(?![a-z]) ?", re.S)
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
    return join_paragraphs(paragraphs)


def without_google_notes(prose: str) -> str:
    """Google Docs saves comments and footnotes as [a] and [1], and lists them after the text."""
    for opening, label in _GOOGLE_NOTES:
        if not (found := re.search(opening, prose)):
            continue
        text, notes = prose[: found.start()], prose[found.start() :]
        labels = set(re.findall(f"^{label}", notes, re.M))
        if labels and labels <= set(re.findall(label, text)):
            parts = re.split(f"({label})", text)
            prose = "".join(part for part in parts if part not in labels) + "\n"
    return prose


def rtf_prose(data: bytes, name: str) -> str:
    from striprtf.striprtf import remove_pict_groups, rtf_to_text

    try:
        rtf = remove_pict_groups(data.decode("latin-1"))  # type: ignore[no-untyped-call]
        if "\\pict" in rtf:
            rtf = re.sub("[0-9a-fA-F]{64,}", "", rtf)
        _check_rtf_size(rtf, name)
        # Escaped bytes are read in the document's own code page.
        rtf = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", rtf)
        rtf = _RTF_DROP_CAP.sub(r"\1{}", rtf)
        # striprtf ends a paragraph like a line and a cell with "|", and it spells out the
        # address of a link unless this space is there.
        rtf = _RTF_PARAGRAPH.sub(lambda found: found[1] or "\\par\\par ", rtf)
        rtf = rtf.replace("\\fldinst{", "\\fldinst {")
        rtf = _RTF_UNSEEN.sub(r"{\\*\\unseen", rtf)
        text = rtf_to_text(rtf)  # type: ignore[no-untyped-call]
        # An emoji arrives as two UTF-16 halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise DicebookError(
            _("{file} is damaged. Open it and save it as .docx or .txt.", file=name)
        ) from error
    return join_paragraphs(text.split("\n\n"))


def join_paragraphs(paragraphs: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, paragraphs))) + "\n"


def _inline_prose(token: "Token") -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    line_break = token.type == "html_inline" and token.content.lower().startswith("<br")
    return "\n" if line_break or token.type in ("softbreak", "hardbreak") else ""


def _check_rtf_size(rtf: str, name: str) -> None:
    if len(rtf) > TEXT_LIMIT:
        size = 0
        for start in range(0, len(rtf), MB):
            size += len(_RTF_MARKUP.sub("", rtf[start : start + MB]))
            check_text_size(size, name)
