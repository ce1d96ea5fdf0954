import pytest

from webapp.engine.cards import card_value


def on_show(question):
    cards = [*sorted(map(card_value, question["cards"])), question["up"] and card_value(question["up"])]
    return question["prompt"], *cards


@pytest.mark.parametrize("kind", ["soft-or-hard", "total", "play", "true-count"])
def test_three_long_sets_ask_no_question_twice(teacher, kind):
    asked = []
    for _ in range(3):
        asked.append(on_show(teacher.start("questions", kind=kind, count=20)["question"]))
        asked += [on_show(teacher.next(2)["question"]) for _ in range(19)]
        teacher.next()
    assert len(set(asked)) == 60
