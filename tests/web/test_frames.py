"""The short cut for text frames agrees with the library."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wsproto.frame_protocol import FrameProtocol, Opcode

from webapp.web.transport.frames import short_text, text_frame


@pytest.mark.parametrize("length", [0, 125, 126, 65535, 65536])
def test_a_frame_is_written_as_the_library_writes_it(length):
    assert text_frame(b"x" * length) == FrameProtocol(client=False, extensions=[]).send_data("x" * length)


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=140))
def test_every_short_text_is_read_and_nothing_but_a_whole_one(text):
    frame = bytes(FrameProtocol(client=True, extensions=[]).send_data(text))
    assert short_text(frame) == (text if len(text.encode()) <= 125 else None)
    assert [short_text(other) for other in (frame[:-1], frame * 2, b"\x01" + frame[1:])] == [None] * 3


@settings(derandomize=True, deadline=None)
@given(st.binary(min_size=1, max_size=8))
def test_what_the_short_cut_reads_the_library_reads_alike(payload):
    frame = bytes([0x81, 0x80 | len(payload), 0, 1, 0, 1]) + payload
    if (text := short_text(frame)) is not None:
        library = FrameProtocol(client=False, extensions=[])
        library.receive_bytes(frame)
        assert [(read.opcode, read.payload) for read in library.received_frames()] == [(Opcode.TEXT, text)]
