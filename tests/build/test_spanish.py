"""The bundled Spanish edition."""

import json
import re
import zipfile
from fractions import Fraction
from functools import cache
from io import BytesIO

import pytest
from lxml import html

from dicebook.build.cache import Cache
from dicebook.build.catalogues import WORDS, catalogues_for, current_in, forms_of, read_catalogue
from dicebook.build.edition import evaluate
from dicebook.build.languages import language_of
from dicebook.build.messages import templates
from dicebook.build.outputs import Written
from dicebook.build.updating import shortcomings
from dicebook.cli.build import remarks
from dicebook.cli.main import run
from dicebook.document.fields import FormField
from dicebook.kit.exercises import blank
from dicebook.kit.language import _, speaking
from dicebook.kit.study import Study
from dicebook.kit.values import between_decimals, either, listed, words
from dicebook.lessons.from_dice_to_chatbots.chatbots import in_words
from dicebook.marking.judging import verdict
from dicebook.render.schemes import field_of
from support.books import BUNDLED, DRAGON, ROOT, production, sources_in, stem
from support.leftovers import NAMES, pieces
from support.projects import built, own_lesson, write
from support.spanish import (
    STORY,
    UNTUNED,
    spanish_edition,
)

CATALOGUES = catalogues_for(BUNDLED, "es")
NEVER_SPANISH = {"the", "and", "of", "is", "with", "each", "you", "that", "for", "it", "to", "in"}


@pytest.fixture
def in_spanish():
    with speaking(language_of(BUNDLED, "es", Cache())):
        yield


def test_the_catalogues_are_complete_current_and_sound():
    wanted = templates(BUNDLED)
    found = [
        str(problem)
        for part, template in wanted.items()
        for problem in shortcomings(template, CATALOGUES.get(part, []), part != WORDS)
    ]
    assert wanted and not found, "\n".join(found[:50])


def test_its_story_plays_as_well_as_the_english(project, capsys):
    def figures(path, *options):
        assert not run(["check", str(ROOT / path), "--format", "json", *options])
        return json.loads(capsys.readouterr().out)

    ours = figures("content/texts/es/dragon.txt", "--language", "es")
    english = figures("content/texts/dragon.txt")
    assert ours["good"] and ours["whole"] and ours["sheets"] == 1
    assert ours["choices"] >= english["choices"] and ours["new"] >= english["new"]
    assert ours["throws_per_token"] < 1.1 * english["throws_per_token"]


@pytest.mark.parametrize(
    ("settings", "prose"),
    [("", STORY), ('text = "texts/dragon.txt"', STORY), ('text = "mine.txt"', DRAGON)],
    ids=["none", "the default", "its own"],
)
def test_the_story_is_spanish_unless_a_project_has_its_own(project, settings, prose):
    write(project, {"content/book.toml": f'language = "es-MX"\n{settings}', "mine.txt": DRAGON})
    inputs = sources_in(project).inputs
    assert inputs.text.prose.split() == prose.split()
    assert inputs.texts["spare"]().prose.split() == STORY.split()


@pytest.mark.parametrize("languages", ["es", "es,en"])
def test_a_new_project_can_start_in_spanish(project, languages):
    assert not run(["init", ".", "--language", languages])
    sources = sources_in(project)
    assert sources.language.tag == "es" and sources.inputs.text.prose.split() == STORY.split()


def test_every_lesson_runs_on_its_story(project):
    """Its worksheets are tried at every level, since the spare text is another."""
    settings = 'language = "es"\n[texts]\nspare = "spare.txt"'
    write(project, {"content/book.toml": settings, "spare.txt": DRAGON})
    book = evaluate(sources_in(project)).book
    assert book.lessons and not [each.manuscript.path for each in book.documents if each.lack]


def test_cards_are_in_spanish_order():
    study = Study("oso ñu nuez año anual árbol azul.", "")
    order = [token for (token,) in study.followers.contexts[1:]]
    assert order == ["anual", "año", "árbol", "azul", "nuez", "ñu", "oso"]


@pytest.mark.usefixtures("in_spanish")
def test_a_lists_last_word_follows_the_sound_after_it():
    lists = [listed(words(["sal", last])) for last in ("hilo", "iglú", "hielo", "oro")]
    lists += [either(["sal", "hoja"]), either([7, 8]), either([10, 11]), either([9, 110])]
    assert [str(each).split()[1] for each in lists] == [*"eeyy", *"uuuo"]


@pytest.mark.usefixtures("in_spanish")
def test_marking_takes_answers_in_spanish():
    cases = [
        (_("Yes"), "sí|si|S|SÍ.", "yes|no"),
        (Fraction(1, 3), "1/3|uno de cada tres|una de cada 3|2 de 6", "1 out of 3|1,3"),
        (Fraction(5, 2), "2,5|2.5", "25"),
        (1200, "1.200|1200|1200 filas", "1,200|1200 rows"),
        (listed(words(["sal", "hilo"])), "hilo y sal|sal e hilo|sal y hilo|hilo, sal", "sal"),
    ]
    for key, right, wrong in cases:
        field = field_of(FormField("1.1", "", blank(key)), False)
        taken = [each for each in f"{right}|{wrong}".split("|") if verdict(field, each).right]
        assert taken == right.split("|")


@pytest.mark.usefixtures("in_spanish")
def test_a_list_of_decimals_has_semicolons_and_is_marked_with_or_without_them():
    key = between_decimals().join(["1", "0,5", "0", "−0,5"])
    assert key == "1; 0,5; 0; −0,5"
    field = field_of(FormField("1.1", "", blank(key, "phrase")), False)
    right, wrong = [key, "1, 0,5, 0, -0,5", "1 0,5 0 -0,5"], ["1; 0; 5; 0; -0,5", "1; 0,5; 0"]
    assert [each for each in right + wrong if verdict(field, each).right] == right


