import io
import random
import re
import zipfile
from functools import partial

import docx
import openpyxl
import pytest

from dicebook.build.reading.class_list.pupils import read_class_list
from dicebook.errors import DicebookError
from support.books import dicebook
from support.pdfs import pages_of
from support.projects import write

NAMES = ["Zoë Quill", "Ben O’Dell"]
TURNED = ["Quill, Zoë", "O’Dell, Ben"]


@pytest.fixture
def read(tmp_path):
    def read(contents, **options):
        write(tmp_path, {"list": contents})
        return read_class_list(tmp_path / "list", **options)

    return read


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "contents",
    [
        "Zoë Quill\n\n  Ben  O’Dell \n",
        "1. Zoë Quill\r\n2. Ben O’Dell".encode("utf-16"),
        "• Zoë Quill\n- Ben O’Dell",
        "•\tZoë Quill\n•\tBen O’Dell",
        "Zoë Quill,\nBen O’Dell,",
        "Class 7B\n\nZoë Quill\nBen O’Dell",
        "Mr Hart’s class\nTeacher: Mr Hart\nTable 1\nZoë Quill\nTable 2\nBen O’Dell\nTotal: 2",
        "Name\nZoë Quill\nBen O’Dell",
        "Elm Road School\nArt 7B\nZoë Quill\nBen O’Dell",
        "Zoë Quill Year 7\nBen O’Dell Year 7",
        "Name,Year\nZoë Quill,7\nBen O’Dell,8\n\nKeep Safe,",
        "Students\nName\nZoë Quill\nBen O’Dell",
        "Teachers\nMr Hart\n\nStudents\nZoë Quill\nBen O’Dell",
        "Zoë Quill\nBen O’Dell\n\nNotes:\nBen Sits Alone",
        "Zoë Quill\nPupil Premium\nBen O’Dell\nStaff\nMr Hart",
        "101,Zoë Quill,7B\n102,Ben O’Dell,7B\n",
        "Year 8 list,,\nZoë Quill,F,z@example.org\nBen O’Dell,M,b@example.org",
        "Zoë Quill,\nBen O’Dell,Sits Alone",
        "Zoë Quill,preferred name\nBen O’Dell,shy",
        "Zoë Quill,shy\nBen O’Dell,sits alone",
        "Zoë Quill,Pupil Premium\nBen O’Dell,Free School Meals",
        "Surname\tForename\nQuill\tZoë\nO’Dell\tBen",
        "\ufeffID,Student Name,Parent name\n1,Zoë Quill,Al Quill\n2,Ben O’Dell,Di Roe\n,,\n",
        "Teacher name,Quiz name,Name of pupil\nMr Hart,Owls,Zoë Quill\nMr Hart,Owls,Ben O’Dell",
        "Name,Child's name\nAl Quill,Zoë Quill\nDi Roe,Ben O’Dell",
        "First name,Last name,Pupil name\nAl,Roe,Zoë Quill\nDi,Roe,Ben O’Dell",
        "Guardian first name,Guardian surname,Pupil\nAl,Quill,Zoë Quill\nDi,Roe,Ben O’Dell",
        "sep=;\n7B\n\nSurname;Forename;Year\nQuill;Zoë;7\nO’Dell;Ben;7\nTotal;;",
        '"Last","First"\r\n"Quill","Zoë"\r\n"O’Dell","Ben"\r\n'.encode("utf-16"),
        "Pupils,,\nNo.,Forename,Surname\n1,Zoë,Quill\n2,Ben,O’Dell",
        "Name:,8C Art\nRoom:,Annexe\n\nGiven name,Family name\nZoë,Quill\nBen,O’Dell",
        "Name,Art Club\nPupils,2\n\nName,Year\nZoë Quill,7\nBen O’Dell,8",
        "Student #,Name,Grade\n71,Zoë Quill,7\n72,Ben O’Dell,7",
        "Student,Student Name\nX71,Zoë Quill\nX72,Ben O’Dell",
        "Full name,Surname\nZoë Quill,Quill\nBen O’Dell,O’Dell",
        "Name,Surname\nZoë Quill,Quill\nBen,O’Dell",
        "Name,Preferred name\nZoë Quill,Zo\nBen O’Dell,",
        "Name,Mark\nZoë Quill,3\n\nName,Mark\nBen O’Dell,4\nMax,4\nMean,3.5\nPrinted today,",
        "Name,Mark\nZoë Quill,3\nBen O’Dell,4\n\nParent,Phone\nAl Quill,0123",
        "First name,Surname\nZoë,Quill (shy),sits alone\nBen,O’Dell",
        "Name,Role\nZoë Quill,Student\nMr Hart,Teacher\nBen O’Dell,Student",
        # Google Classroom, Canvas, Moodle, SIMS, Arbor and PowerSchool.
        "Last Name,First Name,Email Address,Owls\nDate,,,1 May\nPoints,,,20\nClass average,,,9\n"
        "Quill,Zoë,z@example.org,9\nO’Dell,Ben,b@example.org,9",
        "Student,ID,SIS User ID,Section\n  Points Possible,,,\nZoë Quill,1,,A\nBen O’Dell,2,,A\n"
        '"Student, Test",3,,A',
        'First name,Last name,"ID number",Institution\nZoë,Quill,,\nBen,O’Dell,,\n,Overall average',
        "Legal Surname,Legal Forename,Preferred Forename,Reg,SEN Status\n"
        "Quill,Zoë,,7B,K\nO’Dell,Benedict,Ben,7B,E",
        "Arbor Student ID,Student,Pupil Premium\n1,Zoë Quill,Yes\n2,Ben O’Dell,No",
        "Student_Number,LastFirst,First_Name,Last_Name\n"
        '1,"Quill, Zoë",Zoë,Quill\n2,"O’Dell, Ben",Ben,O’Dell',
        "Apellidos,Nombre,Correo\nFecha de entrega,,\nQuill,Zoë,z@example.org\nO’Dell,Ben,",
        # Teams.
        "1. Summary\nMeeting title\tArt\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n"
        "Mr Hart\t1/5/26, 9:00\th@example.org\tOrganizer\n"
        "Zoë Quill\t1/5/26, 9:00\tz@example.org\tPresenter\n"
        "Ben O’Dell (Guest)\t1/5/26, 9:01\t\tAttendee\n\n3. In-Meeting Activities\n"
        "Name\tJoin Time\tLeave Time\tEmail\tRole\nBen O’Dell (Guest)\t9:01\t9:02\t\tAttendee",
    ],
)
def test_lists_as_teachers_type_them_and_schools_export_them(read, contents):
    assert read(contents).names == NAMES


