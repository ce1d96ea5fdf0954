"""Which language a reader gets, with a German that translates a few messages."""

import json

import pytest
from babel.messages import Catalog

from scripts.messages import extract
from scripts.translate import save, updated
from tests.support.servers import Server
from webapp.text.catalogues import FILE_NAME

GERMAN = {
    "Deal": "<Geben>",
    "The maximum bet is %(chips)s.": "Höchstens %(chips)s.",
    "This table allows at most %(count)s hand.": ("Nur eine Hand.", "Nur %(count)s Hände."),
    "There is nothing at this address.": "Hier ist nichts.",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, catalogue = tmp_path_factory.mktemp("german"), updated(extract(), "de", Catalog())
    for message, text in GERMAN.items():
        catalogue[message].string = text
    save(catalogue, folder / "de" / FILE_NAME)
    prelude = f"from webapp import paths; paths.TRANSLATIONS = paths.Path({str(folder)!r})"
    with Server(folder, prelude=prelude) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.mark.parametrize(
    ("query", "cookie", "browser", "language"),
    [
        ("", "", "", "en"),
        ("", "", "de-CH, en;q=0.8", "de"),
        ("", "", "fr, de;q=0.5, en;q=0.4", "de"),
        ("", "", "de;q=0.5, en", "en"),
        ("", "", "de;q=0, *", "en"),
        ("", "en", "de", "en"),
        ("de", "en", "en", "de"),
        ("DE_at", "", "en", "de"),
        ("../de", "xx", "fr", "en"),
    ],
)
def test_a_link_beats_the_switch_which_beats_the_browser(server, query, cookie, browser, language):
    headers = {"Cookie": f"soft17_language={cookie}", "Accept-Language": browser}
    assert f'<html lang="{language}">' in server.request("GET", f"/hand?lang={query}", **headers).text


def test_a_translation_is_text_and_a_missing_one_is_english(server):
    page = server.request("GET", "/?lang=de").text
    assert ("&lt;Geben&gt;" in page, "<Geben>" in page, ">Stand<" in page) == (True, False, True)


@pytest.mark.parametrize("path", ["/hand?lang=de", "/play?lang=de", "/nowhere?lang=de", "/language?lang=de"])
def test_a_page_remembers_the_language(server, path):
    assert "soft17_language=de;" in server.request("GET", path).getheader("Set-Cookie")


@pytest.mark.parametrize(
    ("came_from", "back_to"),
    [("{}/hand?cards=AS+2D&lang=en", "{}/hand?cards=AS+2D"), ("{}0/hand", "{}/"), ("", "{}/")],
)
def test_the_switch_returns_to_the_same_page_of_this_server(server, came_from, back_to):
    response = server.request("GET", "/language?lang=de", Referer=came_from.format(server.url))
    assert (response.status, response.getheader("Location")) == (303, back_to.format(server.url))


def test_an_error_keeps_its_code_and_sets_no_cookie(server):
    response = server.request("POST", "/api/v1/nowhere?lang=de")
    assert json.loads(response.text) == {"error": {"code": "not_found", "message": "Hier ist nichts."}}
    assert response.getheader("Set-Cookie") is None


def test_two_sockets_to_one_table_each_hear_their_own_language(server):
    table = server.new_table(rules={"max_bet": 250_000, "max_hands": 2}, stack="8S 6D 8H 10C 8D")
    english, german = server.sit(table), server.sit(table | {"socket": table["socket"] + "?lang=de"})
    refusals = [player.send("bet", amount=300_000) for player in (english, german)]
    assert [(each["code"], each["message"]) for each in refusals] == [
        ("bad_bet", "The maximum bet is 2,500."),
        ("bad_bet", "Höchstens 2.500."),
    ]
    assert german.play("bet split").view["why_not"]["split"] == "Nur 2 Hände."
