"""The drill on index plays, by published and by generated lists."""

import re
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import structs

from tests.support.coaching import LocalOdds
from webapp.coach.figures import Indexed
from webapp.coach.marks import Mark
from webapp.drills.catalogue import DRILLS
from webapp.drills.index_list import ListWanted
from webapp.drills.missed import Miss, revision
from webapp.drills.practice import Blocked, Practice, Unlisted
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.rules import DEFAULT_RULES, read_rules, read_rules_text
from webapp.odds.indices import INSURANCE, IndexList, IndexPlay, indexed_action
from webapp.odds.lookup import basic_action
from webapp.odds.model import value_name
from webapp.odds.published_indices import published_list
from webapp.questions.chart_hands import DealtHand
from webapp.store.progress import ProgressStore
from webapp.text.numbers import read_number

DRILL = DRILLS["index-plays"]


def setup_of(system="hi-lo", **rules):
    return DrillSetup(read_rules_text(rules), DrillOptions(system=system))


GAMES = {
    "published": setup_of(),
    "published-surrender": setup_of(surrender="late", hit_soft_17="true"),
    "european": setup_of(rules="european"),
    "ko": setup_of("ko"),
    "zen": setup_of("zen", rules="two-decks"),
    "early-surrender": setup_of(hole_card="none", surrender="early-ten"),
}
each_game = pytest.mark.parametrize("setup", GAMES.values(), ids=GAMES)


def odds_with(find):
    """Its lists are never waited for."""

    def in_force(rules, system):
        return find(rules, system) or pytest.fail("It waited for a list")

    return type("Odds", (LocalOdds,), {"indices": SimpleNamespace(if_ready=find, in_force=in_force)})


WITHOUT_LISTS = odds_with(published_list)


def by_the_words(told, count):
    """The play that a learner would take from the stated rule."""
    if rule := re.search(r"Insure at (\S+) or above", told):
        return "insure" if count >= read_number(rule[1]) else "decline"
    if rule := re.search(r"At (\S+) or above, (\w+); below that, (\w+)\.", told):
        return rule[2] if count >= read_number(rule[1]) else rule[3]
    reached = [
        play for index, play in re.findall(r"From (\S+), (\w+)\.", told) if count >= read_number(index)
    ]
    return reached[-1] if reached else re.search(r"Below \S+, (\w+)\.", told)[1]


def listed_play(indices, task, count):
    if task.insurance:
        return indices.insurance.at(count)
    hand = task.position
    return indexed_action(LocalOdds.chart(task.rules), indices, hand.player, hand.up, task.legal, count)[0]


def check_marking(indices, task, odds):
    """Gives the right play."""
    right, hand = listed_play(indices, task, task.count), task.position
    marks = {play: DRILL.mark(task, play, odds) for play in task.legal}
    told, picture = " ".join(map(str, marks[right].reasons)), marks[right].working
    assert marks[right].verdict == "right"
    basic = basic_action(LocalOdds.chart(task.rules), hand.player, hand.up, task.legal)
    if picture is None:
        assert {listed_play(indices, task, count) for count in range(-22, 23)} == {right} == {basic}
        return right
    assert [play for play, marked in marks.items() if marked.correct] == [right]
    assert all(by_the_words(told, count) == listed_play(indices, task, count) for count in range(-22, 23))
    assert all(play == listed_play(indices, task, count) for count, play in picture.counts)
    assert task.count in dict(picture.counts)
    assert task.insurance or f"Without a count you would {basic}." in told
    return right


@each_game
def test_every_play_is_asked_on_both_sides_and_its_answer_rule_and_picture_follow_the_list(setup):
    indices, dice = LocalOdds.indices.in_force(setup.rules, setup.options.system), Random(2)
    items = DRILL.items(setup, LocalOdds)
    assert len({item.key for item in items}) == len(items) > len(indices.plays)
    for play, item in zip(indices.plays, items, strict=False):
        tasks = {task.count: task for task in (item.ask(dice) for _ in range(60))}
        answers = {count: check_marking(indices, task, LocalOdds) for count, task in tasks.items()}
        assert item.key.startswith(
            INSURANCE if play.hand == INSURANCE else f"{play.hand}:{value_name(play.up)}"
        )
        assert answers[play.index] != answers[play.index - 1]
        assert play.decides in (answers[play.index], answers[play.index - 1])
        assert {task.system for task in tasks.values()} == {setup.options.system}


