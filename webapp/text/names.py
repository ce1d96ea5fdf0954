"""People's names, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from webapp.text import InputError, Plural, Text

LONGEST_NAME = 40
_CONTROLS = ("Cc", "Cs", "Cf")
# Persian, the scripts of India and many emoji need the two joiners, and some flags need the tags.
_NEEDED = frozenset(map(chr, (0x200C, 0x200D, *range(0xE0020, 0xE0080))))
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159")
# Unicode's default ignorables that are no controls, such as the variation selectors. Python has no list.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Letters that Unicode puts after the end of their alphabet, each with its neighbour in a dictionary.
_NEIGHBOURS = dict(zip("ðıŋђєѕіјљњћџ’", "dinдезиилнтч'", strict=True))  # noqa: RUF001
_SORTED_AS = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", **_NEIGHBOURS})


def tidied(typed: str) -> str:
    """Without the invisible marks that could disguise it or reorder the text around it. It may be empty."""
    kept = (char for char in " ".join(typed.split()) if char in _NEEDED or _is_printed(char))
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    kinds = map(unicodedata.category, _visible(name))
    return name if any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds) else ""


def read_name(typed: str) -> str:
    """Raises InputError."""
    if not (name := tidied(typed)):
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
    folded = unicodedata.normalize("NFKD", _visible(name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def distinct(name: str, others: Iterable[str]) -> str:
    """A second Al becomes Al (2)."""
    return each_distinct([name], others)[0]


def each_distinct(names: Iterable[str], others: Iterable[str]) -> list[str]:
    """From the others, and from those before it."""
    taken = set(map(likeness, others))
    labels = []
    for name in names:
        like = likeness(name)
        endings = ("" if copy == 1 else f" ({copy})" for copy in count(1))
        ending = next(ending for ending in endings if like + ending not in taken)
        taken.add(like + ending)
        labels.append(name + ending)
    return labels


@lru_cache(maxsize=256)
def told_apart(names: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """Each made distinct from those before it. Every message to a shared table needs them."""
    labels: list[str | None] = []
    for name in names:
        labels.append(name and distinct(name, filter(None, labels)))
    return tuple(labels)


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting, by which an accent counts only between names that are otherwise alike."""
    parts = unicodedata.normalize("NFD", likeness(name))
    letters = "".join(_without_stroke(char) for char in parts if not unicodedata.combining(char))
    return letters.translate(_SORTED_AS), parts


def words_of(name: str) -> frozenset[str]:
    """Without case, accents or order."""
    return frozenset(re.split(r"[\s,.]+", alphabetical(name)[0])) - {""} or frozenset([name])


def is_called(name: str, typed: str) -> bool:
    """A second Al, who was given the name Al (2), still types Al. Raises InputError."""
    return bool(re.fullmatch(rf"{re.escape(likeness(read_name(typed)))}( \(\d+\))?", likeness(name)))


def _without_stroke(char: str) -> str:
    """Ø and Ł do not decompose, but Unicode names them "O WITH STROKE" and "L WITH STROKE"."""
    try:
        return unicodedata.lookup(unicodedata.name(char).partition(" WITH ")[0])
    except (KeyError, ValueError):
        return char


def _visible(name: str) -> str:
    return _IGNORABLE.sub("", "".join(filter(_is_printed, name)))


def _is_printed(char: str) -> bool:
    return unicodedata.category(char) not in _CONTROLS and char not in _BLANK_LETTERS
