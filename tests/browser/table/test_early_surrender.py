from playwright.sync_api import expect


def test_half_comes_back_from_a_blackjack_and_insurance_still_pays(visit):
    table = visit("/play?hole_card=none&surrender=early&stack=10S+AD+6H+KC").keys("Enter i r")
    expect(table.find(".hands .result")).to_have_text("Surrendered −5")
    expect(table.chips).to_have_text("1,005")
    expect(table.find(".terms")).to_contain_text("Early surrender")


def test_where_an_ace_bars_it_the_button_says_why(visit):
    table = visit("/play?hole_card=none&surrender=early-ten&stack=10S+AD+6H").keys("Enter n")
    expect(table.button("Hit")).to_be_enabled()
    expect(table.keys("r").notice).to_have_text("This table does not allow surrender against an ace.")


def test_the_longest_rule_stays_on_the_felt_in_german(visit):
    table = visit("/play?hole_card=none&surrender=early-ten&lang=de").ready()
    expect(table.find(".terms")).to_contain_text("nicht gegen ein Ass")
    assert table.spilt_words() == []
