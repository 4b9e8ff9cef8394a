"""Labels and terms are found by parsing few files, and are those that parsing all would find."""

from dataclasses import replace

from dicebook.document import labels
from dicebook.document.compiling import parsed
from dicebook.document.labels import Labels, label_of
from dicebook.document.tree import Definition, Numbered, walk
from support.books import CONTENTS

FILES = [each for each in CONTENTS.manuscripts if each.role != "deck"]


def chapter(body):
    first = next(each for each in FILES if each.role == "chapter" and each.number)
    return replace(first, body=body)


def test_every_label_and_term_of_the_book_is_found_in_its_own_file():
    found = Labels(CONTENTS.manuscripts)
    for file in FILES:
        for node in walk(parsed(file).tree, Numbered):
            assert not node.id or found.home(label_of(node, file).key, file) == file
        for node in walk(parsed(file).tree, Definition):
            assert found.definer(node.term.upper()) == file


def test_a_definition_is_found_however_it_is_spaced_but_not_in_code():
    file = chapter("# A\n\n:::  define \tOdd Thing \nIt.\n:::\n\n```\n::: define sample\n```\n")
    assert Labels([file]).definer("odd things") == file
    assert Labels([file]).definer("sample") is None


def test_only_the_file_that_holds_a_label_or_term_is_parsed(monkeypatch):
    body = "# A\n\n## B {#unheard-of}\n\n::: define okapi\nIt.\n:::\n"
    file, seen = chapter(body), set()
    labels.labels_in.cache_clear()
    labels.terms_in.cache_clear()
    monkeypatch.setattr(labels, "parsed", lambda each: seen.add(each) or parsed(each))
    found = Labels([file, *FILES])
    assert found.home("sec:unheard-of", FILES[-1]) == found.definer("okapis") == file
    assert seen == {file}
