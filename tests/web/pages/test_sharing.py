"""A lesson's link for self-study, on a real server."""

import json

import pytest

from tests.support.postgresql import sql
from tests.web.pages.test_lessons import Tab

FILE = """
title = "43% of <b>hands</b> {0} %(x)s"
[[step]]
id = "one"
title = "One"
notes = ["For the teacher alone"]
[[step]]
id = "two"
title = "Two"
link = "https://example.org/"
[[step]]
title = "Three"
"""


class Author:
    def __init__(self, server):
        self.server, self.cookie = server, Tab(server).cookie
        self.address = self.post("/api/page/lesson-files", FILE)[1]["page"]

    def post(self, path, body="{}"):
        response = self.server.request("POST", path, body, Cookie=self.cookie)
        return response.status, json.loads(response.text)

    def share(self, shared=True):
        return self.post(f"/api/page{self.address}/sharing", json.dumps({"shared": shared}))[1]


@pytest.fixture
def author(server):
    return Author(server)


def test_the_link_works_only_while_it_is_shared_and_a_learner_keeps_their_place(server, author):
    private = author.share(None)
    path = private["path"]
    assert (private["is_shared"], server.request("GET", path).status) == (False, 404)
    shared = author.share()
    assert shared["links"][0]["address"] == server.url + path
    assert "Only this computer" in shared["warning"]
    tab = Tab(server, path.removeprefix("/learn/"))
    page = server.request("GET", path).text
    assert "43% of &lt;b&gt;hands&lt;/b&gt; {0} %(x)s" in page
    for secret in "For the teacher", author.address.removeprefix("/lessons/"):
        assert secret not in page + json.dumps(tab.shown)
    assert path not in tab.index()
    assert tab.ask("go", "two").shown["link"]["path"] == "https://example.org/"
    assert "Page 2 of 3" in tab.index()

    author.share(False)
    status, refusal = tab.send("go", "one")
    assert (status, refusal["error"]["code"], path in tab.index()) == (404, "not_shared", False)
    assert author.share()["path"] == path
    assert tab.ask("show").shown["step"] == "two"


def test_a_link_that_is_cut_short_or_whose_lesson_is_deleted_says_so(server, author):
    path = author.share()["path"]
    assert server.request("GET", path.upper() + ".").getheader("Location") == path
    assert "part of its link is missing" in server.request("GET", path[:-3]).text
    author.post(f"/api/page{author.address}/delete")
    gone = server.request("GET", path)
    assert (gone.status, "not shared any more" in gone.text) == (404, True)


def test_a_draft_and_a_built_in_plan_are_refused_and_a_built_in_lesson_has_its_own_link(author):
    author.address = author.post("/api/page/lessons")[1]["page"]
    assert "Give the lesson a title." in author.share()["error"]["message"]
    assert not author.share(None)["is_shared"]
    author.address = "/lessons/counting"
    assert author.share()["error"]["code"] == "not_for_study"
    author.address = "/lessons/learn-counting"
    built_in = author.share(False)
    assert (built_in["is_shared"], built_in["path"]) == (True, "/learn/counting")


def test_a_learners_progress_is_erased_with_their_data(server, author):
    secret = author.share()["path"].removeprefix("/learn/")
    tab = Tab(server, secret).ask("go", "two")
    kept = f"SELECT owner FROM progress WHERE topic = 'lesson/{secret}'"
    assert len(sql(server.db, kept)) == 1
    server.request("POST", "/api/page/history/erase", '{"confirmed": true}', Cookie=tab.cookie)
    assert sql(server.db, kept) == []
