"""Turns working values into stored JSON and back, by way of their shapes in `shapes/`."""

import hashlib
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec

from webapp.store.conversion import Copier, copier
from webapp.text.as_json import decode_text, encode_text

Value = TypeVar("Value")


class Codec(Generic[Value]):
    def __init__(self, working: Any, shape: Any, *by_hand: Copier) -> None:  # noqa: ANN401 (they may be unions)
        """Raises TypeError unless the two types match, but for the classes that are converted `by_hand`."""
        self.working, self.shape = working, shape
        self.to_shape, self.from_shape = copier(working, shape, *by_hand), copier(shape, working, *by_hand)
        self._decoder = msgspec.json.Decoder(shape)

    def encode(self, value: Value) -> str:
        return msgspec.json.encode(self.to_shape(value)).decode()

    def decode(self, stored: str | bytes) -> Value:
        """Raises ValueError for anything that does not have the shape."""
        value: Value = self.from_shape(self._decoder.decode(stored))
        return value

    def to_builtins(self, value: Value) -> Any:  # noqa: ANN401
        return msgspec.to_builtins(self.to_shape(value))

    def from_builtins(self, stored: object) -> Value:
        value: Value = self.from_shape(msgspec.convert(stored, self.shape))
        return value


class Cache(Generic[Value]):
    """For what can be worked out again. It is stored as its working classes are, with no shape between."""

    def __init__(self, working: type[Value], readers: Mapping[type, Copier] | None = None) -> None:
        """`readers` are for fields that name a base class, whose subclasses are stored shapes."""
        self.version = hashlib.sha256(repr(msgspec.inspect.type_info(working)).encode()).hexdigest()[:16]
        """Changes with the fields of any class within. What was written under another must not be read."""
        read = (readers or {}).get
        self._decoder = msgspec.json.Decoder(
            working, dec_hook=lambda kind, stored: read(kind, decode_text)(stored)
        )

    def encode(self, value: Value) -> str:
        return msgspec.json.encode(value, enc_hook=encode_text).decode()

    def decode(self, stored: str) -> Value:
        """Raises ValueError."""
        return self._decoder.decode(stored)
