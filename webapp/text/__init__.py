"""Words and numbers for people, kept in English until the reader's language is known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Self

_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)(%?)")
_ANY_MANY = 2


class Numeral(str):
    """Figures and signs as English writes them, such as "1,250.5" or "+0.4% ± 0.1%", and no words.

    A reader gets them in their own format. An f-string makes a plain string, which stays English.
    """

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Language:
    translations: NullTranslations = field(default_factory=NullTranslations)
    point: str = "."
    thousands: str = ","
    percent: str = "{}%"
    code: str = "en"

    def write(self, value: object) -> object:
        """A Text, Numeral or float as this language writes it. Anything else stays as it is."""
        if isinstance(value, Text):
            return value.render(self)
        if not isinstance(value, (Numeral, float)):
            return value
        is_english = (self.point, self.thousands, self.percent) == (".", ",", "{}%")
        return str(value) if is_english else _NUMBER.sub(self._number, str(value))

    def _number(self, found: re.Match[str]) -> str:
        digits = found[1].translate({ord("."): self.point, ord(","): self.thousands})
        return self.percent.format(digits) if found[2] else digits


ENGLISH = Language()


class Text:
    """A gettext message and the values for its `%(name)s` places. A value may be a Text itself.

    `context` tells apart messages that only English writes alike, such as "Split" the verb and the noun.
    """

    __slots__ = ("context", "forms", "values")

    def __init__(self, message: str, /, *, context: object = "", **values: object) -> None:
        self.forms: tuple[str, ...] = (message,)
        self.context = str(context)
        self.values: Mapping[str, object] = values

    def filled(self, **values: object) -> Self:
        """For a sentence that is chosen first and given its values afterwards."""
        return type(self)(*self.forms, context=self.context, **self.values, **values)

    def pattern(self, language: Language) -> str:
        """The translation, with its places still empty."""
        if self.context:
            return language.translations.pgettext(self.context, self.forms[0])
        return language.translations.gettext(self.forms[0])

    def written_values(self, language: Language) -> dict[str, object]:
        return {name: language.write(value) for name, value in self.values.items()}

    def render(self, language: Language) -> str:
        return self.pattern(language) % self.written_values(language)

    def __str__(self) -> str:
        return self.render(ENGLISH)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        mine = (self.forms, self.context, self.values)
        return type(other) is type(self) and mine == (other.forms, other.context, other.values)

    def __hash__(self) -> int:
        return hash(self.forms)


class Plural(Text):
    """A message whose words depend on its value `count`, which is an int or a Numeral."""

    __slots__ = ()

    def __init__(self, one: str, many: str, /, *, context: object = "", **values: object) -> None:
        super().__init__(one, context=context, **values)
        self.forms = (one, many)

    def pattern(self, language: Language) -> str:
        # gettext knows only whole numbers. "1.0" and "0.5" take the form for many.
        digits = str(self.values["count"]).replace(",", "").lstrip("+-−")
        count = int(digits) if digits.isdecimal() else _ANY_MANY
        one, many = self.forms
        if self.context:
            return language.translations.npgettext(self.context, one, many, count)
        return language.translations.ngettext(one, many, count)

    def written_values(self, language: Language) -> dict[str, object]:
        count = self.values["count"]
        grouped = Numeral(f"{count:,}") if isinstance(count, int) else count
        return super().written_values(language) | {"count": language.write(grouped)}


class Words(Text):
    """A person's own words, which every reader gets as they were typed.

    A room's copy of a built-in lesson has `translations`, by language, so that it needs no catalogue.
    """

    __slots__ = ()

    def __init__(self, typed: str, /, **translations: object) -> None:
        super().__init__(typed, **translations)

    def filled(self, **_values: object) -> Self:
        return self

    def render(self, language: Language) -> str:
        return str(self.values.get(language.code, self.forms[0]))


def catalogued(english: str) -> Text:
    """A built-in lesson's text. It has no places, so its file writes a per cent sign once."""
    return Text(english.replace("%", "%%")) if english else Words("")


class InputError(ValueError):
    """Input that cannot be used, with a stable code for programs and a sentence for people."""

    def __init__(self, code: str, text: Text) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


def quoted(typed: object, limit: int = 24) -> str:
    """What somebody typed, made safe to repeat in a one-line message."""
    text = str(typed)
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
