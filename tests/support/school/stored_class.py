"""Sets up a class in a database, for tests that are about something else."""

import json
import secrets
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from webapp.school.assignments import give
from webapp.school.classes import newcomers, start_class
from webapp.school.work import begin
from webapp.store.opening import open_database
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import TryStore, recording
from webapp.store.sqlite.database import SqliteDatabase
from webapp.web.callers import owner_of


class StoredClass:
    """`token` is its teacher's cookie."""

    def __init__(self, database, name="9b", zone="Europe/Berlin", token=None):
        self.database, self.token = database, token or secrets.token_urlsafe(32)
        self.record = start_class(ClassStore(database), owner_of(self.token), name, zone)
        self.id, self.code = self.record.id, self.record.code

    def add(self, *names):
        return MemberStore(self.database).add(self.id, partial(newcomers, self.id, names))

    def sign_in(self, member, token=None):
        """The cookie's token."""
        token = token or secrets.token_urlsafe(32)
        MemberStore(self.database).sign_in(owner_of(token), member)
        return token

    def give(self, task, due_at=None):
        return give(AssignmentStore(self.database), self.record, task, due_at)

    def begin(self, member, assignment):
        return begin(TryStore(self.database), member, assignment)

    def hand_in(self, member, assignment, attempts, is_finished=True):
        begun = self.begin(member, assignment)
        self.database.write(recording(begun.id, attempts, len(attempts), len(attempts), is_finished))
        return begun

    def scored(self, member=None):
        return TryStore(self.database).scored(self.id, member and member.id)


@contextmanager
def database_of(server):
    """Beside the running server, as a command opens it."""
    with closing(
        SqliteDatabase(server.db) if isinstance(server.db, Path) else open_database(server.db)
    ) as opened:
        yield opened


class Browser:
    """One cookie at a running server."""

    def __init__(self, server, token=None):
        self.server, self.token = server, token or secrets.token_urlsafe(32)
        self.cookie = f"soft17={self.token}"

    def get(self, path):
        return self.server.request("GET", path, Cookie=self.cookie)

    def post(self, path, **body):
        response = self.server.request("POST", path, json.dumps(body), Cookie=self.cookie)
        return response.status, json.loads(response.text)

    def call(self, path, **body):
        status, reply = self.post(path, **body)
        assert status == 200, reply
        return reply
