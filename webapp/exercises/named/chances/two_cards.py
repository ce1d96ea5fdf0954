"""A tree for the first two cards, filled in branch by branch until it gives the chance of a blackjack."""

from collections.abc import Collection, Mapping

from webapp.engine.cards import ACE, TEN
from webapp.exercises.boards import cards
from webapp.exercises.kinds.asked import Asked
from webapp.exercises.kinds.series import Series
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.chances.parts import ask, right, slip, worked
from webapp.exercises.screen import Board, Branch, CardRow, Reading, Tree
from webapp.questions import misconceptions as wrong
from webapp.questions.chance import Chance, chance_of
from webapp.questions.model import Label, Option
from webapp.text import Numeral, Plural, Text
from webapp.text.numbers import percent

_AN_ACE, _A_TEN, _ANOTHER = cards("AS"), cards("KH"), cards("5D")
_OTHER = Text("Other", context="card")

# A branch goes by the path that leads to its end.
_BRANCHES: Mapping[str, tuple[Label, Chance]] = {
    "ace": (Text("Ace"), chance_of([ACE])),
    "ace/ten": (Text("Ten"), chance_of([TEN], _AN_ACE)),
    "ace/other": (_OTHER, chance_of([TEN], _AN_ACE).opposite),
    "ten": (Text("Ten"), chance_of([TEN])),
    "ten/ace": (Text("Ace"), chance_of([ACE], _A_TEN)),
    "ten/other": (_OTHER, chance_of([ACE], _A_TEN).opposite),
    "other": (f"{ACE + 1}–{TEN - 1}", chance_of([ACE, TEN]).opposite),
    "other/any": (Text("Any"), chance_of([], _ANOTHER).opposite),
}
_CHANCES = {path: chance for path, (_, chance) in _BRANCHES.items()}
_ENDS = [path for path in _BRANCHES if "/" in path]
_BLACKJACKS = ("ace/ten", "ten/ace")
_ADD_UP = Text("The branches from one point cover all that can happen, so they add up to 1.")
_MULTIPLY = Text("Multiply along a path.")
_ADD = Text("Add the paths that give what you want.")


def _along(end: str) -> tuple[Chance, Chance]:
    return _CHANCES[end.partition("/")[0]], _CHANCES[end]


def _both(end: str) -> Chance:
    first, second = _along(end)
    return first * second


def _tree(gaps: Mapping[str, str], marked: Collection[str] = (), results: Mapping[str, str] = {}) -> Tree:
    """`gaps` has what to show in place of a branch's chance, and `results` what stands at a path's end."""

    def branch(path: str) -> Branch:
        then = tuple(branch(end) for end in _ENDS if end.startswith(f"{path}/"))
        label, chance = _BRANCHES[path]
        return Branch(label, gaps.get(path, str(chance)), then, results.get(path, ""), path in marked)

    firsts = tuple(branch(path) for path in _BRANCHES if path not in _ENDS)
    return Tree((Text("First card"), Text("Second card")), firsts)


def branches(_materials: Materials) -> Series:
    order = ["other", "ten/ace", "ten/other"]

    def part(path: str, prompt: Text, options: tuple[Option, ...], why: Text) -> Asked:
        later = dict.fromkeys(order[order.index(path) + 1 :], "…")
        asked, shown = _tree(later | {path: "?"}, [path]), _tree(later, [path])
        return ask(Board(tree=asked), prompt, options, Board(tree=shown), why)

    ace, ten, other = (_CHANCES[path] for path in ("ace", "ten", "other"))
    then_ace, then_other = _CHANCES["ten/ace"], _CHANCES["ten/other"]
    first = part(
        "other",
        Text(
            "A blackjack is an ace and a ten as your first two cards. "
            "What is the chance that the first card is neither an ace nor a ten?"
        ),
        (
            slip("branches", Chance(1, len(_BRANCHES) - len(_ENDS)), wrong.ALL_VALUES_ALIKE),
            right(other),
            slip("not-ten", ten.opposite, Text("That leaves the aces in.")),
            slip("values", Chance(len(range(2, TEN)), TEN), wrong.ALL_VALUES_ALIKE),
        ),
        Text("Take away the aces and the tens: %(sum)s.", sum=f"1 − {ace} − {ten} = {other}"),
    )
    second = part(
        "ten/ace",
        Text("The first card was a ten. What is the chance that the second is an ace?"),
        (
            slip("ace-gone", chance_of([ACE], _AN_ACE), Text("It was a ten that went, and not an ace.")),
            slip("full", ace, wrong.DECK_STAYS_FULL),
            right(then_ace),
        ),
        Plural(
            "After a ten, all %(ways)s aces are left among %(count)s card.",
            "After a ten, all %(ways)s aces are left among %(count)s cards.",
            ways=then_ace.ways,
            count=then_ace.among,
        ),
    )
    third = part(
        "ten/other",
        Text("The first card was a ten. What is the chance that the second is not an ace?"),
        (
            right(then_other),
            slip("full", ace.opposite, wrong.DECK_STAYS_FULL),
            slip("same-ways", Chance(ace.opposite.ways, then_other.among), wrong.DECK_STAYS_FULL),
        ),
        Text("Take away the aces: %(sum)s.", sum=f"1 − {then_ace} = {then_other}"),
    )
    return Series((first, second, third), Board(tree=_tree({})), _ADD_UP)


