import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.challenges import Contestant
from tests.support.drills import Learner
from tests.support.servers import Server


@pytest.fixture(scope="module")
def ada(server):
    return Contestant(server).start(2).finish()


def invitation(contestant):
    link = urlsplit(contestant.link())
    wishes = dict(parse_qsl(link.query))
    return f"{link.path}?{link.query}", wishes | {"level": int(wishes["level"])}


def test_the_scorecards_lines_add_up_to_the_chips_on_the_table(ada):
    *parts, result = (
        round(100 * float(amount.replace("−", "-")))
        for amount in re.findall(r"<td>(.?[\d.]+)</td>", ada.scorecard())
    )
    assert sum(parts) == result == ada.screen["view"]["seats"][0]["chips"] - 250_000


def test_the_scorecards_drill_asks_a_question(server, ada):
    query = re.search(r'href="/drills\?(.*?)"', ada.scorecard())[1]
    learner = Learner(server, dict(parse_qsl(query))["drill"])
    assert "question" in learner.question(**learner.setup_at(query))


def test_the_strategy_drill_asks_about_insurance_alone(server):
    learner = Learner(server, "strategy")
    asked = learner.question(**learner.setup_at("cells=insurance:A"))
    assert asked["question"]["insurance"]
    assert learner.answer(asked, "decline")["marking"]["verdict"] == "right"


def test_opening_a_link_starts_nothing_and_a_friend_is_told_the_score(server, ada):
    (path, wishes), ben = invitation(ada), Contestant(server)
    score = re.search('data-testid="score">(.*?)<', ada.scorecard())[1]
    assert f"Your friend’s decisions: {score} right." in ben.get(path).text
    assert ben.get("/challenge/shoe").headers["Location"] == "/challenge"
    assert "seen this shoe before" not in ben.get(path).text
    assert wishes["shoe"] not in ben.start(**wishes).get("/challenge/shoe").text
    assert ben.finish().screen["view"] == ada.screen["view"]
    assert f"Your friend’s decisions: {score} right." in ben.scorecard()
    assert "First score" in ben.scorecard()
    assert "Second try" in ben.start(**wishes).finish().scorecard()
    assert not re.search("Personal best|First score", ben.scorecard())
    assert "score" not in ben.link()
    assert "You have played this shoe" in ben.get(invitation(ben)[0]).text


def test_ones_own_link_names_no_friend(ada):
    path, wishes = invitation(ada)
    score, page = re.search('data-testid="score">(.*?)<', ada.scorecard())[1], ada.get(path).text
    assert "You have played this shoe" in page
    assert f"The link holds your own score: {score}." in page
    assert not re.search("A friend sent|Your friend’s|data-score", page)
    answer = ada.get(path.replace(wishes["score"], "1of100")).text
    assert "Your friend’s decisions: 1% right." in answer
    assert "seen this shoe before" in answer


def test_there_is_no_personal_best_until_there_are_two_scores(server):
    ben = Contestant(server).start().finish()
    first = f"/challenge/scorecards/{ben.id}"
    assert "Personal best" not in ben.scorecard()
    assert "First score" in ben.scorecard()
    assert "First score" in ben.get("/challenge").text
    both = ben.start().finish().scorecard() + ben.get(first).text
    assert both.count("Personal best") == both.count("Your best is") == 1
    assert "First score" not in both + ben.get("/challenge").text


@pytest.mark.parametrize("end", [".", ")", ").", "!", "?", ",", "%3E", "%22", "%29%20", "%E2%80%A6"])
@pytest.mark.parametrize(
    "query", ["shoe={shoe}&level=2&score={score}", "shoe={shoe}&level=2", "level=2&shoe={shoe}"]
)
def test_the_end_of_a_sentence_is_no_part_of_a_link(server, ada, query, end):
    ben, path = Contestant(server), "/challenge?" + query.format(**invitation(ada)[1])
    clean, stray = (re.search("(?s)<main.*</main>", ben.get(each).text)[0] for each in (path, path + end))
    assert "A friend sent you a shoe" in clean
    assert stray == clean


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("shoe={shoe}&level=2&score=9of0&utm_source=chat", 200, "A friend sent you a shoe"),
        ("shoe={shoe}&level=2&score=9of3", 200, "A friend sent you a shoe"),
        ("shoe={shoe}", 400, "names no level"),
        ("shoe={shoe}&level=4", 400, "names no level"),
        ("shoe=abc&level=1", 400, "names no shoe"),
        ("level=1", 400, "names no shoe"),
    ],
)
def test_a_damaged_link_is_mended_or_refused(server, ada, query, status, words):
    page = Contestant(server).get("/challenge?" + query.format(**invitation(ada)[1]))
    assert (page.status, words in page.text, "Your friend’s" in page.text) == (status, True, False)


def test_erasing_lists_the_challenges_and_takes_them_away(server):
    ben = Contestant(server).start()
    cookie = {"Cookie": f"soft17={ben.token}"}
    assert "Your challenges" in server.request("POST", "/api/page/history/erasure-plan", "{}", **cookie).text
    assert server.request("POST", "/api/page/history/erase", '{"confirmed": true}', **cookie).status == 200
    assert ben.call("look", id=ben.id)["error"]["code"] == "no_such_try"


def test_a_link_still_deals_its_shoe_after_the_sender_is_erased(server):
    ben = Contestant(server).start().finish()
    _, wishes = invitation(ben)
    erased = server.request(
        "POST", "/api/page/history/erase", '{"confirmed": true}', Cookie=f"soft17={ben.token}"
    )
    assert erased.status == 200
    assert Contestant(server).start(**wishes).finish().screen["view"] == ben.screen["view"]


def test_lessons_only_turns_the_challenge_off(tmp_path):
    with Server(tmp_path, "--lessons-only") as server:
        ben = Contestant(server)
        assert [ben.get(f"/challenge{path}").status for path in ("", "/shoe", "/scorecards/a")] == [403] * 3
        assert ben.call("start", level=1)["error"]["code"] == "free_play_off"


def test_the_link_goes_by_the_address_that_others_can_reach(tmp_path):
    with Server(tmp_path, "--public-url", "https://cards.example", "--no-rate-limit") as server:
        assert Contestant(server).start().finish().link().startswith("https://cards.example/challenge?shoe=")
