"""Exercises on telling a soft hand from a hard one."""

from webapp.engine.cards import Cards
from webapp.engine.chips import in_chips
from webapp.engine.hand import ACE_BONUS, HandValue, value_of
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.settlement import settle
from webapp.engine.table import Hand
from webapp.exercises.boards import cards, total_name, totalled
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.kinds.guided_hand import BET, Cue, GuidedHand
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import FillIn, Materials, Named
from webapp.exercises.named import next_card, soft_play
from webapp.exercises.named.first_hands import winnings
from webapp.exercises.named.hand_builder import hand_builder
from webapp.exercises.paper import built
from webapp.exercises.screen import Board, CardRow
from webapp.questions import misconceptions
from webapp.questions.hands import aces_in
from webapp.questions.misconceptions import Misconception
from webapp.text import Text

_SPLIT_ACES = GuidedHand(
    "AS 8D AH 10C KS 9H",
    (
        Cue("bet", Text("One more kind of 21 fools people. Deal.")),
        Cue(
            "split",
            Text(
                "Together these aces make only soft %(total)s. Apart, each could count 11. What will you do?"
            ),
            Text("Two hands that start from 11 beat one that starts from %(total)s. Split."),
        ),
    ),
    Text(
        "Split aces get one card each. The ace and king won just %(bet)s: "
        "after a split, 21 is not a blackjack."
    ),
)


def _build_soft(materials: Materials) -> Builder:
    return hand_builder(
        "AS",
        Text("A hand is soft while an ace in it counts 11. Tap cards to make soft 17."),
        lambda held: value_of(held) == HandValue(17, soft=True),
        Text("The badge says “7 or 17”: the ace counts 11 now, but can still fall back to 1."),
    )


def _outcome(text: str, prompt: Text, why: Text, misconception: Misconception, *leads_to: str) -> Prediction:
    """Asks what the hand becomes when its last card comes."""
    held = cards(text)
    value = value_of(held)
    high = value.total + ACE_BONUS
    return by_choice(
        Board((totalled(held[:-1]),)),
        prompt,
        {
            "soft": Text("Soft %(total)s", total=value.total),
            "hard": Text("Hard %(total)s", total=value.total),
            "bust": Text("Bust (%(total)s)", total=high),
        },
        "soft" if value.soft else "hard",
        Board((totalled(held),)),
        why.filled(high=high),
        misconception,
        leads_to,
    )


def _ace_drops(materials: Materials) -> Prediction:
    return _outcome(
        "AS 6H 9D",
        Text("This soft 17 is about to draw a 9. What will it be?"),
        Text("%(high)s is too many, so the ace drops to 1. No ace counts 11 now, so the hand is hard."),
        misconceptions.SOFT_STAYS_SOFT,
    )


def _late_ace(materials: Materials) -> Prediction:
    return _outcome(
        "10C 6D AH",
        Text("This hand is about to draw an ace. What will it be?"),
        Text("An 11 would make %(high)s, so this ace can only count 1. The hand holds an ace, and is hard."),
        misconceptions.ANY_ACE_IS_SOFT,
        "soft",
    )


def _second_ace(materials: Materials) -> Prediction:
    return _outcome(
        "AS AD",
        Text("This ace is about to be joined by another. What will the hand be?"),
        Text("Two elevens would make %(high)s. So one ace counts 11 and the other 1, and the hand is soft."),
        misconceptions.TWO_ELEVENS,
        "bust",
    )


def _drop_them_all(materials: Materials) -> Builder:
    def goal(held: Cards) -> bool:
        value = value_of(held)
        return aces_in(held) >= 3 and not value.soft and not value.bust

    return hand_builder(
        "AS",
        Text("Build a hard hand that holds three aces, without busting. Watch what each ace counts."),
        goal,
        Text("Every ace now counts 1. To tell soft from hard, look for an 11, not for an ace."),
    )


