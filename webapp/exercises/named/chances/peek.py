"""Conditional probability: what the dealer's peek tells of the hole card, and of the next card."""

from webapp.engine.cards import TEN, Cards, card_value, rank_of
from webapp.engine.hand import value_of
from webapp.exercises.boards import TEN_RANKS, cards
from webapp.exercises.kinds.asked import Asked
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.chances.parts import ask, at_table, busting, deck_picture, right, slip, worked
from webapp.exercises.screen import Board, Branch, CardRow, Column, Columns, Reading, Tree
from webapp.odds.model import VALUES
from webapp.questions import misconceptions as wrong
from webapp.questions.chance import Chance, chance_of, deck_without
from webapp.text import Numeral, Text
from webapp.text.numbers import percent

SEEN = cards("10S 6H AD")
"""Your two cards, and the dealer's ace."""
_BEFORE, _AFTER = Text("Before the peek"), Text("After the peek")
_HEADS = (Text("Hole card"), Text("Next card"))
_COUNT_AGAIN = Text("This is conditional probability: count again, among what is still possible.")


def _not_the_hole(seen: Cards) -> Cards:
    """Once a peek under an ace has found no ten."""
    return seen + tuple(card for card in deck_without(seen) if card_value(card) == TEN)


def _ruled_out(seen: Cards) -> Text:
    tens = chance_of([TEN], seen)
    return Text(
        "The peek rules out %(tens)s tens. Cards that the hole card could be: %(sum)s.",
        tens=tens.ways,
        sum=f"{tens.among} − {tens.ways} = {tens.opposite.ways}",
    )


def hole_card(_materials: Materials) -> Asked:
    nine = 9
    before, after = chance_of([nine], SEEN), chance_of([nine], _not_the_hole(SEEN))
    counts = {value: chance_of([value], _not_the_hole(SEEN)).ways for value in VALUES}
    bars = (Column(TEN_RANKS[value - 1], count, str(count), value == nine) for value, count in counts.items())
    return ask(
        Board(at_table(SEEN)),
        Text(
            "A fourth card from the same deck lies face down: the dealer’s hole card. "
            "The dealer peeks, and says that it is not a ten. What is the chance that it is a 9?"
        ),
        (
            slip("full", chance_of([nine]), wrong.DECK_STAYS_FULL),
            slip("as-before", before, wrong.NEWS_CHANGES_NOTHING),
            slip("values", Chance(1, len(VALUES) - 1), wrong.ALL_VALUES_ALIKE),
            right(after),
        ),
        Board(
            figures=(Reading(_BEFORE, str(before)), Reading(_AFTER, str(after), "<")),
            bars=Columns(Text("Cards that the hole card could be"), tuple(bars)),
        ),
        _ruled_out(SEEN),
        _COUNT_AGAIN,
    )


def hole_card_on_paper(_materials: Materials) -> FillIn:
    seen = cards("KC JH AS")
    board = Board(at_table(seen))
    prompt = Text(
        "These cards come from one deck. The dealer also has a card face down, the hole card. "
        "The dealer peeks at it, and says that it is not a ten. Find the chance that it is a 5."
    )
    blanks = (
        Blank(_BEFORE, worked(chance_of([5], seen))),
        Blank(_AFTER, worked(chance_of([5], _not_the_hole(seen)))),
    )
    return FillIn(board, prompt, blanks, board, (_ruled_out(seen), _COUNT_AGAIN))


def _few_left(left: Cards) -> tuple[Chance, Chance, Tree]:
    """The chance that a ten comes next, before the peek and after it, with the tree for after it."""
    holes = [card for card in left if card_value(card) != TEN]
    tens = len(left) - len(holes)
    first, second = Chance(1, len(holes)), Chance(1, len(left) - 1)

    def after(hole: str) -> tuple[Branch, ...]:
        return tuple(
            Branch(rank_of(card), str(second), result=str(first * second), marked=card_value(card) == TEN)
            for card in left
            if card != hole
        )

    return (
        Chance(tens, len(left)),
        Chance(tens, len(left) - 1),
        Tree(_HEADS, tuple(Branch(rank_of(hole), str(first), after(hole)) for hole in holes)),
    )


