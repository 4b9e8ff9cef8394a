"""What dicebook adds to Markdown, as a list of named markdown-it rules."""

from functools import cache

from markdown_it import MarkdownIt

from dicebook.document.syntax.comments import comments
from dicebook.document.syntax.lines import heading_labels, marker, statement_line
from dicebook.document.syntax.spans import SPANS
from dicebook.document.syntax.tables import table


@cache
def markdown() -> MarkdownIt:
    """No raw HTML, and no indented code, so that nested blocks can be indented freely."""
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"]).disable(["code", "lheading"])
    parser.core.ruler.before("block", "comments", comments)
    parser.core.ruler.after("block", "heading_labels", heading_labels)
    parser.block.ruler.at("table", table, {"alt": ["paragraph", "reference"]})
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    for rule in (marker, statement_line):
        parser.block.ruler.before("table", rule.__name__, rule, {"alt": interrupts})
    for span in SPANS:
        parser.inline.ruler.before("escape", span.name, span)
    return parser
