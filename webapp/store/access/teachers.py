"""Who teaches in a room: whoever opened it, and the devices that its console was handed to."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, bindparam, delete, select, text

from webapp.store.access.holdings import LESSONS, ROOMS
from webapp.store.access.one_time_links import OneTimeLinks
from webapp.store.database import Database
from webapp.store.schema import handovers, rooms, teachers

_ADD = text("INSERT INTO teachers (room_id, owner) VALUES (:room_id, :owner) ON CONFLICT DO NOTHING")
_TEACHES = select(teachers).filter_by(room_id=bindparam("room_id"), owner=bindparam("owner"))


@dataclass(frozen=True, slots=True)
class Teachers:
    """Those of one room. An `owner` and a `link` are hashes of tokens."""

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

    def offer(self, link: str, seconds: int, recovers: bool = False) -> None:
        """A link that `recovers` also brings the lessons of whoever opened the room."""
        self.database.write(partial(self._links.offer, link=link, seconds=seconds, recovers=recovers))

    def is_offered(self, link: str) -> bool:
        return self._links.find(link=link) is not None

    def brings_lessons(self, link: str) -> bool:
        return self._links.find(link=link, recovers=True) is not None

    def claim(self, link: str, owner: str) -> None:
        self._links.claim(link, owner)

    def spend_claim(self, owner: str) -> bool:
        """True if the owner had claimed a link, and is now a teacher."""
        if not (claim := self._links.find(owner)):
            return False

        def work(connection: Connection) -> None:
            creator = self._take_turn(connection)
            if creator and self._links.spend(connection, claim.link):
                connection.execute(_ADD, self._row(owner))
                if claim.recovers:
                    LESSONS.admit(connection, creator, owner, recovers=True)

        self.database.write(work)
        return self.include(owner)

    def shut_out_all_but(self, owner: str) -> None:
        """Whoever opened the room stays."""

        def work(connection: Connection) -> None:
            self._take_turn(connection)
            connection.execute(delete(handovers).filter_by(room_id=self.room_id))
            ROOMS.shut_out(connection, [self.room_id], but=owner)

        self.database.write(work)

    @property
    def _links(self) -> OneTimeLinks:
        return OneTimeLinks(self.database, handovers, {"room_id": self.room_id})

    def _take_turn(self, connection: Connection) -> str | None:
        """Locks the room as `Holdings.lock` does, and gives its creator."""
        locked = select(rooms.c.creator).filter_by(id=self.room_id).with_for_update()
        creator: str | None = connection.scalar(locked)
        return creator

    def _row(self, owner: str) -> dict[str, str]:
        return {"room_id": self.room_id, "owner": owner}