def three_cards(_materials: Materials) -> Asked:
    left = cards("10C 2H 3S")
    before, after, tree = _few_left(left)
    return ask(
        Board((CardRow(left, Text("Unseen cards")),)),
        Text(
            "Suppose that only these cards are unseen. One is the hole card, and the peek shows that it is "
            "not the 10. You draw one of the other two. What is the chance that you get the 10?"
        ),
        (
            right(after),
            slip("as-before", before, wrong.NEWS_CHANGES_NOTHING),
            slip(
                "one-path",
                after * after,
                Text("That is one path. The hole card can be either low card."),
            ),
        ),
        Board(figures=(Reading(_BEFORE, str(before)), Reading(_AFTER, str(after), "<")), tree=tree),
        Text("The 10 is not the hole card, so it must be one of the two that you can draw."),
        Text("News of one card changes the chances for another."),
    )


def three_cards_on_paper(_materials: Materials) -> FillIn:
    left = cards("10C 10D 2H 3S")
    before, after, _ = _few_left(left)
    board = Board((CardRow(left, Text("Unseen cards")),))
    prompt = Text(
        "Suppose that only these cards are unseen. One is the dealer’s hole card, and a peek shows that "
        "it is not a 10. You draw one of the others. Find the chance that you get a 10."
    )
    blanks = (Blank(_BEFORE, str(before)), Blank(_AFTER, str(after)))
    why = Text("Whichever low card is the hole card, both 10s are among the three that you can draw.")
    return FillIn(board, prompt, blanks, board, (why,))


def _bust_after_peek(seen: Cards) -> tuple[Tree, str, Chance]:
    """The tree, the sum of its paths to a bust, and what that comes to."""
    values = busting(seen[:-1])
    plain, high = chance_of(values, seen), chance_of(values, _not_the_hole(seen))
    paths = {
        f"{values[0]}–{TEN - 1}": (high, Chance(plain.ways - 1, plain.among - 1)),
        f"A–{values[0] - 1}": (high.opposite, Chance(plain.ways, plain.among - 1)),
    }

    def branch(label: str, hole: Chance, bust: Chance) -> Branch:
        busts = Branch(
            Text("Bust", context="a narrow branch of a tree"), str(bust), result=str(hole * bust), marked=True
        )
        return Branch(
            label,
            str(hole),
            (busts, Branch(Text("Safe", context="a narrow branch of a tree"), str(bust.opposite))),
        )

    one, other = (hole * bust for hole, bust in paths.values())
    tree = Tree(_HEADS, tuple(branch(label, *path) for label, path in paths.items()))
    return tree, " + ".join(f"{hole} × {bust}" for hole, bust in paths.values()), one + other


def next_card(_materials: Materials) -> Asked:
    held = SEEN[:-1]
    plain, (tree, _, exact) = chance_of(busting(held), SEEN), _bust_after_peek(SEEN)
    figures = (
        Reading(_BEFORE, percent(float(plain), 1)),
        Reading(_AFTER, percent(float(exact), 1), "<"),
    )
    return ask(
        Board(shoe=deck_picture(SEEN, held=held)),
        Text(
            "Back to the whole deck. You hold %(total)s against an ace, and these cards are unseen. "
            "The peek shows that the hole card is not a ten. What does that do to your chance of a bust?",
            total=value_of(held).total,
        ),
        (
            slip(
                "lower",
                Text("It falls"),
                Text("The tens are ruled out for the hole card, but not for yours."),
            ),
            slip("same", Text("No change"), wrong.NEWS_CHANGES_NOTHING),
            right(Text("It rises")),
        ),
        Board(figures=figures, tree=tree),
        Text(
            "All the unseen tens are among the cards that you can draw. "
            "The marked paths add up to %(exact)s.",
            exact=str(exact),
        ),
        Text("When you play, the Shoe tab gives the plain fraction, and the coach allows for the peek."),
    )


def next_card_on_paper(_materials: Materials) -> FillIn:
    seen = cards("9C 6D AS")
    plain, (tree, paths, exact) = chance_of(busting(seen[:-1]), seen), _bust_after_peek(seen)
    prompt = Text(
        "A challenge. These cards come from one deck, and a peek shows that the hole card is not a ten. "
        "Find the chance that one more card takes you over 21. An ace can count 1. "
        "Hint: start a tree with whether the hole card is one that would bust you."
    )
    blanks = (Blank(_BEFORE, worked(plain)), Blank(_AFTER, Numeral(f"{paths} = {worked(exact)}")))
    return FillIn(
        Board(at_table(seen)), prompt, blanks, Board(at_table(seen), tree=tree), (_ruled_out(seen),)
    )
