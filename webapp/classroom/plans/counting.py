"""The lesson plan on card counting."""

from webapp.classroom.activities.class_plays import ClassPlays
from webapp.classroom.activities.count_check import CountCheck
from webapp.classroom.activities.demo import Demo
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.plans.checks import check_after, check_before
from webapp.classroom.steps import Link, Plan, PlanStep
from webapp.text import Text

_STEPS = (
    check_before("counting"),
    PlanStep(
        Text("The shoe has a memory"),
        points=(
            Text("A card that has been dealt cannot come again until the shuffle."),
            Text("Tens and aces help the player: they make blackjacks, which pay 3 to 2."),
            Text("Low cards help the dealer, who must draw on 16 or less, and so busts less often."),
        ),
        hands=("AS KH",),
        notes=(
            Text("Compare it with dice or roulette, where the last throw says nothing about the next."),
            Text("The dealer gets as many blackjacks as you do, but wins only even money for them."),
        ),
        minutes=3,
    ),
    PlanStep(
        Text("Give each card a tag"),
        points=(
            Text("Start at 0, and add the tag of every card that you see. That is the running count."),
            Text("A plus count means that low cards have gone, so what is left is rich in tens and aces."),
        ),
        hands=("2S 3H 4D 5C 6S", "7H 8D 9C", "10S JH QD KC AS"),
        notes=(
            Text("Ask what a whole deck adds up to. It is 0: there are as many plus cards as minus cards."),
        ),
        minutes=2,
        tags=True,
    ),
    PlanStep(
        Text("Count along"),
        Demo(rounds=3, stack=""),
        notes=(
            Text("Have the class call out the count after each card."),
            Text("The hole card counts only when it is turned over."),
            Text("For the last round, hide the count and then reveal it."),
        ),
        minutes=4,
        count=True,
        tags=True,
    ),
    PlanStep(
        Text("Keep the count"),
        CountCheck(checks=2, rounds=2, by_card=True),
        notes=(
            Text("This is a new shoe, so everyone starts at 0 and counts in silence."),
            Text("After the first check, everyone goes on from the right count."),
            Text("A tip: a high card and a low card cancel, so skip the pair."),
        ),
        minutes=6,
    ),
    PlanStep(
        Text("The true count"),
        points=(
            Text("Six extra high cards matter little among six decks, and a lot in one."),
            Text(
                "So divide the running count by the decks left: +6 with two decks left is a true count of +3."
            ),
            Text("Each point of true count adds about half a percentage point to the player’s edge."),
        ),
        notes=(Text("A spoonful of sugar in a cup, and the same spoonful in a bath, makes the point."),),
        minutes=2,
    ),
    PlanStep(
        Text("Work out the true count"),
        Questions("true-count", count=3),
        notes=(Text("Rounding down is the hard part below zero: −1.5 gives −2."),),
        minutes=4,
    ),
    PlanStep(
        Text("The count and the truth"),
        Demo(rounds=2, stack="", skip_to=3, by_card=False),
        notes=(
            Text("The table has played ahead to a high count. The chart shows the way there."),
            Text("The dashed line is the count. The other is the exact edge, from every card that is left."),
            Text("The count is only an estimate, yet the two move together. That is why counting works."),
        ),
        minutes=3,
        count=True,
        tags=True,
        odds=True,
    ),
    PlanStep(
        Text("Bet on it"),
        ClassPlays(rounds=2, stack="", skip_to=4),
        notes=(
            Text("A counter bets little while the house has the edge, and much when the player has it."),
            Text("Win or lose, ask whether the result shows that the bet was right. It does not."),
        ),
        minutes=5,
        count=True,
        odds=True,
    ),
    check_after("counting", minutes=4),
    PlanStep(
        Text("Does it really work?"),
        points=(
            Text("A few hands prove nothing, because luck swamps so small an edge."),
            Text("So let the lab play a hundred million rounds, with flat bets and with the count."),
        ),
        link=Link(Text("Open the lab"), "/lab?experiment=counting"),
        notes=(
            Text("Open the lab on the projector, take a show of hands on the prediction, and press Run."),
            Text("Close with how small the edge is, and how long it takes to show."),
        ),
        minutes=3,
    ),
)

COUNTING = Plan(
    "counting",
    Text("Why counting works"),
    Text("From the shoe’s memory to the true count, and a proof in the lab. For those who know the rules."),
    _STEPS,
)
