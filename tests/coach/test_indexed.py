from tests.support.coaching import LocalOdds
from webapp.coach.figures import figures_of
from webapp.coach.grading import advised
from webapp.coach.moves import Decision
from webapp.engine.rules import Rules
from webapp.odds.indices import IndexList, IndexPlay


def test_a_pair_that_an_index_keeps_together_is_surrendered_as_in_the_simulator():
    legal = ("hit", "stand", "double", "split", "surrender")
    eights = Decision(Rules(surrender="late"), None, 1, ("8S", "8H"), "10C", 1, 1000, legal, count=8)
    indices = IndexList("hi-lo", (IndexPlay("pair 8", 10, 8, "stand", "split"),))
    assert advised(figures_of(eights, LocalOdds, indices), "index") == "surrender"
