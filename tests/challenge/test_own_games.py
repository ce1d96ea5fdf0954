"""A shoe in other rules than the default, or another system than Hi-Lo."""

import html
import json
import re
from functools import partial
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from msgspec.structs import replace

from tests.support.challenge_players import floored_count, perfect, play_out, running_count
from tests.support.challenges import Contestant
from tests.support.coaching import LocalOdds
from tests.support.drills import Learner
from webapp.challenge.challenger import SHOE_TRY, Challenger
from webapp.challenge.game import USUAL_GAME, read_game
from webapp.challenge.grading import scorecard
from webapp.challenge.levels import level_in
from webapp.challenge.next_practice import next_practice
from webapp.challenge.record import GAMES_KEPT, RECORD, Record
from webapp.challenge.shoe_try import Score, counted
from webapp.engine.count import SYSTEMS
from webapp.store.progress import ProgressStore
from webapp.text import InputError

EUROPEAN = read_game({"rules": "european"})
KO = read_game({"system": "ko"})
ZEN = read_game({"rules": "two-decks", "system": "zen"})
EARLY = read_game({"hole_card": "none", "surrender": "early-ten"})
HALVES = read_game({"system": "halves"})
RICH = "2S 3H 4S 5H 6S 2D 3C 4D 5C 6D " * 2
WITHOUT_LISTS = SimpleNamespace(hand=LocalOdds.hand, edge=LocalOdds.edge, chart=LocalOdds.chart)


def card_for(level, game, **options):
    return scorecard(play_out(level, game=game, **options), WITHOUT_LISTS, now=0)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("game", [EUROPEAN, KO, ZEN, EARLY], ids=["european", "ko", "zen", "early"])
def test_a_perfect_player_gets_everything_right(level, game):
    card = card_for(level, game, stack=RICH)
    assert (card.score.percent, card.ledger.mistakes, card.game) == (100, 0, game)
    assert card.plays.asked > 5 * game.rules.decks


@pytest.mark.parametrize("game", [EUROPEAN, KO, ZEN, EARLY], ids=["european", "ko", "zen", "early"])
def test_a_flat_bet_and_basic_strategy_are_marked_by_the_games_own_list_and_count(game):
    listed = {(play.hand, play.index) for play in LocalOdds.indices.in_force(game.rules, game.system).plays}
    missed = []
    for seed in "abc":
        shoe_try = play_out(3, seed, RICH, player=lambda _level, table: perfect(1, table), game=game)
        card, tables = scorecard(shoe_try, WITHOUT_LISTS, now=0), list(shoe_try.tables())
        before = {table.round_number + 1: table for table in tables if not table.in_round}
        assert card.wrong_bets
        for bet in card.wrong_bets:
            assert bet.count == floored_count(before[bet.round], system=game.system)
            assert bet.advised == perfect(3, before[bet.round], system=game.system)[1] > bet.chosen
        assert card.ledger.result == tables[-1].seats[0].chips - tables[0].seats[0].chips
        missed += card.wrong_plays
    assert missed
    assert {(play.hand, play.index) for play in missed} <= listed


def test_an_unbalanced_count_starts_below_0_and_leads_to_no_true_count_drill():
    assert "starts at −20" in str(level_in(KO, 2).welcome)
    assert "starts at −20" in str(level_in(KO, 3).welcome)
    from_zero = card_for(2, KO, miscounts=20)
    assert from_zero.counting.right == 0
    overbet = card_for(3, KO, first=[("bet", 8000)])
    assert [(bet.count, bet.advised) for bet in overbet.wrong_bets] == [(-20, 1000)]
    assert next_practice(overbet).drill == "running-count"


@pytest.mark.parametrize(("misjudged_by", "is_excused"), [(13, True), (26, False)])
def test_two_decks_are_judged_to_a_quarter_of_a_deck(misjudged_by, is_excused):
    judging = partial(perfect, misjudged_by=misjudged_by, system="zen")
    cards = [card_for(3, ZEN, seed=seed, player=judging) for seed in "abcdef"]
    assert all(card.score.percent == 100 for card in cards) == is_excused


def test_halves_are_asked_for_marked_and_stored():
    shoe_try = play_out(2, game=HALVES)
    assert any(answer.running % 1 for answer in shoe_try.counts)
    assert all(answer.is_right for answer in shoe_try.counts)
    assert SHOE_TRY.decode(SHOE_TRY.encode(shoe_try)) == shoe_try
    assert card_for(2, HALVES, miscounts=0.5).counting.right == 0
    asked = replace(shoe_try, counts=shoe_try.counts[:-1])
    assert counted(asked, asked.table(), "−2,5").counts[-1].given == -2.5
    for typed in "2.3", "100":
        with pytest.raises(InputError, match="wholes or halves"):
            counted(asked, asked.table(), typed)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("decks", range(1, 9))
def test_every_game_has_bets_that_the_table_takes_and_chips_that_last(system, decks):
    level = level_in(read_game({"decks": str(decks), "system": system, "max_bet": "500"}), 3)
    assert 1000 == level.stakes[0] < level.stakes[-1] <= level.game.rules.max_bet
    assert list(level.stakes) == sorted(set(level.stakes))
    assert level.chips > 52 * decks // 3 * 2 * level.stakes[-1]


def test_a_shoe_that_runs_dry_finishes_its_round_and_asks_for_no_count():
    game = read_game({"decks": "1", "reshuffle_below": "10%"})
    shoe_tries = [play_out(2, str(seed), game=game) for seed in range(60)]
    dry = [each for each in shoe_tries if each.table().shoe.number > 1]
    assert dry
    for shoe_try in dry:
        card = scorecard(shoe_try, LocalOdds, now=0)
        assert not shoe_try.table().in_round
        assert card.score.percent == 100
        assert card.counts[-1].round < card.rounds


