"""Classes, rooms and lessons are held alike: by a creator, who can erase them, and by guests."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    Table,
    delete,
    exists,
    insert,
    select,
    text,
    update,
)

from webapp.store.schema import (
    arrivals,
    authors,
    class_rooms,
    class_teachers,
    classes,
    lessons,
    rooms,
    teachers,
)


@dataclass(frozen=True, slots=True)
class Holdings:
    heads: Table
    key: Column[str]
    """By which the table of holders names a head."""

    def of(self, owner: str) -> Select[str]:
        return select(self.heads.c.id).join(self.key.table).filter_by(owner=owner).correlate(None)

    def created_by(self, owner: str) -> Select[str]:
        return select(self.heads.c.id).filter_by(creator=owner)

    def with_guests(self, owner: str) -> Select[str]:
        """The owner's that `shut_out` would change."""
        return select(self.key).where(self.key.in_(self.of(owner)), self._is_guest_of(owner))

    def kept_elsewhere(self, owner: str) -> Select[str]:
        """The owner's that `leave` would give up."""
        return self.of(owner).where((self.heads.c.creator != owner) | self._heir_of(owner).is_not(None))

    def lock(self, connection: Connection, owner: str) -> Sequence[str]:
        """On PostgreSQL, another server could otherwise admit a browser in the middle of a shutting out."""
        held = select(self.heads.c.id).where(self.heads.c.id.in_(self.of(owner))).order_by(self.heads.c.id)
        return connection.scalars(held.with_for_update()).all()

    def admit(self, connection: Connection, giver: str, owner: str, recovers: bool) -> None:
        """To all that the giver holds. An owner who `recovers` it becomes the creator in their place."""
        holders, key = self.key.table.name, self.key.name
        self.lock(connection, giver)
        copy = text(
            f"INSERT INTO {holders} ({key}, owner) SELECT {key}, :owner FROM {holders} "
            "WHERE owner = :giver ON CONFLICT DO NOTHING"
        )
        connection.execute(copy, {"giver": giver, "owner": owner})
        if recovers:
            connection.execute(update(self.heads).filter_by(creator=giver).values(creator=owner))

    def shut_out(self, connection: Connection, keys: Sequence[str] | Select[str], but: str) -> None:
        """The creator stays too, so that no guest can take anything from them."""
        connection.execute(delete(self.key.table).where(self.key.in_(keys), self._is_guest_of(but)))

    def leave(self, connection: Connection, owner: str) -> None:
        """What the owner created passes to a browser that they brought it to, or else stays with them."""
        self.lock(connection, owner)
        heir = self._heir_of(owner)
        created = update(self.heads).filter_by(creator=owner)
        connection.execute(created.where(heir.is_not(None)).values(creator=heir))
        held = delete(self.key.table).filter_by(owner=owner)
        connection.execute(held.where(self.key.not_in(self.created_by(owner))))

    def _is_guest_of(self, owner: str) -> ColumnElement[bool]:
        creator = select(self.heads.c.creator).where(self.heads.c.id == self.key).scalar_subquery()
        return (self.key.table.c.owner != owner) & (self.key.table.c.owner != creator)

    def _heir_of(self, owner: str) -> ColumnElement[str]:
        """Never a device that was only handed a console."""
        holders = self.key.table.alias()
        heirs = (
            select(arrivals.c.owner).filter_by(giver=owner).join(holders, holders.c.owner == arrivals.c.owner)
        )
        holding = heirs.where(holders.c[self.key.name] == self.heads.c.id).correlate(self.heads)
        return holding.order_by(arrivals.c.arrived_at.desc(), arrivals.c.owner).limit(1).scalar_subquery()


ROOMS = Holdings(rooms, teachers.c.room_id)
LESSONS = Holdings(lessons, authors.c.lesson_id)
CLASSES = Holdings(classes, class_teachers.c.class_id)
HOLDINGS = (CLASSES, ROOMS, LESSONS)
"""They are always locked in this order, so that two servers cannot wait for each other."""


def rooms_in(class_ids: Sequence[str] | Select[str]) -> Select[str]:
    return select(class_rooms.c.room_id).where(class_rooms.c.class_id.in_(class_ids)).correlate(None)


def gather_rooms(connection: Connection, class_ids: Sequence[str]) -> None:
    """A class's rooms pass to its creator, so that a guest who opened one cannot keep it or erase it."""
    its_class = select(class_rooms.c.room_id, classes.c.creator).join(classes)
    held = its_class.where(classes.c.id.in_(class_ids))
    is_teacher = exists().where(
        teachers.c.room_id == class_rooms.c.room_id, teachers.c.owner == classes.c.creator
    )
    creator = its_class.with_only_columns(classes.c.creator).where(class_rooms.c.room_id == rooms.c.id)
    passing = update(rooms).where(rooms.c.id.in_(rooms_in(class_ids)))
    connection.execute(passing.values(creator=creator.scalar_subquery()))
    connection.execute(insert(teachers).from_select(["room_id", "owner"], held.where(~is_teacher)))