@each_game
def test_a_lookalike_is_asked_where_the_index_of_its_total_would_mislead(setup):
    indices, dice = LocalOdds.indices.in_force(setup.rules, setup.options.system), Random(2)
    lookalikes = DRILL.items(setup, LocalOdds)[len(indices.plays) :]
    assert [item.key.startswith("soft") for item in lookalikes] == [True, False]
    for task in (item.ask(dice) for item in lookalikes * 6):
        right, hand = check_marking(indices, task, LocalOdds), DRILL.pose(task).hand
        twin = indices.governing(f"hard {hand.total}", task.position.up, "stand", task.count)
        assert twin.at(task.count) != right
        why = (
            "soft hand" if hand.soft else {"split": "pair that", "surrender": "Surrender comes first"}[right]
        )
        assert why in str(DRILL.mark(task, right, LocalOdds).reasons[0])


UNUSUAL = IndexList(
    "hi-lo",
    (
        IndexPlay("hard 15", 10, -1, "stand", "hit"),
        IndexPlay("hard 15", 10, 2, "surrender", "stand"),
        IndexPlay("hard 17", 1, 2, "stand", "surrender"),
        IndexPlay("soft 18", 1, 1, "stand", "hit"),
        IndexPlay("soft 18", 2, 0, "double", "stand"),
        IndexPlay("pair 9", 7, 3, "split", "stand"),
        IndexPlay("pair 8", 10, 8, "surrender", "split"),
    ),
)


@pytest.mark.parametrize(
    ("cards", "up", "count", "told"),
    [
        ("10S 5H", "KD", 1, "Below −1, hit. From −1, stand. From +2, surrender. .* better to surrender."),
        ("10S 5H", "KD", -2, "Below −1, hit. From −1, stand. From +2, surrender. .* bust whoever draws."),
        ("10S 7H", "AD", 1, "At +2 or above, stand; below that, surrender. .* better to stand."),
        ("AS 7H", "AD", 1, "At +1 or above, stand; below that, hit. .* better to stand."),
        ("AS 7H", "2D", 0, "At 0 or above, double; below that, stand. .* better to double."),
        ("9S 9H", "7D", 3, "At +3 or above, split; below that, stand. .* better to split."),
        ("8S 8H", "KD", 8, "At +8 or above, surrender; below that, split. .* better to surrender."),
        ("10S 9H", "KD", 8, "No index in this list changes how this hand is played."),
    ],
)
def test_the_reason_suits_the_hand_and_both_of_its_plays(cards, up, count, told):
    task = DealtHand(read_rules({"surrender": "late"}), tuple(cards.split()), up, count=count)
    odds = odds_with(lambda *_: UNUSUAL)
    reasons = DRILL.mark(task, check_marking(UNUSUAL, task, odds), odds).reasons
    assert re.fullmatch(told.replace("+", r"\+"), " ".join(map(str, reasons)))


def test_a_pair_that_is_never_split_is_asked_with_its_total_and_a_hidden_index_on_three_cards():
    items, dice = (
        {str(item.label): item for item in DRILL.items(GAMES["published-surrender"], LocalOdds)},
        Random(1),
    )

    def hands(label):
        return {tuple(sorted(items[label].ask(dice).position.player)) for _ in range(200)}

    assert hands("Hard 10 against 10") == {(2, 8), (3, 7), (4, 6), (5, 5)}
    assert (6, 6) not in hands("Hard 12 against 3")
    assert {len(hand) for hand in hands("Hard 16 against 10, on three cards")} == {3}


