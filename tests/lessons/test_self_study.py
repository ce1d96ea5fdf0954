"""Any lesson is laid out for one learner, however oddly it is put together."""

import pytest

from tests.support.lessons import MATERIALS, right_moves
from webapp.lessons.catalogue import PLANS
from webapp.lessons.plain_form import from_plain
from webapp.lessons.progress import Progress, done_count, gone_to, merged_progress, moved, screen_of
from webapp.lessons.self_study import study_of
from webapp.text.as_json import encoder

SLIDE = {"title": "Read this"}
HAND = {"type": "hand", "cards": "AS 7H", "up": "9D"}


def checks(when, topic="counting", **more):
    return {"type": "checks", "topic": topic, "when": when, **more}


def lesson_of(*steps):
    lesson, faults = from_plain({"title": "Odd", "step": list(steps)})
    assert faults == []
    return lesson


def studied(study):
    """The progress at the end, and each step's screen as it was left."""
    progress, screens = Progress(), {}
    for step in study.steps:
        progress = gone_to(study, progress, step.name)
        for move in right_moves(step.make(MATERIALS)):
            progress = moved(study, progress, MATERIALS, move)
        screens[step.name] = screen_of(study, gone_to(study, progress, step.name), MATERIALS)
    return progress, screens


ODD = {
    "one slide": lesson_of(SLIDE),
    "no slide": lesson_of(HAND),
    "repeated checks": lesson_of(*map(checks, ("after", "before", "before", "after", "after", "before"))),
    "a slide called close": lesson_of(checks("before"), {**SLIDE, "id": "close"}, checks("after")),
    "a check called close": lesson_of(checks("before", id="opening"), checks("after", id="close")),
    "a hand called close": lesson_of({**HAND, "id": "opening"}, {**HAND, "id": "close"}),
}


@pytest.mark.parametrize("lesson", (PLANS | ODD).values(), ids=list(PLANS | ODD))
def test_it_can_be_finished_alone_and_no_note_is_shown(lesson):
    study = study_of("slug", lesson)
    progress, screens = studied(study)
    assert len(screens) == len(study.steps)
    assert (study.steps[0].kind, study.steps[-1].kind) == ("note", "note")
    assert all(screen.done for screen in screens.values())
    assert done_count(study, progress) == len(study.exercises)
    sent = encoder().encode(screens).decode()
    assert [note for step in lesson.steps for note in step.notes if str(note) in sent] == []


def test_each_of_two_topics_shows_its_own_gain():
    soft = "soft-and-hard"
    steps = checks("before"), checks("before", soft), HAND, checks("after", id="one"), checks("after", soft)
    screens = studied(study_of("slug", lesson_of(*steps)))[1]
    gains = [[figure.text for figure in screens[name].board.figures] for name in ("one/gain", "close")]
    assert gains == [["5/5", "5/5"], ["7/7", "7/7"]]


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_check_without_its_twin_is_marked_at_once_and_promises_no_gain(when):
    first, *asked, last = studied(study_of("slug", lesson_of(checks(when))))[1].values()
    assert {screen.feedback.verdict for screen in asked} == {"right"}
    assert (first.feedback.lines, last.board.grid) == ((), None)


def test_two_cookies_progress_is_mixed_only_within_one_edition():
    ahead = Progress(moves={"a": ("1",), "b": ("1",)}, done=("a", "b"), edition="1")
    same, other = (Progress(moves={"c": ("2",)}, done=("c",), edition=edition) for edition in "12")
    assert merged_progress(same, ahead).done == ("a", "b", "c")
    assert merged_progress(other, ahead) == merged_progress(ahead, other) == ahead
