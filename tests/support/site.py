"""The pages of a built site."""


def web_pages(out):
    printed = {"print", "keys", "slides"}
    found = sorted(out.rglob("*.html"))
    return [
        page
        for page in found
        if not printed & set(page.relative_to(out).parts) and page.name != "guide.html"
    ]
