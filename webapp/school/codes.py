"""A class's code and a student's own. Their lengths tell them from each other, and from a room's."""

from textwrap import wrap

CLASS_CODE_LENGTH = 7
PERSONAL_CODE_LENGTH = 9


def grouped(personal_code: str) -> str:
    return "-".join(wrap(personal_code, 3))
