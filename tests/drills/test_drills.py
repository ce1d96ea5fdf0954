"""The drills that need no odds, and the schedule."""

from collections import Counter
from fractions import Fraction
from math import floor
from random import Random

import pytest

from webapp.drills.card_runs import CardRun, runs_to_count
from webapp.drills.catalogue import DRILLS
from webapp.drills.kinds.running_count import tag_key
from webapp.drills.schedule import after_answer, mastery, next_item
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.calculator import calculate
from webapp.engine.count import SYSTEMS
from webapp.engine.hand import value_of
from webapp.engine.rules import DEFAULT_RULES, read_rules
from webapp.questions.items import Item
from webapp.questions.kinds.decks_left import DecksLeft
from webapp.questions.kinds.total import Total
from webapp.questions.kinds.true_count import TrueCount
from webapp.text import InputError, Text


def questions(items, each=20):
    dice = Random(17)
    return [item.ask(dice) for item in items for _ in range(each)]


def mark(drill, task, given):
    return DRILLS[drill].mark(task, given, None)


def items_of(drill, rules=DEFAULT_RULES, **options):
    return DRILLS[drill].items(DrillSetup(rules, DrillOptions(**options)), None)


def obstacle(drill, setup):
    return DRILLS[drill].obstacle(setup)


def words(marking):
    return " ".join(map(str, (marking.headline, *marking.reasons)))


def hand(cards):
    return Total(tuple(cards.split()))


def test_every_hand_to_name_could_be_held():
    asked = questions(items_of("total"), each=100)
    for question in asked:
        report = calculate(" ".join(question.cards), decks=1)
        assert all(value_of(question.cards[:held]).total < 21 for held in range(2, report.card_count + 1))
        assert mark("total", question, f"{report.total} {'soft' if report.soft else 'hard'}").correct
        assert not mark("total", question, f"{report.total} {'hard' if report.soft else 'soft'}").correct
    assert {len(question.cards) for question in asked} == {2, 3, 4, 5}


@pytest.mark.parametrize("typed", ["soft 17", " 17  Soft ", "S17", "17s", "+17 soft", "17,0 soft"])
def test_a_total_may_be_written_in_many_ways(typed):
    assert mark("total", hand("AS 6H"), typed).correct


@pytest.mark.parametrize("typed", ["", "soft", "17", "soft 17 hard", "171 soft", "1.5 soft", "-7 s", "x17s"])
def test_nonsense_for_a_total_is_asked_again(typed):
    with pytest.raises(InputError):
        mark("total", hand("AS 6H"), typed)


@pytest.mark.parametrize(
    ("cards", "typed", "said"),
    [
        ("AS 6H", "hard 7", "It is soft 17, not hard 7 An ace counts 11 whenever that fits."),
        ("AS 6H 9D", "soft 26", "That would be over 21"),
        ("AS 6H 9D", "soft 16", "Your sum is right. Every ace already counts 1"),
    ],
)
def test_a_missed_total_names_the_error(cards, typed, said):
    assert said in words(mark("total", hand(cards), typed))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("deal", ["singles", "pairs"])
@pytest.mark.parametrize("rules", [{}, {"decks": 1, "reshuffle_below": 0.75}])
def test_runs_come_from_a_real_shoe_in_every_system(system, deal, rules):
    rules, tags = read_rules(rules), SYSTEMS[system].tags
    for question in questions(runs_to_count(rules, system, deal, None), each=3):
        assert max(Counter(question.cards).values()) <= rules.decks
        assert {len(hands[0]) for hands in question.showings} == {2 if deal == "pairs" else 1}
        count = question.start + sum(tags[card] for card in question.cards)
        marking = mark("running-count", question, str(count).replace(".", ","))
        assert marking.correct
        assert [(each.card, each.tag) for each in marking.working] == [(c, tags[c]) for c in question.cards]
        assert not mark("running-count", question, str(count + 1)).correct


@pytest.mark.parametrize(
    ("system", "deal", "start"),
    [("hi-lo", "singles", 0), ("ko", "singles", -20), ("red-7", "pairs", -12), ("red-7", "countdown", -2)],
)
def test_a_new_shoe_starts_where_its_system_says(system, deal, start):
    first = runs_to_count(DEFAULT_RULES, system, deal, None)[0]
    assert first.ask(Random(1)).start == start


def test_a_countdown_is_one_deck_whose_end_cannot_be_guessed():
    asked = questions(runs_to_count(DEFAULT_RULES, "hi-lo", "countdown", None), each=300)
    assert {len(set(question.cards)) for question in asked} == {46}
    assert {mark("running-count", question, "0").working[-1].count for question in asked} == set(range(-6, 7))


def test_red_sevens_are_told_from_black_in_the_key():
    key = {tag: " ".join(map(str, ranks)) for tag, ranks in tag_key("red-7")}
    assert key == {1: "2 3 4 5 6 red 7", 0: "black 7 8 9", -1: "10 J Q K A"}


