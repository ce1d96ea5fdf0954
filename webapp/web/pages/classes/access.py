"""Who may open a class: its teacher, by a token or a cookie."""

from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import NO_SUCH_MEMBER, Member, MemberStore
from webapp.text import Text
from webapp.web.errors import RequestError
from webapp.web.identity import bearer_token, program_or_browser
from webapp.web.limits import API_CALLS
from webapp.web.room_access import NotTeacherError
from webapp.web.services import database, limit_rate


def own_class(class_id: str) -> ClassRecord:
    """Raises RequestError for anyone but its teacher."""
    limit_rate(API_CALLS)
    store, owner = ClassStore(database()), program_or_browser()
    if not (group := store.find(class_id)):
        raise RequestError(404, "no_such_class", Text("There is no such class on this server."))
    # The only token is the one that started the class. Any other way in is a browser's cookie.
    if not (group.creator == owner if bearer_token() else store.is_taught_by(class_id, owner)):
        problem = Text("Only this class’s teacher may open that. Use the browser that started the class.")
        raise NotTeacherError(403, "not_your_class", problem)
    return group


def member_of(group: ClassRecord, member_id: str) -> Member:
    """Raises RequestError."""
    member = MemberStore(database()).find(member_id)
    if not member or member.class_id != group.id:
        raise RequestError(404, "no_such_student", NO_SUCH_MEMBER)
    return member
