"""Exercises on why soft and hard hands are played differently."""

from webapp.coach.words import PLAYS
from webapp.engine.cards import Cards
from webapp.engine.hand import value_of
from webapp.exercises import boards
from webapp.exercises.boards import DEALER, TEN_RANKS, YOU, cards, cards_of, hand_odds, totalled
from webapp.exercises.kinds.explorer import RANK_OPTIONS, Explorer
from webapp.exercises.kinds.guided_hand import Cue, GuidedHand
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials, Moves
from webapp.exercises.screen import Board, CardRow, Finding
from webapp.odds.model import Action
from webapp.questions import misconceptions
from webapp.text import Text
from webapp.text.numbers import percent

_SEVENTEENS = _SOFT, _HARD = cards("AS 6H"), cards("10C 7D")
_SOFT_18 = cards("AS 7D")
_ACE_LAST = (*TEN_RANKS[1:], TEN_RANKS[0])
_HIT_OR_STAND: tuple[Action, ...] = ("stand", "hit")
_THREE_PLAYS: tuple[Action, ...] = (*_HIT_OR_STAND, "double")

SOFT_17 = GuidedHand(
    "AS 8D 6H 10C 8S 5D",
    (
        Cue("bet", Text("Now try it at the table. Deal.")),
        Cue(
            "hit",
            Text("You have soft %(total)s, and the dealer shows %(dealer)s. Your move."),
            Text("%(total)s wins only if the dealer busts, and this is no hand to double on. Hit."),
        ),
        Cue(
            "hit",
            Text(
                "The ace dropped, and left hard %(total)s. "
                "Now you can bust, but the dealer’s %(dealer)s is strong. Your move."
            ),
            Text("%(total)s also wins only if the dealer busts. Against this card, hitting loses less."),
        ),
        Cue(
            "stand",
            Text("Now you have hard %(total)s. Your move."),
            Text("Any card but an ace would bust it. Stand."),
        ),
    ),
    Text("The dealer had %(dealer)s, so standing on 17 would have lost. The ace gave you a second chance."),
)


def _totals_after(held: Cards) -> list[int]:
    return [value_of(held + cards_of([rank])).total for rank in TEN_RANKS]


def _busts(held: Cards) -> int:
    return sum(value_of(held + cards_of([rank])).bust for rank in TEN_RANKS)


def which_busts(materials: Materials) -> Prediction:
    return by_choice(
        Board(tuple(map(totalled, _SEVENTEENS))),
        Text("Each of these is about to draw a 10. Which will bust?"),
        {
            "both": Text("Both", context="hands"),
            "soft": Text("The soft one"),
            "hard": Text("The hard one"),
            "none": Text("Neither", context="hands"),
        },
        "hard",
        Board(tuple(totalled(held + cards("10D")) for held in _SEVENTEENS)),
        Text("The soft hand’s ace dropped to 1 and saved it. The hard hand had no such way out."),
    )


def ten_draws(materials: Materials) -> Explorer:
    def look(tried: Moves) -> Finding:
        soft, hard = (held + cards_of(tried[-1:]) for held in _SEVENTEENS)
        remark = Text(
            "Left hand: %(soft)s. Right hand: %(hard)s.",
            soft=boards.total_name(soft),
            hard=boards.total_name(hard),
        )
        board = Board((totalled(soft), totalled(hard)), grid=boards.draws(_SEVENTEENS, tried))
        return Finding(board, remark if tried else None, len(tried) == len(TEN_RANKS))

    return Explorer(
        Text("Give both hands the same card. Try all ten; 10 stands for the jack, queen and king too."),
        RANK_OPTIONS,
        look,
        Text(
            "The same %(better)s draws improve both hands. "
            "The other %(busts)s bust the hard one, but the soft one lives on.",
            better=len(TEN_RANKS) - _busts(_HARD),
            busts=_busts(_HARD),
        ),
    )


def ten_draws_on_paper(materials: Materials) -> FillIn:
    explorer = ten_draws(materials)
    board = explorer.look(()).board
    prompt = Text(
        "Give both hands the same card, and write each new total in the table. "
        "10 stands for the jack, queen and king too."
    )
    return FillIn(board, prompt, (), Board(board.hands, grid=boards.draws(_SEVENTEENS)), (explorer.moral,))


