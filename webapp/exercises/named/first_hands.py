"""The hands that a beginner is guided through."""

from webapp.engine.chips import CHIP, in_chips
from webapp.exercises.boards import cards, hand_odds
from webapp.exercises.kinds.guided_hand import BET, FIRST_BUTTONS, Cue, GuidedHand
from webapp.exercises.model import Blank, BoardQuestion, FillIn, Materials
from webapp.exercises.paper import best_play, ending_of, first_play
from webapp.text import Text
from webapp.text.numbers import number, percent

HIT_AND_STAND = GuidedHand(
    "5S 8D 4H 10C KH",
    (
        Cue(
            "bet",
            Text(
                "Cards are dealt from the box on the right, called the shoe. Press Deal to bet %(bet)s chips."
            ),
        ),
        Cue(
            "hit",
            Text(
                "You have %(total)s. One of the dealer’s cards stays hidden for now. "
                "Press Hit to take a card."
            ),
            Text("No card can bust %(total)s, and every card raises it. Hit."),
        ),
        Cue(
            "stand",
            Text("Now you have %(total)s. Hit again, or press Stand to keep it and let the dealer play?"),
            Text("Almost every card would bust %(total)s. Stand."),
        ),
    ),
    Text(
        "The dealer turned the hidden card over and had %(dealer)s. "
        "Your %(total)s is higher, so you win as much as you bet: %(net)s chips."
    ),
    FIRST_BUTTONS,
)

BLACKJACK = GuidedHand(
    "AS 9D KH 8C",
    (
        Cue(
            "bet",
            Text("A win usually pays as much as you bet. One hand pays more. Deal, and watch your chips."),
        ),
    ),
    Text("21 on your first two cards is a blackjack. It pays 3 to 2: your bet of %(bet)s won %(net)s."),
    FIRST_BUTTONS,
)

DOUBLE = GuidedHand(
    "6S 6D 5H 10C 9H 2S",
    (
        Cue("bet", Text("Now play that hand yourself. Deal.")),
        Cue(
            "double",
            Text("You can double only while you hold two cards. Make the play that wins most."),
            Text("That wins less on average. With %(total)s against a %(dealer)s, double."),
        ),
    ),
    Text(
        "You got one card, and your turn ended. The doubled bet won %(net)s instead of %(bet)s. "
        "A loss would have been doubled too."
    ),
    (*FIRST_BUTTONS, "double"),
)

SPLIT = GuidedHand(
    "8S 7D 8H 10C 10H 3C 9D",
    (
        Cue(
            "bet",
            Text(
                "Two cards of equal value can be split into two hands. The new hand takes a second bet. Deal."
            ),
        ),
        Cue(
            "split",
            Text(
                "%(total)s is a poor total, but an 8 is a fair start against a %(dealer)s. What will you do?"
            ),
            Text("%(total)s usually loses, whether you hit or stand. Split it into two better hands."),
        ),
        Cue(
            "stand",
            Text(
                "You play one hand at a time. The first has drawn a card, and has %(total)s. "
                "What will you do?"
            ),
            Text("Most cards would bust %(total)s. Stand."),
        ),
        Cue(
            "double",
            Text("The second hand has %(total)s. You have seen that total before. What wins most?"),
            Text("%(total)s is the best total to double on, after a split too."),
        ),
    ),
    Text(
        "Each hand meets the dealer’s %(dealer)s by itself. "
        "One poor hand became two good ones, which won %(net)s chips."
    ),
)

BUST_FIRST = GuidedHand(
    "10S 9D 5H 7C KH",
    (
        Cue("bet", Text("Going first has a price. Deal, and see it.")),
        Cue(
            "hit",
            Text(
                "A dealer who shows a %(dealer)s seldom busts, so %(total)s is unlikely to be enough. "
                "Hit or stand?"
            ),
            Text("Standing wins only if the dealer busts, and doubling risks more on a bad hand. Hit."),
        ),
    ),
    Text("It was the right play, and it lost. The dealer had only %(dealer)s, and never had to risk a card."),
)


def waiting(materials: Materials) -> GuidedHand:
    stack = "10S 6D 3H 10C 9H"
    first, up, second, *_ = cards(stack)
    bust = percent(hand_odds(materials.odds, (first, second), up).dealer.bust)
    return GuidedHand(
        stack,
        (
            Cue("bet", Text("The card that the dealer shows tells you how much risk to take. Deal.")),
            Cue(
                "stand",
                Text(
                    "A dealer who shows a %(dealer)s goes on to bust %(bust)s of the time. "
                    "Your %(total)s could bust too. Hit or stand?",
                    bust=bust,
                ),
                Text("A hit could bust you first. Against a %(dealer)s it pays to stand and wait."),
            ),
        ),
        Text(
            "The dealer had to draw, and went bust with %(dealer)s. Your %(total)s won. "
            "Standing will not always win here, but it is the better play."
        ),
        FIRST_BUTTONS,
    )


def hit_and_stand_on_paper(materials: Materials) -> BoardQuestion:
    prompt = Text("Hit takes a card. Stand keeps your total, and lets the dealer play. Which is better here?")
    return first_play(HIT_AND_STAND, materials.odds, prompt)


def waiting_on_paper(materials: Materials) -> BoardQuestion:
    hand = waiting(materials)
    return first_play(hand, materials.odds, hand.screen(("bet",)).prompt)


def blackjack_on_paper(materials: Materials) -> FillIn:
    prompt = Text(
        "21 on your first two cards is a blackjack, and pays 3 to 2. What does a bet of %(bet)s win?"
    )
    return winnings(BLACKJACK, prompt)


def double_on_paper(materials: Materials) -> BoardQuestion:
    """On other cards, since the screen's are those of the question before it."""
    prompt = Text("You can double only while you hold two cards. Make the play that wins most.")
    return best_play(cards("7S 3H"), cards("5D")[0], DOUBLE.buttons, materials.odds, prompt)


def split_on_paper(materials: Materials) -> BoardQuestion:
    prompt = Text(
        "Two cards of equal value can be split into two hands, each with a bet. What is the best play?"
    )
    return first_play(SPLIT, materials.odds, prompt)


def winnings(hand: GuidedHand, prompt: Text) -> FillIn:
    """Asks what the first hand wins."""
    ending, lines = ending_of(hand)
    won = hand.felt_after(len(hand.cues)).view.seats[0].hands[0].net or 0
    blank = Blank(Text("Chips"), number(won / CHIP))
    return FillIn(ending, prompt.filled(bet=in_chips(BET)), (blank,), ending, lines)
