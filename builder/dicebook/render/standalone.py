"""A printable as one HTML file, with its style sheets and fonts inside it."""

import re
from base64 import b64encode

from dicebook.render.page import Page
from dicebook.render.pdf.source import STYLE_LINK
from dicebook.render.theme import Theme


def standalone(page: Page, theme: Theme) -> str:
    def font(found: re.Match[str]) -> str:
        data = b64encode(theme.assets[f"assets/{found[1]}"].read_bytes()).decode()
        return f'url("data:font/ttf;base64,{data}")'

    def style(found: re.Match[str]) -> str:
        css = theme.assets[found[1]].read_text("utf-8-sig")
        return "<style>" + re.sub(r'url\("(fonts/[^"]+)"\)', font, css) + "</style>"

    return STYLE_LINK.sub(style, page.html)
