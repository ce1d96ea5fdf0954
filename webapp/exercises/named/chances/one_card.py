"""The chance of one card: from a full deck, and then from what is left."""

from webapp.engine.cards import ACE, TEN, Cards
from webapp.engine.hand import value_of
from webapp.exercises.boards import cards
from webapp.exercises.kinds.asked import Asked
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.chances.parts import (
    DEALT,
    ask,
    at_table,
    busting,
    deck_picture,
    reading,
    right,
    slip,
    worked,
)
from webapp.exercises.screen import Board, CardRow, Reading
from webapp.odds.model import VALUES
from webapp.questions import misconceptions as wrong
from webapp.questions.chance import Chance, chance_of
from webapp.questions.marking import NumberEntry
from webapp.questions.model import Question
from webapp.text import Plural, Text

_TENS = Board((CardRow(cards("10S JH QC KD"), Text("Each is worth 10")),))
_AN_ACE = cards("AS")
_COUNT = Text("Every card is equally likely, so divide the cards that you want by all the cards.")


def tens(_materials: Materials) -> Asked:
    chance = chance_of([TEN])
    return ask(
        _TENS,
        Text(
            "A deck has 52 cards: 13 ranks in 4 suits. In blackjack these four ranks are all called tens. "
            "What is the chance that the top card is a ten?"
        ),
        (
            slip("one-rank", chance_of([ACE]), wrong.ALL_VALUES_ALIKE),
            slip("one-value", Chance(1, len(VALUES)), wrong.ALL_VALUES_ALIKE),
            right(chance),
            slip(
                "odds",
                Chance(chance.ways, chance.opposite.ways),
                Text("That sets the tens against the other cards. Divide by all the cards."),
            ),
        ),
        Board(figures=(reading(Text("A ten"), chance),), shoe=deck_picture((), [TEN])),
        Text("Four ranks in four suits make %(ways)s tens.", ways=chance.ways),
        _COUNT,
    )


def tens_on_paper(_materials: Materials) -> FillIn:
    ten, low = chance_of([TEN]), chance_of(range(2, 7))
    blanks = (
        Blank(Text("A ten"), worked(ten)),
        Blank(Text("Not a ten"), f"1 − {ten} = {ten.opposite}"),
        Blank(Text("From 2 to 6"), worked(low)),
    )
    prompt = Text(
        "A deck has 52 cards: 13 ranks in 4 suits. In blackjack these four ranks are all called tens. "
        "Write each chance for the top card as a fraction. You need not simplify."
    )
    why = Text("Four ranks in four suits make %(ways)s tens.", ways=ten.ways)
    return FillIn(_TENS, prompt, blanks, _TENS, (why, _COUNT))


def second_ace(_materials: Materials) -> Asked:
    full, left = chance_of([ACE]), chance_of([ACE], _AN_ACE)
    return ask(
        Board((CardRow(_AN_ACE, DEALT),)),
        Text(
            "The first card is an ace, and is not put back. What is the chance that the next is an ace too?"
        ),
        (
            slip("same-deck", Chance(left.ways, full.among), wrong.DECK_STAYS_FULL),
            right(left),
            slip("full", full, wrong.DECK_STAYS_FULL),
            slip("same-ways", Chance(full.ways, left.among), wrong.DECK_STAYS_FULL),
        ),
        Board(figures=(reading(Text("Another ace"), left),), shoe=deck_picture(_AN_ACE, [ACE])),
        Plural(
            "%(ways)s aces are left among %(count)s card. This is drawing without replacement.",
            "%(ways)s aces are left among %(count)s cards. This is drawing without replacement.",
            ways=left.ways,
            count=left.among,
        ),
    )


def second_ace_on_paper(_materials: Materials) -> FillIn:
    gone = cards("AS AD 5C KH 2S")
    board = Board((CardRow(gone, DEALT),))
    asked = {Text("An ace"): ACE, Text("A 7"): 7, Text("A ten"): TEN}
    blanks = tuple(Blank(label, worked(chance_of([value], gone))) for label, value in asked.items())
    prompt = Text(
        "These cards are dealt from a full deck, and not put back. Find each chance for the next card."
    )
    why = Plural(
        "%(count)s card is left. Count how many of each kind are among them.",
        "%(count)s cards are left. Count how many of each kind are among them.",
        count=chance_of([], gone).among,
    )
    return FillIn(board, prompt, blanks, board, (why,))