def play_17s(materials: Materials) -> Prediction:
    up = cards("8D")
    soft, hard = (hand_odds(materials.odds, held, up[0]) for held in _SEVENTEENS)
    hands = tuple(map(totalled, _SEVENTEENS))
    return by_choice(
        Board(hands),
        Text("The dealer shows an 8, and will probably beat 17. How would you play each hand?"),
        {
            "stand-stand": Text("Stand on both"),
            "hit-hit": Text("Hit both"),
            "hit-stand": Text("Hit only the soft one"),
        },
        f"{soft.best}-{hard.best}",
        Board(hands, bars=boards.worth(_HIT_OR_STAND, soft, hard)),
        Text(
            "Standing is equally poor for both. "
            "But %(bust)s of hits bust the hard hand, while the soft one always plays on.",
            bust=percent(hard.bust_chance),
        ),
    )


def free_card(materials: Materials) -> Prediction:
    held, up = cards("AS 8H"), cards("7C")
    odds = hand_odds(materials.odds, held, up[0])
    lower = sum(total < value_of(held).total for total in _totals_after(held))
    return by_choice(
        Board((totalled(held, YOU), CardRow(up, DEALER))),
        Text("No single card can bust soft 19 either. So should you hit?"),
        {play: PLAYS[play] for play in _HIT_OR_STAND},
        odds.best,
        Board(grid=boards.draws([held]), bars=boards.worth(_HIT_OR_STAND, odds)),
        Text(
            "None of the ten draws busts it, but %(lower)s leave a lower, hard total. "
            "You would be giving up a good hand.",
            lower=lower,
        ),
        misconceptions.NO_BUST_NO_HARM,
    )


def soft_18(materials: Materials) -> Prediction:
    up = cards("9C")
    odds = hand_odds(materials.odds, _SOFT_18, up[0])
    beaten = sum(chance for total, chance in odds.dealer.by_total.items() if total > value_of(_SOFT_18).total)
    hands = (totalled(_SOFT_18, YOU), CardRow(up, DEALER))
    return by_choice(
        Board(hands),
        Text("Against a 9, soft 17 hits and soft 19 stands. What about soft 18?"),
        {play: PLAYS[play] for play in _HIT_OR_STAND},
        odds.best,
        Board(hands, bars=boards.worth(_HIT_OR_STAND, odds)),
        Text(
            "With a 9 showing, the dealer ends above your total %(beaten)s of the time. "
            "Both plays lose on average, but hitting loses less.",
            beaten=percent(beaten),
        ),
        misconceptions.SOFT_18_STANDS,
    )


def _upcards_for_soft_18(materials: Materials) -> dict[str, str]:
    best = {rank: hand_odds(materials.odds, _SOFT_18, *cards_of([rank])).best for rank in _ACE_LAST}
    return {play: ", ".join(rank for rank in best if best[rank] == play) for play in _THREE_PLAYS}


def soft_18_three_ways(materials: Materials) -> Explorer:
    def look(tried: Moves) -> Finding:
        hands = (totalled(_SOFT_18, YOU), CardRow(cards_of(tried[-1:]), DEALER))
        if not tried:
            return Finding(Board(hands), None, reached=False)
        seen = [hand_odds(materials.odds, _SOFT_18, up) for up in cards_of(tried)]
        found = len({odds.best for odds in seen})
        remark = Text(
            "Best play: %(play)s. Plays found: %(found)s of 3.",
            play=PLAYS[seen[-1].best],
            found=found,
        )
        return Finding(
            Board(hands, bars=boards.worth(_THREE_PLAYS, seen[-1], digits=1)),
            remark,
            found == len(_THREE_PLAYS),
        )

    upcards = _upcards_for_soft_18(materials)
    return Explorer(
        Text(
            "Choose the dealer’s card. "
            "Find one where soft 18 stands, one where it hits and one where it doubles."
        ),
        RANK_OPTIONS,
        look,
        Text("Stand against %(stand)s. Double against %(double)s. Hit against %(hit)s.", **upcards),
    )


def three_ways_on_paper(materials: Materials) -> FillIn:
    upcards, board = _upcards_for_soft_18(materials), Board((totalled(_SOFT_18, YOU),))
    blanks = tuple(Blank(PLAYS[play], upcards[play]) for play in _THREE_PLAYS)
    prompt = Text("Soft 18 is played in three ways. For each, name a dealer’s card against which it is best.")
    reason = Text(
        "Any one of each is right. The weaker the dealer’s card, the more it pays to raise the bet."
    )
    return FillIn(board, prompt, blanks, board, (reason,))