@pytest.mark.parametrize(
    "headings",
    [
        "Nom;Prénom",
        "Nom de famille;Prénom",
        "NOM DE L’ÉLÈVE;PRENOM DE L’ELEVE",
        "Name;Vorname",
        "Nachname;Vorname",
        "Achternaam;Roepnaam",
        "Apellido(s);Nombre",
        "Sobrenome;Nome",
        "Cognome;Nome",
        "Nazwisko;Imię",
        "Фамилия;Имя",
        "Etternavn;Fornavn",
        "Efternamn;Förnamn",
        "Sukunimi;Etunimi",
        "姓;名",
        "اسم العائلة;الاسم الأول",
        "Soyadı;Adı",
        "student_last_name;studentFirstName",
    ],
)
def test_a_surname_and_a_first_name_in_many_languages(read, headings):
    assert read(f"Xy;{headings}\nShy;Quill;Zoë\nLoud;O’Dell;Ben").names == NAMES


@pytest.mark.parametrize(
    "heading",
    [
        "Nom et prénom",
        "Name des Schülers",
        "Schüler/in",
        "Naam leerling",
        "Nombre y apellidos",
        "Nome do aluno",
        "Cognome e nome",
        "Imię i nazwisko",
        "Ф.И.О.",
        "Elevens navn",
        "学生姓名",
        "اسم الطالب",
        "What is your name?",
    ],
)
def test_a_whole_name_in_many_languages(read, heading):
    assert read(f"{heading},Xy\nZoë Quill,Shy\nBen O’Dell,Loud").names == NAMES


@pytest.mark.parametrize(
    ("contents", "names"),
    [
        ('"Surname, First",Class\n"Quill, Zoë",7B\n"O’Dell, Ben",7B', TURNED),
        ("Quill, Zoë\nO’Dell, Ben", TURNED),
        ("Name\nQuill, Zoë - shy\nO’Dell, Ben, Sits Alone", TURNED),
        ("Zoë Quill\nO’Dell, Ben\nAl Roe, Oak", ["Zoë Quill", "O’Dell, Ben", "Al Roe"]),
        ('Student,ID\n"Gil Soto, Ana",1', ["Gil Soto, Ana"]),
        ("Voornaam;Tussenvoegsel;Achternaam\nAns;de;Wit\nJan;;Bos", ["Ans de Wit", "Jan Bos"]),
        ("Primer apellido;Segundo apellido;Nombre\nGil;Soto;Ana", ["Ana Gil Soto"]),
        ("姓,名,备注\n王,小明,近视\n李,华,", ["王小明", "李华"]),
        ("Forename,Surname\nAmy,Last\nDev,Child\nRia,SEN", ["Amy Last", "Dev Child", "Ria SEN"]),
    ],
)
def test_names_in_other_shapes(read, contents, names):
    assert read(contents).names == names


