"""Grades a try with the coach's sums. Everything here waits for odds, so no move calls it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from webapp.challenge.game import Game
from webapp.challenge.levels import LEVELS, Level, level_in
from webapp.challenge.scorecard import Ledger, Scorecard, WrongBet, WrongPlay
from webapp.challenge.shoe_try import Move, Score, ShoeTry
from webapp.classroom.room import dealing
from webapp.coach.explanations import Explanation, explain
from webapp.coach.figures import Figures, blind_figures, figures_of, if_enough_cards
from webapp.coach.grading import Verdict, grade
from webapp.coach.marks import mark_of
from webapp.coach.moves import Decision
from webapp.coach.summary import Summary, decision_totals, summarise
from webapp.engine.cards import DECK, composition
from webapp.engine.chips import CHIP
from webapp.engine.count import true_count, whole_count
from webapp.engine.table import Table
from webapp.jobs.odds import Odds
from webapp.questions.kinds.play import behind_mistake
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.marking import mark as mark_answer
from webapp.questions.misconceptions import Misconception

_QUARTER_DECK = len(DECK) // 4


@dataclass(frozen=True, slots=True)
class Graded:
    about: str
    """As in "play:hard 16:T", "count", or "bet:2" for a bet at that true count."""
    answer: str
    verdict: Verdict
    misconception: Misconception | None = None


def review(shoe_try: ShoeTry, before: Table, move: Move, odds: Odds) -> Explanation | None:
    """The coach's word on a move, if the level allows one.

    Either way its odds are now at hand, so the scorecard need not wait for a whole shoe's.
    """
    level = LEVELS[shoe_try.level]
    if move.action == "bet":
        _edge(level, before, odds)
        return None
    decision, figures = _weighed(shoe_try, before, move, odds)
    return None if level.is_test else explain(decision, figures, level.standard)


def scorecard(shoe_try: ShoeTry, odds: Odds, now: float) -> Scorecard:
    level, (*tables, last) = level_in(shoe_try.game, shoe_try.level), shoe_try.tables()
    totals: Counter[str] = Counter()
    worth, wrong_plays, wrong_bets = 0.0, [], []
    for table, move in zip(tables, shoe_try.moves, strict=True):
        if move.action == "bet":
            edge = _edge(level, table, odds)
            worth += move.stake * edge
            wrong_bets += _wrong_bet(level, table, move.stake, edge)
        else:
            decision, figures = _weighed(shoe_try, table, move, odds)
            totals.update(decision_totals(decision, figures))
            wrong_plays += _wrong_play(decision, figures, odds)
    summary = summarise(totals, last.seats[dealing.SEAT].result, level.standard)
    bets = last.round_number if len(level.stakes) > 1 else 0
    return Scorecard(
        id=shoe_try.id,
        shoe=shoe_try.shoe,
        level=shoe_try.level,
        is_repeat=shoe_try.is_repeat,
        friend=shoe_try.friend,
        finished_at=now,
        rounds=last.round_number,
        plays=Score(summary.decisions - len(wrong_plays), summary.decisions),
        bets=Score(bets - len(wrong_bets), bets),
        counts=shoe_try.counts,
        wrong_plays=tuple(wrong_plays),
        wrong_bets=tuple(wrong_bets),
        ledger=_ledger(summary, worth, wrong_plays, wrong_bets),
        game=shoe_try.game,
    )


def decisions(shoe_try: ShoeTry, odds: Odds) -> Iterator[Graded]:
    """Each one that the scorecard counts, in the order in which they were made."""
    game = shoe_try.game
    level, counts = level_in(game, shoe_try.level), {answer.round: answer for answer in shoe_try.counts}
    known = 0
    for move, (before, after) in zip(shoe_try.moves, pairwise(shoe_try.tables()), strict=True):
        if move.action != "bet":
            yield _graded_play(*_weighed(shoe_try, before, move, odds), odds)
        elif len(level.stakes) > 1:
            verdict: Verdict = "right" if _fits_ramp(level, before, move.stake) else "mistake"
            yield Graded(f"bet:{_fair_counts(game, before)[0]}", str(move.stake // CHIP), verdict)
        if not after.in_round and (answer := counts.get(after.round_number)):
            given = mark_answer(RunningCount.at_table(after, game.system, known).question, str(answer.given))
            yield Graded("count", given.key, "right" if answer.is_right else "mistake", given.misconception)
            known = len(after.shoe.shown)


def _graded_play(decision: Decision, figures: Figures, odds: Odds) -> Graded:
    mark = mark_of(decision, figures, odds.chart(decision.rules))
    belief = behind_mistake(decision, figures, mark.chosen) if mark.verdict == "mistake" else None
    return Graded(f"play:{mark.hand}:{mark.up}", mark.chosen, mark.verdict, belief)


def _ledger(plays: Summary, staked: float, wrong: Iterable[WrongPlay], bets: Iterable[WrongBet]) -> Ledger:
    """`staked` is the worth of the bets as they were made. Luck takes up the rounding."""
    bets_cost = sum(bet.cost for bet in bets)
    worth, fine_points = round(staked + plays.worth) + bets_cost, round(plays.fine_points)
    mistakes = sum(play.cost for play in wrong) + bets_cost
    return Ledger(worth, mistakes, fine_points, plays.result - worth + mistakes + fine_points, plays.result)


def _edge(level: Level, table: Table, odds: Odds) -> float:
    unseen = None if level.standard == "blind" else composition(table.shoe.undealt)
    edge = if_enough_cards(lambda: odds.edge(table.rules, unseen))
    return odds.edge(table.rules) if edge is None else edge


def _weighed(shoe_try: ShoeTry, table: Table, move: Move, odds: Odds) -> tuple[Decision, Figures]:
    """At the true count, unless a fair guess at the tray gives one at which the play is right."""
    level, game = LEVELS[shoe_try.level], shoe_try.game
    decision = replace(dealing.decision_at(table, game.system), chosen=move.action, standard=level.standard)
    if level.standard == "blind":
        return decision, blind_figures(decision, odds)
    guesses = [replace(decision, count=count) for count in _fair_counts(game, table)]
    indices = game.indices(shoe_try.generated)
    weighed = [(guess, figures_of(guess, odds, indices)) for guess in guesses]
    right = (pair for pair in weighed if grade(pair[1], move.action, level.standard).verdict != "mistake")
    return next(right, weighed[0])


def _fair_counts(game: Game, table: Table) -> list[int]:
    """The count that bets and indices go by, and then each that a fair guess at the cards left leads to."""
    running = game.counting.running(table.shoe.shown, table.rules.decks)
    if not game.counting.balanced:
        return [whole_count(running)]
    # Nobody can count a tray. But with one or two decks, half a deck either way would excuse any bet.
    leeway = _QUARTER_DECK if table.rules.decks <= 2 else 2 * _QUARTER_DECK
    unseen = table.shoe.left + table.dealer.hole_down
    fewest = max(unseen - leeway, min(unseen, _QUARTER_DECK))
    exact, *ends = (whole_count(true_count(running, guess)) for guess in (unseen, fewest, unseen + leeway))
    return [exact, *range(min(ends), max(ends) + 1)]


def _wrong_play(decision: Decision, figures: Figures, odds: Odds) -> list[WrongPlay]:
    mark = mark_of(decision, figures, odds.chart(decision.rules))
    if mark.verdict != "mistake":
        return []
    hand = decision.round, decision.cards, decision.up, mark.hand
    wrong = WrongPlay(*hand, mark.chosen, mark.advised, round(mark.cost))
    return [replace(wrong, count=by.count, index=by.index) if (by := figures.indexed) else wrong]


def _wrong_bet(level: Level, table: Table, stake: int, edge: float) -> list[WrongBet]:
    """One that happens to gain on average, such as too much on a good shoe, is wrong and costs nothing."""
    if _fits_ramp(level, table, stake):
        return []
    advised = level.stake_at(count := _fair_counts(level.game, table)[0])
    return [WrongBet(table.round_number + 1, count, stake, advised, max(round((advised - stake) * edge), 0))]


def _fits_ramp(level: Level, table: Table, stake: int) -> bool:
    return stake in map(level.stake_at, _fair_counts(level.game, table))
