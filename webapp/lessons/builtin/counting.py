"""The third lesson. Its middle part is here: keeping a count, and losing it to a shuffle."""

from dataclasses import replace
from functools import partial

from webapp.engine.cards import rank_of
from webapp.engine.count import HI_LO
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons import checking
from webapp.lessons.boards import cards, tagged
from webapp.lessons.builtin import depth, removal, swings
from webapp.lessons.exercises.guided_hand import Cue, GuidedHand
from webapp.lessons.exercises.note import Note
from webapp.lessons.exercises.prediction import Prediction, by_choice, by_number
from webapp.lessons.exercises.series import Series
from webapp.lessons.lesson import Lesson, LessonStep, Materials
from webapp.lessons.screen import Board, CardRow, Felt, Reading
from webapp.questions import checks, misconceptions
from webapp.questions.model import Label
from webapp.text import Text
from webapp.text.numbers import signed

_OPENING = Note(
    Board((CardRow(cards("5H 8S KD 3C AS")),)),
    (
        Text(
            "Counting cards takes no great memory. "
            "You keep one small number in your head, and you are about to work out why."
        ),
        checking.introduction(checks.COUNTING),
    ),
)

_COUNT_ALONG = GuidedHand(
    "4S 9D 6H 3C KH 7S",
    (
        Cue(
            "bet",
            Text("A new shoe, so the count is 0. Deal, and count every card that you see, the dealer’s too."),
        ),
        Cue(
            "double",
            Text("Count the three cards that are face up. Then press Double, and keep counting."),
            Text("%(total)s against a %(dealer)s is a hand to double on."),
        ),
    ),
    Text("Count the three new cards too. The next step asks for your number."),
)

_LOW_CARDS = "3S 6D 5H 4C 2H 6S 5D 4H"
_MACHINE = GuidedHand(
    _LOW_CARDS,
    (
        Cue(
            "bet",
            Text("At this table a machine shuffles after every round. Deal, and watch the count at the top."),
        ),
        Cue(
            "hit",
            Text("Low cards, so the count climbs. You have %(total)s: hit."),
            Text("%(total)s is too low to stand or double on. Hit."),
        ),
        Cue(
            "hit",
            Text("Another low card. You have %(total)s: hit again."),
            Text("No card can bust %(total)s. Hit."),
        ),
        Cue(
            "stand",
            Text("The count is rising nicely. Stand, and keep your eye on it."),
            Text("Let the dealer draw. Stand."),
        ),
    ),
    Text(
        "The count reached %(count)s, and was wiped out before you could bet on it. "
        "With a machine, every bet is made at 0.",
        count=signed(HI_LO.running(cards(_LOW_CARDS), 1)),
    ),
    rules=replace(DEFAULT_RULES, reshuffle_below=1),
    shows=("tags", "count"),
)


def _keep_count(materials: Materials) -> Series:
    shown = cards("5S 3H KC 8D AS QH 10C 2D")

    def board(counted: int, dealt: int) -> Board:
        row = replace(tagged(shown[:counted]), cards=shown[:dealt])
        return Board((row,), (Reading(depth.RUNNING_COUNT, signed(HI_LO.running(shown[:counted], 1))),))

    def part(counted: int) -> Prediction:
        was, tag = HI_LO.running(shown[:counted], 1), HI_LO.tags[shown[counted]]
        choices: dict[str, Label] = {f"{was + step:g}": signed(was + step) for step in (-1, 0, 1)}
        prompt = Text(
            "The running count adds up the tags: +1 for 2 to 6, and −1 for tens and aces. "
            "What is it after this card?"
        )
        why = Text(
            "%(rank)s counts %(tag)s, which makes %(count)s.",
            rank=rank_of(shown[counted]),
            tag=signed(tag),
            count=signed(was + tag),
        )
        return by_choice(
            board(counted, counted + 1),
            prompt,
            choices,
            f"{was + tag:g}",
            board(counted + 1, counted + 1),
            why,
        )

    moral = Text(
        "Forget the cards and keep the number. "
        "The higher it is, the more high cards are left, and the better for you."
    )
    return Series(tuple(map(part, range(len(shown)))), board(len(shown), len(shown)), moral)


def _say_the_count(materials: Materials) -> Prediction:
    played = len(_COUNT_ALONG.cues)
    counted = replace(_COUNT_ALONG, shows=("tags",)).felt_after(played)
    tags = [HI_LO.tags[card] for card in cards(_COUNT_ALONG.stack)]
    return by_number(
        Board(felt=Felt(_COUNT_ALONG.felt_after(played).view)),
        Text("What is the running count after this round?"),
        sum(tags),
        Board(felt=replace(counted, steps=())),
        Text(
            "Low cards: %(low)s. High cards: %(high)s. "
            "A high card and a low one cancel, so you can skip such pairs.",
            low=tags.count(1),
            high=tags.count(-1),
        ),
    )


def _after_a_shuffle(materials: Materials) -> Prediction:
    gone = cards("2S 6H 4C 5D 3S")
    count = HI_LO.running(gone, 1)
    return by_choice(
        Board(
            (replace(tagged(gone), label=Text("Dealt so far")),),
            (Reading(depth.RUNNING_COUNT, signed(count)),),
        ),
        Text("Now the dealer shuffles these cards back into the shoe. What is the count?"),
        {"kept": signed(count), "zero": signed(0), "reversed": signed(-count)},
        "zero",
        Board(
            (CardRow((), Text("Dealt so far")),),
            (Reading(depth.RUNNING_COUNT, signed(HI_LO.running((), 1))),),
        ),
        Text("The shoe is full again, and has nothing to remember."),
        misconceptions.COUNT_OUTLIVES_SHUFFLE,
    )


LESSON = Lesson(
    "counting",
    Text("Counting cards"),
    Text("Work out a count for yourself, keep it, and see honestly what it is worth."),
    (
        LessonStep("opening", Text("Counting cards"), lambda materials: _OPENING),
        *checking.before(checks.COUNTING),
        LessonStep("memory", Text("Do cards remember?"), removal.memory),
        LessonStep("which-helps", Text("Which cards help?"), removal.which_helps),
        LessonStep("tip-the-shoe", Text("Tip the shoe your way"), removal.tip_the_shoe),
        LessonStep("effects", Text("One card at a time"), removal.effects),
        LessonStep("tags", Text("Make it simple"), removal.tags),
        LessonStep("keep-count", Text("The running count"), _keep_count),
        LessonStep("count-along", Text("Count at the table"), lambda materials: _COUNT_ALONG),
        LessonStep("say-the-count", Text("Your count"), _say_the_count),
        LessonStep("early-or-late", Text("Early or late?"), depth.early_or_late),
        LessonStep("depths", Text("The true count"), depth.depths),
        LessonStep("divide", Text("Your turn to divide"), depth.divide),
        LessonStep("after-a-shuffle", Text("The shuffle"), _after_a_shuffle),
        LessonStep("machine", Text("A shuffling machine"), lambda materials: _MACHINE),
        LessonStep("counters-edge", Text("What is it worth?"), swings.counters_edge),
        LessonStep("swings", Text("Edge and luck"), swings.swings),
        *checking.after(checks.COUNTING),
        LessonStep("close", Text("Before and after"), partial(checking.gain, checks.COUNTING)),
    ),
    tuple(swings.TRIPS.values()),
)
