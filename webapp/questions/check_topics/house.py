"""The checks on why the house wins."""

from webapp.questions.check_topics.pairs import CheckPair

PAIRS: tuple[CheckPair, ...] = ()
