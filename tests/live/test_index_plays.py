"""Grading by a generated list: the wait for it, what is stored, and the history."""

import gevent
import pytest
from sqlalchemy import func, update

from tests.support.coaching import LocalLists
from tests.support.histories import Browser, RoughOdds, Sitting
from tests.support.servers import heard
from webapp.coach.moves import DECISION
from webapp.engine.cards import DECK, TEN, card_value
from webapp.engine.rules import DEFAULT_RULES, read_rules
from webapp.live import roll_call
from webapp.live.lobby import Lobby, NewTable
from webapp.live.messages import Explanations, IndexPlays, Outlook
from webapp.live.seats import Watcher
from webapp.live.settings import SETTINGS, Settings
from webapp.odds.indices import INSURANCE, IndexList, IndexPlay
from webapp.odds.published_indices import published_list
from webapp.store.reviews import ReviewStore
from webapp.store.schema import reviews

# KO starts six decks at -20, and stands at -21 with these three cards seen.
SIXTEEN = "10S 10D 6H 7C"
PLAYS = (IndexPlay("hard 16", 10, -21, "stand", "hit"), IndexPlay(INSURANCE, 1, 3, "insure", "decline"))
BY_KO = Settings(coach="after", standard="index", system="ko")
KO_LIST = "Worked out for these rules and KO"


class Lists:
    """One is there once the test says so, or once the server has asked for it."""

    def __init__(self):
        self.made, self.started, self.plays = set(), [], PLAYS
        self.for_programs = self

    def if_ready(self, rules, system):
        made = IndexList(system, self.plays) if (rules, system) in self.made else None
        return published_list(rules, system) or made

    def progress(self, *game):
        self.started.append(game)
        self.made.add(game)
        return 1.0


class Page(Sitting):
    def __init__(self, lobby, table_id, seat=0):
        self.id, self.hung_up, self.said = table_id, False, {}
        self.table = lobby.running(lobby.store.find(table_id))
        self.watcher = Watcher(seat, self._hear, lambda: None, is_a_page=True)
        self.table.watch(self.watcher)

    def _hear(self, message):
        super()._hear(message)
        self.said[type(message)] = message

    def last(self, kind):
        """Once every coach at the table has had its say."""
        coaches = [seat.coach for seat in self.table._audience.seats.values()]
        parts = [part for coach in coaches for part in (coach._advice, coach._outlook, coach._lists)]
        while any(part.is_running for part in parts):
            gevent.sleep(0.001)
        return self.said[kind]


@pytest.fixture
def lists(monkeypatch):
    monkeypatch.setattr(RoughOdds, "indices", Lists())
    return RoughOdds.indices


@pytest.fixture
def me(store, lists):
    return Browser(Lobby(store, RoughOdds))


def page(me, stack=SIXTEEN, settings=BY_KO, **wishes):
    wanted = NewTable(settings=settings, stack=tuple(stack.split()), **wishes)
    return Page(me.lobby, me.lobby.open_table(wanted, me.owner))


def replayed(me, table, number=1):
    me.history(table.id)
    return [move for move in me.ask(f"{table.id}/rounds/{number}")["replay"]["moves"] if move["explanation"]]


def test_play_goes_on_without_the_list_and_is_graded_once_it_is_there(me, lists):
    table = page(me, f"{SIXTEEN} KS").play("bet hit")
    said, outlook = table.last(Explanations), table.last(Outlook)
    assert (said.review, said.waiting, outlook.ungraded, outlook.summary.decisions) == (None, True, 1, 0)
    assert table.last(IndexPlays).awaited == (DEFAULT_RULES, "ko")

    lists.made.add((DEFAULT_RULES, "ko"))
    said, outlook = table.send("make_list").last(Explanations), table.last(Outlook)
    assert (said.review.advised, said.review.verdict, said.waiting) == ("stand", "mistake", False)
    assert (outlook.ungraded, outlook.summary.decisions, outlook.summary.mistakes) == (0, 1, 1)
    assert (table.last(IndexPlays).awaited, str(said.index_list)) == (None, KO_LIST)
    assert lists.started == []


def test_a_list_that_the_page_had_made_on_another_machine_is_made_here_too(me, lists):
    table = page(me).play("bet stand")
    assert table.last(Explanations).waiting
    assert table.send("make_list").last(Explanations).review.verdict == "right"
    assert lists.started == [(DEFAULT_RULES, "ko")]