@pytest.mark.parametrize(("typed", "said"), [("2", "started from 0"), ("3", "Check your signs")])
def test_a_missed_count_names_the_error(typed, said):
    question = CardRun("hi-lo", 5, ((("2S", "6H"),),), fresh=False)
    assert said in words(mark("running-count", question, typed))


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_tray_never_holds_more_than_is_dealt_before_the_shuffle(decks):
    asked = questions(items_of("decks-left", read_rules({"decks": decks, "reshuffle_below": 0.5})))
    assert 0.4 < max(question.filled for question in asked) <= 0.5


@pytest.mark.parametrize(
    ("decks", "discards", "right", "wrong"),
    [(6, 208, ["1,5", "2", "2½"], ["1.49", "2.51", "4"]), (2, 26, ["1.25", "1 3/4"], ["1", "2"])],
)
def test_the_tolerance_is_as_stated(decks, discards, right, wrong):
    question = DecksLeft(decks, discards / (52 * decks))
    assert [typed for typed in right + wrong if mark("decks-left", question, typed).correct] == right


@pytest.mark.parametrize("typed", ["-1", "7", "half"])
def test_decks_that_no_shoe_has_are_asked_again(typed):
    with pytest.raises(InputError):
        mark("decks-left", DecksLeft(6, 0.5), typed)


@pytest.mark.parametrize(
    ("running", "decks", "floored", "truncated", "rounded"),
    [(7, 2.5, 2, 2, 3), (-5, 2, -3, -2, -3), (5, 2, 2, 2, 3), (-1, 4, -1, 0, 0), (-9, 1.5, -6, -6, -6)],
)
def test_each_way_to_make_a_true_count_whole(running, decks, floored, truncated, rounded):
    for rounding, whole in ("floor", floored), ("truncate", truncated), ("round", rounded):
        question = TrueCount(running, decks, rounding)
        assert [n for n in range(-9, 9) if mark("true-count", question, str(n)).correct] == [whole]
        assert "−0" not in str(mark("true-count", question, "-0").headline)


@pytest.mark.parametrize("system", [name for name, system in SYSTEMS.items() if system.balanced])
@pytest.mark.parametrize("rules", [{}, {"decks": 2}, {"decks": 1, "reshuffle_below": 0.75}])
def test_every_true_count_could_come_up(system, rules):
    rules = read_rules(rules)
    tags = sorted(list(SYSTEMS[system].tags.values()) * rules.decks)
    asked = questions(items_of("true-count", rules, system=system))
    assert asked
    for question in asked:
        dealt = round((rules.decks - question.decks_left) * 52)
        assert rules.reshuffle_below * rules.decks <= question.decks_left < rules.decks
        assert sum(tags[:dealt]) <= question.running <= sum(tags[-dealt:])
        whole = floor(Fraction(question.running) / Fraction(question.decks_left))
        assert mark("true-count", question, str(whole)).correct


def test_a_true_count_with_a_fraction_is_asked_again():
    with pytest.raises(InputError, match="whole number"):
        mark("true-count", TrueCount(3, 2, "floor"), "1,5")


@pytest.mark.parametrize(
    ("drill", "rules", "system"),
    [
        ("index-plays", {"reshuffle_below": 1}, "hi-lo"),
        ("index-plays", {"hole_card": "none", "reshuffle_below": 0.8}, "red-7"),
        ("true-count", {}, "ko"),
        ("decks-left", {"reshuffle_below": 1}, "hi-lo"),
    ],
)
def test_every_obstacle_has_a_way_forward(drill, rules, system):
    setup = DrillSetup(read_rules(rules), DrillOptions(system=system))
    assert obstacle(drill, obstacle(drill, setup).setup) is None
    assert obstacle("strategy", setup) is None


def practise(count, turns, misses):
    """The keys asked, and the progress made, by a learner who misses the answers numbered in `misses`."""
    items = [Item(str(key), Text("Item %(key)s", key=key), Random.random) for key in range(count)]
    dice, memories, keys = Random(4), {}, []
    for turn in range(1, turns + 1):
        keys.append(next_item(dice, items, memories, turn).key)
        memories[keys[-1]] = after_answer(memories.get(keys[-1]), turn not in misses, turn)
    return keys, mastery(items, memories)


def test_a_miss_comes_back_sooner_and_then_at_growing_gaps():
    keys, _ = practise(300, turns=40, misses={1})
    assert [turn for turn, key in enumerate(keys, start=1) if key == keys[0]] == [1, 4, 12, 32]
    assert keys[1] not in keys[2:21]


def test_an_item_is_weak_from_a_miss_until_it_is_learnt():
    keys, early = practise(300, turns=12, misses={1})
    assert (early.met, early.learnt, str(*early.weakest)) == (10, 0, f"Item {keys[0]}")
    assert practise(300, turns=32, misses={1})[1].weakest == ()


def test_a_short_drill_is_all_learnt_and_never_asks_an_item_twice_running():
    keys, made = practise(8, turns=100, misses={3, 9, 10})
    assert made.learnt == 8
    assert all(map(str.__ne__, keys, keys[1:]))
