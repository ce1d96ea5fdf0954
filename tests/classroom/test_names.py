import re

INVISIBLE = "\u200b\u200c\u200d\u2060\u00ad\u034f\u3164\u180b\ufe0f\u2065\U000e0041\U000e0100"
IN_ORDER = [
    *("Ada", "Ærin", "Ágnes", "Çelik", "Đorđe", "Emil", "Émile", "İpek", "Ivo", "Łukasz", "Luz", "Øystein"),
    *("Özge", "Strauß", "Strauss Li", "Strauter", "Zoe", "zoë", "Žofia", "Άννα", "Βασίλης", "Ёлка", "Жанна"),
    *("Ірина", "Юлія"),
]


def names_in(room):
    return [row["name"] for row in room.rows()]


def test_the_report_and_its_spreadsheet_sort_accented_names_with_their_letters(room):
    for name in reversed(IN_ORDER):
        room.knock(name)
    assert names_in(room) == IN_ORDER
    shown = re.findall(r">([^<>]+)<", room.fetch("report"))
    assert [name for name in dict.fromkeys(shown) if name in IN_ORDER] == IN_ORDER


def test_an_invisible_character_does_not_hide_a_double(room):
    disguises = [f"Zo{char}ë Li" for char in INVISIBLE]
    disguises += ["Zoe\u0308 Li", "Zoe\u034f\u0308 Li", "Zoë \u200d Li", "Zoë Li \u200c"]
    for name in "Zoë Li", *disguises:
        room.knock(name)
    numbers = [int(found[1]) for name in names_in(room) if (found := re.search(r" \((\d+)\)$", name))]
    assert sorted(numbers) == list(range(2, len(disguises) + 2))


def test_a_name_that_needs_its_joiners_keeps_them(room):
    names = {"علی\u200cرضا", "श्\u200dरी", "👩\u200d🏫", "❤\ufe0f"}  # noqa: RUF001
    for name in names:
        room.knock(name)
    assert set(names_in(room)) == names
