"""Files the log of a class's room as one try for each student who was there. The log stays the truth."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from operator import itemgetter

from webapp.classroom.reports.report import Reporter
from webapp.classroom.reports.transcript import Transcript
from webapp.classroom.stored_lessons import WORDS
from webapp.store.errors import ConflictError, StorageError
from webapp.store.pacing import paced
from webapp.store.rooms import RoomStore
from webapp.store.school.class_rooms import AttemptRow, ClassRoomStore, Filing
from webapp.store.school.tries import Role, Try
from webapp.text import Text

logger = logging.getLogger(__name__)

WITHOUT_A_PLAN = Text("Without a plan")
_ROUNDS = 5
"""A round is lost only to another server's filing, a removal or a merge."""


def file_room(store: RoomStore, reporter: Reporter, room_id: str, up_to: int) -> None:
    """At least as far as that `seq`. If it cannot, what was filed before stays, and the room stays behind."""
    class_rooms = ClassRoomStore(store.database)
    try:
        # Whoever has waited here usually finds the work done.
        with reporter.lock:
            for _ in range(_ROUNDS):
                if not (before := class_rooms.filed(room_id)) or before.seq >= up_to:
                    return
                room = reporter.transcript()
                places, times = class_rooms.places(room_id, room.seq), store.entry_times(room_id)
                if room.seq not in times:
                    return  # It has just been deleted.
                with suppress(ConflictError):
                    class_rooms.file(room_id, before, _filing_of(room_id, room, places, times))
                    return
    except StorageError as error:
        logger.error("A room's results could not be filed for its class: %s", error)


def _filing_of(room_id: str, room: Transcript, places: Mapping[int, str], times: Mapping[int, int]) -> Filing:
    made: dict[str, list[tuple[int, AttemptRow]]] = defaultdict(list)
    for member, seq, attempt in paced(_attempts(room, places, times)):
        made[member].append((seq, attempt))
    # A student's number is the `seq` of their joining.
    arrivals = {places[student]: times[student] for student in sorted(places, reverse=True)}
    tries = {}
    for member, arrived_at in paced(arrivals.items()):
        own = [attempt for _seq, attempt in sorted(made[member], key=itemgetter(0))]
        key = hashlib.sha256(f"{room_id}/{member}".encode()).hexdigest()
        # It counts as finished at once, since many a room is never ended.
        tries[Try(key, member, room_id, 1, arrived_at, own[-1].answered_at if own else arrived_at)] = own
    return Filing(room.seq, WORDS.encode(next(iter(room.titles), WITHOUT_A_PLAN)), places, tries)


def _attempts(
    room: Transcript, places: Mapping[int, str], times: Mapping[int, int]
) -> Iterator[tuple[str, int, AttemptRow]]:
    """Each with its member and its `seq`."""
    answered = set()
    for (_number, student), poll in room.marked.items():
        if poll.right and (member := places.get(student)):
            first: Role = "check" if poll.question.pairing else "scored"
            role = "again" if (member, poll.first) in answered else first
            answered.add((member, poll.first))
            given, seq = poll.bar(poll.answers[student]), room.answered_in[poll.number, student]
            verdict, belief = "right" if given.right else "mistake", given.misconception
            key = belief.key if belief else None
            yield member, seq, AttemptRow(str(poll.first), given.key, verdict, key, role, times[seq])
    for seq, student, mistake in room.misplayed:
        if member := places.get(student):
            key = mistake.misconception.key if mistake.misconception else None
            yield (
                member,
                seq,
                AttemptRow(f"duplicate/{seq}", mistake.chosen, "mistake", key, "game", times[seq]),
            )
