"""A lesson's file: what is read from it, and what is said of a faulty one."""

import random
import re

import pytest

from tests.support.servers import ROOT
from webapp import paths
from webapp.classroom.activities.own_questions import OwnChoice
from webapp.classroom.activities.staged_hand import StagedHand
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.catalogue import BUILT_IN, FOLDER
from webapp.lessons.faults import FaultyLessonError
from webapp.lessons.fields import names_in
from webapp.lessons.files import MAX_FILE_BYTES, read_file, write_file
from webapp.lessons.plain_form import ACTIVITIES, SlideFields, StepFields
from webapp.text import ENGLISH
from webapp.text.catalogues import offers

MANUAL = (ROOT / "docs/lesson-files.md").read_text("utf-8")
[EXAMPLE] = re.findall(r"(?ms)^```toml\n(.*?)^```", MANUAL)
LANGUAGES = {code: offered.language for code, offered in offers(paths.TRANSLATIONS).items()}
AWKWARD = """43% of <b>hands</b> {0} %(x)s "1,5" \\n מאיה"""


def read(text):
    return read_file(text.encode())


def faults(content):
    with pytest.raises(FaultyLessonError) as refused:
        read_file(content if isinstance(content, bytes) else content.encode())
    return [str(fault.told) for fault in refused.value.faults]


def with_step(text):
    return f'title = "A"\n[[step]]\n{text}\n'


def test_the_manuals_example_is_read_as_it_says():
    lesson = read(EXAMPLE)
    assert (str(lesson.title), lesson.minutes) == ("Aces in ten minutes", 5)
    assert [step.id for step in lesson.steps] == ["step-1", "step-2", "step-3", "step-4"]
    assert lesson.steps[1].activity == StagedHand(cards="AS 7H", up="9D")
    assert str(lesson.steps[3].title) == "Build a soft hand"


@pytest.mark.parametrize(("kind", "shape"), {"slide": SlideFields, **ACTIVITIES}.items())
def test_the_manual_names_every_key(kind, shape):
    [row] = re.findall(rf"(?m)^\| `{kind}` \|.*", MANUAL)
    assert [name for name in names_in(shape) if f"`{name}`" not in row] == []
    assert [name for name in names_in(StepFields) if f"`{name}`" not in MANUAL] == []
    assert not {*names_in(shape)} & {*names_in(StepFields)}


@pytest.mark.parametrize("key", BUILT_IN)
def test_a_built_in_lesson_is_written_as_its_file_and_copied_in_each_language(key):
    lesson = BUILT_IN[key]
    assert write_file(lesson, ENGLISH) == (FOLDER / f"{key}.toml").read_text("utf-8")
    copies = {code: read(write_file(lesson, language)) for code, language in LANGUAGES.items()}
    assert len({str(copy.summary) for copy in copies.values()}) == len(LANGUAGES)
    for code, copy in copies.items():
        assert [step.activity for step in copy.steps] == [step.activity for step in lesson.steps]
        assert write_file(copy, LANGUAGES["it"]) == write_file(lesson, LANGUAGES[code])


def test_own_words_stay_as_typed_in_every_language_in_the_store_and_in_a_file():
    lesson = read(f"title = '{AWKWARD}'\n[[step]]\ntitle = 'Soft or hard?'\npoints = ['1,250.5%']")
    for kept in lesson, LESSON.decode(LESSON.encode(lesson)), read(write_file(lesson, LANGUAGES["de"])):
        texts = kept.title, kept.steps[0].title, *kept.steps[0].points
        for language in LANGUAGES.values():
            assert [language.write(text) for text in texts] == [AWKWARD, "Soft or hard?", "1,250.5%"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_by_notepad_opens(encoding):
    text = EXAMPLE.replace("Aces", "Für Zoë").replace('"12 and 9 make 21."', '"""12 and 9\nmake 21."""')
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    assert read_file((mark + text.replace("\n", "\r\n").rstrip()).encode(encoding)) == read(text)


def test_an_old_code_page_is_not_guessed_at():
    assert faults('\ntitle = "Für"'.encode("cp1252")) == [
        "Line 2: This is not UTF-8 text. In Notepad, choose Save as, and then the encoding UTF-8."
    ]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[[step]]", "[[ Step ]]"),
        ("\n", "\r"),
        ("title = ", "TITLE = "),
        ('"hand"', '" Hand "'),
        ("minutes = 2", 'minutes = "2"'),
        ("minutes = 2", "minutes = 2.0"),
        ('["It counts 11 whenever that fits."]', '"It counts 11 whenever that fits."'),
        ('fits."]', 'fits.", "", " "]'),
        ('type = "slide"\n', ""),
    ],
)
def test_what_has_one_meaning_is_read_as_the_clean_form(clean, typed):
    assert clean in EXAMPLE
    assert read(EXAMPLE.replace(clean, typed)) == read(EXAMPLE)


