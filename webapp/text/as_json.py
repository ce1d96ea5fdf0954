"""Texts in JSON: translated for a reader, or kept whole for a log."""

from functools import lru_cache
from typing import Any

import msgspec

from webapp.text import ENGLISH, Language, Numeral, Plural, Text, Words


@lru_cache(maxsize=32)
def encoder(language: Language = ENGLISH) -> msgspec.json.Encoder:
    """The one encoder for readers, so that the command line prints exactly what the API returns."""

    plain: dict[object, str] = {}

    def write(value: object) -> object:
        # Every view repeats the same few sentences.
        if type(value) is Text and not value.values:
            key = value.forms, value.context
            return plain.get(key) or plain.setdefault(key, value.render(language))
        if not isinstance(value, (Text, Numeral)):
            raise NotImplementedError(type(value))
        return language.write(value)

    return msgspec.json.Encoder(enc_hook=write)


def encode_text(value: object) -> Any:  # noqa: ANN401
    """A Text, a Numeral or a plain string or number as JSON data, in no language yet."""
    if isinstance(value, Text):
        values = {name: encode_text(each) for name, each in value.values.items()}
        stored = {"forms": list(value.forms), "context": value.context, "values": values}
        return stored | {"typed": True} if isinstance(value, Words) else stored
    if isinstance(value, Numeral):
        return {"numeral": str(value)}
    if isinstance(value, str | int | float):
        return value
    raise TypeError(f"{type(value).__name__} cannot be stored in a text")


def decode_text(stored: object) -> Any:  # noqa: ANN401
    """Gives back what `encode_text` was given, and raises ValueError for anything that it did not write."""
    match stored:
        case {"forms": [str(typed)], "values": dict(translations), "typed": True}:
            return Words(typed, **translations)
        case {"forms": [str(), *more] as forms, "context": str(context), "values": dict(values)} if (
            len(more) <= 1
        ):
            decoded = {name: decode_text(each) for name, each in values.items()}
            return (Plural if more else Text)(*forms, context=context, **decoded)
        case {"numeral": str(numeral)}:
            return Numeral(numeral)
        case str() | int() | float():
            return stored
    raise ValueError(f"not a stored text: {stored!r}")
