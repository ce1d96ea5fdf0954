"""One damaged row takes down no page that lists it."""

import pytest
from sqlalchemy import delete, update

from tests.support.school.stored_class import Browser, database_of
from tests.support.school.taught_class import TaughtClass
from webapp.store import schema


@pytest.mark.parametrize("damage", ["title", "document", "room title", "room log"])
def test_the_rest_of_a_class_opens_and_the_damaged_part_can_be_deleted(server, damage):
    with database_of(server) as database:
        group = TaughtClass(database)
        assignment = update(schema.assignments).filter_by(id=group.assignment.id)
        room = update(schema.class_rooms).filter_by(room_id=group.room.id)
        changes = {
            "title": [assignment.values(title="{")],
            "document": [assignment.values(document="{")],
            "room title": [room.values(title="{")],
            "room log": [
                delete(schema.room_snapshots).filter_by(room_id=group.room.id),
                update(schema.room_log).filter_by(room_id=group.room.id).values(events="{"),
                room.values(filed_seq=0),
            ],
        }
        database.write(lambda connection: [connection.execute(each) for each in changes[damage]])
    teacher, student, home = (
        Browser(server, group.token),
        Browser(server, group.tokens[0]),
        f"/classes/{group.id}",
    )
    paths = "", "/grades", "/grades.csv", f"/students/{group.members[0].id}", "/settings"
    pages = [*(teacher.get(home + path) for path in paths), student.get("/work")]
    assert [page.status for page in pages] == [200] * 6
    assert ("Unreadable title" in pages[0].text) == damage.endswith("title")
    teacher.call(f"/api/page{home}/assignments/{group.assignment.id}/delete")
    teacher.call(f"/api/page{home}/students/{group.members[0].id}/remove")
    teacher.call(f"/api/page{home}/delete")
