"""Reads rows straight from the pages of an SQLite file and its `-wal`, which SQLite itself has given up on.

The layout is that of https://www.sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple

from webapp.store.sqlite.sqlite_file import WAL_MAGIC, beside

Value = int | float | str | None

_PAGE_BYTES = 4096
"""SQLite's default, which we never change. The header that says so may be lost."""
_FILE_HEADER_BYTES, _WAL_HEADER_BYTES, _FRAME_HEADER_BYTES = 100, 32, 24
_MOST_PAGES = 2**24
_PAGE_OF_ROWS = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_UNREADABLE = (LookupError, ValueError, struct.error)


class _Frame(NamedTuple):
    page: int
    commits: bool
    salt: bytes
    content: bytes


def rows_in(path: Path) -> Iterator[list[Value]]:
    """Every row that can be read, of whichever table, with those in the `-wal` first."""
    newer, older = _wal_pages(beside(path, "-wal"))
    size = path.stat().st_size if path.exists() else 0
    with path.open("rb") if size else BytesIO() as file:

        def page(number: int) -> bytes:
            return newer.get(number) or _whole_page(file, number) or older.get(number, b"")

        for number in dict.fromkeys([*newer, *range(1, size // _PAGE_BYTES + 1), *older]):
            yield from _rows_of(page(number), _FILE_HEADER_BYTES if number == 1 else 0, page)


def _whole_page(file: BinaryIO, number: int) -> bytes:
    file.seek(max(number - 1, 0) * _PAGE_BYTES)
    return content if len(content := file.read(_PAGE_BYTES)) == _PAGE_BYTES else b""


def _wal_pages(wal: Path) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """The pages that are newer than the file's, and those that it had already been given.

    A `-wal` is written over from its start each time that it has been folded in, under a new salt.
    """
    data = wal.read_bytes() if wal.exists() else b""
    step = _FRAME_HEADER_BYTES + _PAGE_BYTES
    frames = (
        _Frame(*struct.unpack_from(f">II8s8x{_PAGE_BYTES}s", data, at))
        for at in range(_WAL_HEADER_BYTES, len(data) - step + 1, step)
    )
    newer: dict[int, bytes] = {}
    older: dict[int, bytes] = {}
    runs = [(salt, list(run)) for salt, run in groupby(frames, lambda frame: frame.salt)]
    # Without the header, the newest salt is the first that garbage or zeros would not explain.
    likely = (salt for salt, run in runs if all(0 < frame.page < _MOST_PAGES for frame in run))
    newest = data[16:24] if data.startswith(WAL_MAGIC) else next(likely, b"")
    for salt, run in reversed(runs):
        while run and not run[-1].commits:
            run.pop()
        (newer if salt == newest else older).update((frame.page, frame.content) for frame in run)
    return newer, older


def _rows_of(content: bytes, start: int, page: Callable[[int], bytes]) -> Iterator[list[Value]]:
    if content and content[start] == _PAGE_OF_ROWS:
        for cell in range(min(int.from_bytes(content[start + 3 : start + 5]), _PAGE_BYTES // 2)):
            with suppress(*_UNREADABLE):
                [at] = struct.unpack_from(">H", content, start + 8 + 2 * cell)
                yield _values(_record(content, at, page))


def _record(content: bytes, at: int, page: Callable[[int], bytes]) -> bytes:
    """A long one goes on in a chain of other pages."""
    size, at = _varint(content, at)
    _row_id, at = _varint(content, at)
    most, least = _PAGE_BYTES - 35, (_PAGE_BYTES - 12) * 32 // 255 - 23
    if size <= most:
        return content[at : at + size]
    here = least + (size - least) % (_PAGE_BYTES - 4)
    here = here if here <= most else least
    record, link, seen = content[at : at + here], content[at + here : at + here + 4], set()
    while len(record) < size:
        if link in seen or not (following := page(int.from_bytes(link))):
            raise ValueError("the chain is broken")
        seen.add(link)
        link, record = following[:4], record + following[4:]
    return record[:size]


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values: list[Value] = []
    body = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        if kind in _INTEGER_BYTES:
            size = _INTEGER_BYTES[kind]
            values.append(int.from_bytes(record[body : body + size], signed=True))
        elif kind == _FLOAT:
            size = 8
            values += struct.unpack_from(">d", record, body)
        elif kind >= 13 and kind % 2:
            size = (kind - 13) // 2
            values.append(record[body : body + size].decode())
        else:
            raise ValueError("we store no such value")
        body += size
    if body != len(record):
        raise ValueError("the record is cut short")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. None of ours needs the ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("the number is too long")
