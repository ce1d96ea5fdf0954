"""Lessons without faults that no sensible teacher would write. The same seed gives the same lesson."""

from random import Random

from webapp.exercises.catalogue import TOPICS
from webapp.lessons.faults import faults_of
from webapp.lessons.plain_form import ACTIVITIES, SLIDE, from_plain
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.checks import CHECKS

EVERY_KIND = [SLIDE, *ACTIVITIES]
AS_TYPED = "43% of <b>hands</b> {0} %(x)s"
_TEXTS = (AS_TYPED, "Hit", "1,500.5", "W" * 200, "שלום 🂡", '=1+1 """ \\n \'', "a\nb\tc", " x ", "[[step]]")
_STACKED_RANKS = (
    *("", "A A K K", "A 9 K 7", "9 A 7 K", "9 A 7 5", "A A K 5", "5", "A 6 A 9 A A A", "8 6 8 9 8 8 8 8"),
    *("A K K 9 " * 6, "2 3 4 5 6 " * 20, "10 J Q K " * 24, "A " * 24, "2 " * 24),
)
_RANKS = ("A", "A", "A", *"223456789", "10", "K")


def odd_lesson(seed, kinds=None, most=20):
    """With a step of each of the `kinds`, and at `most` so many rounds or questions in one."""
    dice = Random(seed)
    kinds = kinds or dice.choices(EVERY_KIND, k=dice.randint(1, 6))
    steps = [_sound_step(kind, dice, most) for kind in dice.sample(kinds, len(kinds))]
    steps.insert(dice.randint(0, len(steps)), dice.choice(steps))
    return from_plain({"title": AS_TYPED, "summary": dice.choice(("", *_TEXTS)), "step": steps})[0]


def _sound_step(kind, dice, most):
    while True:
        step = {"type": kind, **_common(dice), **_own(dice, most)[kind]}
        lesson, unread = from_plain({"title": "A", "step": [step]})
        if not (unread or faults_of(lesson)):
            return step


def _common(dice):
    switches = {f"show_{name}": dice.random() < 0.5 for name in ("count", "tags", "odds")}
    notes = dice.choice(([], ["For the teacher alone"]))
    return {"title": dice.choice(("", *_TEXTS)), "minutes": dice.choice((0, 240)), "notes": notes, **switches}


def _own(dice, most):
    def hand():
        return _suited(dice.choices(_RANKS, k=dice.choice((1, 2, 2, 2, 3, 3, 4, 7, 10))))

    pick, several, topic = dice.choice, (1, 2, most), dice.choice(list(TOPICS))
    cards = {"cards": pick(("", hand(), hand())), "up": pick(("", "AD", f"{pick(_RANKS)}h"))}
    question = {"prompt": pick(_TEXTS), "why": pick(("", *_TEXTS)), **cards}
    stack = _suited(pick(_STACKED_RANKS).split())
    shoe = {
        "rounds": pick((None, *several)),
        "stack": pick((None, stack, stack)),
        "skip_to": pick((None, None, None, 1, 4, 8)),
    }
    hands = [hand() for _ in range(pick((0, 1, 3)))]
    link = pick(("", "/lab", "https://example.org/?a=%20&b={0}" + "c" * 900))
    return {
        SLIDE: {"points": dice.sample(_TEXTS, pick((0, 3))), "hands": hands, "link": link},
        "hand": {"ask": pick(("play", "play", "total", "soft-or-hard")), **cards},
        "choice": {"choices": dice.sample(_TEXTS, dice.randint(2, 6)), "right": pick((1, 2, 6)), **question},
        "number": {"answer": pick((0, -0.0, -999_999, 0.000001, 1.125, 1500, 123456.654321)), **question},
        "questions": {"kind": pick(list(QUICK_KINDS)), "count": pick(several), "hands": hands},
        "checks": {"topic": pick(list(CHECKS)), "when": pick(("before", "after"))},
        "exercise": {"lesson": topic, "step": pick(list(TOPICS[topic].exercises))},
        "demo": {"by_card": pick((True, False)), **shoe},
        "class-plays": {"bets": pick((True, False)), **shoe},
        "count-check": {"checks": pick((1, 3)), "rounds": pick(several), "by_card": pick((True, False))},
        "duplicate": {"rounds": pick(several), "stack": stack},
    }


def _suited(ranks):
    return " ".join(rank + "CDHS"[ranks[:place].count(rank) % 4] for place, rank in enumerate(ranks))
