"""Bringing a project's own copy of a template from dicebook 0.1 up to date as it is read.

Each change keeps its line, so that a mistake is still reported where the author sees it.
"""

# In any template, and in this order.
RENAMED = (
    ("book.materials", "book.inputs"),
    ('.all("widget")|map(attribute="attrs.id")|unique', ".widgets"),
    ('.all("question", "exercise")', ".exercises"),
    ('node.only("title")', "node.title"),
    ("title[0].children", "title"),
    ('node.without("title")', "node.body"),
    ('node.only("figure", "table")', "node.figures"),
    ('node.without("figure", "table")', "node.instructions"),
    ('node.without("answer")', "node.wording"),
    ('node.attrs.get("found")', "node.definition"),
    ('node.attrs.get("target")', "node.target"),
    ('node.attrs.get("far")', "node.far"),
    ('node.attrs.get("defining")', "node.defining"),
    ('"printable" in node.attrs', "node.printable"),
    ('"anchor" in node.attrs', "node.anchor"),
    (".attrs.", "."),
)
# A card's row, with its throws in groups and the bold word of a folded run.
GROUPS = (
    "{% for faces in row.steps %}"
    '<span style="display:inline-block;width:{{ card.step_width|css }}em;text-align:right">'
    "{% if loop.index > row.shared %}{{ w.show(faces) }}{% endif %}"
    '{{ "›" if loop.index > row.shared or loop.last else "\u00a0" }}</span>{% endfor %}'
    "{% if row.pick %}{{ w.show(row.pick) }}{% else %}<i>always</i>{% endif %}"
    "{% if row.spare %}›<i>any</i>{% endif %} "
)
FOLDED = (
    "{%- for line in row.lines %}{{ line.plain }}<b>{{ line.bold }}</b>{% if not loop.last %} "
    '<br>{% if not row.below %}<span class="throw" style="width:{{ width }}em"></span>{% endif %}'
    "{% endif %}{% endfor %}"
    "{% if row.stops %} <i>stop</i>"
)
ROWS_STYLE = '<link rel="stylesheet" href="{{ w.page.root }}assets/rows.css">'
MARKS_SCRIPT = '<script defer src="{{ w.page.root }}assets/marks.js"></script>'
# The book's two loops, which knew nothing of parts.
CONTENTS = """<ol>
{% for document in documents %}
<li class="{{ 'lesson' if document.number else 'matter' }}"><a href="#{{ document.anchor }}">\
<b>{{ document.number or "" }}</b>{{ document.title }}</a>
{% if document.number and document.lead and not guide %}\
<p>{{ document.lead.children|plain }}</p>{% endif %}</li>
{% endfor %}
</ol>"""
ARTICLES = """{% for document in documents %}
<article class="{{ 'lesson' if document.number else 'matter' }} {{ document.role }}">\
{{ parts.article(w, document) }}</article>
{% endfor %}"""
CHANGED = {
    "blocks.html": (
        ('if self_check }}" id=', "if self_check }}{{ ' whole' if w.kept_whole(node) }}\" id="),
        (
            '\n<span class="number">{{ node.number }}<',
            '\n<span class="number">{{ node.number }}{{ node.part }}<',
        ),
        ("entry.definition.children|plain", "entry.children|plain"),
        ('class="far"{% endif %}', 'class="far"{{ w.page_words }}{% endif %}'),
    ),
    "lists.html": (
        ('class="paged" href', 'class="paged"{{ w.page_words }} href'),
        ('href="{{ w.href(use) }}">', 'href="{{ w.href(use) }}" data-chapter="{{ use.name }}">'),
    ),
    "print/base.html": (('cards.css">\n{% block', 'cards.css">' + ROWS_STYLE + "\n{% block"),),
    "web/base.html": (
        ('"cards", "content"', '"cards", "rows", "content"'),
        (
            'dicebook.js"></script>\n{% block',
            'dicebook.js"></script>' + MARKS_SCRIPT + "\n{% block",
        ),
    ),
    "print/book.html": (
        (CONTENTS, '{% include "print/contents.html" %}' + "\n" * CONTENTS.count("\n")),
        (ARTICLES, '{% include "print/articles.html" %}' + "\n" * ARTICLES.count("\n")),
    ),
    "print/board.html": (
        ('<section class="sheet">', '<section class="sheet" style="{{ board|sheet_style }}">'),
        ('<p class="write">Write here</p>', ""),
        ("<h1>{{ board.title }}</h1>", "<h1><span>{{ board.title }}</span></h1>"),
    ),
    "print/sheets.html": (
        ("html(document.body if key", "html(w.on_sheet(document.body) if key"),
        ("w.for_pupils(document.body)", "w.for_pupils(w.on_sheet(document.body))"),
    ),
    "parts.html": (
        ("macro article(w, document)", 'macro article(w, document, links="")'),
        ("{% endif %}\n</header>", "{% endif %}\n{{ w.opener(document) }}</header>"),
    ),
    "values.html": (
        ("|decimal(2) }}%", "|css }}%"),
        ("|min|decimal(2) }}em", "|min|css }}em"),
        ("faces_width|decimal(2)", "faces_width|css"),
        ("{% if row.faces %}{{ w.show(row.faces) }}{% else %}<i>always</i> {% endif %}", GROUPS),
        (
            '{%- if row.stops %}<b class="stop">{{ row.label }}</b> <i>stop</i>'
            "{% else %}{{ row.label }}",
            FOLDED,
        ),
        # Cards are dealt closer together than the old style sheet would set them.
        ('class="cards">', 'class="cards" style="line-height:{{ cards.sizes.line|css }}">'),
        ('card.start }}">', 'card.start }}" style="margin-bottom:0.3em">'),
        (" + 0.6)", " + cards.sizes.gutter)"),
        ("column.width + 0.55", "column.width + cards.sizes.gutter - 0.05"),
    ),
    "web/worksheet.html": (("Sheet {{ book.inputs.code }}", "Sheet {{ document.code }}"),),
}

# The first studio's page and scripts, by words that only they have. Its Python is gone.
OUTDATED = {
    "site/templates/web/studio.html": b"studio_example",
    "site/studio/studio.js": b'ask("board"',
    "site/studio/worker.js": b'"dicebook.build.studio"',
    "site/studio/studio.css": b"#printer",
}


def migrated(name: str, source: str) -> str:
    for old, new in (*RENAMED, *CHANGED.get(name, ())):
        source = source.replace(old, new)
    return source
