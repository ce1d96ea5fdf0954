import html

import pytest

from tests.support.histories import Sitting
from tests.support.servers import soft17

SHARE = "must be from 10% to 100% (written 0.1 to 1)"
CHIPS = "must be whole chips from 1 to 1,000,000,000 (written in hundredths: 500 for 5 chips)"


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/play?reshuffle_below=25", f'"Shuffle below (% left)" (reshuffle_below) {SHARE}, not "25".'),
        ("/drills?reshuffle_below=5%25", f'{SHARE}, not "5%".'),
        ("/friends?min_bet=5", f'"Table minimum" (min_bet) {CHIPS}, not "5".'),
        ("/class?min_bet=60000", "the table minimum is 600, which is above the maximum of 500."),
        ("/strategy?max_hands=5", '"Split to" (max_hands) must be a whole number from 1 to 4, not "5".'),
        ("/lab?experiment=compare&b.sit_out_below=x", 'B: "Sit out below a count of" (b.sit_out_below) must'),
        ("/lab?experiment=compare&rounds=5", '>"Rounds each" (rounds) must be a whole number from 1,000'),
    ],
)
def test_a_link_is_refused_in_the_forms_words_with_its_own_key(me, link, said):
    page = me.client.get(link)
    assert page.status_code == 400
    assert said in html.unescape(page.text)


def test_a_link_may_give_the_share_in_percent_as_the_form_does(me):
    table_id = me.client.get("/play?reshuffle_below=57%").location.removeprefix("/table/")
    assert Sitting(me.lobby, table_id).state.view.rules.reshuffle_below == 0.57


def test_a_program_is_told_the_key_under_the_same_code(me):
    error = me.client.post("/api/v1/tables", json={"rules": {"max_bet": 150}}).json["error"]
    assert error == {"code": "bad_rule", "message": f'"Table maximum" (max_bet) {CHIPS}, not "150".'}


def test_a_unit_is_refused_in_chips_as_it_was_typed(server):
    refused = server.sit().send("set_settings", settings={"unit": 2_000_000_000 * 100})
    assert (refused["code"], refused["message"]) == (
        "bad_message",
        '"Chips in a unit" (unit) must be a whole number from 1 to 1,000,000,000, not "2000000000".',
    )


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("edge --reshuffle-below 25", f"(--reshuffle-below) {SHARE}"),
        ("simulate --sit-out-below 99", "(--sit-out-below) must be a whole number from -60 to 60"),
    ],
)
def test_a_command_names_the_flag(command, said):
    assert said in soft17(*command.split()).stderr
