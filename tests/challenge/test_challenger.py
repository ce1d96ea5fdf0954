from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.challenge_players import perfect, running_count
from tests.support.coaching import LocalOdds
from webapp.challenge import grading
from webapp.challenge.challenger import RECORD_TOPIC, TRY_TOPIC, Challenger, Invitation
from webapp.challenge.record import RECORD, REPEATS_KEPT, SHOES_KEPT, TREND_LENGTH, Record
from webapp.challenge.scorecard import Ledger, Scorecard
from webapp.challenge.shoe_try import Score, ShoeTry, opening
from webapp.challenge.shoes import Shoes
from webapp.store.opening import open_database
from webapp.store.progress import ProgressStore
from webapp.text import InputError
from webapp.text.as_json import encode_text
from webapp.web.loopback import merge_progress


@pytest.fixture
def ada(store):
    return Challenger(ProgressStore(store.database, "ada"), LocalOdds)


@pytest.fixture
def ben(store):
    return Challenger(ProgressStore(store.database, "ben"), LocalOdds)


def move(challenger):
    shoe_try = challenger.latest().value
    table = shoe_try.table()
    if shoe_try.stage(table) == "counting":
        return challenger.count(shoe_try.id, shoe_try.turn, str(running_count(table.shoe.shown)))
    return challenger.play(shoe_try.id, shoe_try.turn, *perfect(shoe_try.level, table))


def finish(challenger):
    while move(challenger).stage != "over":
        pass
    challenger.settle()
    return challenger.record().value.scorecards[-1]


def test_a_link_deals_a_friend_the_same_cards_and_a_new_try_deals_others(ada, ben):
    own = ada.start(2)
    friends = ben.start(2, Invitation(own.shoe, 2, Score(50, 60)))
    assert friends.table().shoe.order == own.table().shoe.order
    assert (friends.is_repeat, finish(ben).friend) == (False, Score(50, 60))
    assert ben.start(2).table().shoe.order != own.table().shoe.order


def test_a_code_deals_the_same_in_every_version_and_only_with_the_servers_key():
    def top(key):
        return ShoeTry(opening=opening(1, Shoes(key).seed("0123456789abcd"))).table().shoe.order[:6]

    assert top("key") == ("7S", "5H", "2D", "KS", "10S", "6C")
    assert top("another key") != top("key")


def test_a_code_that_is_cut_short_or_mistyped_is_refused():
    shoes = Shoes("key")
    code = shoes.new_code()
    assert shoes.read_code(f" {code.upper()} ") == code
    for typed in "", code[:-1], code[:10], code + "0", code[:-1] + "x", "é" * 14:
        with pytest.raises(InputError, match="names no shoe"):
            shoes.read_code(typed)


def test_a_second_try_is_marked_and_counts_for_neither_best_nor_trend(ada):
    first = ada.start(1)
    card = finish(ada)
    assert ada.start(1, Invitation(first.shoe, 1)).is_repeat
    assert finish(ada).is_repeat
    assert (ada.record().value.best(1), ada.record().value.trend(1)) == (card, [card])


def test_a_shoe_that_was_given_up_has_been_seen_at_every_level(ada):
    first = ada.start(1)
    ada.give_up(first.id)
    assert ada.under_way() is None
    other = ada.start(2)
    assert not other.is_repeat
    assert ada.start(3, Invitation(first.shoe, 3), giving_up=other.id).is_repeat
    assert ada.record().value.scorecards == ()
    with pytest.raises(InputError, match="no longer in play"):
        ada.play(other.id, 0, "bet", 1000)


def test_starting_twice_acts_once_and_never_drops_a_shoe_unasked(ada):
    first = ada.start(1)
    assert ada.start(1) == first
    with pytest.raises(InputError, match="under way"):
        ada.start(2)
    second = ada.start(2, giving_up=first.id)
    assert ada.start(2, giving_up=first.id) == second
    ada.give_up(first.id)
    assert ada.under_way() == second


def test_a_move_that_is_sent_twice_is_played_once(ada):
    shoe_try = ada.start(1)
    once, again = (ada.play(shoe_try.id, 0, "bet", 1000) for _ in range(2))
    assert once.steps
    assert again == replace(once, steps=[]) == ada.look(shoe_try.id)


@pytest.mark.parametrize(
    ("level", "action", "stake"),
    [(1, "bet", 2000), (3, "bet", 3000), (1, "hit", 0), (1, "sit_out", 0), (1, "rebuy", 0)],
)
def test_a_move_that_the_level_does_not_offer_is_refused(ada, level, action, stake):
    shoe_try = ada.start(level)
    with pytest.raises(InputError):
        ada.play(shoe_try.id, 0, action, stake)
    assert ada.under_way() == shoe_try


