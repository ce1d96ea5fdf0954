"""People's names, in any script."""

import re
import unicodedata

from webapp.engine.text import InputError, Plural, Text

LONGEST_NAME = 40
_CONTROLS = ("Cc", "Cs", "Cf")
# Persian, the scripts of India and many emoji need the two joiners, and some flags need the tags.
_NEEDED = frozenset(map(chr, (0x200C, 0x200D, *range(0xE0020, 0xE0080))))
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def read_name(typed: str) -> str:
    """Without the invisible marks that could disguise it or reorder the text around it. Raises InputError."""
    kept = (char for char in " ".join(typed.split()) if char in _NEEDED or _is_printed(char))
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not any(
        unicodedata.category(char)[0] in "LNPS" or unicodedata.category(char) == "Cn" for char in name
    ):
        raise InputError("bad_name", Text("Type your name."))
    if len(name) > LONGEST_NAME:
        raise InputError(
            "bad_name",
            Plural(
                "A name has at most %(count)s character.",
                "A name has at most %(count)s characters.",
                count=LONGEST_NAME,
            ),
        )
    return name


def likeness(name: str) -> str:
    """The same for names that a reader would take for one."""
    return unicodedata.normalize("NFKC", name).casefold()


def is_called(name: str, typed: str) -> bool:
    """A second Al, who was given the name Al (2), still types Al. Raises InputError."""
    return bool(re.fullmatch(rf"{re.escape(likeness(read_name(typed)))}( \(\d+\))?", likeness(name)))


def _is_printed(char: str) -> bool:
    return unicodedata.category(char) not in _CONTROLS and char not in _BLANK_LETTERS
