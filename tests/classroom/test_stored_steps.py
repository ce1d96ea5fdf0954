"""A room's log names a step by its place in a plan, and holds none of its wording."""

from sqlalchemy import select

from tests.support.long_rooms import Teaching
from webapp.classroom.plans import PLANS
from webapp.classroom.room import requests
from webapp.classroom.room.events import Began
from webapp.classroom.room.log import ROOM_ENTRY
from webapp.store.schema import room_log

STORED_PLACES = {
    "soft-and-hard": "checks - demo questions questions - demo class-plays class-plays duplicate checks -",
    "counting": "checks - - demo count-check - questions demo class-plays checks -",
}


def test_a_plans_steps_keep_their_places():
    for key, stored in STORED_PLACES.items():
        kinds = [step.activity.__struct_config__.tag if step.activity else "-" for step in PLANS[key].steps]
        assert kinds[: len(stored.split())] == stored.split()


def test_every_step_reads_back_as_it_was_begun():
    begun = [Began(step, place) for plan in PLANS.values() for place, step in enumerate(plan.steps)]
    begun += [Began(each.step.activity.on_its_own(), None) for each in begun if each.step.activity]
    assert ROOM_ENTRY.decode(ROOM_ENTRY.encode(begun)) == begun


def test_a_whole_plan_leaves_no_wording_in_the_log(store):
    teaching = Teaching(store.database, students=2)
    teaching.do(requests.Follow, "soft-and-hard")
    while not teaching.room.state.ended:
        teaching.do(requests.Next)
        while teaching.room.state.contest and teaching.let_the_class_respond():
            pass
    assert teaching.room.state.steps_begun == len(PLANS["soft-and-hard"].steps)
    assert not [entry for (entry,) in store.database.read(select(room_log.c.events)) if '"forms"' in entry]
