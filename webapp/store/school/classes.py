"""Classes, and who teaches them. An `owner` is the hash of a token, never the token."""

from dataclasses import asdict, dataclass, fields

from sqlalchemy import ColumnElement, Connection, insert, select, text, true, update

from webapp.store.database import Database
from webapp.store.schema import class_rooms, class_teachers, classes
from webapp.store.upkeep.erasing import ask_for_scrub

_ADMIT = text("INSERT INTO class_teachers (class_id, owner) VALUES (:id, :owner) ON CONFLICT DO NOTHING")


@dataclass(frozen=True, slots=True)
class ClassRecord:
    id: str
    """Known to the teacher alone. Students know the code."""
    code: str
    creator: str
    name: str
    zone: str
    """The teacher's time zone, by its IANA name."""
    is_open: bool
    """Whether a newcomer may join with the code and a name."""
    created_at: int
    kept_at: int
    """When its teacher last said that it is still needed, or a student last signed in."""


@dataclass(frozen=True, slots=True)
class ClassStore:
    database: Database

    def create(self, record: ClassRecord) -> None:
        """Raises ConflictError if the id or the code is taken."""
        self.database.space.require(for_a_room=True)

        def work(connection: Connection) -> None:
            connection.execute(insert(classes), asdict(record))
            connection.execute(_ADMIT, {"id": record.id, "owner": record.creator})

        self.database.write(work)

    def find(self, class_id: str) -> ClassRecord | None:
        return next(iter(self._where(classes.c.id == class_id)), None)

    def with_code(self, code: str) -> ClassRecord | None:
        return next(iter(self._where(classes.c.code == code)), None)

    def of_room(self, room_id: str) -> ClassRecord | None:
        its_class = select(class_rooms.c.class_id).filter_by(room_id=room_id)
        return next(iter(self._where(classes.c.id.in_(its_class))), None)

    def taught_by(self, owner: str) -> list[ClassRecord]:
        """Newest first."""
        return self._where(classes.c.id.in_(select(class_teachers.c.class_id).filter_by(owner=owner)))

    def every_class(self) -> list[ClassRecord]:
        """Oldest first."""
        return self._where(true())[::-1]

    def is_taught_by(self, class_id: str, owner: str) -> bool:
        return bool(self.database.read(select(class_teachers).filter_by(class_id=class_id, owner=owner)))

    def admit(self, class_id: str, owner: str) -> None:
        self.database.write(lambda connection: connection.execute(_ADMIT, {"id": class_id, "owner": owner}))

    def change(self, class_id: str, **columns: object) -> None:
        def work(connection: Connection) -> None:
            connection.execute(update(classes).filter_by(id=class_id).values(columns))
            if "name" in columns:
                ask_for_scrub(connection)

        self.database.write(work)

    def _where(self, condition: ColumnElement[bool]) -> list[ClassRecord]:
        query = select(*(classes.c[field.name] for field in fields(ClassRecord))).where(condition)
        rows = self.database.read(query.order_by(classes.c.created_at.desc(), classes.c.id))
        return [ClassRecord(*row) for row in rows]


def take_turn(connection: Connection, class_id: str) -> bool:
    """On PostgreSQL, other servers' changes to the class wait for this commit. False if the class is gone."""
    return bool(connection.scalar(select(classes.c.id).filter_by(id=class_id).with_for_update()))
