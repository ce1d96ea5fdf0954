"""Lets another browser into all of a teacher's classes, rooms and lessons, and out again."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from webapp.store.access.holdings import CLASSES, HOLDINGS, LESSONS, ROOMS, gather_rooms, rooms_in
from webapp.store.access.one_time_links import OneTimeLinks
from webapp.store.database import Database
from webapp.store.schema import arrivals, handovers, moving_links


@dataclass(frozen=True, slots=True)
class Moving:
    """For one browser. An `owner`, a `giver` and a `link` are hashes of secrets."""

    database: Database
    owner: str

    def offer(self, link: str, seconds: int, recovers: bool = False) -> None:
        """In place of the owner's earlier link. One that `recovers` passes on the right to erase, too."""

        def work(connection: Connection) -> None:
            self._lock(connection, self.owner)
            self._withdraw(connection)
            self._links.offer(connection, link, seconds, giver=self.owner, recovers=recovers)

        self.database.write(work)

    def withdraw(self) -> None:
        self.database.write(self._withdraw)

    def offered_until(self) -> int | None:
        return offer.expires_at if (offer := self._links.find(giver=self.owner)) else None

    def claim(self, link: str) -> str | None:
        """The giver, or None if the link no longer works. Nobody claims their own."""
        if not (offer := self._links.find(link=link)):
            return None
        if offer.giver != self.owner:
            self._links.claim(link, self.owner)
        return str(offer.giver)

    def claimed_from(self) -> str | None:
        return claim.giver if (claim := self._links.find(self.owner)) else None

    def spend_claim(self) -> None:
        """It brings what the giver holds now. So a guest who has been shut out has nothing to pass on."""
        if not (claim := self._links.find(self.owner)):
            return
        pair = {"giver": claim.giver, "owner": self.owner}

        def work(connection: Connection) -> None:
            self._lock(connection, claim.giver)
            if self._links.spend(connection, claim.link):
                for kind in HOLDINGS:
                    kind.admit(connection, claim.giver, self.owner, claim.recovers)
                connection.execute(delete(arrivals).filter_by(**pair))
                connection.execute(insert(arrivals).values(**pair, arrived_at=int(time.time())))

        self.database.write(work)

    def arrived_from(self, seconds: int) -> str | None:
        """The giver of the last link that the owner has spent within that time."""
        query = select(arrivals.c.giver).filter_by(owner=self.owner).order_by(arrivals.c.arrived_at.desc())
        rows = self.database.read(query.where(arrivals.c.arrived_at > int(time.time()) - seconds))
        return rows[0].giver if rows else None

    def has_anything(self) -> bool:
        return any(self.database.read(kind.of(self.owner).limit(1)) for kind in HOLDINGS)

    def has_guests(self) -> bool:
        return any(self.database.read(kind.with_guests(self.owner).limit(1)) for kind in HOLDINGS)

    def can_leave(self) -> bool:
        return any(self.database.read(kind.kept_elsewhere(self.owner).limit(1)) for kind in HOLDINGS)

    def shut_out_others(self) -> None:
        def work(connection: Connection) -> None:
            self._lock(connection, self.owner)
            self._withdraw(connection)
            gather_rooms(connection, taught := CLASSES.lock(connection, self.owner))
            for rooms in ROOMS.of(self.owner), rooms_in(taught):
                connection.execute(delete(handovers).where(handovers.c.room_id.in_(rooms)))
                ROOMS.shut_out(connection, rooms, but=self.owner)
            for kind in CLASSES, LESSONS:
                kind.shut_out(connection, kind.of(self.owner), but=self.owner)

        self.database.write(work)

    def leave(self) -> None:
        """The owner's link stays, as it may be the way home for what only they hold."""

        def work(connection: Connection) -> None:
            taught = CLASSES.lock(connection, self.owner)
            CLASSES.leave(connection, self.owner)
            gather_rooms(connection, taught)
            for kind in ROOMS, LESSONS:
                kind.leave(connection, self.owner)
            connection.execute(delete(arrivals).filter_by(owner=self.owner))

        self.database.write(work)

    @property
    def _links(self) -> OneTimeLinks:
        return OneTimeLinks(self.database, moving_links)

    def _withdraw(self, connection: Connection) -> None:
        connection.execute(delete(moving_links).filter_by(giver=self.owner))

    @staticmethod
    def _lock(connection: Connection, owner: str) -> None:
        for kind in HOLDINGS:
            kind.lock(connection, owner)