def test_the_published_list_keeps_the_keys_under_which_progress_was_stored():
    def keys(setup):
        return {item.key for item in DRILL.items(setup, LocalOdds)}

    plain, surrender = keys(GAMES["published"]), keys(setup_of(surrender="late"))
    assert (len(plain), len(surrender)) == (20, 24)
    assert plain > {"insurance:3", "hard 16:T:stand:0", "pair T:5:split:5", "soft 16:T", "pair 8:T"}
    assert plain - surrender == {"pair 8:T"}
    assert surrender > {"hard 16:T", "hard 15:T:surrender:0"}
    others = [keys(GAMES[name]) for name in ("european", "ko", "zen")]
    assert len(plain.union(*others)) == len(plain) + sum(map(len, others))


@pytest.mark.parametrize(
    ("game", "name", "hint", "is_running"),
    [
        ("published", "Published list for Hi-Lo", "Hi-Lo true count", False),
        ("european", "Worked out for these rules and Hi-Lo", "Hi-Lo true count", False),
        ("zen", "Worked out for these rules and Zen", "Zen true count", False),
        ("ko", "Worked out for these rules and KO", "In KO, this shoe starts at −20.", True),
    ],
)
def test_a_question_names_its_list_and_its_count(game, name, hint, is_running):
    posed = DRILL.pose(DRILL.items(GAMES[game], LocalOdds)[0].ask(Random(1)))
    assert str(posed.index_list.name).startswith(name)
    assert (hint in str(posed.hint), posed.count_is_running) == (True, is_running)


@pytest.fixture
def practice(store):
    return Practice(ProgressStore(store.database, "0" * 64), LocalOdds, lambda _setup: ())


def answer_one(practice, setup):
    asked = practice.ask(DRILL, setup)
    return practice.answer(DRILL, asked["id"], asked["question"].legal[0])


def test_each_system_has_its_own_progress(practice):
    before = answer_one(practice, GAMES["published"]).progress
    assert practice.ask(DRILL, GAMES["ko"])["progress"].met == 0
    assert [answer_one(practice, GAMES["ko"]).progress.met for _ in range(2)] == [1, 2]
    assert practice.overview(GAMES["published"])[DRILL.name].progress == before


def test_a_question_outlives_its_list(practice):
    setup, forgetful = GAMES["ko"], replace(practice, odds=WITHOUT_LISTS)
    wanted = Unlisted(ListWanted(setup.rules, "ko"))
    asked = practice.ask(DRILL, setup)
    given = asked["question"].legal[0]
    assert forgetful.ask(DRILL, setup) == forgetful.answer(DRILL, asked["id"], given) == wanted
    assert practice.ask(DRILL, setup) == asked
    assert practice.answer(DRILL, asked["id"], given).progress.met == 1
    assert forgetful.overview(setup) == {DRILL.name: None}


def test_no_other_drill_needs_a_list_and_nor_does_a_shuffling_machine(practice):
    practice = replace(practice, odds=WITHOUT_LISTS)
    for drill in {*DRILLS.values()} - {DRILL}:
        assert "question" in practice.ask(drill, GAMES["european"])
    assert isinstance(practice.ask(DRILL, setup_of("ko", reshuffle_below="1")), Blocked)


@pytest.mark.parametrize(
    ("system", "indexed", "count"),
    [("ko", Indexed("stand", 2, -3, "stand", "hit", "ko", False), 2), ("ko", None, None), ("hi-lo", None, 2)],
    ids=["kept with its mark", "no index applied", "from before marks kept it"],
)
def test_a_mistake_at_a_table_is_asked_again_without_a_generated_list(system, indexed, count):
    hand = DealtHand(DEFAULT_RULES, ("10S", "6H"), "10D", count=2, system=system)
    decision = structs.replace(hand.decision(1000), chosen="double", standard="index")
    mark = Mark("hard 16", "T", "double", "stand", "mistake", 0, "index", indexed=indexed)
    items = revision([Miss(decision, mark, count_hidden=False)], WITHOUT_LISTS).items
    assert {item.ask(Random(1)).count for item in items} == {count}
