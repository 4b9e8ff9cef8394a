"""A translation of the whole book into no language: each Latin letter becomes a Cyrillic one.

It is done to the files, as a translator would do it, so any Latin word left on a page was missed.
"""

import re
from string import ascii_lowercase

from babel.messages.pofile import read_po, write_po

from dicebook.document.labels import forms_of
from support.books import BUNDLED, DRAGON, dicebook
from support.projects import write

LANGUAGE = "fr"  # for its numbers: 12 345,6 and 7,8 %
CYRILLIC = "абвгдежзиклмнопрстуфхцчшэя"
LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), CYRILLIC + CYRILLIC.upper())
TYPED_NUMBER = re.compile(r"\d+(?:[.,]\d+)+|\d{4,}")

GAP = re.compile(r"(\{\w+\})")
STRING = r""""[^"]*"|'[^']*'"""
SYNTAX = re.compile(
    r"""(?P<kept><!--.*?-->|\{\#.*?\}|@[a-z]+:[\w/-]+|\]\([^)]*\)|&\w+;)
    |(?P<maths>\$\$[^$]+\$\$|\$[^$\n]+\$)
    |(?P<code>\{\{.*?\}\}(?!\})|\{%(?!\s*index).*?%\}|^\s*:::\ *(?:widget|exercise)[^\n]*)
    |(?P<opening>^\s*:::\ *(?:figure|table)[^\n]*|^\s*:::\ *\w+|\{%\s*index)
    |\[\[(?P<term>[^\]]+)\]\]
    |(?P<prose>[A-Za-z]+|\d[\d.,]*\d|%(?!\}))""",
    re.S | re.M | re.X,
)
MARKDOWN = {
    name: BUNDLED.read(name)
    for name in BUNDLED.files
    if name.startswith(("content/", "worksheets/"))
    and name.endswith(".md")
    and "/texts/" not in name
}
TERMS = {
    term.casefold() for page in MARKDOWN.values() for term in re.findall("::: define (.+)", page)
}


def pseudo(text):
    """Typed numbers go too, since their form is the translator's business."""
    return TYPED_NUMBER.sub("0", text).replace("%", "\u00a0%").translate(LETTERS)


def message(english):
    return "".join(part if n % 2 else pseudo(part) for n, part in enumerate(GAP.split(english)))


def is_wording(literal):
    """A lone word in lower case may be an option or a token, and has to stay."""
    return bool(re.search(r"[A-Z][a-z]|[a-z] | [a-z]", literal))


def expression(code):
    """Training texts stay, and so does whatever is looked for in one."""

    def literal(found):
        before, after = code[: found.start()], code[found.end() :]
        named_text = re.fullmatch(r"\{% set \w+ = ", before) and after == " %}"
        if named_text or re.search(r"study\(\s*$", before) or after.startswith(" in "):
            return found[0]
        noun = re.search(rf"plural\((({STRING}), )?$", before)
        return pseudo(found[0]) if noun or is_wording(found[0]) else found[0]

    return re.sub(STRING, literal, code)


def markdown(source):
    def part(found):
        if found["term"]:
            *shown, term = " ".join(found["term"].split()).split("|")
            defined = next(form for form in forms_of(term) if form in TERMS)
            return pseudo(f"[[{'|'.join([*shown, defined])}]]")
        if found["maths"]:
            return re.sub(r"(?<=\\text\{)[^}]*", lambda words: pseudo(words[0]), found[0])
        if found["code"]:
            return expression(found["code"])
        return pseudo(found["prose"]) if found["prose"] else found[0]

    front = re.match(r"\+\+\+.*?\+\+\+|", source, re.S)[0]
    return expression(front) + SYNTAX.sub(part, source.removeprefix(front))


def toml(source):
    wording = r'^((?:author|title|value|summary|framework) = )(".*")$'
    return re.sub(wording, lambda found: found[1] + pseudo(found[2]), source, flags=re.M)


def translate_catalogue(root):
    done = dicebook("messages", LANGUAGE, cwd=root)
    assert done.returncode == 0, done.stderr
    path = root / f"content/languages/{LANGUAGE}.po"
    with path.open("rb") as file:
        catalogue = read_po(file)
    for each in catalogue:
        if each.pluralizable:
            one, many = map(message, each.id)
            each.string = (one, *[many] * (catalogue.num_plurals - 1))
        elif each.id:
            each.string = message(each.id)
    with path.open("wb") as file:
        write_po(file, catalogue)


def translate_book(root):
    """The further texts stay in English, since records and chapters depend on their words."""
    data = ("content/facts.toml", "content/curriculum.toml")
    write(root, {name: markdown(source) for name, source in MARKDOWN.items()})
    write(root, {name: toml(BUNDLED.read(name)) for name in data})
    write(root, {f"content/{pseudo('story')}.txt": pseudo(DRAGON)})
    write(root, {"content/book.toml": f'language = "{LANGUAGE}"\ntext = "{pseudo("story")}.txt"\n'})
    translate_catalogue(root)
