"""The pages of a built site."""

import re
from html import unescape


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def web_pages(out):
    printed = {"print", "keys", "slides", "boards"}
    found = sorted(out.rglob("*.html"))
    return [
        page
        for page in found
        if not printed & set(page.relative_to(out).parts) and page.name != "guide.html"
    ]
