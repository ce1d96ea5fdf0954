"""`soft17 serve --lessons-only`, on a real server."""

import html
import json
import re
from urllib.parse import urlsplit

import pytest
import websocket

from tests.support.authors import Author, lesson_file
from tests.support.servers import Server
from webapp.lessons.catalogue import STUDIES
from webapp.web.app import create_app

FREE_PLAY = re.compile(r"/(play|table/.*|friends.*)?")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school"), "--lessons-only", "--no-rate-limit") as running:
        yield running
    assert "Traceback" not in running.output


def crawl(browser, *starts):
    """The status of every page that a link leads to. None may lead to free play."""
    waiting, statuses = list(starts), {}
    while waiting:
        if (path := waiting.pop()) in statuses:
            continue
        response = browser.get(path)
        statuses[path] = response.status
        for link in re.findall(r'<a\b[^>]*\bhref="(/[^"#]*)', response.text):
            assert not FREE_PLAY.fullmatch(urlsplit(link).path), (path, link)
            waiting.append(html.unescape(link))
    return {path: status for path, status in statuses.items() if path not in starts}


def test_the_front_door_leads_to_the_lessons(school):
    for path, wanted in ("/", "/learn"), ("/?lang=de", "/learn?lang=de"), ("/?utm_source=mail", "/learn"):
        response = school.request("GET", path)
        assert (response.status, response.getheader("Location")) == (303, wanted)
    assert "free play is off" in school.output


@pytest.mark.parametrize(
    "path",
    [
        *("/play", "/play?stack=AS+9D", "/play?decks=99", "/play?deck=2", "/PLAY/", "/table/any"),
        *("/?decks=2", "/?stack=AS", "/?seed=", "/?a=1&amp;decks=2", "/friends", "/friends/any"),
    ],
)
def test_a_page_of_free_play_is_refused_and_leads_to_the_lessons(school, path):
    response = school.request("GET", path, Accept="text/html")
    if response.status == 308:
        response = school.request("GET", response.getheader("Location"))
    assert response.status == 403
    assert 'data-error="free_play_off"' in response.text
    assert 'href="/learn">Go to the lessons' in response.text


def test_every_route_of_a_table_is_refused_but_its_history_and_assigned_work(school):
    rules = [
        rule
        for rule in create_app(None).url_map.iter_rules()
        if re.search("table|friends|/play", rule.rule) and not re.search("/history|/work/", rule.rule)
    ]
    assert len(rules) == 10
    for rule in rules:
        path = rule.rule.replace("<table_id>", "any")
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"} if rule.websocket else {}
        response = school.request("POST" if "POST" in rule.methods else "GET", path, **upgrade)
        assert (response.status, "free_play_off" in response.text) == (403, True), path
    assert school.post("tables")[1]["error"]["code"] == "free_play_off"
    assert school.post("hand", cards="AS 6H")[1]["total"] == 17


def test_no_page_links_to_free_play_and_every_link_works(school):
    teacher = Author(school)
    teacher.open_room("counting")
    teacher.upload(lesson_file())
    dead_ends = "/play?decks=99", "/nowhere", "/strategy?decks=99", "/history/none", "/loopback/erased"
    found = crawl(teacher, *dead_ends, "/language?lang=de", "/language?lang=it", "/language?lang=en")
    assert {"/about", "/strategy", "/history", "/hand", *(f"/learn/{slug}" for slug in STUDIES)} <= set(found)
    assert {path: status for path, status in found.items() if status != 200} == {}


@pytest.mark.parametrize(
    ("link", "is_kept"),
    [
        ("/play?stack=AS+9D", False),
        ("/Friends/", False),
        ("/?decks=1", False),
        ("/learn/../%70lay", False),
        ("http://localhost:8017/play", False),
        ("/lab?experiment=counting", True),
        ("https://example.org/play", True),
    ],
)
def test_a_slide_loses_only_a_link_that_would_be_refused(school, link, is_kept):
    teacher = Author(school)
    key = teacher.upload(lesson_file(more=f'id = "hello"\nlink = "{link}"'))
    [moment] = teacher.send(f"lessons/{key}/preview", '{"step": "hello"}')[1]["moments"]
    shared = teacher.send(f"lessons/{key}/sharing", '{"shared": true}')[1]["path"]
    steps = [
        teacher.console(teacher.open_room(key)).do("next")["step"],
        moment["projector"]["step"],
        moment["phone"]["step"],
        teacher.send(shared.lstrip("/"), "{}")[1],
    ]
    assert [step["link"] and step["link"]["path"] for step in steps] == [link if is_kept else None] * 4
    assert teacher.download(key)["step"][0]["link"] == link


@pytest.mark.slow
def test_games_are_kept_shown_exported_and_erased_and_play_on_afterwards(own_server, monkeypatch):
    def restart(lessons_only):
        monkeypatch.setenv("SOFT17_LESSONS_ONLY", lessons_only)
        own_server.kill()
        own_server.start()

    def play(token):
        browser = Author(own_server, token)
        table_id = browser.get("/play?stack=10S+9D+10H+9C+5S+9H+6D+8C").getheader("Location").split("/")[-1]
        seat = {"socket": f"/api/v1/tables/{table_id}/socket", "token": token}
        return browser, table_id, own_server.sit(seat).play("bet stand bet")

    (ada, table_id, player), (bo, erased_id, _) = play("a" * 43), play("b" * 43)
    restart(lessons_only="1")
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        own_server.sit(player.table)
    assert ada.get(f"/table/{table_id}").status == 403
    assert len(ada.get(f"/history/{table_id}/rounds.csv").text.splitlines()) == 2
    assert ada.send(f"history/{table_id}/rounds/1", "{}")[1]["replay"]
    for page in f"/history/{table_id}", f"/history/{table_id}/rounds/1":
        response = ada.get(page)
        assert (response.status, "/table/" in response.text) == (200, False)
    assert bo.send("history/erase", json.dumps({"confirmed": True}))[0] == 200

    restart(lessons_only="0")
    assert bo.get(f"/table/{erased_id}").status == 404
    again = own_server.sit(player.table)
    assert again.view == player.view
    assert again.play("stand").view["phase"] == "betting"
