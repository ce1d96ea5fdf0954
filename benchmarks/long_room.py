"""What opening a long room costs against a short one: `python benchmarks/long_room.py [STUDENTS]`."""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import gc
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import gevent

from tests.support.long_rooms import Teaching, opened
from webapp.store.opening import open_database

STUDENTS, GAMES, QUESTIONS = 300, 3, 10
TIMES = 10
TURNS = 15
LARGEST_RATIO = 1.5


def measured(work: Callable[[], object]) -> tuple[float, float]:
    """In milliseconds of the event loop's processor time: all of it, and the longest that others waited."""
    marks, working = [time.thread_time()], gevent.spawn(work)
    while not working.ready():
        working.join(0.001)
        marks.append(time.thread_time())
    working.get()
    return 1000 * (marks[-1] - marks[0]), 1000 * max(map(float.__sub__, marks[1:], marks))


def main(students: int) -> bool:
    # As the server does.
    gc.freeze()
    gc.set_threshold(5000, 5, 5)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(Path(folder, "soft17.db"))) as database,
    ):
        openings = []
        for times in 1, TIMES:
            teaching = Teaching(database, students)
            teaching.ask_questions(QUESTIONS)
            for _ in range(GAMES):
                teaching.play_duplicate()
            teaching.repeat_the_lesson(times)
            openings.append(partial(opened, database, teaching.record))
            print(f"{students} students, {times * GAMES} games and {times * QUESTIONS} questions")
            for name, work in (
                ("Opening with no snapshot", openings[-1]),
                ("A report", teaching.room.reporter.report),
            ):
                print(
                    "  {}: {:.0f} ms, holding others up for at most {:.0f} ms".format(name, *measured(work))
                )
            del teaching, work
        # Taken in turns, so that a busy moment slows both alike.
        turns = [[measured(opening)[0] for opening in openings] for _ in range(TURNS)]
    short, long = map(statistics.median, zip(*turns, strict=True))
    print(f"Opening from the snapshot: {short:.0f} ms and {long:.0f} ms, a ratio of {long / short:.2f}")
    return bool(long / short <= LARGEST_RATIO)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else STUDENTS))
