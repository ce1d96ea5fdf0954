"""Who teaches in a room: whoever opened it, and the devices that its console was handed to."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, select, text

from webapp.store.database import Database
from webapp.store.schema import handovers, rooms, teachers

_NOBODY = ""
_ADD = text("INSERT INTO teachers (room_id, owner) VALUES (:room_id, :owner) ON CONFLICT DO NOTHING")
_CLAIM = text(
    "INSERT INTO handovers (room_id, link, owner, expires_at) "
    "SELECT room_id, link, :owner, expires_at FROM handovers "
    "WHERE room_id = :room_id AND link = :link AND owner = '' ON CONFLICT DO NOTHING"
)
_TEACHES = select(teachers).filter_by(room_id=bindparam("room_id"), owner=bindparam("owner"))


@dataclass(frozen=True, slots=True)
class Teachers:
    """Those of one room. An `owner` and a `link` are hashes of tokens.

    A link is first claimed, by everyone who opens it, and then spent by the first of them to come back with
    their cookie. So a program that fetches it for a preview does not use it up.
    """

    database: Database
    room_id: str

    def include(self, owner: str) -> bool:
        return bool(self.database.read(_TEACHES, self._row(owner)))

    def owners(self) -> set[str]:
        return {row.owner for row in self.database.read(select(teachers).filter_by(room_id=self.room_id))}

    def opened_by(self, owner: str) -> bool:
        return bool(self.database.read(select(rooms.c.id).filter_by(id=self.room_id, creator=owner)))

    def add(self, owner: str) -> None:
        self.database.write(lambda connection: connection.execute(_ADD, self._row(owner)))

    def offer(self, link: str, seconds: int) -> None:
        now = int(time.time())
        expired = delete(handovers).filter_by(room_id=self.room_id).where(handovers.c.expires_at <= now)
        offered = insert(handovers).values(**self._row(_NOBODY), link=link, expires_at=now + seconds)

        def work(connection: Connection) -> None:
            connection.execute(expired)
            connection.execute(offered)

        self.database.write(work)

    def is_offered(self, link: str) -> bool:
        return link in self._open_links(_NOBODY)

    def claim(self, link: str, owner: str) -> None:
        self.database.write(lambda connection: connection.execute(_CLAIM, {**self._row(owner), "link": link}))

    def spend_claim(self, owner: str) -> bool:
        """True if the owner had claimed a link, and is now a teacher."""
        if not (links := self._open_links(owner)):
            return False

        def work(connection: Connection) -> None:
            self._take_turn(connection)
            spent = delete(handovers).filter_by(room_id=self.room_id).where(handovers.c.link.in_(links))
            if connection.execute(spent.filter_by(owner=_NOBODY)).rowcount:
                connection.execute(_ADD, self._row(owner))
            connection.execute(spent)

        self.database.write(work)
        return self.include(owner)

    def shut_out_all_but(self, owner: str) -> None:
        """Whoever opened the room stays, so that no guest can take it from them."""
        creator = select(rooms.c.creator).filter_by(id=self.room_id).scalar_subquery()
        others = delete(teachers).filter_by(room_id=self.room_id).where(teachers.c.owner != owner)

        def work(connection: Connection) -> None:
            self._take_turn(connection)
            connection.execute(delete(handovers).filter_by(room_id=self.room_id))
            connection.execute(others.where(teachers.c.owner != creator))

        self.database.write(work)

    def _open_links(self, owner: str) -> list[str]:
        held = select(handovers.c.link).filter_by(**self._row(owner))
        return [row.link for row in self.database.read(held.where(handovers.c.expires_at > int(time.time())))]

    def _take_turn(self, connection: Connection) -> None:
        """On PostgreSQL, another server could otherwise admit a device in the middle of a shutting out."""
        connection.execute(select(rooms.c.id).filter_by(id=self.room_id).with_for_update())

    def _row(self, owner: str) -> dict[str, str]:
        return {"room_id": self.room_id, "owner": owner}
