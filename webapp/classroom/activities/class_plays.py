"""The class votes on each bet and each play, and the majority's choice is played."""

from dataclasses import replace
from functools import partial

from webapp.classroom.activity import ActivityView, Offer, Press, TableUse
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import dealing, events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.shoe_activity import SHOE_LABELS, ShoeActivity, dealt, showing
from webapp.classroom.supplies import Supplies
from webapp.coach.figures import if_enough_cards
from webapp.engine.cards import composition
from webapp.engine.chips import CHIP
from webapp.engine.evolve import replay
from webapp.engine.legal import ACTIONS, Action
from webapp.engine.table import Table
from webapp.questions.kinds.bet import BetVote
from webapp.questions.kinds.play import BestPlay
from webapp.text import Text

_UNITS = (1, 2, 4, 8)


class ClassPlays(ShoeActivity, frozen=True, kw_only=True, tag="class-plays"):
    place = 2
    table = TableUse(steer=True)
    labels = SHOE_LABELS | {"bets": Text("Vote on the bet")}

    bets: bool = True
    """Whether the class votes on the bet as well."""

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(Text("The class plays"), cls())]

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("The class plays"), self, count=True)

    @property
    def units(self) -> tuple[int, ...]:
        return _UNITS if self.bets else ()

    def next(self, room: Room, running: Running) -> Press | None:
        playback, poll = room.playback_of(running), running.poll
        if poll:
            chosen = poll.majority(room.answers_to(poll))
            label = Text("Play it: %(choice)s", choice=chosen.label)
            return Press("play", label, partial(self._play_the_vote, room, chosen.key))
        if playback.shown.in_round:
            return Press("ask", Text("Ask the class"), partial(_vote, room, playback.shown))
        if self.is_played_out(running):
            return None
        if playback.withheld:
            return Press("deal", Text("Shuffle"), lambda _: [showing(playback.withheld, by_card=False)])
        if self.bets:
            return Press("ask", Text("Vote on the bet"), partial(_vote, room, playback.shown))
        return Press("deal", Text("Deal"), partial(self.play, room, "bet"))

    def view(self, room: Room, running: Running) -> ActivityView:
        poll = running.poll
        chosen = poll.majority(room.answers_to(poll)).key if poll and poll.revealed else None
        return replace(super().view(room, running), chosen=chosen)

    def play(self, room: Room, action: Action, supplies: Supplies, stake: int = 0) -> list[RoomEvent]:
        assert room.playback
        moves = dealing.play(room.playback.actual, action, stake)
        table = replay(room.playback.actual, moves)
        return dealt(moves, by_card=False) + (_vote(room, table, supplies) if table.in_round else [])

    def _play_the_vote(self, room: Room, key: str, supplies: Supplies) -> list[RoomEvent]:
        if action := next((action for action in ACTIONS if action == key), None):
            return self.play(room, action, supplies)
        return self.play(room, "bet", supplies, stake=int(key))


def _vote(room: Room, table: Table, supplies: Supplies) -> list[RoomEvent]:
    odds, rules = supplies.odds, table.rules
    if table.in_round:
        decision = dealing.decision_at(table)
        return [events.asked(BestPlay.of(decision, "basic" if room.switches.count else "blind", odds))]
    most = min(rules.max_bet, table.seats[dealing.SEAT].chips // CHIP * CHIP)
    stakes = [units * rules.usual_bet for units in _UNITS if units * rules.usual_bet <= most]
    edge = if_enough_cards(lambda: odds.edge(rules, composition(table.shoe.undealt)))
    return [events.asked(BetVote(tuple(stakes or [rules.usual_bet]), edge))]