def ten_after_ace(_materials: Materials) -> Asked:
    full, left = chance_of([TEN]), chance_of([TEN], _AN_ACE)
    figures = (Reading(Text("Before"), str(full)), Reading(Text("After"), str(left), "<"))
    return ask(
        Board((CardRow(_AN_ACE, DEALT),)),
        Text(
            "One ace has gone, and no ten has. What has happened to the chance that the next card is a ten?"
        ),
        (
            right(Text("It has risen")),
            slip("same", Text("It is the same"), wrong.DECK_STAYS_FULL),
            slip("lower", Text("It has fallen"), Text("There are fewer cards, but there are no fewer tens.")),
        ),
        Board(figures=figures, shoe=deck_picture(_AN_ACE, [TEN])),
        Text(
            "The same tens are among fewer cards: %(before)s has become %(after)s.",
            before=worked(full),
            after=worked(left),
        ),
        Text("The second card depends on the first."),
    )


def ten_after_ace_on_paper(_materials: Materials) -> FillIn:
    gone = cards("3H")
    board = Board((CardRow(gone, DEALT),))
    prompt = Text(
        "This card is dealt from a full deck. "
        "A player says: “No 9 has gone, so the chance of a 9 has not changed.” "
        "Is that right? Use two fractions to explain."
    )
    blanks = (
        Blank(Text("Before"), worked(chance_of([9]))),
        Blank(Text("After"), worked(chance_of([9], gone))),
        Blank(
            Text("Is that right?"), Text("No. The same 9s are among fewer cards, so the chance has risen.")
        ),
    )
    return FillIn(board, prompt, blanks, board, (Text("The second card depends on the first."),))


def _busts_counted(seen: Cards) -> Text:
    values = busting(seen[:-1])
    return Plural(
        "Any card from %(least)s up busts you: %(sum)s = %(count)s card.",
        "Any card from %(least)s up busts you: %(sum)s = %(count)s cards.",
        least=values[0],
        sum=" + ".join(str(chance_of([value], seen).ways) for value in values),
        count=chance_of(values, seen).ways,
    )


def bust(_materials: Materials) -> Asked:
    seen = cards("10S 6H 9D")
    held, entry = seen[:-1], NumberEntry(whole=True, with_sign=False)
    values = busting(held)
    chance = chance_of(values, seen)
    options = (
        entry.option(chance.ways, "right"),
        entry.option(chance_of(values).ways, misconception=wrong.DECK_STAYS_FULL),
        entry.option(len(values) * chance_of([ACE]).ways, misconception=wrong.ALL_VALUES_ALIKE),
        entry.option(
            chance_of(values, held).ways,
            misconception=wrong.DECK_STAYS_FULL,
            remark=Text("The dealer’s card has gone too."),
        ),
    )
    prompt = Text(
        "You hold %(total)s and take one more card. Over 21 you are bust, and lose. An ace can count 1. "
        "How many of the %(unseen)s unseen cards would bust you?",
        total=value_of(held).total,
        unseen=chance.among,
    )
    question = Question(prompt, options, entry, reasons=(_busts_counted(seen),))
    return Asked(Board(at_table(seen)), question, Board(shoe=deck_picture(seen, held=held)))


def bust_on_paper(_materials: Materials) -> FillIn:
    seen = cards("QC 4D 8S")
    board, chance = Board(at_table(seen)), chance_of(busting(seen[:-1]), seen)
    prompt = Text(
        "These cards come from one deck. You take one more. Over 21 you are bust, and lose. "
        "An ace can count 1."
    )
    blanks = (
        Blank(Text("Unseen cards"), str(chance.among)),
        Blank(Text("Cards that bust you"), str(chance.ways)),
        Blank(Text("Chance of a bust"), worked(chance)),
    )
    return FillIn(board, prompt, blanks, board, (_busts_counted(seen),))
