"""The checks on chances."""

from webapp.questions.check_topics.pairs import CheckPair

PAIRS: tuple[CheckPair, ...] = ()