def test_the_history_goes_on_without_a_waiting_play_and_takes_it_up_later(me, lists):
    table = page(me, f"{SIXTEEN} KS {SIXTEEN}").play("bet hit")
    table.send("set_settings", settings={"standard": "basic"}).play("bet stand")
    assert (table.last(Outlook).summary.decisions, table.last(Outlook).ungraded) == (1, 1)

    def rounds():
        assert me.history(table.id)["catching_up"] is None
        listed = me.ask(f"{table.id}/rounds")["rounds"]
        return [(len(each["marks"]), each["ungraded"], each["standing"]["decisions"]) for each in listed]

    assert rounds() == rounds() == [(1, 0, 1), (0, 1, 0)]
    assert replayed(me, table) == []
    lists.made.add((DEFAULT_RULES, "ko"))
    assert rounds() == [(1, 0, 2), (1, 0, 1)]
    assert sum(cell["decisions"] for cell in me.history(table.id)["cells"]) == 2
    assert lists.started == []


@pytest.mark.parametrize("hidden", [False, True])
def test_a_replay_needs_no_list_and_keeps_a_hidden_count(me, lists, hidden):
    lists.made.add((DEFAULT_RULES, "ko"))
    table = page(me, f"{SIXTEEN} KS").send("set_settings", settings={"hide_count": hidden}).play("bet hit")
    table.last(Outlook)
    lists.made.clear()

    [move] = replayed(me, table)
    assert (move["explanation"]["verdict"], move["index_list"]) == ("mistake", KO_LIST)
    assert move["explanation"]["reasons"] == [
        "The index: stand at a running count of −21 or above. Below that, hit.",
        "The count has reached the index." if hidden else "The running count is −21.",
    ]
    assert me.ask(f"{table.id}/rounds")["rounds"][0]["marks"][0]["indexed"] is None
    assert lists.started == []


@pytest.mark.parametrize("settings", [{"standard": "basic"}, {"standard": "exact"}, {"hide_count": True}])
def test_another_standard_starts_no_list_and_stores_the_same_with_one(me, lists, settings):
    def stored():
        table = page(me, f"{SIXTEEN} KS", Settings(coach="before", system="ko", **settings), seed="1")
        assert not table.play("bet hit").last(Explanations).waiting
        table.table.unwatch(table.watcher)
        table.last(Outlook)
        books = ReviewStore(me.lobby.store.database, table.id)
        return books.between(1, 9), books.totals(0)

    without = stored()
    lists.made.add((DEFAULT_RULES, "ko"))
    assert stored() == without
    assert without[1]["decisions"] == 1
    assert lists.started == []


def test_a_play_keeps_its_own_list_after_a_change_of_system_or_depth(me, lists):
    table = page(me, f"{SIXTEEN} KS").play("bet hit")
    table.send("set_settings", settings={"system": "zen"}).send("set_rules", rules={"reshuffle_below": 0.5})
    for game in (read_rules({"reshuffle_below": 0.5}), "zen"), (DEFAULT_RULES, "ko"):
        assert table.last(IndexPlays).awaited == game
        lists.made.add(game)
        table.send("make_list")
    said = table.last(Explanations)
    assert (said.review.verdict, str(said.index_list)) == ("mistake", KO_LIST)
    assert str(table.last(IndexPlays).name) == "Worked out for these rules and Zen"


def test_a_friend_is_graded_behind_any_number_of_waiting_plays(me, lists, monkeypatch):
    monkeypatch.setattr(roll_call, "CALL_SECONDS", 0.01)
    tens = " ".join([card for card in DECK if card_value(card) == TEN] * 8)
    host = page(me, tens, rules=read_rules({"decks": 8}), name="Ada", turn_seconds=60)
    host.table.join("friend", "Bo", SETTINGS.encode(Settings(coach="after")))
    friend = Page(me.lobby, host.id, 1)
    for _ in range(21):
        for action in ("bet", "stand"):
            host.play(action)
            friend.play(action)
    assert (host.last(Outlook).ungraded, host.last(Outlook).summary.rounds) == (21, 21)
    assert (friend.last(Outlook).ungraded, friend.last(Outlook).summary.decisions) == (0, 21)
    assert not friend.last(Explanations).waiting
    assert IndexPlays not in friend.said
    for each in (host, friend):
        each.table.unwatch(each.watcher)
    host.table._audience.roll_call._calling.join()


