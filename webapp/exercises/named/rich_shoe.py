"""Exercises on what a shoe that is rich in tens and aces does to the chances, and so to the edge."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.engine.cards import ACE, TEN, Composition
from webapp.engine.cards_left import cards_left
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.experiment import FRESH, HIGH, LOW, Experiment
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.removal import BLACKJACK_CHANCE
from webapp.exercises.screen import Board, Column, Columns, Grid, GridCell, Reading, ShoePicture
from webapp.jobs.odds import Odds
from webapp.odds.model import Prospects, full_shoe
from webapp.questions import misconceptions
from webapp.questions.misconceptions import Misconception
from webapp.text import Text
from webapp.text.numbers import percent, signed_percent

_DECKS_LEFT = 4
_CLEAR_CHANGE = 0.1
"""As a share of the fresh shoe's figure."""
_FRESH_SHOE, _THIS_SHOE = Text("Fresh shoe"), Text("This shoe")
_SOURCES = {
    "copying": Text("Both bust"),
    "standing": Text("Hit or stand"),
    "blackjack": Text("Blackjack", context="source of the edge"),
    "doubling": Text("Doubling", context="source of the edge"),
    "splitting": Text("Splitting"),
}
"""The fields of EdgeParts, but for surrender, which a lesson's rules do not offer."""


def _tilted(extra: int) -> Composition:
    """With `extra` more of each high rank, and as many fewer of each low one."""
    aces, *others, tens = full_shoe(_DECKS_LEFT)
    return (aces + extra, *(count - extra for count in others[:5]), *others[5:], tens + 4 * extra)


SHOES = {HIGH: _tilted(2), LOW: _tilted(-2), FRESH: full_shoe(DEFAULT_RULES.decks)}


@dataclass(frozen=True, slots=True)
class _Figure:
    head: Text
    value: Callable[[Prospects], float]
    write: Callable[[float], str]


_BLACKJACKS = _Figure(_SOURCES["blackjack"], lambda shoe: shoe.blackjack, lambda chance: percent(chance, 1))
_BUSTS = _Figure(Text("Dealer busts"), lambda shoe: shoe.dealer_bust, lambda chance: percent(chance, 1))
_DOUBLING = _Figure(_SOURCES["doubling"], lambda shoe: shoe.parts.doubling, signed_percent)
_FIGURES = (_BLACKJACKS, _BUSTS, _DOUBLING, _Figure(Text("Edge"), lambda shoe: shoe.edge, signed_percent))


def _fresh_and(odds: Odds, shoe: Composition) -> tuple[Prospects, Prospects]:
    return odds.prospects(DEFAULT_RULES, SHOES[FRESH]), odds.prospects(DEFAULT_RULES, shoe)


def _picture(shoe: Composition, marked: tuple[int, ...] = (ACE, TEN)) -> ShoePicture:
    return ShoePicture(cards_left(shoe, DEFAULT_RULES.decks), marked)


def _forecast(
    odds: Odds, figure: _Figure, name: Text, prompt: Text, why: Text, myth: Misconception, held_by: str
) -> Prediction:
    """Asks what becomes of the figure in the rich shoe. Those who believe the myth answer `held_by`."""
    was, now = map(figure.value, _fresh_and(odds, SHOES[HIGH]))
    right = "same" if abs(now / was - 1) < _CLEAR_CHANGE else "higher" if now > was else "lower"
    bars = (
        Column(_FRESH_SHOE, was, figure.write(was)),
        Column(_THIS_SHOE, now, figure.write(now), marked=True),
    )
    figures = Reading(_FRESH_SHOE, figure.write(was)), Reading(_THIS_SHOE, "?")
    return by_choice(
        Board(figures=figures, shoe=_picture(SHOES[HIGH])),
        prompt,
        {"higher": Text("Clearly higher"), "same": Text("About the same"), "lower": Text("Clearly lower")},
        right,
        Board(bars=Columns(name, bars)),
        why,
        myth,
        leads_to=[held_by],
    )


def blackjacks(materials: Materials) -> Prediction:
    shoe = SHOES[HIGH]
    prompt = Text(
        "Many low cards have gone, so this shoe is rich in tens and aces. "
        "What is your chance of a blackjack now?"
    )
    why = Text(
        "It is 2 × %(aces)s/%(cards)s × %(tens)s/%(rest)s. "
        "The dealer gets as many, but only yours pay 3 to 2.",
        aces=shoe[ACE - 1],
        tens=shoe[TEN - 1],
        cards=sum(shoe),
        rest=sum(shoe) - 1,
    )
    return _forecast(
        materials.odds, _BLACKJACKS, BLACKJACK_CHANCE, prompt, why, misconceptions.NO_MEMORY, "same"
    )


def busts(materials: Materials) -> Prediction:
    prompt = Text("This shoe is rich in tens and aces. What is the dealer’s chance of a bust now?")
    why = Text("The dealer’s 12 to 16 busts more often, but the dealer more often starts with 17 or more.")
    name = Text("Chance that the dealer busts")
    return _forecast(materials.odds, _BUSTS, name, prompt, why, misconceptions.DEALER_BUSTS_MORE, "higher")


