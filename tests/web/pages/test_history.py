"""What the history's routes say about a stored game."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, select, update

from tests.support.histories import Browser, RoughOdds, Sitting, open_lobby
from tests.support.servers import ROOT
from webapp.engine.notation import parse_cards
from webapp.engine.rules import Rules
from webapp.history import indexer
from webapp.jobs.worker import WorkerError
from webapp.live.roll_call import RollCall
from webapp.live.settings import Settings
from webapp.store import schema
from webapp.store.reviews import ReviewStore
from webapp.web.pages import history

SOFT_18_V_9, HARD_20_V_6 = "AS 9D 7H 10C", "10S 6D KH QC 9C"


def cards(*rounds):
    return parse_cards(" ".join(rounds), 6)


def replay(me, table, number, **body):
    me.history(table.id)
    return me.ask(f"{table.id}/rounds/{number}", **body)["replay"]


def exported(me, table, query="", **dialect):
    text = me.client.get(f"/history/{table.id}/rounds.csv{query}").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), **dialect))


def test_mistakes_are_counted_in_their_cells(me):
    table = me.sit(stack=cards(SOFT_18_V_9, HARD_20_V_6, "8S AD 8H 9C")).play(
        "bet stand bet stand bet insure stand"
    )
    shown = me.history(table.id)
    assert {(cell["hand"], cell["up"]): cell["mistakes"] for cell in shown["cells"]} == {
        ("soft 18", "9"): 1,
        ("pair T", "6"): 0,
        ("insurance", "A"): 1,
        ("pair 8", "A"): 1,
    }
    assert [(at, so_far["decisions"], so_far["mistakes"]) for at, so_far in shown["over_time"]] == [
        (1, 1, 1),
        (2, 2, 1),
        (3, 4, 3),
    ]
    assert [played["net"] for played in me.ask(f"{table.id}/rounds")["rounds"]] == [-1500, 1000, -1000]


def test_a_rebuy_is_not_a_win(me):
    table = me.sit(stack=cards(SOFT_18_V_9, HARD_20_V_6), chips=1000).play("bet stand rebuy bet stand")
    assert [(row["chips"], row["bought"], row["result"]) for row in exported(me, table)] == [
        ("0", "10", "-10"),
        ("20", "20", "0"),
    ]


def test_the_list_the_replay_and_the_export_follow_each_spot(me):
    table = me.sit(stack=cards("9S AH 10S AD 9H KH 6H 7C 10H 8H")).send("bet", amounts=(1000, 2000, 3000))
    table.play("decline split stand stand stand")
    [row], shown = exported(me, table), replay(me, table, 1)
    assert {name: row[name] for name in ("bet", "net", "cards", "plays", *list(row)[-9:])} == {
        "bet": "60",
        "net": "0",
        "cards": "9S 10H | 9H 8H | AH KH | 10S 6H",
        "plays": "decline | split | stand | stand | stand",
        "spots": "3",
        "hand_spots": "1 | 1 | 2 | 3",
        "play_spots": "all | 1 | 1 | 1 | 3",
        **{"bet_1": "10", "net_1": "0", "bet_2": "20", "net_2": "30", "bet_3": "30", "net_3": "-30"},
    }
    assert [hand["spot"] for hand in shown["round"]["hands"]] == [0, 0, 1, 2]
    assert [move["explanation"]["spot"] for move in shown["moves"][1:]] == [None, 0, 0, 0, 2]


def test_the_export_has_the_spots_columns_once_any_round_had_several(me):
    table = me.sit(stack=cards(HARD_20_V_6, "10S 9S 7D 9H 8H 10C", HARD_20_V_6)).play("bet stand")
    assert "spots" not in exported(me, table)[0]
    table.send("bet", amounts=(1000, 2000)).play("stand stand bet stand")
    assert [(row["spots"], row["bet_2"]) for row in exported(me, table)] == [
        ("1", ""),
        ("2", "20"),
        ("1", ""),
    ]


def test_rounds_that_were_sat_out_are_passed_over(me):
    table = me.sit(seed="1").send("set_bots", bots=2)
    for number in 2, 4:
        table.play("sit_out").play_until(lambda view, number=number: view.round == number)
    rows = exported(me, table.play("sit_out"))
    assert [row["round"] for row in rows] == ["2", "4"]
    assert [(at, so_far["rounds"]) for at, so_far in me.history(table.id)["over_time"]] == [(2, 1), (4, 2)]
    assert [replay(me, table, 2)[way] for way in ("previous", "next")] == [None, 4]
    assert me.client.post(f"/api/page/history/{table.id}/rounds/3").json["error"]["code"] == "no_such_round"


def test_a_friend_who_sat_out_and_then_bet_is_graded_on_the_bet(me, lobby, monkeypatch):
    monkeypatch.setattr(RollCall, "arrive", lambda *_: None)
    table = me.sit(
        stack=cards("10S 10H 7D KS KH 10C"), turn_seconds=0, settings=Settings(coach="after", ramp="0:1")
    )
    for name in "Bo", "Cy":
        table.table.join(Browser(lobby).owner, name, "{}")
    first, second = (Sitting(lobby, table.id, seat) for seat in (1, 2))
    first.play("bet")
    table.play("sit_out").play("bet", bet=2000)
    second.play("sit_out")
    table.play("stand")
    first.play("stand")
    assert (replay(me, table, 1)["bet"]["chosen"], exported(me, table)[0]["ramp_bet"]) == (2000, "10")


def test_a_round_in_play_is_nowhere(me):
    table = me.sit(stack=cards(HARD_20_V_6, SOFT_18_V_9)).play("bet stand bet")
    assert len(me.history(table.id)["over_time"]) == len(exported(me, table)) == 1
    for number in 0, 2, 10**30:
        refused = me.client.post(f"/api/page/history/{table.id}/rounds/{number}")
        assert refused.json["error"]["code"] == "no_such_round"


def test_a_replay_does_not_depend_on_cards_that_were_never_shown(me):
    told = []
    for seed, undealt in ("1", "2C 3C"), ("2", "KD AD"):
        table = me.sit(stack=cards(SOFT_18_V_9, undealt), seed=seed).play("bet stand")
        told.append(replay(me, table, 1))
        del told[-1]["round"]["played_at"]
    assert told[0] == told[1]
    assert told[0]["moves"][1]["view"]["dealer"]["cards"] == ["9D", None]


def test_a_replay_keeps_the_system_standard_and_ramp_of_its_time(me):
    table = me.sit(
        stack=cards(SOFT_18_V_9),
        settings=Settings(coach="after", system="ko", ramp="1:1,2:2", standard="exact"),
    )
    table.play("bet stand", bet=2000).send(
        "set_settings", settings={"system": "zen", "standard": "basic", "ramp": ""}
    )
    shown = replay(me, table, 1)
    assert shown["moves"][0]["view"]["count"] == {"running": -20, "true": None}
    assert (shown["bet"]["advised"], shown["bet"]["verdict"]) == (1000, "mistake")
    decision = shown["moves"][1]
    assert (decision["standard"], decision["explanation"]["verdict"]) == ("exact", "mistake")
    assert decision["explanation"]["cost"] == shown["round"]["marks"][0]["cost"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [Rules(decks=2, surrender="late"), Rules(decks=2, surrender="early", hole_card="none")]
)
def test_every_round_replays_as_it_was_played_among_bots(me, rules):
    table, played = me.sit(seed="3", rules=rules).send("set_bots", bots=6), {}
    for number in range(1, 31):
        table.play_until(lambda view, number=number: view.round == number)
        played[number] = table.state.view
    for number, view in played.items():
        shown = replay(me, table, number)
        steps = [step for move in shown["moves"] for step in move["steps"]]
        seats = {seat: after for step in steps for seat, after in step["seats"].items()}
        assert [[tuple(hand["cards"]) for hand in seats[str(at)]["hands"]] for at in range(7)] == [
            [hand.cards for hand in seat.hands] for seat in view.seats
        ]
        assert (steps[-1]["kind"], shown["round"]["standing"]["chips"]) == ("discard", view.seats[0].chips)
        explanations = [move["explanation"] for move in shown["moves"] if move["explanation"]]
        assert [explanation["verdict"] for explanation in explanations] == [
            mark["verdict"] for mark in shown["round"]["marks"]
        ]


@pytest.mark.parametrize("mistakes", [False, True])
def test_the_pages_hold_each_round_once_in_both_directions(me, mistakes):
    table = me.sit(seed="1").play_until(lambda view: view.round == 35)
    wanted = [int(row["round"]) for row in exported(me, table) if not mistakes or row["mistakes"] != "0"]
    pages = [me.ask(f"{table.id}/rounds", mistakes=mistakes)]
    while before := pages[-1]["older"]:
        pages.append(me.ask(f"{table.id}/rounds", mistakes=mistakes, before=before))
    assert [played["number"] for page in pages for played in page["rounds"]] == wanted[::-1]
    assert pages[0]["newer"] is None
    assert me.ask(f"{table.id}/rounds", mistakes=mistakes, before=pages[-1]["newer"]) == pages[-2]
    shown = replay(me, table, wanted[5], mistakes=mistakes)
    assert (shown["previous"], shown["next"]) == (wanted[4], wanted[6])


def test_the_own_game_comes_first_and_then_the_newest(me):
    ids = [me.sit(home=at == 3).id for at in range(15)]
    pages = [me.ask("tables")]
    while older := pages[-1]["older"]:
        pages.append(me.ask("tables", older_than=older))
    assert [table["id"] for page in pages for table in page["tables"]] == [ids.pop(3), *ids[::-1]]


def test_nobody_else_sees_any_of_it(me, lobby):
    table, other = me.sit(stack=cards(SOFT_18_V_9)).play("bet stand"), Browser(lobby)
    assert other.ask("tables", older_than=table.id)["tables"] == []
    for path in "", "/rounds/1", "/rounds.csv":
        assert other.client.get(f"/history/{table.id}{path}").status_code == 403
    for path in "", "/rounds", "/rounds/1":
        assert other.client.post(f"/api/page/history/{table.id}{path}").status_code == 403


def test_a_table_without_a_coach_has_rounds_and_no_grades(me):
    table = me.sit(stack=cards(SOFT_18_V_9), settings=Settings()).play("bet stand")
    assert [move["explanation"] for move in replay(me, table, 1)["moves"]] == [None, None]


def test_the_export_suits_a_spreadsheet(me):
    rules = Rules(blackjack_pays="6:5", double_on="9-11")
    table = me.sit(seed="1", rules=rules, stack=cards("AS 9D KH 10C")).play("bet", bet=100)
    table.play_until(lambda view: view.round == 30)
    response = me.client.get(f"/history/{table.id}/rounds.csv")
    assert response.is_streamed
    assert response.data.startswith(b"\xef\xbb\xbfround,")
    assert response.data.count(b"\r\n") == response.data.count(b"\n") == 31
    rows = exported(me, table)
    number, words, cards_held = r"-?\d+(\.\d+)?", r"[a-z].*", r"((10|[2-9JQKA])[CDHS][ |]*)+"
    for name, cell in (item for row in rows for item in row.items()):
        allowed = r"[\d-]+T[\d:]+Z" if name == "time" else f"|{number}|{words}|{cards_held}"
        assert re.fullmatch(allowed, cell)
        assert cell != "-0"
    assert sum(float(row["net"]) for row in rows) == pytest.approx(float(rows[-1]["result"]))
    assert (rows[0]["net"], rows[0]["rules"]) == ("1.2", "double_on=9-11&blackjack_pays=6:5")
    assert exported(me, table, "?decimal=comma", delimiter=";")[0]["net"] == "1,2"


@pytest.mark.parametrize("spoil", [delete(schema.bookmarks), update(schema.bookmarks).values(version="old")])
def test_the_index_is_only_a_cache(me, lobby, spoil):
    table = me.sit(seed="1").play_until(lambda view: view.round == 30)
    before = me.history(table.id), exported(me, table)
    lobby.store.database.write(lambda connection: connection.execute(spoil))
    assert (me.history(table.id), exported(me, table)) == before


def test_the_index_keeps_up_with_play_and_the_page_says_when_it_has_not(me, lobby, monkeypatch):
    table = me.sit(seed="1").play_until(lambda view: view.round == 90)
    assert lobby.store.database.read(select(schema.rounds))
    me.history(table.id)
    monkeypatch.setattr(indexer, "PAUSE_SECONDS", history._PATIENCE_SECONDS)
    table.play_until(lambda view: view.round == 91)
    assert me.ask(table.id)["catching_up"] == [90, 91]
    monkeypatch.undo()
    assert me.history(table.id)["catching_up"] is None


def test_a_failed_worker_is_reported_and_tried_again(me, monkeypatch):
    def fail(*question):
        raise WorkerError

    monkeypatch.setattr(RoughOdds, "hand", fail)
    table = me.sit(stack=cards(SOFT_18_V_9)).play("bet stand")
    assert me.client.get(f"/history/{table.id}/rounds.csv").status_code == 503
    monkeypatch.undo()
    assert exported(me, table)[0]["grades"] == "mistake"


def test_a_game_in_the_oldest_format_is_whole_and_keeps_its_edges(tmp_path):
    dump = ROOT / "tests/data/stored/0008.sql"
    stored = json.loads(dump.with_suffix(".json").read_text("utf-8"))
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    with open_lobby(tmp_path / "soft17.db") as lobby:
        me, table_id = Browser(lobby, stored["table"]["token"]), stored["table"]["id"]
        over_time = me.history(table_id)["over_time"]
        assert [number for number, _ in over_time] == [1]
        assert (over_time[-1][1]["decisions"], over_time[-1][1]["mistakes"]) == (4, 1)
        assert me.ask(f"{table_id}/rounds/1")["replay"]["moves"][1]["explanation"]["chosen"] == "split"
        books = ReviewStore(lobby.store.database, table_id)
        assert books.totals(0)["index.mistakes"] == 1
        assert books.latest(0, "bet", 2)[-1].edge == 0.0018307333920158306
