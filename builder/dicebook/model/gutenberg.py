"""Taking a work out of its Project Gutenberg wrapper."""

import re

_START = re.compile(
    r"^\ufeff? *(?:(?i:\*{3} ?START OF TH(?:IS|E) PROJECT GUTENBERG)(?:[^*]{0,300}\*{3}|.*)"
    r"|START OF TH(?:IS|E) PROJECT GUTENBERG.*|\*END\* ?THE SMALL PRINT.*)",
    re.M,
)
# Older files have only a closing line, with no asterisks.
_END = re.compile(
    r"^ *(?:\*{3} ?END OF TH(?:IS|E) PROJECT GUTENBERG|\** ?(?:The )?End of (?:the |this )?"
    r"Project Gutenberg(?:(?:['’]s)?\s+E-?(?:book|text)|['’]s\s[\s\S]{1,200}?\sby\s))",
    re.M | re.I,
)
_SIGN_OFF = re.compile(r"^ *End of (?:the |this )?Project Gutenberg", re.M | re.I)
_TITLE = re.compile(r"^Title: *(\S.*(?:\n +\S.*){0,3})", re.M)
_CREDIT = re.compile(
    r"\A(?:Produced|Transcribed|Scanned|Prepared|Digiti[sz]ed) (?:by|from)\b"
    r"|\A(?:This )?e-?(?:text|book|file) (?:was )?(?:prepared|produced)"
    r"|Distributed\s+Proofread|Anonymous\s+Volunteer|Project\s+Gutenberg|pgdp\.net|gutenberg\.org",
    re.I,
)
# A caption may hold brackets of its own, one deep.
_ILLUSTRATION = re.compile(r"\[Illustration(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,2000}\]", re.I)
_BLANK_LINE = re.compile(r"\n\s*\n")
_MOST_CREDITS = 4


def is_wrapped(prose: str) -> bool:
    named = "gutenberg" in prose.lower() or "*END*" in prose
    return named and bool(_START.search(prose) or _END.search(prose))


def title(prose: str) -> str | None:
    """The title that the header gives, if there is one."""
    start = _START.search(prose)
    found = start and _TITLE.search(prose[: start.start()].replace("\r\n", "\n"))
    return " ".join(found[1].split()) if found else None


def unwrap(prose: str) -> str:
    """The work alone. A text without Project Gutenberg's markers comes back unchanged."""
    if not is_wrapped(prose):
        return prose
    prose = prose.replace("\r\n", "\n")
    if start := _START.search(prose):
        prose = _without_credits(prose[start.end() :])
    for ending in (_END, _SIGN_OFF):
        if found := ending.search(prose):
            prose = prose[: found.start()]
    return _ILLUSTRATION.sub("", prose).replace("_", "").strip("\n") + "\n"


def _without_credits(work: str) -> str:
    for _ in range(_MOST_CREDITS):
        first, *rest = _BLANK_LINE.split(work.lstrip(), maxsplit=1)
        if not rest or not _CREDIT.search(first):
            break
        work = rest[0]
    return work
