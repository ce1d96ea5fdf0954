"""A short cut for the usual frames (RFC 6455, section 5.2), which in the library cost a tenth of a move.

Anything else, and anything that is wrong, is left to the library.
"""

import struct

from simple_websocket import Server

PING = b"\x89\x00"
_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LONGEST_SHORT = 125
_HEADER_AND_MASK = 6


def text_frame(utf8: bytes) -> bytes:
    length = len(utf8)
    if length <= _LONGEST_SHORT:
        return struct.pack("!BB", _WHOLE_TEXT, length) + utf8
    if length < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, length) + utf8
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, length) + utf8


def short_text(data: bytes) -> str | None:
    """The text, if the data is exactly one short frame of it from a client."""
    length = len(data) - _HEADER_AND_MASK
    if not (0 < length <= _LONGEST_SHORT and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length):
        return None
    mask = (data[2:_HEADER_AND_MASK] * 32)[:length]
    try:
        return (int.from_bytes(data[_HEADER_AND_MASK:]) ^ int.from_bytes(mask)).to_bytes(length).decode()
    except UnicodeDecodeError:
        return None


def is_between_messages(websocket: Server) -> bool:
    """Whether the library's parser holds no part of a frame or of a message."""
    parser = websocket.ws.connection._proto
    frame, message = parser._frame_decoder, parser._message_decoder
    return frame.header is None and not frame.buffer.buffer and message.opcode is None
