"""Rooms and lessons are held alike: by a creator, who can erase them, and by others who were let in."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Column, ColumnElement, Connection, Select, Table, delete, select, text, update

from webapp.store.schema import arrivals, authors, lessons, rooms, teachers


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
