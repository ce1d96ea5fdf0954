"""Which of a browser's tables a page opens."""

import re

import pytest
from sqlalchemy import update

from webapp.store import schema


def table_in(response):
    return re.search(r'data-table="(\w*)"', response.text)[1]


def let_a_day_pass(me):
    for column in schema.log.c.played_at, schema.seats.c.taken_at:
        earlier = update(column.table).values({column: column - 25 * 3600})
        me.lobby.store.database.write(lambda connection, change=earlier: connection.execute(change))


@pytest.mark.parametrize("query", ["decks=2", "decks=2&fbclid=x&lang=de", "decks=2&seed=b"])
def test_rules_in_a_link_to_the_home_page_open_a_table_beside_ones_own(me, query):
    home, store = me.sit(home=True).play("bet"), me.lobby.store
    before = store.load(home.id)
    linked = table_in(me.client.get(f"/?{query}", follow_redirects=True))

    assert store.load(linked).table.rules.decks == 2
    assert (table_in(me.client.get("/")), store.load(home.id)) == (home.id, before)


@pytest.mark.parametrize("query", ["fbclid=x", "lang=de", "igshid=x&mc_cid=y"])
def test_a_link_with_nothing_for_the_table_is_the_home_page(me, query):
    home = me.sit(home=True)
    assert table_in(me.client.get(f"/?{query}")) == home.id


def test_a_misspelt_rule_on_the_home_page_is_named(me):
    response = me.client.get("/?deck=2")
    assert (response.status_code, "decks" in response.text) == (400, True)


def test_history_opens_the_table_that_was_played_last(me):
    home, linked = me.sit(home=True, stack=("10S", "9D", "10H", "9C")), me.sit()
    assert table_in(me.client.get("/history")) == home.id
    for sitting, move in (home, "bet"), (linked, "bet"), (home, "stand"):
        let_a_day_pass(me)
        sitting.play(move)
        me.sit()
        assert table_in(me.client.get("/history")) == sitting.id


def test_the_home_page_offers_a_friends_table_for_a_day_and_the_friends_page_for_good(me):
    table_id = me.client.post("/api/page/friends", json={"name": "Ann"}).json["page"].split("/")[-1]
    assert table_id in me.client.get("/").text
    let_a_day_pass(me)
    assert table_id not in me.client.get("/").text
    assert table_id in me.client.get("/friends").text
