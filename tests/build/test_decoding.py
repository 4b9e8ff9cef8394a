"""Every file here is made by encoding a known text, so the right answer is that text."""

import pytest

from dicebook.build.reading.decoding import decode
from dicebook.errors import DicebookError
from support.books import dicebook

POLISH = "Żółw śpi pod krzesłem. Mała świnka gryzie książkę. Sąsiad śpiewa, a źrebak się śmieje.\n"
RUSSIAN = "Лиса бежит по лесу. Заяц сидит под кустом. Медведь спит в берлоге. Сова видит мышку.\n"
ENGLISH = "“I can’t swim,” said the owl. “You needn’t,” said the frog. The owl didn’t go in.\n"
FILLER = "The owl sat in the tree and the frog sat in the pond.\n"
# Windows-1254 has Ş and ğ where Windows-1252 has Þ and ð.
TURKISH_LIST = "Name\nTom Hall\nŞafak Reed\nAmy Stone\n"
OWNERS = [start + end for start in "BDHJKM" for end in ("an", "en", "im", "ol", "ud")]

READABLE = [
    (POLISH, "iso8859-2"),
    (POLISH, "cp1250"),
    *((RUSSIAN, each) for each in ("cp866", "mac-cyrillic", "cp1251", "koi8-r")),
    ("Η γάτα κάθεται στο παράθυρο και κοιτάζει τον δρόμο.\n", "cp1253"),
    ("猫は窓のそばに座って、外を見ていました。\n", "shift_jis"),
    (ENGLISH, "mac-roman"),
    (ENGLISH, "cp1252"),
    (FILLER + "A bun cost £2.\n", "cp1252"),
    (FILLER + "Zoë and Seán met at the café – it was 20°C…\n", "cp1252"),
    ("Der Bär sagte: „Du bist groß“, und lief über die Straße.\n", "cp1252"),
    ("Name\nBen Hall\nIrène Roux\nMia Li\n", "cp1252"),
    ("Name\nRenée Müller\nBen O’Hara\nJosé Muñoz\n", "cp1252"),
    ("Name\nRenée Müller\nBen Hall\nJosé Muñoz\n", "mac-roman"),
    ("".join(f"{name}’s in. " for name in OWNERS) + "It was Tom—who else?\n", "cp1252"),
    (FILLER * 6000 + "The café shut.\n", "cp1252"),
    (FILLER * 6000 + "The café shut.\n", "utf-8"),
]


@pytest.mark.parametrize(("text", "encoding"), READABLE, ids=lambda value: ascii(value[-20:]))
def test_older_encodings_give_the_right_letters(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


def class_lists(name):
    """A short and a long list, in which only this name has accents."""
    others = [
        f"{first} {last}" for first in ("Tom", "Amy", "Dev") for last in ("Lee", "Wu", "Hall")
    ]
    return ["\n".join([name, *others[:size]]) for size in (2, 9)]


@pytest.mark.parametrize(
    "name",
    [
        *("José Núñez", "Begoña Muñoz", "Ángel Ríos", "João Gonçalves", "Inês Simões"),
        *("Hélène Fry", "François Rivière", "Éloïse Lemaître", "Zoë Brontë", "Jürgen Weiß"),
        *("Seán Patel", "Róisín O’Neill", "Tadhg Ó hÉalaí", "Siân Jones"),
        *("Søren Ødegård", "Åsa Sjöberg", "Päivi Mäkelä", "Sigurður Þórsson"),
    ],
    ids=ascii,
)
def test_western_names_in_windows_1252_need_no_option(name):
    for text in class_lists(name):
        assert decode(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize(
    "line",
    [
        "‘It’s five o’clock,’ said Tom—and the girls’ bus left…",
        "Add ½ cup to a 20 cm² tin (£3, or €4) at 180°C.",
        "« L’élève n’a qu’un œuf aujourd’hui », dit sa sœur.",
        "—¿Dónde está el pingüino? ¡Aquí, señor!",
        "A irmã põe a maçã no chão.",
        "„Er rief ‚Grüß dich‘ und ging.“",
    ],
    ids=ascii,
)
def test_western_stories_in_windows_1252_need_no_option(line):
    for text in (line, FILLER * 9 + line):
        assert decode(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "mac-roman") for name in ("François", "Ángel", "Ríos", "Ramón", "Benoît")),
        *((name, "cp1250") for name in ("Łukasz", "Kamiński", "Jiří", "Němec", "Jurić", "Lazăr")),
        *((name, "cp1254") for name in ("Yılmaz", "Doğan")),
        *((name, "cp1257") for name in ("Eglė", "Šarūnas", "Kalniņa")),
        ("Ирина", "cp1251"),
        ("Ελένη", "cp1253"),
    ],
    ids=ascii,
)
def test_a_name_in_another_encoding_is_right_or_asked_about(name, encoding):
    for text in class_lists(name):
        try:
            assert decode(text.encode(encoding), "a.txt") == text
        except DicebookError as error:
            assert "a.txt:1: the file's encoding is not clear" in str(error)


