"""What learners commonly get wrong. Keys may be stored, so they never change."""

from dataclasses import dataclass

from webapp.engine.text import Text


@dataclass(frozen=True, slots=True)
class Misconception:
    key: str
    name: Text
    correction: Text


ANY_ACE_IS_SOFT = Misconception(
    "any-ace-is-soft",
    Text("Any hand with an ace is soft"),
    Text("A hand is soft only while an ace in it counts 11."),
)
TWO_ELEVENS = Misconception(
    "two-elevens",
    Text("Two aces can both count 11"),
    Text("Two elevens would make 22, so at most one ace counts 11."),
)
SOFT_STAYS_SOFT = Misconception(
    "soft-stays-soft",
    Text("A soft hand stays soft"),
    Text("When 11 would take the hand over 21, the ace drops to 1 and the hand turns hard."),
)
HARD_STAYS_HARD = Misconception(
    "hard-stays-hard",
    Text("A hard hand can never turn soft"),
    Text("A hard hand of 10 or less turns soft when it draws an ace."),
)
NO_BUST_NO_HARM = Misconception(
    "no-bust-no-harm",
    Text("A draw that cannot bust cannot hurt"),
    Text("One card cannot bust a soft hand, but it can leave a lower, hard total."),
)
ANY_21_IS_BLACKJACK = Misconception(
    "any-21-is-blackjack",
    Text("Any 21 is a blackjack"),
    Text("Only 21 on your first two cards, with no split, is a blackjack."),
)
SOFT_18_STANDS = Misconception(
    "soft-18-stands",
    Text("Soft 18 always stands"),
    Text("Soft 18 hits against a 9 or a 10, and doubles against the dealer’s weakest cards."),
)

SOFT_AND_HARD = (
    ANY_ACE_IS_SOFT,
    TWO_ELEVENS,
    SOFT_STAYS_SOFT,
    HARD_STAYS_HARD,
    NO_BUST_NO_HARM,
    ANY_21_IS_BLACKJACK,
    SOFT_18_STANDS,
)

NO_MEMORY = Misconception(
    "no-memory",
    Text("Past cards change nothing"),
    Text("A card that has been dealt cannot come again until the shuffle."),
)
HIGH_CARDS_SEEN_ARE_GOOD = Misconception(
    "high-cards-seen-are-good",
    Text("Seeing high cards is a good sign"),
    Text("High cards help you while they are still in the shoe, so it is low cards that you want to see go."),
)
ACE_IS_LOW = Misconception(
    "ace-is-low",
    Text("The ace is a low card"),
    Text("Aces make blackjacks, so they are counted with the tens."),
)
DEPTH_IS_NOTHING = Misconception(
    "depth-is-nothing",
    Text("The running count is all that matters"),
    Text("The fewer cards are left, the more the same count means."),
)
COUNT_OUTLIVES_SHUFFLE = Misconception(
    "count-outlives-shuffle",
    Text("The count outlives a shuffle"),
    Text("A shuffle puts every card back, so the count starts again."),
)
COUNTERS_ALWAYS_WIN = Misconception(
    "counters-always-win",
    Text("A good count means a sure win"),
    Text("A counter’s edge is so small that luck decides any one hand, and any one evening."),
)

COUNTING = (
    NO_MEMORY,
    HIGH_CARDS_SEEN_ARE_GOOD,
    ACE_IS_LOW,
    DEPTH_IS_NOTHING,
    COUNT_OUTLIVES_SHUFFLE,
    COUNTERS_ALWAYS_WIN,
)
