"""What is the running count after these cards?"""

from typing import Self

from webapp.engine.cards import ACE, Cards, card_value
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.table import Table
from webapp.questions import misconceptions
from webapp.questions.marking import NumberEntry, known_answers
from webapp.questions.model import Case, Question, Recount
from webapp.text import Text


class RunningCount(Case, frozen=True, tag="running-count"):
    system: SystemName
    start: float
    cards: Cards
    whole: bool = False
    """Whether a fraction is asked again, instead of being marked."""

    @classmethod
    def at_table(cls, table: Table, system: SystemName, known: int, whole: bool = False) -> Self:
        """For someone who last knew the count when `known` of the shoe's cards had been shown."""
        shown = table.shoe.shown
        return cls(system, SYSTEMS[system].running(shown[:known], table.rules.decks), shown[known:], whole)

    def ask(self) -> Question:
        entry, tag_of = NumberEntry(self.whole), SYSTEMS[self.system].tags
        tags = tuple(tag_of[card] for card in self.cards)
        aces = sum(tag_of[card] for card in self.cards if card_value(card) == ACE)
        count = self.start + sum(tags)
        signs = Text("Check your signs: low cards count plus, and tens minus.")
        wrong = (
            entry.option(sum(tags), remark=Text("You counted the cards well, but started from 0.")),
            entry.option(self.start - sum(tags), "mistake", misconceptions.HIGH_CARDS_SEEN_ARE_GOOD, signs),
            entry.option(count - 2 * aces, "mistake", misconceptions.ACE_IS_LOW),
        )
        options = known_answers(entry.option(count, "right"), wrong)
        recount = Recount(self.start, self.cards, tags)
        return Question(Text("What is the running count?"), options, entry, recount=recount)