@pytest.mark.parametrize(
    ("text", "encoding", "line", "word"),
    [
        (TURKISH_LIST, "cp1254", 3, "Şafak"),
        (FILLER * 9 + "Jörg came too.\n", "mac-roman", 10, "Jörg"),
        (FILLER * 400 + RUSSIAN, "cp1251", 401, ""),
        ("José Jones\nÅsa Müller\nTom Lee\n", "cp1252", 2, "Åsa"),
    ],
    ids=["list", "story", "after a long preface", "a common encoding is offered first"],
)
def test_a_doubtful_word_is_shown_and_not_guessed(text, encoding, line, word):
    with pytest.raises(DicebookError, match=f"^a.txt:{line}: .*“{word}.*--encoding"):
        decode(text.encode(encoding), "a.txt")
    assert decode(text.encode(encoding), "a.txt", encoding) == text


@pytest.mark.parametrize(("most", "stray"), [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mixture_is_refused_at_its_line(most, stray, line_end):
    data = (ENGLISH * 2).encode(most) + "Chloé left.\n".encode(stray) + ENGLISH.encode(most)
    with pytest.raises(DicebookError, match=r"^a\.txt:3: the file mixes encodings.*“Chlo"):
        decode(data.replace(b"\n", line_end.encode()), "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_named_encoding_leaves_unicode_alone(encoding):
    assert decode(POLISH.encode(encoding), "a.txt", "windows-1252") == POLISH


def test_a_named_encoding_that_does_not_fit_is_refused():
    with pytest.raises(DicebookError, match=r"^a\.txt:2: this line cannot be read as utf-8"):
        decode((FILLER + ENGLISH).encode("cp1252"), "a.txt", "utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "tables a.txt",
        "roll a.txt",
        "check a.txt",
        "board a.txt -o a.html",
        "dictionary a.txt -o a.pdf",
        "train a.txt -o a.json --steps 1",
        "build --text a.txt --lessons guess-the-next-word --no-pdf",
    ],
)
def test_each_command_takes_the_option_that_its_message_names(project, command):
    (project / "a.txt").write_bytes((FILLER * 60 + "Jörg came too.").encode("mac-roman"))
    refused = dicebook(*command.split())
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "--encoding mac-roman" in refused.stderr
    done = dicebook(*command.split(), "--encoding", "mac-roman")
    assert done.returncode == 0, done.stderr


def test_the_settings_can_name_the_encoding(project):
    (project / "a.txt").write_bytes((FILLER * 9 + "Jörg came too.").encode("mac-roman"))
    (project / "content").mkdir(exist_ok=True)
    (project / "content/book.toml").write_text('encoding = "mac-roman"\n')
    assert "jörg" in dicebook("tables", "a.txt").stdout


@pytest.mark.parametrize("name", ["windoze", "base64", "idna", ""])
def test_an_unknown_encoding_is_refused(project, name):
    assert "is not an encoding" in dicebook("tables", "-", "--encoding", name).stderr
