from urllib.parse import parse_qsl

import pytest

from webapp.lab.studies import EXPERIMENTS, link_of, read_study
from webapp.text import InputError


def read(query):
    return read_study(dict(parse_qsl(query, keep_blank_values=True)))


def plan(query):
    study = read(query)
    return study.experiment.plan(study)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_link_of_a_study_gives_that_study_again(name):
    study = read(f"experiment={name}")
    assert read_study(link_of(study)) == study


def test_the_headline_is_a_hundred_million_rounds_of_the_same_cards():
    flat, counter = plan("experiment=counting")
    assert (flat.rounds, counter.rounds, flat.seed) == (10**8, 10**8, counter.seed)


def test_each_side_of_a_comparison_takes_its_own_choices_and_the_link_keeps_only_those():
    choices = "a.decks=2&a.seats=3&a.system=zen&a.bankroll=50&b.ramp=&b.indices=true&b.sit_out_below=-1"
    a, b = plan(query := f"experiment=compare&{choices}&rounds=5000&seed=7")

    assert (a.setup.rules.decks, a.setup.seats, a.setup.system, a.bankroll) == (2, 3, "zen", 50)
    assert (b.setup.rules.decks, b.setup.indices, b.setup.units(-2), b.setup.units(5)) == (6, True, 0, 1)
    assert link_of(read(f"{query}&b.decks=6")) == dict(parse_qsl(query, keep_blank_values=True))


@pytest.mark.parametrize(
    "typed",
    ["10000", "1e4", "10'000", " 10,000 ", "10 000", "10\u202f000", "１００００", "%2B10000"],  # noqa: RUF001
)
def test_a_number_may_be_written_as_people_write_it(typed):
    assert read(f"experiment=Counting&rounds={typed}").size == 10_000


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("seed=1", "The experiments are counting, reshuffle"),
        ("experiment=counting&rounds=10.000", '(rounds) must be a whole number, not "10.000"'),
        ("experiment=counting&rounds=1,00", "(rounds) must be a whole number"),
        ("experiment=counting&rounds=1000000001", "from 1,000 to 1,000,000,000"),
        (f"experiment=counting&seed={'9' * 5000}", "(seed) must be a whole number"),
        ("experiment=counting&seed=-1", "(seed) must be a whole number from 0"),
        ("experiment=counting&a.decks=2", 'takes no "a.decks"'),
        ("experiment=ruin&rounds=1000", 'takes no "rounds"'),
        ("experiment=ruin&players=0", "(players) must be a whole number from 2"),
        ("experiment=compare&a.decks=9", 'Set-up A: "Decks" (a.decks) must be'),
        ("experiment=compare&b.ramp=1:1,2", 'Set-up B: "2" is not a count and its units'),
        ("experiment=compare&b.indices=true&b.strategy=copy-dealer", "Set-up B: Index plays are departures"),
        (
            "experiment=compare&a.indices=maybe",
            'Set-up A: "Index plays" (a.indices) must be true or false',
        ),
    ],
)
def test_a_link_that_cannot_be_run_is_refused_with_the_reason(query, complaint):
    with pytest.raises(InputError) as refusal:
        read(query)
    assert complaint in str(refusal.value)