@pytest.mark.parametrize(
    ("system", "tags"),
    [("hi-lo", 3), ("hi-opt-1", 3), ("hi-opt-2", 6), ("omega-2", 7), ("zen", 7), ("halves", 4)],
)
def test_a_balanced_system_goes_by_its_own_true_count(me, lists, system, tags):
    lists.made.add((rules := read_rules({"decks": 1}), system))
    table = page(me, "5S 4D 6H 7C 7S", rules=rules).send("set_settings", settings={"system": system})
    table.play("bet hit stand").last(Outlook)
    [last] = ReviewStore(me.lobby.store.database, table.id).latest(0, "decision", 1)
    decision = DECISION.decode(last.move)
    # The hole card is the one of the five that is not seen.
    assert (decision.system, decision.count) == (system, pytest.approx(tags * 52 / 48))


@pytest.mark.parametrize(("system", "count"), [("ko", -21), ("red-7", -13)])
def test_a_shuffling_machine_starts_the_running_count_again_every_round(me, lists, system, count):
    lists.made.add((rules := read_rules({"reshuffle_below": 1}), system))
    table = page(me, rules=rules, seed="1").send("set_settings", settings={"system": system})
    assert str(table.play("bet stand").last(Explanations).review.reasons[1]).endswith(f"−{-count}.")
    assert table.state.view.count.running == count + 1


@pytest.mark.parametrize(("index", "advised"), [(-21, "surrender"), (-20, "split")])
def test_any_two_plays_may_meet_at_an_index(me, lists, index, advised):
    lists.plays = (IndexPlay("pair 8", 10, index, "surrender", "split"),)
    lists.made.add((rules := read_rules({"surrender": "late"}), "ko"))
    table = page(me, "8S 10D 8H 7C", rules=rules).send("set_settings", settings={"coach": "before"})
    advice = table.play("bet").last(Explanations).advice
    rule = f"The index: surrender at a running count of −{-index} or above. Below that, split."
    assert (advice.advised, str(advice.reasons[0])) == (advised, rule)


def test_a_decision_from_before_generated_lists_replays_by_the_published_one(me):
    table = page(me, f"{SIXTEEN} KS", Settings(coach="after", standard="index")).play("bet stand")
    table.last(Outlook)
    before, database = replayed(me, table), me.lobby.store.database
    move, mark = func.json_remove(reviews.c.move, "$.system"), func.json_remove(reviews.c.mark, "$.indexed")
    database.write(lambda connection: connection.execute(update(reviews).values(move=move, mark=mark)))

    assert replayed(me, table) == before
    assert (before[0]["explanation"]["verdict"], before[0]["explanation"]["by_index"]) == ("mistake", True)


def test_a_page_with_the_coach_off_still_hears_of_its_list(me):
    table = page(me).send("set_settings", settings={"coach": "off", "system": "hi-lo"})
    said = table.last(IndexPlays)
    assert (str(said.name), said.awaited) == ("Published list for Hi-Lo: the Illustrious 18 and Fab 4", None)


@pytest.mark.parametrize("reached", [False, True])
def test_a_program_is_graded_by_the_generated_list_and_insures_with_no_hole_card(server, reached):
    european = {"hole_card": "none", "double_on": "9-11", "resplit_aces": True}
    index = LocalLists.in_force(read_rules(european), "hi-lo").insurance.index
    # Each round shows five low cards, and is worth a little under one true count.
    rounds = ["5S 6D 6H 5C 6S", "4S 6C 4H 5D 6H", "2S 5H 2H 6D 6C", "3S 5S 3H 6S 6D", "2D 4D 3D 4C 4H 5C"]
    low = rounds if reached else rounds[:1]
    player = server.sit(stack=" ".join([*low, "9S AD 7H 9C"]), coach=True, rules=european)
    player.send("set_settings", settings={"standard": "index"})
    said = heard(player.play("bet stand " * len(low) + "bet"), "odds")

    assert (player.view["count"]["true"] >= index) is reached
    assert (said["advice"]["advised"], said["advice"]["by_index"]) == (
        "insure" if reached else "decline",
        True,
    )
    assert (said["standard"], said["index_list"]) == ("index", "Worked out for these rules and Hi-Lo")
    assert heard(player, "outlook")["summary"]["decisions"] == len(low)
    assert "index_plays" not in {message["type"] for message in player.heard}
