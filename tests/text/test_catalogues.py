"""Every language is complete, and the tools that say so can say no."""

import re
import shutil
from unittest.mock import Mock

import pytest
from babel.messages import Catalog
from click.testing import CliRunner

from scripts import translate
from scripts.messages import MarkingError, extract
from webapp import paths
from webapp.text import Text, catalogues
from webapp.text.catalogues import FILE_NAME, offers, read_catalogue, script_pages

SOURCES = {
    "webapp/a.py": """
Text("Paid %(chips)s, or 5%%.", chips=join([Text("Split", context="noun")]))
Plural("%(count)s card", "%(count)s cards")""",
    "templates/a.html": """{{ _("Deal") }} {{ pgettext('verb', 'Split') }}""",
    "static/js/a.js": 'const a = `${_("Say \\"%(word)s\\"", { word: _("Hit") })}`;',
}
GERMAN = {
    "Paid": '"%(chips)s gezahlt, oder 5 %%."',
    "noun": '"Teilung"',
    "card": '["eine Karte", "%(count)s Karten"]',
    "Deal": '"Geben"',
    "verb": '"Teilen"',
    "Say": '"Sag „%(word)s“"',
    "Hit": '"Karte"',
}


def write(root, files):
    for name, source in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(source, "utf-8")


def run(*arguments, lines=None):
    return CliRunner().invoke(translate.main, arguments, input=lines, catch_exceptions=False)


def key(word):
    return next(line.split()[0] for line in run("todo", "it").output.splitlines() if word in line)


@pytest.fixture
def german(tmp_path, monkeypatch):
    """The complete catalogue of a small project."""
    write(tmp_path, SOURCES)
    monkeypatch.setattr(translate, "extract", lambda: extract(tmp_path))
    monkeypatch.setattr(paths, "TRANSLATIONS", tmp_path)
    filled = run("fill", "de", "-", lines="\n".join(f"{key(word)} {text}" for word, text in GERMAN.items()))
    assert filled.output == "de: 0 of 7 messages to translate, in 0 words\n"
    assert run("check").exit_code == 0
    return tmp_path / "de" / FILE_NAME


def test_every_language_is_complete():
    checked = run("check")
    assert checked.exit_code == 0, checked.output
    folders = [each for each in paths.TRANSLATIONS.iterdir() if each.is_dir() and each.name != "__pycache__"]
    assert [[file.name for file in folder.iterdir()] for folder in folders] == [[FILE_NAME]] * len(folders)


def test_a_number_of_things_has_a_plural():
    things = "cards|hands|decks|mistakes|bots|players|students|votes|exercises|questions|seconds|characters"
    counted = re.compile(rf"%\(\w+\)s (or more )?({things})\b")
    assert [each.id for each in extract() if not each.pluralizable and counted.search(each.id)] == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Geben"', '""', "'Deal' is missing"),
        ('"%(count)s Karten"', '""', "is missing"),
        ('msgid "Deal"', '#, fuzzy\nmsgid "Deal"', "'Deal' is fuzzy"),
        ('msgid "Deal"', 'msgid "Old"\nmsgstr "Alt"\n\nmsgid "Deal"', "'Old' is obsolete"),
        ('"Geben"\n', '"Geben"\n\n#~ msgid "Old"\n#~ msgstr "Alt"\n', "'Old' is obsolete"),
        ("%(chips)s gezahlt", "%(Chips)s gezahlt", "placeholders ['Chips'], not ['chips']"),
        ("%(chips)s gezahlt", "Gezahlt", "placeholders [], not ['chips']"),
        ("%(chips)s gezahlt", "%(chips)d gezahlt", "stray %"),
        ("%(count)s Karten", "Karten", "placeholders [], not ['count']"),
        ("5 %%", "5 %", "stray %"),
        ("#: static/js/a.js", "#: webapp/a.py", "is used differently"),
    ],
)
def test_the_check_fails_on(german, old, new, fault):
    german.write_text(german.read_text("utf-8").replace(old, new), "utf-8")
    checked = run("check")
    assert (checked.exit_code, fault in checked.output) == (1, True), checked.output


def test_update_keeps_what_is_still_used_and_is_then_at_rest(german):
    before = german.read_bytes()
    run("update")
    assert german.read_bytes() == before

    write(german.parent.parent, {"templates/a.html": '{{ _("Deal again") }} {{ _("Hit") }}'})
    assert run("check").exit_code == 1
    assert run("update").output == "de: 1 of 6 messages to translate, in 2 words\n"
    catalogue = read_catalogue(german)
    assert (catalogue["Hit"].string, "Deal" in catalogue) == ("Karte", False)
    assert script_pages(catalogue["Hit"]) == {"base"}


def test_update_keeps_a_glossary_in_the_header(german):
    title, rest = german.read_text("utf-8").split("\n", 1)
    assert title.startswith("# Soft 17 in German.")
    with_glossary = f"{title}\n#\n# shoe: Schlitten\n{rest}"
    german.write_text(with_glossary, "utf-8")
    run("update")
    assert german.read_text("utf-8") == with_glossary


@pytest.mark.parametrize(("word", "text"), [("Say", '"Sag"'), ("card", '"Karte"'), ("Deal", "Geben")])
def test_fill_leaves_out_a_bad_line_and_takes_the_rest(german, word, text):
    filled = run("fill", "de", "-", lines=f'{key(word)} {text}\n{key("Hit")} "Ziehen"')
    assert (filled.exit_code, key(word) in filled.output) == (1, True)
    assert (run("check").exit_code, read_catalogue(german)["Hit"].string) == (0, "Ziehen")


@pytest.mark.parametrize(
    "files",
    [
        {"webapp/a.py": 'Text(f"{n} cards")'},
        {"templates/a.html": '{{ _("a" ~ b) }}'},
        {"static/a.js": "_(`a ${b}`)"},
        {"static/a.js": '_("a" + b)'},
        {"static/a.js": 'ngettext("a", b, 2)'},
        {"static/a.js": '_("a"); ngettext("a", "as", 2)'},
    ],
)
def test_a_text_that_cannot_be_extracted_is_an_error(tmp_path, files):
    write(tmp_path, files)
    with pytest.raises(MarkingError, match=r"/a\.\w+:1"):
        extract(tmp_path)


def test_a_language_with_three_plurals_gets_three_forms():
    polish = translate.updated(extract(), "pl", Catalog())
    assert polish["%(count)s deck"].string == ("", "", "")


def test_a_page_is_sent_the_texts_of_its_own_scripts_and_the_shared_ones():
    german = offers(paths.TRANSLATIONS)["de"]
    teach, table = (german.for_scripts(page)["messages"] for page in ("class", "table"))
    assert "Delete this damaged lesson?" in teach.keys() - table.keys()
    assert teach["Cancel"] == table["Cancel"] == ("Abbrechen",)


def test_a_catalogue_is_parsed_once_for_its_first_reader_and_as_it_was_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "read_po", parse := Mock(wraps=catalogues.read_po))
    folder = shutil.copytree(paths.TRANSLATIONS, tmp_path / "catalogues")
    german = offers(folder)["de"]
    shutil.rmtree(folder)
    assert (german.name, parse.call_count) == ("Deutsch", 0)

    assert Text("Cancel").render(german.language) == "Abbrechen"
    assert german.for_scripts("table")["plurals"].startswith("101")
    assert parse.call_count == 1