@pytest.mark.usefixtures("in_spanish")
def test_a_part_of_a_billion_is_said_in_millions():
    said = {
        50_000**2: "2.500 millones",
        20_833_333_333: "20.830 millones",
        175 * 10**9: "175 mil millones",
        50_000**5: "312.500 millones de billones",
    }
    assert {number: in_words(number) for number in said} == said


def test_it_says_who_translated_it_and_in_what_language_it_is():
    made = production(spanish_edition(lessons=["follower-tables"]))
    name = stem("follower-tables")
    footer = html.fromstring(made.one("site/index.html").decode()).cssselect("footer")[0]
    assert "modelo de lenguaje" in footer.text and "dicebook messages es" in footer.text
    (sheet,) = (path for path in made.outputs if path.endswith(f"/{name}-key.docx"))
    with zipfile.ZipFile(BytesIO(made.one(sheet))) as word:
        assert '<w:lang w:val="es"' in word.read("word/styles.xml").decode()
        assert "Haz una tabla" in word.read("word/document.xml").decode()


def test_an_example_chosen_from_the_books_own_story_is_not_called_english():
    """The lesson chooses among three texts. Only its table of greedy ruts shows English ones."""
    lesson = "the-temperature-dial"
    page = production(spanish_edition(lessons=[lesson])).one(f"site/{stem(lesson)}.html")
    assert page.decode().count("usa un texto en inglés") == 1


@pytest.mark.parametrize("lesson", ["getting-less-wrong", "tools-and-thinking"])
def test_english_is_announced_once_and_not_for_a_table_of_numbers(lesson):
    """The first is English throughout. The second has one English line and two such tables."""
    page = production(spanish_edition(lessons=[lesson])).one(f"site/{stem(lesson)}.html")
    assert page.decode().count("usa un texto en inglés") == 1


def test_a_slide_with_only_a_table_of_numbers_says_that_they_come_from_english():
    made = production(spanish_edition(lessons=[lesson := "roll-a-real-chatbot"]))
    deck = html.fromstring(made.one(f"teacher/slides/{stem(lesson)}.html"))
    (title,) = deck.xpath("//h2[contains(., 'Una carrera')]")
    assert "De un texto en inglés" in title.getparent().text_content()


def test_the_example_of_counts_to_faces_multiplies_by_more_than_one():
    made = production(spanish_edition(lessons=[lesson := "word-frequency"]))
    deck = made.one(f"teacher/slides/{stem(lesson)}.html").decode()
    assert int(re.search(r"Multiplícalos por (\d+)", deck)[1]) > 1


def test_search_knows_spanish_endings(project, visit):
    chapter = "## Uno\n\nUna vez entrenamos la canción.\n\n## Dos\n\nEl seguidor cuenta palabras."
    own_lesson(project, chapter, settings='language = "es"')
    write(project / "out", {n: e for n, e in built(project).items() if n.startswith("site/")})
    page = visit(project / "out/site/search.html")
    typed = {"veces": "Uno", "canciones": "Uno", "CANCION": "Uno"}
    for query, heading in (
        typed | {"seguidores": "Dos", "palabra": "Dos", "cuentan": "Dos"}
    ).items():
        page.fill("#query", query)
        assert heading in page.locator("#results a").all_inner_texts(), query
        assert not re.search("similar|parecid", page.inner_text("#found")), query


def words_in(text):
    return set(re.findall(r"[^\W\d_]+", re.sub(r"\{[^}]*\}|\|[^]|]*\]\]", " ", text).lower()))


@cache
def only_english():
    """The words of the English that no translation and neither story uses."""
    english, spanish = set(), words_in(STORY + UNTUNED)
    for (file,) in CATALOGUES.values():
        catalogue = read_catalogue(file)
        english |= words_in(" ".join(form for e in catalogue for form in forms_of(e.id)))
        spanish |= words_in(" ".join(f for e in current_in(catalogue) for f in forms_of(e.string)))
    return {word for word in english - spanish if len(word) > 2} | NEVER_SPANISH


def english_on(page):
    root = html.fromstring(page)
    for experiment in root.cssselect("body [lang=en]"):
        experiment.drop_tree()
    for token in root.cssselect(".word"):
        if token.text_content() in UNTUNED:  # such as "and", merged from the letters of "grande"
            token.text = ""
    # What is read out for a picture or a field cannot be marked, so it may quote those.
    quoted = words_in(html.fromstring(page).xpath("string()")) - words_in(root.xpath("string()"))
    shown = pieces(html.tostring(root, encoding="unicode"))
    return words_in(" ".join(NAMES.sub("", text) for text, _ in shown)) & only_english() - quoted


@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_no_english_is_left_on_an_untuned_storys_sheets(level):
    made = spanish_edition(UNTUNED, level=level)
    work, found = production(made, pdf=False), {}
    for path, output in list(work.outputs.items()):
        printed = re.match(r"site/print/(boards|worksheets|handouts)/|teacher/keys/", path)
        if printed and isinstance(output, Written):
            found[path] = english_on(work.one(path).decode().replace("«Story»", ""))
    assert len(found) > 2 and not any(found.values()), {p: e for p, e in found.items() if e}


def test_no_page_is_left_in_english_or_has_an_overfull_slide():
    assert not list(remarks(spanish_edition()))
