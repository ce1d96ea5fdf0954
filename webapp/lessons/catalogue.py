"""The lessons that come with Soft 17. Their files are in `builtin/`, and their texts in the catalogues."""

from pathlib import Path

from webapp.classroom.lesson import Lesson
from webapp.lessons.files import read_file
from webapp.lessons.self_study import study_of
from webapp.text import catalogued

FOLDER = Path(__file__).with_name("builtin")
STUDY_PREFIX = "learn/"


def _read(key: str) -> Lesson:
    return read_file((FOLDER / f"{key}.toml").read_bytes(), catalogued)


# Each in the order in which to take them.
_FOR_BOTH = {key: _read(key) for key in ("chances", "why-the-house-wins")}
_FOR_STUDY = {slug: _read(STUDY_PREFIX + slug) for slug in ("how-to-play", "soft-and-hard", "counting")}
PLANS = {key: _read(key) for key in ("soft-and-hard", "counting")} | _FOR_BOTH

BUILT_IN = PLANS | {STUDY_PREFIX + slug: lesson for slug, lesson in _FOR_STUDY.items()}
STUDIES = {slug: study_of(slug, lesson) for slug, lesson in (_FOR_STUDY | _FOR_BOTH).items()}
STUDY_SLUGS = {STUDY_PREFIX + slug: slug for slug in _FOR_STUDY} | {key: key for key in _FOR_BOTH}
"""By the keys of the lessons that `/learn` has."""
