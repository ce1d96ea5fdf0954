"""What a browser keeps of its tries: the shoes that it has seen, and its scorecards."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from webapp.challenge.levels import LEVELS, LevelNumber
from webapp.challenge.scorecard import Scorecard
from webapp.challenge.shoe_try import Score
from webapp.store.codec import Codec
from webapp.store.shapes.challenge import RecordV1

TREND_LENGTH = 20
REPEATS_KEPT = 5
SHOES_KEPT = 2000


class Record(Struct, frozen=True):
    shoes: tuple[str, ...] = ()
    scorecards: tuple[Scorecard, ...] = ()
    """Oldest first."""

    def scorecard(self, shoe_try_id: str) -> Scorecard | None:
        return next((card for card in self.scorecards if card.id == shoe_try_id), None)

    def scored(self, shoe: str, level: LevelNumber, score: Score | None) -> Scorecard | None:
        """The scorecard whose link holds just this. A friend who ties has the same link."""
        cards = self.first_tries(level)
        return next((card for card in cards if (card.shoe, card.score) == (shoe, score)), None)

    def first_tries(self, level: LevelNumber) -> list[Scorecard]:
        return [card for card in self.scorecards if card.level == level and not card.is_repeat]

    def trend(self, level: LevelNumber) -> list[Scorecard]:
        return self.first_tries(level)[-TREND_LENGTH:]

    def best(self, level: LevelNumber) -> Scorecard | None:
        return max(self.first_tries(level), key=attrgetter("rank"), default=None)

    def adding(self, shoes: Iterable[str] = (), scorecards: Iterable[Scorecard] = ()) -> "Record":
        """A scorecard that is here already stays as it is. The oldest make room, but never a best."""
        cards = {card.id: card for card in (*scorecards, *self.scorecards)}
        whole = Record((), tuple(sorted(cards.values(), key=attrgetter("finished_at"))))
        kept = [card for card in whole.scorecards if card.is_repeat][-REPEATS_KEPT:]
        for level in LEVELS:
            kept += filter(None, (whole.best(level), *whole.trend(level)))
        seen = tuple(dict.fromkeys((*self.shoes, *shoes)))
        return Record(seen[-SHOES_KEPT:], tuple(card for card in whole.scorecards if card in kept))


RECORD = Codec[Record](Record, RecordV1)


def merged_challenges(one: Record, other: Record) -> Record:
    return one.adding(other.shoes, other.scorecards)