def test_the_count_has_to_be_given_when_it_is_asked_for_and_only_then(ada):
    shoe_try = ada.start(2)
    with pytest.raises(InputError, match="not being asked"):
        ada.count(shoe_try.id, 0, "0")
    while (screen := move(ada)).stage != "counting":
        assert screen.counted is None
    with pytest.raises(InputError, match="running count first"):
        ada.play(shoe_try.id, screen.turn, "bet", 1000)
    with pytest.raises(InputError, match="whole number"):
        ada.count(shoe_try.id, screen.turn, "1.5")
    answer = ada.count(shoe_try.id, screen.turn, "−70").counted
    assert (answer.given, answer.running) == (-70, running_count(ada.under_way().table().shoe.shown))


def test_the_full_test_sends_no_aid_and_no_move_waits_for_odds(ada):
    without_odds = Challenger(ada.store, odds=None)
    shoe_try, screens = without_odds.start(3), []
    while (screen := move(without_odds)).stage == "playing":
        screens.append(screen)
    for each in (*screens, screen):
        sent = msgspec.json.encode(each, enc_hook=encode_text).decode()
        assert shoe_try.shoe not in sent
        assert not [aid for aid in ('"tags":[', '"count":{', '"cards_left":{', '"counted":{') if aid in sent]
        for shoe in filter(None, (part.shoe for part in (each.view, *each.steps))):
            assert (shoe.discarded % 13, shoe.left, shoe.unseen) == (0, *[312 - shoe.discarded] * 2)


def test_a_finished_shoe_takes_no_more_moves_and_cannot_be_given_up(ada):
    shoe_try = ada.start(1)
    while (screen := move(ada)).stage != "over":
        pass
    with pytest.raises(InputError, match="cut card"):
        ada.play(shoe_try.id, screen.turn, "bet", 1000)
    ada.give_up(shoe_try.id)
    # Nobody has asked for its scorecard yet.
    ada.start(2)
    assert ada.record().value.best(1).id == shoe_try.id


def test_a_try_and_a_scorecard_outlive_a_restart_and_are_not_graded_again(location, monkeypatch):
    with closing(open_database(location)) as database:
        ada = Challenger(ProgressStore(database, "ada"), LocalOdds)
        shoe_try, screen = ada.start(1), move(ada)
    with closing(open_database(location)) as database:
        ada = Challenger(ProgressStore(database, "ada"), LocalOdds)
        assert ada.look(shoe_try.id).view == screen.view
        card = finish(ada)
        monkeypatch.delattr(grading, "scorecard")
        assert ada.start(1, Invitation(shoe_try.shoe, 1)).opening == shoe_try.opening
        assert ada.record().value.scorecards == (card,)


@pytest.mark.parametrize("stored", ["[", '{"id": "a", "opening": "[[1]]", "shoes": 1}'])
def test_what_cannot_be_read_is_left_as_it_is(ada, stored):
    for topic in TRY_TOPIC, RECORD_TOPIC:
        ada.store.save(topic, stored, replacing=None)
    ada.start(1)
    assert finish(ada).score.percent == 100
    assert ada.store.load(TRY_TOPIC) == ada.store.load(RECORD_TOPIC) == stored


def card(number, right, asked=50, cost=0, result=0, is_repeat=False):
    ledger = Ledger(0, cost, 0, result + cost, result)
    return Scorecard(
        str(number), "", 1, is_repeat, None, number, 43, Score(right, asked), Score(0, 0), (), (), (), ledger
    )


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ([card(1, 48, result=90_000), card(2, 49, cost=900, result=-90_000)], "2"),
        ([card(1, 49), card(2, 60, asked=62)], "1"),
        ([card(1, 49, cost=200, result=500), card(2, 49, cost=100)], "2"),
        ([card(1, 50), card(2, 50, result=500)], "1"),
        ([card(1, 10), card(2, 50, is_repeat=True)], "1"),
    ],
)
def test_the_best_is_by_share_right_then_by_cost_and_never_by_chips(cards, best):
    assert Record().adding((), cards).best(1).id == best


def test_only_a_perfect_shoe_reads_100():
    assert (Score(299, 300).percent, Score(60, 60).percent) == (99, 100)


def test_a_record_is_bounded_and_keeps_its_best():
    record = Record().adding(map(str, range(SHOES_KEPT + 5)), [card(0, 50)])
    for number in range(1, 100):
        record = record.adding((), [card(number, 40, is_repeat=number % 2 == 0)])
    assert (len(record.shoes), len(record.scorecards)) == (SHOES_KEPT, 1 + TREND_LENGTH + REPEATS_KEPT)
    assert (record.best(1).id, record.trend(1)[-1].id, len(record.trend(1))) == ("0", "99", TREND_LENGTH)


def test_two_records_of_one_browser_are_merged():
    one, other = Record(("a",), (card(2, 40),)), Record(("b",), (card(1, 45),))
    merged = RECORD.decode(merge_progress(RECORD_TOPIC, RECORD.encode(one), RECORD.encode(other)))
    assert merged == Record(("a", "b"), (card(1, 45), card(2, 40)))
