import pytest
from msgspec.structs import replace

from tests.support.coaching import LocalOdds
from tests.support.games import play, random_game, sit_down, with_cards_left
from webapp.coach.explanations import explain
from webapp.coach.figures import figures_of
from webapp.coach.moves import Decision, next_move
from webapp.engine.view import unseen_composition
from webapp.odds.published_indices import published_list

RICH_IN_TENS = (10, 4, 4, 4, 4, 4, 10, 10, 10, 60)


def taught(game, chosen=None, standard="basic", **changes):
    decision = replace(next_move(game.view, unseen_composition(game.table)), chosen=chosen, **changes)
    return explain(decision, figures_of(decision, LocalOdds, published_list(decision.rules)), standard)


def words(said):
    return " ".join(map(str, said.reasons))


def test_a_mistake_is_priced_in_chips():
    said = taught(play("AS 9D 7H 10C", bet=50), "stand")
    assert (said.advised, said.verdict) == ("hit", "mistake")
    assert said.cost == pytest.approx(5000 * (said.ev["hit"] - said.ev["stand"]))
    assert said.cost == pytest.approx(421, abs=1)


@pytest.mark.parametrize(("stack", "advice"), [("AS 2D 7H 10C", "double"), ("10S 10D 6H 7C", "hit")])
def test_a_near_tie_is_no_mistake(stack, advice):
    said = taught(play(stack, hit_soft_17=True), "stand")
    assert (said.advised, said.verdict, said.cost) == (advice, "close", 0)


def test_the_reason_is_for_the_play_that_was_graded_right():
    game = play("10S 10D 6H 7C")
    assert "but standing loses" in words(taught(game, "hit", unseen=RICH_IN_TENS))
    assert "stand, and the dealer busts" in words(taught(game, "stand", unseen=RICH_IN_TENS))


def test_a_double_that_this_shoe_spoils_is_not_said_to_win():
    said = taught(play("5S 9D 6H 7C"), "double", unseen=(20, 20, 20, 20, 20, 0, 0, 2, 2, 2))
    assert said.verdict == "right"
    assert said.ev["double"] < 0
    assert words(said).startswith("Over all the cards that a full shoe may bring")


def test_an_exact_tie_goes_to_basic_strategy_and_is_called_a_tie():
    game = play("9S QD 4H 7C", surrender="late")
    said = taught(game, standard="exact", unseen=(0, 1, 1, 0, 1, 2, 1, 1, 2, 5))
    assert (said.advised, said.disagreement) == ("hit", None)
    assert "worth exactly the same" in words(said)


def test_without_a_hole_card_the_risk_to_a_second_bet_is_named():
    assert "a dealer blackjack would take" in words(taught(play("5S KD 6H", hole_card="none"), "double"))


@pytest.mark.parametrize(
    ("stack", "actions", "chance"), [("2S AD 3H", "decline", 96 / 309), ("8S KD 8H", "", 24 / 309)]
)
def test_early_surrender_is_explained_by_the_blackjack_that_it_escapes(stack, actions, chance):
    said = taught(play(stack, actions, hole_card="none", surrender="early"), "hit")
    assert (said.advised, said.ev["surrender"]) == ("surrender", -0.5)
    assert words(said) == (
        "Played on, this hand loses more than half its bet on average, so half is cheaper. "
        f"The dealer gets a blackjack {chance:.0%} of the time, and half comes back even then."
    )


def test_no_blackjack_is_spoken_of_where_the_dealer_can_get_none():
    early, no_aces = {"hole_card": "none", "surrender": "early"}, (0, *RICH_IN_TENS[1:])
    for said in (
        taught(play("10S KD 6H 7C", surrender="late")),
        taught(play("10S 9D 6H", **early)),
        taught(play("10S KD 6H", **early), "double", "exact", unseen=no_aces),
    ):
        assert said.advised == "surrender"
        assert "blackjack" not in words(said)


def test_a_hole_card_is_not_pooled_with_a_refilled_shoe():
    game = sit_down("2S 9D 2H 8C 2D 2C 3S", decks=1, reshuffle_below=0.1)
    with_cards_left(game, 6).bet(1).act("hit hit")
    assert unseen_composition(game.table)
    assert unseen_composition(game.act("hit").table) is None
    assert taught(game).from_full_shoe


@pytest.mark.parametrize(
    ("chosen", "standard", "verdict"),
    [
        ("hit", "basic", "right"),
        ("stand", "basic", "better"),
        ("hit", "exact", "mistake"),
        ("stand", "exact", "right"),
    ],
)
def test_where_the_standards_disagree_a_correct_deviation_is_no_error(chosen, standard, verdict):
    said = taught(play("10S 10D 6H 7C"), chosen, standard, unseen=RICH_IN_TENS)
    assert said.verdict == verdict
    assert "That is what counting is for" in str(said.disagreement)


