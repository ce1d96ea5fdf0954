"""A room while the count is hidden."""

import pytest

from tests.support.classes import Classroom


@pytest.mark.parametrize(
    ("first_round", "right"), [("2S 3S 4S 5S 6S 2H 3H 4H 5H", True), ("10H KS QS JS", False)]
)
def test_insurance_is_marked_by_the_real_cards_and_priced_from_a_full_shoe(server, first_round, right):
    room = Classroom(server, rules={"decks": 1})
    teacher, ada = room.teacher, room.join("Ada")
    teacher.start("class-plays", stack=f"{first_round} 10S AS 9S 7D", bets=False, rounds=2)
    teacher.do("switch", name="count", on=False)
    plays = ["hit", "hit", "hit", "stand", "insure"] if right else ["stand", "insure"]
    for play in plays:
        teacher.press_until("reveal")
        before = ada.answer(play)["score"]
        teacher.next()

    results = ada.catch_up().room["question"]["results"]
    options = {bar["key"]: bar for bar in results["bars"]}
    assert (options["insure"]["right"], options["decline"]["right"]) == (right, True)
    assert options["insure"]["value"] == pytest.approx(1000 * (3 * 15 / 49 - 1) / 2)
    assert ("right to insure" in results["reasons"][0]) == right
    assert ada.you["score"] - before == right


def shoes_sent(person):
    table = person.catch_up().room["table"]
    return [part["cards_left"] for part in (table["view"], *table["steps"]) if part["cards_left"]]


def test_the_shoe_brings_the_count_with_it_and_goes_when_the_count_does(server):
    room = Classroom(server, rules={"decks": 1})
    teacher, ada = room.teacher, room.join("Ada")
    teacher.start("demo", stack="10S 9D 6H 7C")
    assert shoes_sent(teacher) == []
    teacher.do("switch", name="count", on=False)
    assert teacher.do("switch", name="shoe", on=True)["switches"]["count"]
    teacher.next()
    assert sum(shoes_sent(teacher)[0]["unseen"]) == 51, "The cards that are held back are still unseen."

    assert not teacher.do("switch", name="count", on=False)["switches"]["shoe"]
    teacher.next()
    assert shoes_sent(teacher) == shoes_sent(ada) == []


def test_a_question_on_the_count_hides_the_shoe_until_its_answer(server):
    teacher = Classroom(server).teacher
    teacher.start("count-check", checks=1, rounds=1)
    teacher.do("switch", name="shoe", on=True)
    teacher.press_until("reveal")
    assert shoes_sent(teacher) == []
    teacher.next()
    assert shoes_sent(teacher)
