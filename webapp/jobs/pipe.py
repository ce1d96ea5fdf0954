"""Jobs and answers over a pipe. Both ends are our own processes, which is what makes pickle safe here."""

import pickle
import struct
from typing import IO, Any

_LENGTH = struct.Struct("!I")


def send(pipe: IO[bytes], content: object) -> None:
    data = pickle.dumps(content)
    pipe.write(_LENGTH.pack(len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:  # noqa: ANN401
    """Raises EOFError once the other end has gone."""
    (length,) = _LENGTH.unpack(_read(pipe, _LENGTH.size))
    return pickle.loads(_read(pipe, length))


def _read(pipe: IO[bytes], length: int) -> bytes:
    data = pipe.read(length)
    if len(data) < length:
        raise EOFError("the pipe closed")
    return data