def test_a_try_keeps_its_list_so_only_its_start_needs_one(store):
    started = Challenger(ProgressStore(store.database, "ada"), LocalOdds).start(3, game=KO)
    ada = Challenger(ProgressStore(store.database, "ada"), WITHOUT_LISTS)
    assert ada.latest().value.generated == LocalOdds.indices.in_force(KO.rules, "ko").plays
    while shoe_try := ada.under_way():
        table = shoe_try.table()
        if shoe_try.stage(table) == "counting":
            ada.count(started.id, shoe_try.turn, str(running_count(table.shoe.shown, "ko")))
        else:
            ada.play(started.id, shoe_try.turn, *perfect(3, table, system="ko"))
    ada.settle()
    assert ada.record().value.best(3, KO).score.percent == 100
    assert ada.start(2, game=ZEN).generated == ()
    with pytest.raises(InputError, match="under way"):
        ada.start(2, game=KO)


def test_only_like_is_compared_with_like():
    card = card_for(1, USUAL_GAME)
    cards = [
        replace(card, id=f"{level} {name}", level=level, game=game, plays=Score(right, 50))
        for level in (1, 2)
        for name, game, right in [("usual", USUAL_GAME, 40), ("ko", KO, 45), ("european", EUROPEAN, 50)]
    ]
    record = RECORD.decode(RECORD.encode(Record().adding((), cards)))
    bests = [record.best(level, game).id for level in (1, 2) for game in (USUAL_GAME, KO, EUROPEAN)]
    assert bests == ["1 ko", "1 ko", "1 european", "2 usual", "2 ko", "2 european"]
    assert record.best(2, ZEN) is None


def test_the_games_played_longest_ago_make_room_but_never_the_usual_one():
    games = [read_game({"reshuffle_below": f"{share}%"}) for share in range(25, 40)]
    card = card_for(1, USUAL_GAME)
    cards = [replace(card, id=str(at), finished_at=at, game=game) for at, game in enumerate(games)]
    assert [each.game for each in Record().adding((), cards).scorecards] == [USUAL_GAME, *games[-GAMES_KEPT:]]


def test_what_was_stored_without_a_game_opens_in_the_usual_one():
    shoe_try = replace(play_out(2), generated=())
    record = Record(("shoe",), (scorecard(shoe_try, LocalOdds, now=0),))
    old_try, old_record = json.loads(SHOE_TRY.encode(shoe_try)), json.loads(RECORD.encode(record))
    del old_try["game"], old_try["generated"], old_record["scorecards"][0]["game"]
    assert (SHOE_TRY.decode(json.dumps(old_try)), RECORD.decode(json.dumps(old_record))) == (shoe_try, record)


@pytest.fixture(scope="module")
def ada(server):
    return Contestant(server).start(3, game=ZEN.link).finish()


def test_the_list_is_named_before_the_first_deal_and_on_the_scorecard(server, ada):
    ben, generated = Contestant(server), "Worked out for these rules and Zen"
    assert generated in ben.get("/challenge?rules=two-decks&system=zen").text
    assert generated in ben.start(3, game=ZEN.link).get("/challenge/shoe").text
    assert generated in ada.scorecard()
    assert "Published list" in Contestant(server).start(3).get("/challenge/shoe").text


def test_the_ramp_names_a_bet_for_every_count(server):
    page = Contestant(server).get("/challenge?system=zen").text
    assert re.findall("<td>(.*?)</td>", page)[:5] == ["≤ +3", "+4", "≥ +5", "≥ +7", "≥ +9"]


def test_a_link_deals_a_friend_the_same_shoe_in_the_same_game(server, ada):
    link, ben = urlsplit(ada.link()), Contestant(server)
    page, shoe = ben.get(f"{link.path}?{link.query}").text, dict(parse_qsl(link.query))["shoe"]
    game = json.loads(re.search("data-game='(.*?)'", page)[1])
    assert "A friend sent you a shoe" in page
    assert ben.start(3, shoe=shoe, game=game).finish().screen["view"] == ada.screen["view"]
    assert "You have played this shoe" in ada.get(f"{link.path}?{link.query}").text


def test_the_next_drill_has_the_same_rules_and_system(server, ada):
    query = re.search(r'href="/drills\?(.*?)"', ada.scorecard())[1]
    setup = Learner(server, dict(parse_qsl(query))["drill"]).setup_at(query)
    assert (setup["rules"]["decks"], setup["rules"]["hit_soft_17"]) == (2, True)
    assert setup["options"]["system"] == "zen"


def test_the_usual_game_keeps_its_own_bests_and_leads_to_the_others(ada):
    usual = html.unescape(ada.get("/challenge").text)
    assert "First score" not in usual
    assert "First score" in ada.get(re.search(r'<li><a href="(/challenge\?.*?)"', usual)[1]).text


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("reshuffle_below", "1", "A shuffling machine"),
        ("reshuffle_below", "76%", "at most 75% left"),
        ("system", "wong", "hi-opt-1"),
        ("decks", "9", "Decks"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_its_reason(server, name, value, words):
    ben = Contestant(server)
    page = ben.get(f"/challenge?{name}={value.replace('%', '%25')}")
    assert (page.status, words in page.text) == (400, True)
    assert "error" in ben.call("game", game={name: value})
    assert "error" in ben.call("start", level=1, game={name: value})
