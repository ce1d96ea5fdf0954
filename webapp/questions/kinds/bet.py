"""How much should the class bet? It is a vote, with no right answer."""

from webapp.engine.chips import in_chips
from webapp.questions.model import Case, Option, Question
from webapp.text import Text
from webapp.text.numbers import signed_percent


class BetVote(Case, frozen=True, tag="bet"):
    stakes: tuple[int, ...]
    edge: float | None
    """None once the cards could run out within the round."""

    def ask(self) -> Question:
        prompt, edge = Text("How much should we bet?"), self.edge
        options = tuple(
            Option(
                str(stake), Text("Bet %(chips)s", chips=in_chips(stake)), None, value=edge and edge * stake
            )
            for stake in self.stakes
        )
        if edge is None:
            return Question(prompt, options, usual=options[0].key)
        if edge > 0:
            reason = Text("The exact edge is %(edge)s, so a bigger bet wins more on average.")
        else:
            reason = Text("The exact edge is %(edge)s, so a bigger bet only loses more on average.")
        return Question(
            prompt,
            options,
            reasons=(reason.filled(edge=signed_percent(edge)),),
            values_are=Text("Average result, this shoe"),
            from_shoe=True,
            usual=options[0].key,
        )