def test_a_disagreement_that_comes_from_the_hand_is_not_put_down_to_counting():
    said = taught(play("4S 10D 5H 7C 7S", "hit", decks=1))
    assert (
        str(said.disagreement) == "Basic strategy says hit, but with these very cards it is better to stand."
    )


def test_a_large_gain_from_the_shoe_is_put_down_to_counting_even_if_the_hand_leans_that_way():
    said = taught(play("4S 10D 5H 7C 7S", "hit"), unseen=RICH_IN_TENS)
    assert "That is what counting is for" in str(said.disagreement)


def test_the_standards_agree_in_silence():
    assert taught(play("10S 6D 6H 7C")).disagreement is None


@pytest.mark.parametrize("stack", ["10S 10D 6H 7C", "10S AD 6H 7C"])
def test_with_the_count_hidden_the_shoe_changes_nothing_but_a_verdict(stack):
    game = play(stack)
    for chosen in None, *game.view.legal:
        rich, usual = taught(game, chosen, "blind", unseen=RICH_IN_TENS), taught(game, chosen, "blind")
        if chosen == "insure":
            assert (rich.verdict, rich.cost, usual.verdict) == ("better", 0, "mistake")
            rich = replace(rich, verdict="mistake", cost=usual.cost, disagreement=None)
        assert rich == usual
        assert taught(game, chosen, "basic", unseen=RICH_IN_TENS) != taught(game, chosen, "basic")


@pytest.mark.parametrize(
    ("stack", "actions", "options", "advice"),
    [
        ("6S 6D 5H 10C", "", {}, "double"),
        ("6S 6D 5H 10C", "", {"chips": 15}, "hit"),
        ("AS 4D 2H 10C 5S", "hit", {}, "stand"),
        ("AS 4D 2H 10C 4S", "hit", {}, "hit"),
        ("AS 4D AH 10C", "", {"max_hands": 1}, "hit"),
        ("8S 10D 8H 7C", "", {"surrender": "late"}, "split"),
        ("10S 10D 6H 7C", "", {"surrender": "late"}, "surrender"),
        ("6S AD 5H 7C", "decline", {}, "hit"),
        ("6S AD 5H 7C", "decline", {"hit_soft_17": True}, "double"),
    ],
)
def test_advice_is_the_best_play_that_is_legal_under_these_rules(stack, actions, options, advice):
    assert taught(play(stack, actions, **options)).advised == advice


@pytest.mark.parametrize(
    ("stack", "actions", "options", "advice"),
    [
        ("10S 10D 6H 7C", "", {"surrender": "late"}, "surrender"),
        ("8S 7D 8H 7C", "", {}, "split"),
        ("AS 10D 5H 7C", "", {}, "hit"),
    ],
)
def test_standing_on_16_in_a_rich_shoe_spares_surrender_pairs_and_soft_hands(stack, actions, options, advice):
    assert taught(play(stack, actions, **options), standard="exact", unseen=RICH_IN_TENS).advised == advice


@pytest.mark.parametrize(
    ("stack", "expected"),
    [
        ("AS 9D 6H 10C", "Soft makes the difference: on a hard 17 you would stand."),
        ("10S 2D 4H 10C", "Hard makes the difference: on a soft 14 you would hit."),
        ("10S 6D 6H 10C", "One more card busts you 61% of the time; stand, and the dealer busts 42%."),
        ("AS 9D 7H 10C", "Standing loses 53% of the time"),
        ("AS 9D 7H 10C", "it can make it worse"),
        ("8S 10D 8H 7C", "Every play loses here on average"),
    ],
)
def test_the_reason_comes_from_the_figures(stack, expected):
    assert expected in words(taught(play(stack)))


def test_insurance_is_right_only_when_over_a_third_of_the_cards_are_tens():
    game = play("10S AD 9H 7C")
    assert taught(game, "insure").verdict == "mistake"
    assert "here 30.7% do." in words(taught(game))
    assert taught(game, "insure", unseen=RICH_IN_TENS).verdict == "better"
    assert taught(game, standard="exact", unseen=RICH_IN_TENS).ev["insure"] == pytest.approx(0.25)


def test_a_shoe_that_could_run_out_is_valued_as_a_full_one_and_says_so():
    said = taught(play("2S 2D 3H 7C"), "hit", "exact", unseen=(0, 2, 0, 0, 0, 0, 0, 0, 0, 0))
    assert (said.from_full_shoe, said.verdict) == (True, "right")


@pytest.mark.parametrize("seed", range(12))
def test_every_decision_of_a_random_game_gets_legal_advice_and_a_reason(seed):
    for game, move in random_game(seed, moves=120, seats=1):
        if isinstance(next_move(game.view, unseen_composition(game.table)), Decision):
            for standard in "basic", "exact", "blind":
                said = taught(game, move.action, standard)
                assert said.advised in game.view.legal
                assert set(said.ev) == set(game.view.legal)
                assert (said.cost > 0) == (said.verdict == "mistake")
                assert words(said).count(". ") <= 1
                assert taught(game, said.advised, standard).verdict == "right"