@pytest.mark.parametrize(
    "names",
    [
        ["Amy", "Christian", "Max", "Mark", "Page", "Min", "Nimi", "Dev"],
        ["Mark Page", "Anna List", "Ria Sen", "Ana Medica", "Li Anxi", "Al Teacher"],
        ["Ans van der Wit", "Omar al-Din", "Jo St. John", "J. R. Roe", "Ana de la Paz y Gil"],
        ["amy roe", "dev jon pal"],
        ["Pupil 1", "Pupil 2", "Sam B.", "Sam 2", "Raj s/o Dev"],
        ["王小明", "ليلى عبد الله", "Вера Ильина", "आरव शर्मा", "Nguyễn Văn An"],
    ],
)
def test_a_pupils_name_is_never_taken_for_a_heading_or_a_note(read, names):
    assert read("\n".join(names)).names == names


@pytest.mark.parametrize(
    "note",
    [
        " - Shy",
        "–Shy",
        " (FSM)",
        " [Shy]",
        ", shy",
        ",Shy",
        ", Sits Alone",
        ": Shy",
        "; Shy",
        "\tShy",
        "     Shy",
        " / Shy",
        "*",
        " FSM",
        " Pupil Premium",
        "-dyslexia",
        " sits with Al",
        " 12/03/2015",
        " <b@example.org>",
    ],
)
def test_a_note_after_a_name_is_left_out(read, note):
    assert read(f"Zoë Quill\nBen O’Dell{note}").names == NAMES
    assert read(f'Name,Year\nZoë Quill,7\n"Ben O’Dell{note}",7').names == NAMES


def test_no_other_column_reaches_a_name_whatever_the_layout(read):
    chance, results = random.Random(1), []
    secrets = ["shy", "Sits Alone", "Oak", "Di Roe", "Urdu", "Young Carer", "视力", ""]
    for _ in range(400):
        columns = [[chance.choice(["Name", "Pupil", "Tanuló"]), *NAMES, "Al Fry", "Cy Ash"]]
        for title in chance.sample(["Notes", "Parent name", "Xy"], chance.randint(1, 3)):
            columns.append([title, *chance.choices(secrets, k=4)])
        chance.shuffle(columns)
        rows = list(zip(*columns, strict=True))[chance.randint(0, 1) :]
        try:
            results.append(read("\n".join(map(chance.choice(",;\t").join, rows))).names)
        except DicebookError as error:
            assert "--name-column" in str(error)
    assert len(results) > 100
    assert {tuple(names) for names in results} == {(*NAMES, "Al Fry", "Cy Ash")}


