import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.school.pasted_list import LONGEST_LIST, ListChoices, read_list
from webapp.text import InputError

CLEAN = ["Anna Müller", "Ben O'Neil", "Chiara De Luca"]
HALVES = [("Anna", "Müller"), ("Ben", "O'Neil"), ("Chiara", "De Luca")]


def table(row, above="", end="\n"):
    return above + end.join(row.format(f=f, l=last, n=n) for n, (f, last) in enumerate(HALVES, 1))


def names(text, **choices):
    return read_list(text, ListChoices(**choices)).names


def refusal(text):
    with pytest.raises(InputError) as raised:
        names(text)
    return str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        *(table("{f} {l}", end=end) for end in ("\n", "\r\n", "\r", "\n\n \n", "\t\n", "\u2028")),
        *(table("{f} {l}", end=end) for end in ("\t", ", ", ",", "; ", ";", ",\n", ";\n")),
        table("{l}, {f}", end="; "),
        table("{l}, {f}", end="\t"),
        table("{f} {l} <{f}@school.example>", end="; "),
        table("{f} {l}", "Name\t", end="\t"),
        table("\xa0{f}\xa0{l} ", "\ufeff"),
        *(
            table(mark + "{f} {l}")
            for mark in ("{n}. ", "{n}) ", "{n} ", "{n}.\t", "{n}\t", "• ", "- ", "•\t")
        ),
        *(table("{f} {l}", f"{word}\n") for word in ("Name", "Student name", "Schüler/in", "Cognome e nome")),
        table("{l}, {f}"),
        table("{n}. {l}, {f}"),
        table("{l}, {f}", "Name\n"),
        table("{l},{f}", "Name\n"),
        table("{l}, {f}", "Name, Vorname\n"),
        table("{f}, {l}", "First name, Last name\n"),
        table("{f}\t{l}"),
        table("\t{f}\t\t{l}\t"),
        table("{f},{l}"),
        table("{f};{l}", "sep=;\n"),
        table("{l}\t{f}", "\ufeffLast name\tFirst name\n"),
        table("{f}\t{l}", "Name\tSurname\n"),
        table(
            "{n};{l};{f};w;0{n}.02.2012", "Klasse 9b;;;;\n;;;;\nNr.;Name;Vorname;Geschlecht;Geburtsdatum\n"
        ),
        table("{l}\t{f}\tRoma", "Cognome\tNome\tLuogo di nascita\n"),
        table("Pat Doe\t{f} {l}", "Students\nParent name\tStudent’s name\n"),
        table("S10{n}\t9b\t{f}\t{l}\t{f}@school.example\t2012-02-0{n}"),
        table("Maths\tf\t{f} {l}\tRoom {n}"),
        table("{f} {l} {f}@school.example 0{n}.02.2012"),
        table("{f} {l}, 9b"),
        table("Class 9b\t{f}\t{l}"),
        table("#{n} {f} {l}"),
        table('"{l}, {f}",{f}@school.example', "Student,E-mail\n"),
        table('"{l}, {f}"'),
        table('"{f}\n{l}"\t"Sits in front,\nsays ""hi"""', "Name\tNotes\n"),
        table("| {f} | {l} |", "| first_name | last_name |\n|---|---|\n"),
        table("{f} {l}", "Class 9b\n") + "\nTotal: 3",
        "Anna Müller\nO'Neil, Ben\nChiara De Luca",
    ],
)
def test_a_list_as_people_copy_it_gives_the_names_of_its_clean_form(text):
    assert names(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Anna", ["Anna"]),
        ("Anna, Ben, Cem", ["Anna", "Ben", "Cem"]),
        ("Anna\tMüller\tanna@school.example", ["Anna Müller"]),
        ("Vorname\tName\tOrt\nAnna\tMüller\tBonn", ["Anna Müller"]),
        ("Name\nMüller, Anna", ["Anna Müller"]),
        ("Martin King, Jr.\nKing, Al, Jr.\nBo", ["Martin King Jr.", "Al King Jr.", "Bo"]),
        ("李明\nمريم\nStudent 1\nAl (2)", ["李明", "مريم", "Student 1", "Al (2)"]),
        ("Al\nAl", ["Al", "Al"]),
    ],
)
def test_short_and_unusual_lists(text, found):
    assert names(text) == found


def test_a_row_of_two_is_called_doubtful_and_can_be_read_either_way():
    assert "one student or two" in str(read_list("Müller, Anna", ListChoices()).doubt)
    assert names("Müller, Anna") == ["Anna Müller"]
    assert names("Ben, Anna", is_across=True) == ["Ben", "Anna"]
    assert names("Ana María\tGarcía López", is_across=False) == ["Ana María García López"]


def test_columns_without_headings_are_called_doubtful_and_can_be_chosen():
    text = table("{l}\t{f}\tTown {f}\t{f}@school.example")
    reading = read_list(text, ListChoices())
    assert "no headings" in str(reading.doubt)
    assert reading.columns == {0: "Müller", 1: "Anna", 2: "Town Anna"}
    assert names(text, is_swapped=True) == CLEAN
    assert names(text, columns=[1, 3, 99]) == ["Anna", "Ben", "Chiara"]
    assert names(text, columns=[]) == []


def test_a_middle_name_that_is_ticked_goes_between_the_others():
    assert names("Last\tFirst\tMiddle\nLee\tAl\tBo", columns=[0, 1, 2]) == ["Al Bo Lee"]


def test_rows_that_are_left_out_are_named():
    reading = read_list("Autumn term\nName\tE-mail\nAl\tal@x.example\n\tbo@x.example\nCy", ListChoices())
    assert (reading.names, reading.left_out) == (["Al", "Cy"], [(1, "Autumn term"), (4, "bo@x.example")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There are no names"),
        ("No,First name,Last name,E-mail", "There are no names"),
        ("Name\n\n", "There are no names"),
        ("al@x.example\nbo@x.example", "There are no names"),
        ("Name\nAl\n\n" + "B" * 41, f'Row 4, "{"B" * 24}...": A name has at most 40 characters.'),
        ('Al\n"Bo\nCy', "Row 2 opens a quotation mark"),
        ("Al\nM\ufffdller", "A letter was lost"),
        ("Al\n" * 600, "at most 500 students"),
        ("Al," * 6000, "at most 500 students"),
        ("A" * (LONGEST_LIST + 1), "at most 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_used_is_refused_with_its_cause(text, message):
    assert message in refusal(text)


@given(
    st.lists(st.sampled_from([*'\t\n\r,;|" 1.@-\0\x1e\u200d', "Al", "Name", "Vorname", "Jr"])).map("".join)
)
def test_any_text_gives_names_on_one_line_each_or_a_refusal(text):
    try:
        found = names(text)
    except InputError:
        return
    assert found == "\n".join(found).splitlines()
    assert not any("@" in name for name in found)
