"""Picks the one thing to practise after a shoe."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.challenge.levels import LEVELS
from webapp.challenge.scorecard import Scorecard, WrongPlay
from webapp.text import Plural, Text

_KINDS = {"hard": Text("Hard totals"), "soft": Text("Soft totals"), "pair": Text("Pairs")}


@dataclass(frozen=True, slots=True)
class NextPractice:
    title: Text
    reason: Text
    drill: str
    cells: str = ""


def next_practice(card: Scorecard) -> NextPractice | None:
    """The skill that was missed most often, and of equals the more basic. None after a perfect shoe."""
    basic = [play for play in card.wrong_plays if play.index is None]
    misses = {
        "strategy": len(basic),
        "running-count": card.counting.asked - card.counting.right,
        "true-count": len(card.wrong_bets),
        "index-plays": len(card.wrong_plays) - len(basic),
    }
    is_lost = LEVELS[card.level].is_test and misses["running-count"] > 0
    if is_lost:
        # Bets and index plays rest on the count, so they may have been right for the one in the head.
        misses["running-count"] += misses.pop("true-count") + misses.pop("index-plays")
    drill = max(misses, key=misses.__getitem__)
    if not (count := misses[drill]):
        return None
    if drill == "strategy":
        return _costliest_hands(basic)
    if is_lost:
        reason = Text("Your count was off at the end, and every bet and index play rests on it.")
        return NextPractice(Text("Running count"), reason, drill)
    if drill == "true-count" and not card.game.counting.balanced:
        missed = Plural(
            "You kept the running count, but %(count)s bet did not fit it.",
            "You kept the running count, but %(count)s bets did not fit it.",
            count=count,
        )
        return NextPractice(Text("Running count"), missed, "running-count")
    title, reason = {
        "running-count": (
            Text("Running count"),
            Plural("Your count was off %(count)s time.", "Your count was off %(count)s times.", count=count),
        ),
        "true-count": (
            Text("True count"),
            Plural(
                "You kept the running count, but %(count)s bet did not fit the true count.",
                "You kept the running count, but %(count)s bets did not fit the true count.",
                count=count,
            ),
        ),
        "index-plays": (
            Text("Index plays"),
            Plural(
                "%(count)s play was on the wrong side of its index.",
                "%(count)s plays were on the wrong side of their index.",
                count=count,
            ),
        ),
    }[drill]
    return NextPractice(title, reason, drill)


def _costliest_hands(plays: Sequence[WrongPlay]) -> NextPractice:
    by_kind = defaultdict(list)
    for play in plays:
        by_kind[play.hand.split()[0]].append(play)
    kind, missed = max(by_kind.items(), key=lambda group: sum(play.cost for play in group[1]))
    cells = list(dict.fromkeys(play.cell for play in missed))
    if kind == "insurance":
        reason = Text("Without a high count, insurance loses on average. Say no to it.")
    elif len(cells) == 1:
        reason = Text("This hand cost you most in basic strategy.")
    else:
        reason = Text("These hands cost you most in basic strategy. Practise the ones that you got wrong.")
    title = cells[0].label if len(cells) == 1 else _KINDS[kind]
    return NextPractice(title, reason, "strategy", ",".join(cell.key for cell in cells))
