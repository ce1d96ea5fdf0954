"""Whatever has happened in a school, no device can read or change another class's or student's work."""

import itertools
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import pytest
from werkzeug.routing import Rule

from tests.faults.asking import APP, BODIES
from tests.faults.in_process import in_process
from tests.faults.school_days import NobodyError, SchoolDays
from tests.faults.who_sees import Assignment, Group, Member, Room, Try
from tests.support.histories import contents

KINDS = {"class_id": Group, "member_id": Member, "assignment_id": Assignment, "try_id": Try}
KINDS |= {"room_id": Room, "code": Room}
IDS_IN_THE_BODY_OR_QUERY = {
    "roster.merge": {"other": Member},
    "roster.slips": {"student": Member},
    "teaching.open_lesson": {"class": Group},
    "work.begin_try": {"member": Member, "assignment": Assignment},
    "work.enter_room": {"member": Member, "code": Room},
    "joining.form": {"code": Room},
}
PLAIN = {"slug": "how-to-play", "name": "total", "key": "soft-and-hard", "number": 1, "version": "1"}
PLAIN |= {"use": "preview", "screen": "phone"}
# These would change what the asker may see, so only the history uses them.
GIVING_UP = ("work.leave", "moving.shut_out", "moving.leave", "classes.start")
GLANCES = ("work.page", "grades.spreadsheet", "reports.roster_csv")


@dataclass
class Ask:
    rule: Rule
    path: str
    body: str
    things: list

    @property
    def is_reading(self):
        return "GET" in self.rule.methods

    def is_open_to(self, device):
        """By the model. None for a request that names nothing of a class."""
        name, things = self.rule.endpoint, self.things
        if not things or name in ("joining.form", "challenge.scorecard"):
            return None
        first = things[0]
        if len({getattr(each, "group", each) for each in things}) > 1:
            return False
        if name.startswith("work_"):
            return first.member in device.signed_in and name.startswith(f"work_{first.assignment.kind}")
        if name.startswith("work."):
            return first in device.signed_in
        if name in ("joining.room", "room_sockets.student_socket"):
            return bool(first.seated & device.signed_in)
        if isinstance(first, Room):
            return "projector" in self.path or name == "teaching.show_way_in" or device.drives(first)
        return first in device.teaches and (name != "grades.one_try" or things[2].member is things[1])


def every_ask(school):
    """Each route with every mix of the ids that exist."""
    table_id = next((table for device in school.devices for table in device.tables), "none")
    for rule in APP.url_map.iter_rules():
        in_path = {name: kind for name, kind in KINDS.items() if name in rule.arguments}
        beside = IDS_IN_THE_BODY_OR_QUERY.get(rule.endpoint, {})
        roles = ("teacher", "projector") if "role" in rule.arguments else ("",)
        for role, *things in itertools.product(
            roles, *map(school.all, [*in_path.values(), *beside.values()])
        ):
            names = zip([*in_path, *beside], things, strict=True)
            ids = {name: thing.code if name == "code" else thing.id for name, thing in names}
            path = rule.build(PLAIN | ids | {"role": role, "table_id": table_id}, append_unknown=False)[1]
            fields = BODIES.get(rule.endpoint, {}) | {name: ids[name] for name in beside}
            if beside and "GET" in rule.methods:
                path += "?" + "&".join(map("=".join, fields.items()))
            # A body that is refused spares the wait for the odds.
            yield Ask(rule, path, json.dumps({"?": 0} if "api.v1" in rule.endpoint else fields), things)


def send(server, device, ask):
    cookie = {"Cookie": f"soft17={device.token}"} if device.token else {}
    if ask.rule.websocket:
        return server.talk(ask.path, **cookie)
    return server.request(*(("GET", ask.path) if ask.is_reading else ("POST", ask.path, ask.body)), **cookie)


def read(server, school, device, asks):
    """All that the device is told, none of which may be forbidden to it."""
    forbidden, told = school.forbidden(device), []
    for ask in asks:
        response, is_open = send(server, device, ask), ask.is_open_to(device)
        about = device.name, ask.rule.endpoint, ask.path, ask.body, response.status
        text = f"{response.headers}{response.text}"
        given = ask.path + ask.body
        if is_open and isinstance(ask.things[0], Room):
            given += " ".join(ask.things[0].projected())
        assert not [words for words in forbidden if words in text and words not in given], about
        assert response.status < 500, about
        if is_open and ask.is_reading:
            assert response.status == 200, about
        # Taking back what the class does not have is no error.
        if is_open is False and ask.rule.endpoint != "assigning.delete":
            assert response.status in (403, 404) or "withdrawn" in text, about
        told.append(text if response.status < 400 else "")
    return "".join(told)


def rows_hidden_from(device, server, school):
    hidden = school.forbidden(device)
    rows = contents(server.database).items()
    return {(table, row) for table, stored in rows for row in stored if hidden.intersection(row)}


def ask_everything(server, school):
    asks = [ask for ask in every_ask(school) if ask.rule.endpoint not in GIVING_UP]
    # A room's results are filed when they are first read, by anyone.
    for group in school.all(Group):
        server.request("GET", f"/classes/{group.id}/grades", Cookie=f"soft17={group.creator.token}")
    for device in school.devices:
        refused = [ask for ask in asks if ask.is_open_to(device) is False]
        before = contents(server.database)
        read(server, school, device, refused)
        assert contents(server.database) == before, device.name

        rest = [ask for ask in asks if (may := ask.is_open_to(device)) is None or (may and ask.is_reading)]
        others = rows_hidden_from(device, server, school)
        told = read(server, school, device, rest)
        assert others <= rows_hidden_from(device, server, school), device.name
        assert not [words for words in school.owed(device) if words not in told], device.name


def glance(server, school, dice):
    asks = list(every_ask(school))
    for device in school.devices:
        harmless = [ask for ask in asks if ask.things and (ask.is_reading or ask.is_open_to(device) is False)]
        lists = [ask for ask in asks if ask.rule.endpoint in GLANCES]
        read(server, school, device, lists + dice.sample(harmless, 3))


def teachers_views(server, school):
    views = {}
    for ask in every_ask(school):
        for device in school.devices:
            if device.teaches and ask.is_reading and ask.is_open_to(device):
                # The form for an assignment has a new key each time.
                views[device, ask.path] = re.sub(
                    'name="key" value="\\w+"', "", send(server, device, ask).text
                )
    return views


@pytest.mark.slow
def test_nobody_reads_or_changes_what_is_not_theirs(location):
    with in_process(location) as server:
        days = SchoolDays(server, seed=1 if isinstance(location, Path) else 2)
        days.begin_term()
        days.play_freely()
        for number, step in enumerate(days.shuffled_steps(), 1):
            print(step.__name__)
            with suppress(NobodyError):
                step()
            if number % 11:
                glance(server, days.school, days.dice)
            else:
                ask_everything(server, days.school)


def test_a_teacher_is_told_the_same_whatever_students_do_in_free_play(location):
    with in_process(location) as server:
        days = SchoolDays(server, seed=1)
        days.begin_term()
        days.answer_in_room()
        with patch("time.time", return_value=time.time()):
            before = teachers_views(server, days.school)
            days.play_freely()
            assert teachers_views(server, days.school) == before
            for device in days.pupils:
                server.request(
                    "POST", "/api/page/history/erase", '{"confirmed": true}', Cookie=f"soft17={device.token}"
                )
            assert teachers_views(server, days.school) == before
            days.join()
            assert teachers_views(server, days.school) != before
