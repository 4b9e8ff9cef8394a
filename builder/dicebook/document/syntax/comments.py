"""Comments. One may run across paragraphs, so they go before the blocks are found."""

import re

from markdown_it.rules_core import StateCore

from dicebook.document.syntax.spans import EXPRESSION, STATEMENT, WITHIN

COMMENT = r"(?P<comment>\{#(?![\w-]+\})[\s\S]*?#\}|<!--[\s\S]*?-->)"

# Within each of these, what looks like a comment is only text.
FENCE = r"^[ \t>]*(?P<fence>`{3,}(?!.*`)|~{3,})[\s\S]*?\n[ \t>]*(?P=fence)[`~]*[ \t]*$"
CODE_SPAN = rf"(?<!`)(?P<ticks>`+)(?!`){WITHIN}(?<!`)(?P=ticks)(?!`)"
ESCAPE = r"\\."
STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""

JINJA = f"(?P<jinja>{EXPRESSION.pattern.pattern}|{STATEMENT.pattern.pattern})"
IN_MARKDOWN = re.compile(
    "|".join([FENCE, CODE_SPAN, ESCAPE, JINJA, r"(?P<marker>^[ \t]*:::.*?=.*)", COMMENT]), re.M
)
IN_JINJA = re.compile(f"{STRING}|{COMMENT}")


def comments(state: StateCore) -> None:
    state.src = IN_MARKDOWN.sub(uncommented, state.src)


def uncommented(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "comment":  # its line breaks stay, so that every line keeps its number
            return "\n" * found[0].count("\n")
        case "jinja" | "marker":
            return IN_JINJA.sub(uncommented, found[0])
    return found[0]
