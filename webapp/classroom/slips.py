"""The misconceptions that a reveal can name, beyond those that the lessons teach."""

from webapp.classroom.question import Slip
from webapp.engine.text import Text
from webapp.teach.misconceptions import Misconception


def slip_of(misconception: Misconception) -> Slip:
    return Slip(misconception.name, misconception.correction)


ACE_ALWAYS_ONE = Slip(Text("An ace counts 1"), Text("An ace counts 11 whenever that fits within 21."))
TWO_CARDS_ONLY = Slip(
    Text("Only two cards can be soft"), Text("A hand of any size is soft while an ace in it counts 11.")
)
LOW_IS_SOFT = Slip(
    Text("A low hand is a soft hand"), Text("Soft means that an ace counts 11. With no ace, a hand is hard.")
)
COURT_CARDS_RISE = Slip(
    Text("Jack, queen and king count 11, 12 and 13"), Text("Jack, queen and king each count 10.")
)

SOFT_AS_HARD = Slip(
    Text("Only the total matters"),
    Text("A soft hand cannot bust on one card, so it is not played like the same hard total."),
)
HARD_AS_SOFT = Slip(
    Text("Only the total matters"),
    Text("Once its aces all count 1, a hand is hard, and is not played like the same soft total."),
)
NEVER_BUST = Slip(
    Text("Never risk a bust"),
    Text("A total under 17 wins only if the dealer busts, so it is often better to risk a card."),
)
NEAR_21 = Slip(
    Text("The aim is to get near 21"),
    Text("The aim is to beat the dealer, and one more card can do more harm than good."),
)
TIMID_DOUBLE = Slip(
    Text("Doubling is a needless risk"),
    Text("A hand that is the favourite after one card can be worth twice the bet."),
)
RASH_DOUBLE = Slip(
    Text("A fair hand is worth doubling"),
    Text("A double buys one card only, for twice the stake. It takes the right hand and upcard."),
)
PAIR_AS_TOTAL = Slip(
    Text("A pair is just a total"), Text("Some pairs do better as two hands than as their sum.")
)
SPLIT_ANYTHING = Slip(
    Text("Every pair should be split"),
    Text("Splitting doubles the stake, and can turn one good hand into two worse ones."),
)
NEVER_GIVE_UP = Slip(
    Text("Giving up is always wrong"),
    Text("A few hands lose more than half the bet on average, so giving up half is cheaper."),
)
EARLY_SURRENDER = Slip(
    Text("A weak hand should be given up"),
    Text("Played out, most weak hands lose less than half the bet on average."),
)
INSURANCE_PROTECTS = Slip(
    Text("Insurance protects the hand"),
    Text(
        "It is a separate bet on a ten. On average it loses, unless over a third of the cards left are tens."
    ),
)

MULTIPLIES = Slip(
    Text("More decks make a count mean more"), Text("Divide by the decks left. Do not multiply.")
)
ROUNDS_UP = Slip(
    Text("A true count is rounded up"), Text("Round down, so that −1.5 gives −2 and +2.5 gives +2.")
)
