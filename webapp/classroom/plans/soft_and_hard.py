"""The lesson plan on soft and hard hands. Tests hold its notes to the cards that it stages."""

from webapp.classroom.activities.class_plays import ClassPlays
from webapp.classroom.activities.demo import Demo
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.plans.checks import check_after, check_before
from webapp.classroom.steps import Link, Plan, PlanStep
from webapp.text import Text

_STEPS = (
    check_before("soft-and-hard"),
    PlanStep(
        Text("An ace is 11 or 1"),
        points=(
            Text("Beat the dealer’s total without going over 21. Jack, queen and king count 10."),
            Text("An ace counts 11 whenever that fits, and 1 when it does not."),
            Text("While an ace counts 11, the hand is soft. Every other hand is hard."),
        ),
        hands=("AS 6H", "10D 7C", "AH 6C KD"),
        notes=(
            Text("All three hands total 17. Ask what the ace is doing in the first, and in the last."),
            Text("The player never chooses an ace’s value. The total chooses it."),
        ),
        minutes=2,
    ),
    PlanStep(
        Text("Watch the ace drop"),
        Demo(rounds=2, stack="AS 9D 6H 10C 8S 5D  2C 10S 3H 7D AH AD 4S"),
        notes=(
            Text("Before each card, ask for the total and whether it is soft or hard."),
            Text("In the first round, soft 17 draws an 8. That would be 25, so the ace drops: hard 15."),
            Text("In the second, hard 5 draws an ace and turns soft. The next ace can only count 1."),
            Text("Back takes a card away again, for anyone who missed it."),
        ),
        minutes=4,
    ),
    PlanStep(
        Text("Soft or hard?"),
        Questions("soft-or-hard", hands=("AC 5D", "AH 5S 9C", "AD AS", "3C 4H AS", "10S 2D AC")),
        notes=(
            Text("If the class is split, let neighbours argue before you reveal. Answers can be changed."),
        ),
        minutes=4,
    ),
    PlanStep(
        Text("Name the total"),
        Questions("total", hands=("AS 2H 5D", "AH 4C QD", "AC AD 7S", "AS 4D AH 9C")),
        notes=(Text("A quick way: count every ace as 1, then add 10 if that does not pass 21."),),
        minutes=4,
    ),
    PlanStep(
        Text("Same total, different hand"),
        points=(
            Text("Most cards bust a hard 17. No card can bust a soft 17."),
            Text("A soft hand can still get worse: soft 17 and a 5 make hard 12."),
            Text("So soft hands draw more boldly, but not for free."),
        ),
        hands=("10D 7C", "AS 6H"),
        notes=(
            Text(
                "Ask which cards help each hand. The answer is the same: ace to 4. The rest is what differs."
            ),
        ),
        minutes=2,
    ),
    PlanStep(
        Text("Two 17s against a 9"),
        Demo(rounds=2, stack="10D 9S 7C KH  AS 9D 6H 10C 3S"),
        notes=(
            Text("Stop when the four cards are out, and read the values beside the table."),
            Text(
                "Standing is worth about the same on both hands. "
                "Hitting is worse on the hard one, and far better on the soft one."
            ),
        ),
        minutes=3,
        odds=True,
    ),
    PlanStep(
        Text("You decide: soft 18 against a 9"),
        ClassPlays(rounds=1, stack="AH 9C 7S 10D 2H", bets=False),
        notes=(
            Text("Expect many to stand. But against a 9, 18 loses more often than not. Hitting loses less."),
        ),
        minutes=3,
    ),
    PlanStep(
        Text("You decide: soft 17 against a 5"),
        ClassPlays(rounds=1, stack="AD 5S 6C 10H 3D 9H", bets=False),
        notes=(Text("The dealer’s 5 is weak, and one card cannot bust this hand, so it is worth doubling."),),
        minutes=3,
    ),
    PlanStep(
        Text("Everyone plays the same shoe"),
        Duplicate(rounds=5, stack="AS 10D 5H 7C 4S AH 6D AC 7H 9S AD 3C 8H 2D 10S 6H 4C 5D 9C 7S"),
        notes=(
            Text("Everyone plays five rounds on their own phone. The shoe starts rich in aces."),
            Text("The board ranks decisions. Ask why the best player need not have won the most chips."),
        ),
        minutes=5,
    ),
    check_after("soft-and-hard", minutes=5),
    PlanStep(
        Text("To take away"),
        points=(
            Text("A hand is soft only while an ace in it counts 11."),
            Text("A drawn card can turn a soft hand hard, or a hard hand soft."),
            Text("One card cannot bust a soft hand, but it can leave a lower, hard total."),
        ),
        link=Link(Text("Practise on your own"), "/learn/soft-and-hard"),
        notes=(Text("End the lesson, and the report shows what the class gained."),),
        minutes=1,
    ),
)

SOFT_AND_HARD = Plan(
    "soft-and-hard",
    Text("Soft and hard hands"),
    Text("What an ace does to a hand, and why the same total is played in two ways. For complete beginners."),
    _STEPS,
)