def test_numbers_are_read_as_written_and_an_ambiguous_one_is_not_guessed():
    [step] = read(with_step('type = "choice"\nprompt = 21\nchoices = [1.50, 2]\nright = 1')).steps
    assert step.activity == OwnChoice(prompt="21", choices=("1.50", "2"), right=1)
    number = with_step('type = "number"\nprompt = "?"\nanswer = %s')
    assert [read(number % each).steps[0].activity.answer for each in ('"−1,5"', '"0,375"', "3")] == [
        -1.5,
        0.375,
        3,
    ]
    assert "thousands or decimals" in faults(number % '"1,500"')[0]


@pytest.mark.parametrize("label", ["", 'link_label = " "'])
def test_a_long_link_without_words_stands_for_itself_and_survives_a_download(label):
    address = "https://example.org/" + "a" * 300
    lesson = read(with_step(f'title = "B"\nlink = "{address}"\n{label}'))
    assert str(lesson.steps[0].link.label) == address
    assert read(write_file(lesson, ENGLISH)) == lesson


@pytest.mark.parametrize("hand", ["", "AS 7H"])
def test_hands_are_refused_where_the_questions_would_not_show_them(hand):
    assert faults(with_step(f'type = "questions"\nkind = "true-count"\nhands = ["{hand}"]')) == [
        "Step 1 (line 2): hands: This kind of question has no cards. Take the hands away."
    ]


