import html
import json

import pytest


def test_the_hand_route(server):
    status, report = server.post("hand", cards="as, 7d;8c")
    expected = {
        "cards": ["AS", "7D", "8C"],
        "total": 16,
        "soft": False,
        "blackjack": False,
        "bust": False,
        "card_count": 3,
        "aces_as_eleven": 0,
        "aces_as_one": 1,
    }
    assert status == 200
    assert report.items() >= expected.items()


@pytest.mark.parametrize(
    ("route", "body", "status", "code"),
    [
        ("hand", '{"cards": "1H"}', 400, "bad_card"),
        ("hand", "{}", 400, "no_cards"),
        ("hand", '{"cards": "KS KS"}', 400, "too_many_copies"),
        ("hand", '{"cards": "KS", "decks": 9}', 400, "bad_rule"),
        ("hand", '{"cards": ["KS"]}', 400, "bad_request"),
        ("hand", '{"cards": "\\ud800"}', 400, "bad_request"),
        ("hand", b'{"cards": "\xff"}', 400, "bad_request"),
        ("hand", "cards=KS", 400, "bad_request"),
        ("hand", " " * 20000, 413, "too_large"),
        ("tables", '{"rules": {"dekcs": 1}}', 400, "unknown_rule"),
        ("tables", '{"rules": {"decks": ' + "[" * 5000 + "]" * 5000 + "}}", 400, "bad_request"),
        ("tables", '{"stak": "AS"}', 400, "bad_request"),
        ("tables", '{"chips": -1}', 400, "bad_chips"),
        ("tables", '{"seed": ""}', 400, "bad_seed"),
        ("tables", '{"rules": {"decks": 1}, "stack": "AS AS"}', 400, "too_many_copies"),
        ("nothing", "{}", 404, "not_found"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_4xx_with_a_code_and_a_sentence(server, route, body, status, code):
    response = server.request("POST", f"/api/v1/{route}", body)
    error = json.loads(response.text)["error"]
    assert (response.status, error["code"]) == (status, code)
    assert error["message"].endswith((".", "?"))


def test_the_wrong_method_is_json_too(server):
    response = server.request("GET", "/api/v1/hand")
    assert (response.status, json.loads(response.text)["error"]["code"]) == (405, "wrong_method")


def test_a_browser_keeps_its_own_game_beside_its_staged_tables(server):
    home = server.request("GET", "/")
    assert "HttpOnly" in home.headers["Set-Cookie"]
    cookie = home.headers["Set-Cookie"].split(";")[0]

    staged = server.request("GET", "/play?stack=AS+9D&utm_source=slides", Cookie=cookie).headers["Location"]

    assert server.request("GET", staged, Cookie=cookie).status == 200
    assert server.request("GET", staged).status == 403
    assert server.request("GET", "/", Cookie=cookie).text == home.text
    assert staged.removeprefix("/table/") not in home.text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("stack=AS+1H", 'Card 2, "1H"'),
        ("decks=99", "from 1 to 8"),
        ("hit_soft17=true", "Did you mean hit_soft_17?"),
        ("decks=1&decks=2", "twice"),
        ("stack=%3Cb%3E%ff%00", 'Card 1, "<b>'),
    ],
)
def test_a_bad_link_gets_a_page_that_explains_it(server, query, words):
    response = server.request("GET", f"/play?{query}")
    assert response.status == 400
    assert words in html.unescape(response.text)
    assert "<b>\ufffd" not in response.text
