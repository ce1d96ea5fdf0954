"""Exercises on keeping a count, and on losing it to a shuffle."""

from dataclasses import replace

from webapp.engine.cards import rank_of
from webapp.engine.count import HI_LO
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import cards, tagged
from webapp.exercises.kinds.guided_hand import Cue, GuidedHand
from webapp.exercises.kinds.prediction import Prediction, by_choice, by_number
from webapp.exercises.kinds.series import Series
from webapp.exercises.model import Blank, FillIn, Materials, Named
from webapp.exercises.named import depth, next_card, removal, rich_shoe, second_looks, swings
from webapp.exercises.paper import ending_of, without_felt
from webapp.exercises.screen import Board, CardRow, Felt, Reading
from webapp.questions import misconceptions
from webapp.questions.model import Label
from webapp.text import Text
from webapp.text.numbers import signed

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

_TO_COUNT = cards("5S 3H KC 8D AS QH 10C 2D")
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
    shown = _TO_COUNT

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


def _keep_count_on_paper(materials: Materials) -> FillIn:
    prompt = Text(
        "The running count adds up the tags: +1 for 2 to 6, and −1 for tens and aces. "
        "Start at 0, and write it after each card."
    )
    counts = (signed(HI_LO.running(_TO_COUNT[: at + 1], 1)) for at in range(len(_TO_COUNT)))
    blanks = tuple(map(Blank, map(rank_of, _TO_COUNT), counts))
    moral = _keep_count(materials).moral
    return FillIn(Board((CardRow(_TO_COUNT),)), prompt, blanks, Board((tagged(_TO_COUNT),)), (moral,))


def _count_along_on_paper(materials: Materials) -> FillIn:
    board = without_felt(Board(felt=_COUNT_ALONG.felt_after(1)))
    counted = without_felt(Board(felt=replace(_COUNT_ALONG, shows=("tags",)).felt_after(1)))
    count = Blank(depth.RUNNING_COUNT, signed(sum(tag for row in counted.hands for tag in row.tags)))
    prompt = Text("A new shoe, so the count is 0. Count every card that you see, the dealer’s too.")
    return FillIn(board, prompt, (count,), counted, ())


def _machine_on_paper(materials: Materials) -> FillIn:
    dealt = cards(_LOW_CARDS)
    blanks = (
        Blank(Text("After these cards"), signed(HI_LO.running(dealt, 1))),
        Blank(Text("At your next bet"), signed(HI_LO.running((), 1))),
    )
    prompt = Text(
        "At this table a machine shuffles after every round. These were one round’s cards. What is the count?"
    )
    return FillIn(Board((CardRow(dealt),)), prompt, blanks, Board((tagged(dealt),)), ending_of(_MACHINE)[1])


EXERCISES = {
    "memory": Named(Text("Do cards remember?"), removal.memory),
    "cards-left": Named(Text("The cards that are left"), next_card.which_cards_bust),
    "cards-gone": Named(Text("Once cards have gone"), next_card.once_cards_have_gone, gives_away=True),
    "rich-blackjacks": Named(Text("More blackjacks?"), rich_shoe.blackjacks),
    "rich-busts": Named(Text("More dealer busts?"), rich_shoe.busts),
    "rich-doubles": Named(Text("Better doubles?"), rich_shoe.doubles),
    "where-from": Named(Text("Where the edge comes from"), rich_shoe.where_from),
    "experiment": Named(
        Text("Experiment with the shoe"), rich_shoe.experiment, on_paper=rich_shoe.experiment_on_paper
    ),
    "which-helps": Named(Text("Which cards help?"), removal.which_helps),
    "tip-the-shoe": Named(
        Text("Tip the shoe your way"), removal.tip_the_shoe, on_paper=removal.tip_the_shoe_on_paper
    ),
    "effects": Named(
        Text("One card at a time"), removal.effects, on_paper=removal.effects_on_paper, gives_away=True
    ),
    "tags": Named(Text("Make it simple"), removal.tags, on_paper=removal.tags_on_paper),
    "keep-count": Named(
        Text("The running count"), _keep_count, on_paper=_keep_count_on_paper, gives_away=True
    ),
    "count-along": Named(
        Text("Count at the table"), lambda materials: _COUNT_ALONG, on_paper=_count_along_on_paper
    ),
    "say-the-count": Named(Text("Your count"), _say_the_count),
    "early-or-late": Named(Text("Early or late?"), depth.early_or_late),
    "depths": Named(Text("The true count"), depth.depths, on_paper=depth.depths_on_paper, gives_away=True),
    "divide": Named(Text("Your turn to divide"), depth.divide),
    "after-a-shuffle": Named(Text("The shuffle"), _after_a_shuffle),
    "machine": Named(Text("A shuffling machine"), lambda materials: _MACHINE, on_paper=_machine_on_paper),
    "counters-edge": Named(Text("What is it worth?"), swings.counters_edge, tuple(swings.TRIPS.values())),
    "swings": Named(
        Text("Edge and luck"), swings.swings, tuple(swings.TRIPS.values()), swings.swings_on_paper
    ),
    "count-with-aces": Named(Text("Count seven cards"), second_looks.count_with_aces),
    "with-remainder": Named(Text("A true count with a remainder"), second_looks.with_remainder),
}