def test_every_fault_is_told_with_its_place():
    text = EXAMPLE.replace("minutes = 2", "minuts = 2").replace("AH 6C KD", "AH 1C")
    text = text.replace('up = "9D"', 'right = "stand"').replace("right = 2", "right = 3\nminutes = -1")
    assert faults(text.replace("build-soft", "build").replace('title = "Aces in ten minutes"', "")) == [
        "title: Give the lesson a title.",
        'Step 1 (line 5): "minuts": This key is not known here. Did you mean minutes?',
        'Step 1 (line 5): hands: Card 2, "1C", is not a card. The ace is written AC, and the ten 10C.',
        'Step 2 (line 13): "right": This key is not known here. The keys are: type, cards, up, ask, id, '
        "title, minutes, notes, show_count, show_tags, show_odds, show_shoe.",
        "Step 2 (line 13): up: The best play depends on the dealer’s card. Give one.",
        "Step 3 (line 19): minutes: Give a whole number from 0 to 240.",
        "Step 3 (line 19): right: There is no choice 3.",
        "Step 4 (line 27): step: There is no such exercise.",
    ]


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ('type = "quiz"', "type: Give one of these: slide, demo,"),
        ('type = "questions"', "kind: It is missing. Give one of these: soft-or-hard, total,"),
        ('type = "questions"\nkind = "play"\nhands = ["AS 6H"]', "hands: Give a hand of two cards or more"),
        ('type = "demo"\nrounds = 21', "rounds: Give a whole number from 1 to 20."),
        ('type = "demo"\nrounds = true', "rounds: Give a whole number from 1 to 20."),
        ('type = "duplicate"\nstack = "AS AS AS AS AS AS AS"', "stack: Card 7"),
        (
            'type = "hand"\ncards = "KS QS 5D"\nup = "2C"',
            "cards: Give a hand of two cards or more, under 21.",
        ),
        ('type = "hand"\ncards = "KS 5D"\nup = "2C 3C"', "up: The dealer shows one card."),
        ('type = "hand"\ncards = "2S 2S 2S 2S 2S 2S"\nup = "2S"', "up: Card 7"),
        ('type = "choice"\nprompt = "?"\nchoices = ["a", " a"]\nright = 1', "choices: Two of the choices"),
        ('type = "choice"\nprompt = "?"\nchoices = ["a", ""]\nright = 1', "choices: Choice 2 is empty."),
        ('type = "choice"\nprompt = "?"\nchoices = ["a", "b"]', "right: Say which choice is right."),
        ('type = "number"\nprompt = "?"\nanswer = nan', "answer: Give a number from −999,999 to 999,999."),
        ('type = "number"\nanswer = 1', "prompt: Write the question."),
        ('points = ["a"]', "title: Give the slide a title."),
        ("title = 1979-05-27", "title: Give a text of at most 200 characters."),
        ('title = "A"\nnotes = [["a"]]', "notes: Give a list of at most 20."),
        ('title = "A"\nTitle = "B"', '"Title": This key is given twice'),
        ('title = "A"\nid = "a/b"', "id: An id has up to 40"),
        ('title = "A"\nid = "a"\n[[step]]\ntitle = "B"\nid = "A"', 'id: An earlier step has the id "a" too.'),
        ('title = "A"\nlink = "javascript:alert(1)"', "link: A link starts with https://"),
        ('title = "A"\nlink = "//elsewhere.example"', "link: A link starts with https://"),
        ("title = 'A'\nlink = '/\\elsewhere.example'", "link: A link starts with https://"),
        ("title = “Aces”", "Line 3: Put a text between straight quotes"),
        ('title = "Aces', 'Line 3: "title = "Aces" cannot be read as TOML'),
        ('title =\xa0"Aces"', r'Line 3: "title =\xa0"Aces"" cannot be read'),
    ],
)
def test_one_fault_is_told_once(step, told):
    [only] = faults(with_step(step))
    assert told in only


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('title = "A"', "needs at least one step"),
        ('title = "A"\n[step]\ntitle = "B"', "Begin each step with a line that says [[step]]"),
        ('title = "A"\n' + '[[step]]\ntitle = "B"\n' * 101, "at most 100 steps"),
        ("title = " + "[" * 100_000, "nested far deeper"),
        ("title = " + "{a = " * 40_000, "nested far deeper"),
        ("a." * 100_000 + "a = 1", "nested far deeper"),
        ("[" + '"a" . ' * 30_000 + "a]", "nested far deeper"),
        ("title = {" + "'a'." * 50_000 + "a = 1}", "nested far deeper"),
        ("title = " + "9" * 100_000, "cannot be read as TOML"),
        ("title = 1e" + "9" * 100, "cannot be read as TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_lesson_is_refused(text, told):
    [only] = faults(text)
    assert told in only


def test_the_largest_file_is_read_and_one_byte_more_is_not():
    largest = EXAMPLE.encode().ljust(MAX_FILE_BYTES, b"#")
    assert read_file(largest) == read(EXAMPLE)
    assert faults(largest + b"#") == ["A lesson’s file holds at most 256 KB."]


def test_a_mangled_file_is_read_or_refused_and_what_is_read_can_be_written_and_read_again():
    _head, *steps = (FOLDER / "counting.toml").read_text("utf-8").partition("\n[[step]]")
    dice, lines = random.Random(1), "".join([EXAMPLE, *steps]).split("\n")
    values = [
        "true",
        "-1",
        "1e400",
        "0.5",
        '""',
        '" "',
        "[]",
        "[[]]",
        "{}",
        "[{}]",
        "07:32:00",
        '"\\u0000"',
        '"AS"',
    ]
    settings = [at for at, line in enumerate(lines) if " = " in line and not line.endswith("[")]
    refused = 0
    for _ in range(200):
        at = dice.choice(settings)
        changed = [*lines[:at], f"{lines[at].partition(' = ')[0]} = {dice.choice(values)}", *lines[at + 1 :]]
        try:
            written = write_file(read("\n".join(changed)), ENGLISH)
        except FaultyLessonError as error:
            refused += bool(str(error))
        else:
            assert write_file(read(written), ENGLISH) == written
    assert 100 < refused < 200