@pytest.mark.parametrize(
    ("contents", "choice"),
    [
        ("Zoë,Quill\nBen,O’Dell", "1,2"),
        ("Year 8 list,\nQuill,Zoë\nO’Dell,Ben", "b, A"),
        ("Zoë Quill, Oak\nBen O’Dell, Elm", "A"),
        ("Sits Alone,Zoë Quill\n,Ben O’Dell", "2"),
        ("Tanuló,Jegy\nZoë Quill,4\nBen O’Dell,5", "1"),
        ("Tanuló,Xy\nZoë Quill,\nBen O’Dell,shy", "tanulo"),
        ("7B\nXy;Ab, Cd\nShy;Zoë Quill\nLoud;Ben O’Dell", "Ab, Cd"),
        ("Name,Name\nAl Roe,Zoë Quill\nDi Roe,Ben O’Dell", "2"),
        ("Parent name,Xy\nAl Roe,Zoë Quill\nDi Roe,Ben O’Dell", "Xy"),
    ],
)
def test_it_asks_when_it_does_not_know_and_takes_the_answer(read, contents, choice):
    with pytest.raises(DicebookError, match=r"(?s)not clear which column.*  1: .*--name-column"):
        read(contents)
    assert read(contents, name_column=choice).names == NAMES


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        ("Name\n", {}, "no names"),
        ("\n,,\n", {}, "no names"),
        ("Al Roe\ndi@example.org", {}, "list:2: .* is an address"),
        ("Amy, Oak\nBen, Oak", {}, "not clear"),
        ("Name\nRoe,Al\nAsh,Cy", {}, "not clear"),
        ("Amy, Ben, Cy", {}, "not clear"),
        ("Name,Year\nAl,7", {"name_column": "Nmae"}, "no column “Nmae”.*\n  1: Name\n  2: Year"),
        ("Name,Year\nAl,7", {"name_column": "0"}, "no column “0”"),
        ("Name,Year\nAl,7", {"name_column": "C"}, "no column “C”"),
        ("Al", {"tab": "7B"}, "not a workbook"),
        ("Notes,Name\nshy, Sits Alone,Al Roe", {}, "list:2: this row has more cells"),
        ('Al Roe\n"Di Roe\nCy Ash', {}, "list:2: a quotation mark"),
        ("Al\n" + "Long" * 20, {}, "list:2: this is too long"),
        (b"PK\x03\x04", {}, "as CSV"),
        (b"\xd0\xcf\x11\xe0", {}, "as CSV"),
        ("<html><table>", {}, "as CSV"),
        pytest.param("Al\n" * 800_000, {}, "2 MB", id="bytes"),
        pytest.param("Al\n" * 10_001, {}, "10,000 rows", id="rows"),
    ],
)
def test_a_list_that_cannot_be_used_names_the_cause(read, contents, options, message):
    with pytest.raises(DicebookError, match=message):
        read(contents, **options)


@pytest.mark.parametrize(
    ("contents", "names"),
    [
        ("Sam\nAl\nSam\nAl", "Sam Al Sam Al"),
        ("Name,Class\nSam,7B\nAl,7B\nSam,7B", "Sam Al Sam"),
        ("Name,Student ID\nSam,1\nAl,2\nSam,3\nAl,4", "Sam Al Sam Al"),
        ("ID,Name,Email\n1,Sam,s@x.org\n2,Al,a@x.org\n3,Sam,S@x.org", "Sam Al"),
        ("Name,Parent email\nSam,p@x.org\nAl,p@x.org\nSam,p@x.org", "Sam Al Sam"),
        ("Name,Assignment name\nSam,Owls\nAl,Owls\nSam,Bats", "Sam Al"),
        ("Name,Course\nSam,Art\nAl,Art\nSam,Art", "Sam Al Sam"),
        ("Name,Week\nSam,1\nAl,1\nSam,2\nAl,2", "Sam Al"),
        ("Name,Quiz\nSam,Owls\nAl,Owls\nSam,Bats\nAl,Bats", "Sam Al"),
    ],
)
def test_one_pupil_on_two_rows_is_told_from_two_with_one_name(read, contents, names):
    assert read(contents).names == names.split()


def test_a_comma_in_a_csv_file_always_parts_columns(tmp_path):
    write(tmp_path, {"a.csv": "Amy, Urdu\nBen, Polish"})
    with pytest.raises(DicebookError, match="not clear"):
        read_class_list(tmp_path / "a.csv")


def test_the_teacher_is_told_what_was_left_out(read):
    assert read("Class 7B\n1. Al Roe\n2. Cy Ash - shy\nTotal 2").remarks == [
        "Rows with no new pupil, left out: 1, 4.",
        "Rows with more after the name, cut short: 3.",
    ]
    taken_for_headings = read("Bo,Urdu\nAl Roe,\nCy Ash,", name_column="1")
    assert taken_for_headings.remarks == ["Rows with no new pupil, left out: 1."]


def test_a_workbook_is_read_as_the_teacher_sees_it(read):
    rows = [["Art"], [], ["No", "Name", "Name"], [1, "Xy", NAMES[0]], [2, "Xy", "Al Roe"]]
    book = workbook(Old=rows, Staff=[["Name"], ["Mr Hart"]], Art=[*rows, ["=A5+1", "Xy", NAMES[1]]])
    book["Old"].sheet_state = "hidden"
    book.active = sheet = book["Art"]
    sheet.merge_cells("A1:C1")
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["B"].hidden = True
    sheet["XFD1048576"].number_format = "0.0"
    names, remarks, _needs = read(saved(book))
    assert names == NAMES
    assert remarks[:2] == ["The names are from the tab “Art”.", "Hidden rows, left out: 5."]


