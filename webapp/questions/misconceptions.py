"""What learners commonly get wrong. Only the keys are stored, so they never change."""

from dataclasses import dataclass

from webapp.text import Text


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

ACE_ALWAYS_ONE = Misconception(
    "ace-always-one", Text("An ace counts 1"), Text("An ace counts 11 whenever that fits.")
)
TWO_CARDS_ONLY = Misconception(
    "two-cards-only",
    Text("Only two cards can be soft"),
    Text("A hand of any size is soft while an ace in it counts 11."),
)
LOW_IS_SOFT = Misconception(
    "low-is-soft",
    Text("A low hand is a soft hand"),
    Text("Soft means that an ace counts 11. With no ace, a hand is hard."),
)
COURT_CARDS_RISE = Misconception(
    "court-cards-rise",
    Text("Jack, queen and king count 11, 12 and 13"),
    Text("Jack, queen and king each count 10."),
)

SOFT_AS_HARD = Misconception(
    "soft-as-hard",
    Text("Only the total matters"),
    Text("A soft hand cannot bust on one card, so it is not played like the same hard total."),
)
HARD_AS_SOFT = Misconception(
    "hard-as-soft",
    Text("Only the total matters"),
    Text("Once its aces all count 1, a hand is hard, and is not played like the same soft total."),
)
NEVER_BUST = Misconception(
    "never-bust",
    Text("Never risk a bust"),
    Text("A total under 17 wins only if the dealer busts, so it is often better to risk a card."),
)
NEAR_21 = Misconception(
    "near-21",
    Text("The aim is to get near 21"),
    Text("The aim is to beat the dealer, and one more card can do more harm than good."),
)
TIMID_DOUBLE = Misconception(
    "timid-double",
    Text("Doubling is a needless risk"),
    Text("A hand that is the favourite after one card can be worth twice the bet."),
)
RASH_DOUBLE = Misconception(
    "rash-double",
    Text("A fair hand is worth doubling"),
    Text("A double buys one card only, for twice the stake. It takes the right hand and upcard."),
)
PAIR_AS_TOTAL = Misconception(
    "pair-as-total",
    Text("A pair is just a total"),
    Text("Some pairs do better as two hands than as their sum."),
)
SPLIT_ANYTHING = Misconception(
    "split-anything",
    Text("Every pair should be split"),
    Text("Splitting doubles the stake, and can turn one good hand into two worse ones."),
)
NEVER_GIVE_UP = Misconception(
    "never-give-up",
    Text("Giving up is always wrong"),
    Text("A few hands lose more than half the bet on average, so giving up half is cheaper."),
)
EARLY_SURRENDER = Misconception(
    "early-surrender",
    Text("A weak hand should be given up"),
    Text("Played out, most weak hands lose less than half the bet on average."),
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
MULTIPLIES = Misconception(
    "multiplies",
    Text("More decks make a count mean more"),
    Text("Divide by the decks left. Do not multiply."),
)
ROUNDS_UP = Misconception(
    "rounds-up",
    Text("A true count is rounded up"),
    Text("Round down, so that −1.5 gives −2 and +2.5 gives +2."),
)

DEALER_BUSTS_MORE = Misconception(
    "dealer-busts-more",
    Text("Counting works because the dealer busts more"),
    Text(
        "Over all upcards, the dealer busts about as often at a high count. "
        "The gain comes from your choices, and from blackjacks."
    ),
)

ALL_VALUES_ALIKE = Misconception(
    "all-values-alike",
    Text("Every outcome is as likely as any other"),
    Text("Count the cards behind each outcome. The more cards it has, the likelier it is."),
)
DECK_STAYS_FULL = Misconception(
    "deck-stays-full",
    Text("The next card comes from a full deck"),
    Text("A card that has been dealt is not put back, so both numbers in the fraction can change."),
)
ADDS_ALONG_A_PATH = Misconception(
    "adds-along-a-path",
    Text("For one card and then another, add the chances"),
    Text("Both must happen, so multiply along the path. Add only across different paths."),
)
ONE_ORDER_ONLY = Misconception(
    "one-order-only",
    Text("Two cards can come in only one order"),
    Text("Either card can come first. That is two paths, and their chances add up."),
)
NEWS_CHANGES_NOTHING = Misconception(
    "news-changes-nothing",
    Text("A chance changes only when a card moves"),
    Text("What you learn rules outcomes out. Count again among those that are left."),
)

LIKELIER_IS_BETTER = Misconception(
    "likelier-is-better",
    Text("The bet that wins more often is the better one"),
    Text("Multiply each result by its chance, and add up. What a bet pays matters as much as how often."),
)
INSURANCE_PROTECTS = Misconception(
    "insurance-protects",
    Text("Insurance is wise with a good hand"),
    Text("Insurance is a separate bet on a ten. It gains only if over a third of unseen cards are tens."),
)
LOSSES_EVEN_OUT = Misconception(
    "losses-even-out",
    Text("Play long enough, and wins and losses even out"),
    Text("The expected loss grows with every round, and in the end it outgrows the luck."),
)
DOUBLING_UP_WORKS = Misconception(
    "doubling-up-works",
    Text("Doubling after a loss beats the house"),
    Text("Every bet still loses on average. The rare huge loss outweighs the many small wins."),
)
A_WIN_IS_DUE = Misconception(
    "a-win-is-due",
    Text("After a run of losses, a win is due"),
    Text("The cards do not know your results. After a run of losses, a win is no likelier than before."),
)

BY_KEY = {each.key: each for each in tuple(globals().values()) if isinstance(each, Misconception)}