def _turns_soft(materials: Materials) -> Prediction:
    held = cards("2C 4D AS")
    return by_choice(
        Board((totalled(held[:-1]),)),
        Text("A soft hand can turn hard. Can one card turn this hard hand soft?"),
        {"yes": Text("Yes"), "no": Text("No")},
        "yes" if value_of(held).soft else "no",
        Board((totalled(held),)),
        Text(
            "An ace has room to count 11 here, and makes %(hand)s. "
            "Any hard total of 10 or less has that room.",
            hand=total_name(held),
        ),
        misconceptions.HARD_STAYS_HARD,
    )


def _two_21s(materials: Materials) -> Prediction:
    hands = {"two": cards("AS KH"), "three": cards("AD 5C 5H")}
    wins = {
        key: settle(Hand(held, BET), cards("10S 8D"), DEFAULT_RULES)[1] - BET for key, held in hands.items()
    }
    paid = (totalled(held, Text("Wins %(chips)s", chips=in_chips(wins[key]))) for key, held in hands.items())
    return by_choice(
        Board(tuple(CardRow(held, Text("Bet %(chips)s", chips=in_chips(BET))) for held in hands.values())),
        Text("Both hands make 21, and both beat the dealer. Which wins more?"),
        {"two": Text("Two cards"), "three": Text("Three cards"), "same": Text("The same")},
        max(wins, key=wins.__getitem__),
        Board(tuple(paid)),
        Text(
            "Only 21 on the first two cards is a blackjack, and pays 3 to 2. "
            "Any other 21 is an ordinary hand."
        ),
        misconceptions.ANY_21_IS_BLACKJACK,
        leads_to=["same"],
    )


def _build_soft_on_paper(materials: Materials) -> FillIn:
    """With two cards, since the next exercise shows the one card that does it."""

    def goal(held: Cards) -> bool:
        return len(held) == 3 and value_of(held) == HandValue(17, soft=True)

    prompt = Text("A hand is soft while an ace in it counts 11. Which two cards would make this one soft 17?")
    return built(hand_builder("AS", prompt, goal, Text("Any two cards that add up to 6 will do.")), prompt)


def _drop_them_all_on_paper(materials: Materials) -> FillIn:
    prompt = Text("Which cards would make this a hard hand that holds three aces, without busting?")
    return built(_drop_them_all(materials), prompt)


def _split_aces_on_paper(materials: Materials) -> FillIn:
    return winnings(
        _SPLIT_ACES, Text("Two aces were split, with a bet of %(bet)s on each. What does the first hand win?")
    )


EXERCISES = {
    "build-soft": Named(Text("Build a soft hand"), _build_soft, on_paper=_build_soft_on_paper),
    "ace-drops": Named(Text("One card too many"), _ace_drops),
    "late-ace": Named(Text("A late ace"), _late_ace),
    "second-ace": Named(Text("Two aces"), _second_ace),
    "drop-them-all": Named(Text("Three aces"), _drop_them_all, on_paper=_drop_them_all_on_paper),
    "turns-soft": Named(Text("The other way"), _turns_soft),
    "two-21s": Named(Text("Two kinds of 21"), _two_21s),
    "split-aces": Named(
        Text("21 after a split"), lambda materials: _SPLIT_ACES, on_paper=_split_aces_on_paper
    ),
    "which-busts": Named(Text("Two kinds of 17"), soft_play.which_busts),
    "ten-draws": Named(
        Text("Every possible draw"), soft_play.ten_draws, on_paper=soft_play.ten_draws_on_paper
    ),
    "worse-cards": Named(Text("No bust, but worse"), next_card.which_cards_lower, gives_away=True),
    "play-17s": Named(Text("Hit or stand on 17?"), soft_play.play_17s),
    "play-soft-17": Named(Text("Play a soft 17"), lambda materials: soft_play.SOFT_17),
    "free-card": Named(Text("A free card?"), soft_play.free_card),
    "soft-18": Named(Text("Is 18 enough?"), soft_play.soft_18, gives_away=True),
    "soft-18-three-ways": Named(
        Text("Soft 18, three ways"), soft_play.soft_18_three_ways, on_paper=soft_play.three_ways_on_paper
    ),
}