def branches_on_paper(_materials: Materials) -> FillIn:
    """Any fraction that it printed would answer another question."""
    in_columns = sorted(_BRANCHES, key=_ENDS.__contains__)
    letters = {path: f"({letter})" for path, letter in zip(in_columns, "abcdefgh", strict=True)}
    blanks = tuple(Blank(letter, str(_CHANCES[path])) for path, letter in letters.items())
    prompt = Text("Two cards are dealt from a full deck. Write the chance for each branch of the tree.")
    return FillIn(Board(tree=_tree(letters)), prompt, blanks, Board(tree=_tree({})), (_ADD_UP,))


def _ways_counted(first: Chance, second: Chance) -> Text:
    both = first * second
    return Text(
        "Two cards can come in %(all)s ways, and %(good)s of them follow this path.",
        all=f"{first.among} × {second.among} = {both.among}",
        good=f"{first.ways} × {second.ways} = {both.ways}",
    )


def one_path(_materials: Materials) -> Asked:
    end = _BLACKJACKS[0]
    (first, second), marked = _along(end), ["ace", end]
    return ask(
        Board(tree=_tree({}, marked, {end: "?"})),
        Text("Follow the marked path. What is the chance of an ace, and then a ten?"),
        (
            slip("sum", f"{first} + {second}", wrong.ADDS_ALONG_A_PATH),
            slip(
                "second",
                second,
                Text("That is the chance once you have the ace. You must get the ace first."),
            ),
            slip("full", f"{first} × {_CHANCES['ten']}", wrong.DECK_STAYS_FULL),
            right(f"{first} × {second}"),
        ),
        Board(tree=_tree({}, marked, {end: str(_both(end))})),
        _MULTIPLY,
        _ways_counted(first, second),
    )


def one_path_on_paper(_materials: Materials) -> FillIn:
    def product(first: Chance, second: Chance) -> Numeral:
        return Numeral(f"{first} × {second} = {worked(first * second)}")

    first, second = chance_of([ACE]).opposite, chance_of([ACE], _ANOTHER).opposite
    no_ace = first * second
    blanks = (
        Blank(Text("Two tens"), product(chance_of([TEN]), chance_of([TEN], _A_TEN))),
        Blank(Text("No aces"), product(first, second)),
        Blank(Text("At least one ace"), Numeral(f"1 − {no_ace} = {worked(no_ace.opposite)}")),
    )
    prompt = Text("Two cards are dealt from a full deck. Find each chance, and show your working.")
    return FillIn(Board(), prompt, blanks, Board(), (_MULTIPLY,))


def blackjack(_materials: Materials) -> Asked:
    one, other = map(_both, _BLACKJACKS)
    chance, (first, second) = one + other, _along(_BLACKJACKS[0])
    solved = _tree({}, ["ace", "ten", *_BLACKJACKS], {end: str(_both(end)) for end in _BLACKJACKS})
    answer = Reading(Text("Chance of a blackjack"), worked(chance, 2))
    return ask(
        Board(tree=_tree({}, results={_BLACKJACKS[0]: str(one)})),
        Text("A blackjack is an ace and a ten as your first two cards. What is the chance of a blackjack?"),
        (
            slip("one-order", one, wrong.ONE_ORDER_ONLY),
            right(chance),
            slip(
                "paths-multiplied",
                f"{one} × {other}",
                Text("One path or the other will do. They cannot both happen."),
            ),
            slip("sum", f"{first} + {second}", wrong.ADDS_ALONG_A_PATH),
        ),
        Board(figures=(answer,), tree=solved),
        Text("The ten can come first too, so add the two paths."),
        Text(
            "%(sum)s, or about one hand in %(hands)s.",
            sum=Numeral(f"2 × {first} × {second} ≈ {percent(float(chance), 2)}"),
            hands=round(1 / float(chance)),
        ),
    )


def blackjack_on_paper(_materials: Materials) -> FillIn:
    one, other = map(_both, _BLACKJACKS)
    board = Board((CardRow(_AN_ACE + _A_TEN),))
    paths = " + ".join("{} × {}".format(*_along(end)) for end in _BLACKJACKS)
    prompt = Text(
        "A blackjack is an ace and a ten as your first two cards. "
        "Use a tree to find the chance of a blackjack from a full deck."
    )
    blanks = (
        Blank(Text("Working"), paths),
        Blank(Text("As a fraction"), str(one + other)),
        Blank(Text("As a percentage"), percent(float(one + other), 2)),
    )
    return FillIn(board, prompt, blanks, board, (_MULTIPLY, _ADD))
