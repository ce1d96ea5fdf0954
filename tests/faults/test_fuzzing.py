"""`benchmarks/faults.py` runs the same at length, from a new seed."""

from random import Random

from tests.support.load.fuzzing import fuzz_parsers, fuzz_routes, fuzz_sockets
from tests.support.servers import Server


def test_a_parser_raises_nothing_but_a_sentence():
    assert fuzz_parsers(Random(1), tries=500)


def test_no_link_body_or_message_brings_a_500_or_a_traceback(location, tmp_path):
    dice = Random(type(location).__name__)
    with Server(tmp_path, "--no-rate-limit", db=location) as server:
        fuzz_routes(server, dice, tries=10)
        fuzz_sockets(server, dice, tries=10)
    assert "Traceback" not in server.output