def doubles(materials: Materials) -> Prediction:
    prompt = Text(
        "Doubling on the right hands adds this share of your bet to an average round. "
        "What does it add in a shoe that is rich in tens and aces?"
    )
    why = Text("A double buys just one card, and on 10 or 11 you want a ten. The dealer can never double.")
    name = Text("What doubling adds, as a share of your bet")
    return _forecast(materials.odds, _DOUBLING, name, prompt, why, misconceptions.NO_MEMORY, "same")


def _changes(odds: Odds, shoe: Composition) -> dict[str, float]:
    """In each part of the edge, from a fresh shoe."""
    was, now = _fresh_and(odds, shoe)
    return {source: getattr(now.parts, source) - getattr(was.parts, source) for source in _SOURCES}


def _largest(odds: Odds, shoe: Composition) -> str | None:
    """Of the parts that go the way that the edge went. None if it reads as in a fresh shoe."""
    (was, now), changes = _fresh_and(odds, shoe), _changes(odds, shoe)
    if signed_percent(was.edge) == signed_percent(now.edge):
        return None
    return max(changes, key=lambda source: changes[source] * (now.edge - was.edge))


def _sources(odds: Odds, shoe: Composition) -> Board:
    changes, largest = _changes(odds, shoe), _largest(odds, shoe)
    bars = (
        Column(_SOURCES[source], change, signed_percent(change), source == largest)
        for source, change in changes.items()
    )
    return Board(
        bars=Columns(Text("Where the change in your edge comes from. If both bust, you lose."), tuple(bars))
    )


def _remark(odds: Odds, shoe: Composition) -> Text:
    """It gives both edges, since their rounded difference may not be the difference of what is shown."""
    was, now = _fresh_and(odds, shoe)
    if not (source := _largest(odds, shoe)):
        return Text("Your edge is about the same as in a fresh shoe.")
    rise = Text("Your edge is %(now)s, up from %(was)s. The largest gain is from “%(source)s”: %(part)s.")
    fall = Text("Your edge is %(now)s, down from %(was)s. The largest loss is from “%(source)s”: %(part)s.")
    return (rise if now.edge > was.edge else fall).filled(
        now=signed_percent(now.edge),
        was=signed_percent(was.edge),
        source=_SOURCES[source],
        part=signed_percent(_changes(odds, shoe)[source]),
    )


def where_from(materials: Materials) -> Prediction:
    shoe = SHOES[HIGH]
    was, now = _fresh_and(materials.odds, shoe)
    edges = Reading(_FRESH_SHOE, signed_percent(was.edge)), Reading(_THIS_SHOE, signed_percent(now.edge))
    guesses = {
        "copying": Text("More dealer busts"),
        "blackjack": Text("More blackjacks"),
        "doubling": Text("Better doubles"),
        "standing": Text("Being free to stand"),
    }
    return by_choice(
        Board(figures=edges, shoe=_picture(shoe)),
        Text(
            "Your edge is what you win on average, as a share of your bet. What raises it most in this shoe?"
        ),
        guesses,
        max(guesses, key=_changes(materials.odds, shoe).__getitem__),
        _sources(materials.odds, shoe),
        Text("A draw on 12 to 16 now busts more often. The dealer must take it, but you may stand."),
        misconceptions.DEALER_BUSTS_MORE,
        leads_to=["copying"],
    )


def _table(*rows: tuple[Text, Prospects]) -> Grid:
    return Grid(
        Text("For the next round, with best play"),
        tuple(figure.head for figure in _FIGURES),
        tuple(
            (label, tuple(GridCell(figure.write(figure.value(shoe))) for figure in _FIGURES))
            for label, shoe in rows
        ),
    )


def experiment(materials: Materials) -> Experiment:
    odds = materials.odds

    def picture(shoe: Composition) -> Board:
        was, now = _fresh_and(odds, shoe)
        table = _table((Text("Fresh", context="shoe"), was), (Text("Now"), now))
        return Board(shoe=_picture(shoe, marked=()), grid=table)

    return Experiment(SHOES, picture, lambda shoe: _sources(odds, shoe), lambda shoe: _remark(odds, shoe))


def experiment_on_paper(materials: Materials) -> FillIn:
    """On the poor shoe, since the predictions before it are on the rich one."""
    odds, shoe = materials.odds, SHOES[LOW]
    was, now = _fresh_and(odds, shoe)
    prompt = Text(
        "This shoe is poor in tens and aces. Work out the chance of a blackjack, and guess the other figures."
    )
    return FillIn(
        Board(shoe=_picture(shoe), grid=_table((_FRESH_SHOE, was))),
        prompt,
        tuple(Blank(figure.head, figure.write(figure.value(now))) for figure in _FIGURES),
        _sources(odds, shoe),
        (_remark(odds, shoe),),
    )
