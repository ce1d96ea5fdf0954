"""A student's calls to an assigned drill or shoe, on a real server."""

import html
import re

from sqlalchemy import select

from tests.support.challenges import Contestant
from tests.support.school.stored_class import Browser
from webapp.school.work import Work
from webapp.store.schema import attempts
from webapp.store.school.members import MemberStore
from webapp.web.callers import owner_of


class AssignedShoe(Contestant):
    def __init__(self, server, token, path):
        super().__init__(server, token)
        self.path, self.browser = path, Browser(server, token)
        self.id = re.search('data-shoe-try="(.*?)"', self.get(path).text)[1]
        self.screen = self.call("look", id=self.id)

    def call(self, route, **body):
        return self.browser.call(f"/api/page{self.path}/{route}", **body)

    def scorecard(self):
        return html.unescape(self.get(self.path).text)


def opened_work(group, task):
    (member,), assignment = group.add("Ada"), group.give(task)
    return Work(group.database, member, assignment, group.begin(member, assignment))


def attempts_of(work):
    return work.database.read(select(attempts).filter_by(try_id=work.current.id).order_by(attempts.c.number))


def set_work(group, task, name="Ada", due_at=None):
    """A new student's cookie, and the page of their first try."""
    (member,) = group.add(name)
    return group.sign_in(member), f"/work/{group.begin(member, group.give(task, due_at)).id}/{task.kind}"


def sign_out(group, token):
    store, owner = MemberStore(group.database), owner_of(token)
    store.sign_out(owner, store.signed_in(owner))
