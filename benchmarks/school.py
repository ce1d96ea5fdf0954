"""A school behind one address, with default limits: `python benchmarks/school.py [PART...]`.

It stays on loopback.
"""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import chain
from pathlib import Path

from tests.support.load.measures import Verdicts, run_parts
from tests.support.load.school import Teacher, attend
from tests.support.servers import Server

STUDENTS = 300
SECONDS = 40
QUESTION_SECONDS = 8
PAUSE_SECONDS = 0.1
SLOWEST_ALLOWED = 2

Waits = dict[str, list[float]]


def teach(teacher: Teacher, seconds: float, waits: Waits) -> None:
    """Adds the milliseconds that each kind of work took."""
    tasks: list[Callable[[], None]] = [
        teacher.open_the_console,
        teacher.press_a_switch,
        teacher.ask_for_odds,
        teacher.take_a_lesson_step,
        teacher.run_an_experiment,
    ]
    end, asked_at = time.monotonic() + seconds, 0.0
    while time.monotonic() < end:
        if time.monotonic() > asked_at + QUESTION_SECONDS:
            teacher.ask_the_class()
            asked_at = time.monotonic()
        for task in tasks:
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            task()
            waits[task.__name__.replace("_", " ")].append(1000 * (time.perf_counter() - start))


def measure(activity: str, folder: Path, verdicts: Verdicts) -> None:
    quiet: Waits = defaultdict(list)
    busy: Waits = defaultdict(list)
    with Server(folder) as server, ProcessPoolExecutor(1) as school:
        server.wait_until_warm()
        with closing(Teacher(server.port)) as teacher:
            teach(teacher, QUESTION_SECONDS, defaultdict(list))
            # Before and after, so that a busy spell of the machine does not pass for the students' doing.
            teach(teacher, SECONDS / 4, quiet)
            attending = school.submit(attend, server.port, activity, STUDENTS, SECONDS, teacher.code)
            teach(teacher, SECONDS, busy)
            requests, refused = attending.result()
        # The quiet server's room is an empty one.
        with closing(Teacher(server.port)) as alone:
            teach(alone, SECONDS / 4, quiet)
    refused += teacher.refused
    print(f"{STUDENTS} students in {activity}:")
    verdicts.at_most(0, len(refused), f"  {len(refused)} of {requests + teacher.requests} requests refused")
    for refusal, times in Counter(refused).most_common(3):
        print(f"    {times} times {refusal}")
    usual, beside = (statistics.median(chain(*waits.values())) for waits in (quiet, busy))
    ratio = beside / usual
    verdicts.at_most(SLOWEST_ALLOWED, ratio, f"  The teacher's median wait: {ratio:.2f} times {usual:.1f} ms")
    for task in quiet:
        usual = statistics.median(quiet[task])
        print(f"    To {task}: {statistics.median(busy[task]) / usual:.2f} times {usual:.1f} ms")


def drills(folder: Path, verdicts: Verdicts) -> None:
    measure("drills", folder, verdicts)


def lessons(folder: Path, verdicts: Verdicts) -> None:
    measure("lessons", folder, verdicts)


def lab(folder: Path, verdicts: Verdicts) -> None:
    measure("lab", folder, verdicts)


def room(folder: Path, verdicts: Verdicts) -> None:
    measure("room", folder, verdicts)


if __name__ == "__main__":
    sys.exit(run_parts([drills, lessons, lab, room], sys.argv[1:]))