def test_a_workbook_of_several_classes_asks_which(read):
    data = saved(workbook(Oak=[["Name"], ["Al Roe"]], Elm=[["Name"], *zip(NAMES)]))
    with pytest.raises(DicebookError, match="--name-tab: “Oak”, “Elm”"):
        read(data)
    assert read(data, tab="elm").names == NAMES


def repacked(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def test_a_formula_gives_its_result_and_never_its_text(read):
    data = saved(workbook(A=[["Name"], ["Al Roe"], ["=B9"]]))
    with pytest.raises(DicebookError, match="list:3: the name is a formula with no result"):
        read(data)
    for result, names in {b"Di Roe": ["Al Roe", "Di Roe"], b"": ["Al Roe"]}.items():
        cell = b' t="str"><f>B9</f><v>%b</v></c>' % result
        worked = repacked(data, partial(re.sub, rb"><f>B9</f>.*?</c>", cell))
        assert read(worked).names == names


def test_a_workbook_that_unpacks_to_too_much_is_refused(read):
    data = repacked(saved(workbook(A=[["Al"]])), lambda xml: xml + b" " * 2_000_000)
    with pytest.raises(DicebookError, match="10 MB when unpacked"):
        read(data)


@pytest.mark.parametrize(
    "body",
    [
        "Zo\\'eb Quill\\ \r\nBen O\\'92Dell",
        "Zo\\'eb Quill\\\nBen O\\'92Dell\\tab Shy",
        r"Class 7B\par Zo\'eb Quill\line Ben O\u8217?Dell\par",
        r"Art\par\trowd\cellx9\cellx99 Notes\cell Name\cell\row"
        r"\trowd Shy\par Loud\cell Zo\'eb Quill\cell\row\trowd\cell Ben O\'92Dell\cell\row Bye",
    ],
)
def test_rich_text(read, body):
    assert read(r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0 Arial;}\f0 " + body + "}").names == NAMES


def test_word_lists_and_tables(read):
    document = docx.Document()
    document.add_paragraph(NAMES[0], "List Number")
    document.add_paragraph(f"{NAMES[1]}\tShy", "List Number")
    assert read(saved(document)).names == NAMES
    document = docx.Document()
    document.add_paragraph("Bring Pencils")
    table = document.add_table(0, 2)
    for row in [("Art", ""), ("Notes", "Name"), ("Shy", NAMES[0]), ("", NAMES[1])]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    table.cell(0, 0).merge(table.cell(0, 1))
    assert read(saved(document)).names == NAMES


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_older_encodings_give_the_right_letters(read, encoding):
    names = ["Renée Müller", "Ben Hall", "Søren Lefèvre"]
    assert read("\r".join(["Name", *names]).encode(encoding)).names == names


def test_pack_lists_every_name_and_prints_nothing_else(project):
    rows = "Shy;Łucja Żak\nSits Alone;Al Roe\nUrdu;Al Roe"
    write(project, {"a.csv": rows.encode("iso-8859-2")})
    command = [
        "pack",
        "--lesson",
        "1",
        "--names",
        "a.csv",
        "--encoding",
        "iso-8859-2",
        "--out",
        "p",
    ]
    asked = dicebook(*command)
    assert asked.returncode and "2: Łucja Żak" in asked.stderr and not (project / "p").exists()
    told = dicebook(*command, "--name-column", "B").stderr
    assert "1  Łucja Żak\n   2  Al Roe\n   3  Al Roe\n2 pupils are called Al Roe." in told
    printed = " ".join(page for pdf in project.glob("p/*.pdf") for page in pages_of(pdf))
    assert "Łucja Żak" in printed
    assert not any(note in printed for note in ("Shy", "Sits Alone", "Urdu"))


@pytest.mark.parametrize(
    ("contents", "line"),
    [
        ("Zoë Quill\n  has epilepsy\nBen O’Dell\n  sits at the front", 2),
        ("Name,Notes\nZoë Quill,shy\nwears glasses\nBen O’Dell,", 3),
    ],
)
def test_a_note_on_a_line_of_its_own_is_not_taken_for_a_pupil(read, contents, line):
    with pytest.raises(DicebookError, match=f"list:{line}: this may be a note"):
        read(contents)


def test_a_later_list_headed_by_a_note_is_not_the_class(read):
    assert read("Name\nZoë Quill\nBen O’Dell\n\nAllergies\nSesame\nLatex").names == NAMES
