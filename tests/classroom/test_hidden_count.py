"""A vote while the count is hidden."""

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
