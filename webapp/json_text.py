"""The one JSON encoder, so that the command line prints exactly what the API returns."""

from collections.abc import Callable

import msgspec

from webapp.engine.text import Text


def encoder(translate: Callable[[str], str] = str) -> msgspec.json.Encoder:
    def render(value: object) -> str:
        if not isinstance(value, Text):
            raise NotImplementedError(type(value))
        return value.render(translate)

    return msgspec.json.Encoder(enc_hook=render)
