"""Words for people, kept untranslated until the reader's language is known."""

from collections.abc import Callable


class Text:
    """A gettext message and the values for its `%(name)s` places. A value may be a Text itself."""

    __slots__ = ("message", "values")

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message
        self.values = values

    def filled(self, **values: object) -> "Text":
        """For a sentence that is chosen first and given its values afterwards."""
        return Text(self.message, **self.values, **values)

    def render(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Text) else value
            for name, value in self.values.items()
        }
        return translate(self.message) % values

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.message, self.values) == (other.message, other.values)

    def __hash__(self) -> int:
        return hash(self.message)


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
